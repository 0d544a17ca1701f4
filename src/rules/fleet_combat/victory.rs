//! Who wins, and what the battle leaves.

use super::{
    firing::{Accuracy, Shot},
    scenario::Wear,
    state::{State, Wing},
};
use crate::game::{
    Fate, Mission, Outcome, Progress, Reason, Share, ShipId, ShipOutcome, Side, Verdict,
};

/// The share of the Size that it brought which the side has lost.
pub fn losses(state: &State, side: Side) -> Share {
    let wings = || state.wings_of(side).map(|wing| state.wing(wing));
    let ships = wings().flat_map(|wing| &wing.plan.ships).map(|&ship| state.roster.ship(ship));
    let whole: u64 = ships.map(|ship| u64::from(ship.size - ship.starting_damage)).sum();
    let left: u64 = wings().map(|wing| u64::from(wing.figures.size)).sum();
    Share { part: whole.saturating_sub(left), whole }
}

/// Whether any wing's best volley gets through any enemy wing's Defense.
pub fn can_anyone_be_hurt(state: &State) -> bool {
    let hurts = |wing, target| {
        let shot = Shot::plain(state, wing, target);
        shot.impact(state, &shot.aim(state), Accuracy::Hit).damage > 0
    };
    state.in_action(Side::First).any(|first| {
        state.in_action(Side::Second).any(|second| hurts(first, second) || hurts(second, first))
    })
}

/// With no table to cross, a ship escapes when its wing withdraws.
pub fn progress(state: &State, ship: ShipId) -> Progress {
    let fate = state.wing_of(ship).map_or(Fate::Removed, |wing| state.fate(wing, ship));
    Progress::of(fate, state.roster.lineup.exit_of(ship).is_some())
}

pub(super) fn after_round(state: &State) -> Option<Verdict> {
    let mission = state.roster.lineup.mission.as_ref();
    if let Some(verdict) = mission.and_then(|mission| mission.decided(|id| progress(state, id))) {
        return Some(verdict);
    }
    let holds = |side| {
        state.wings.iter().any(|wing| wing.side == side && (wing.in_action() || wing.is_expected()))
            || state.reserve.keeps_in(state, side)
    };
    let (winner, reason) = match Side::BOTH.map(holds) {
        [true, true] => return on_losses(state),
        [true, false] => (Some(Side::First), Reason::NoShipsLeft),
        [false, true] => (Some(Side::Second), Reason::NoShipsLeft),
        [false, false] => (None, Reason::NoShipsOnEitherSide),
    };
    Some(Verdict { winner, reason })
}

fn on_losses(state: &State) -> Option<Verdict> {
    let rulings = &state.tables().rulings;
    let reasons = if state.round >= state.roster.lineup.round_limit {
        [Reason::Level, Reason::SmallerLosses]
    } else if state.round - state.last_damage_round >= rulings.quiet_rounds.into()
        && !state.wings.iter().any(Wing::is_expected)
        && !Side::BOTH.into_iter().any(|side| state.reserve.keeps_in(state, side))
    {
        [Reason::LevelInStalemate, Reason::SmallerLossesInStalemate]
    } else {
        return None;
    };
    if let Some(verdict) = state.roster.lineup.mission.as_ref().and_then(Mission::at_round_limit) {
        return Some(verdict);
    }
    let shares = Side::BOTH.map(|side| losses(state, side));
    let winner =
        Share::lower(shares).filter(|_| !Share::are_within(shares, rulings.drawn_within_percent));
    Some(Verdict { winner, reason: reasons[usize::from(winner.is_some())] })
}

pub(super) fn outcome(state: &State) -> Option<Outcome<Wear>> {
    let verdict = state.standing.verdict?;
    let absent =
        |ship| ShipOutcome { ship, fate: Fate::Removed, wear: Wear { damage: state.damage(ship) } };
    let mut ships: Vec<_> = state.roster.ship_ids().map(absent).collect();
    for wing in state.wing_ids() {
        state
            .wing(wing)
            .plan
            .ships
            .iter()
            .for_each(|&ship| ships[ship.index()].fate = state.fate(wing, ship));
    }
    Some(Outcome { verdict, rounds: state.round, ships })
}
