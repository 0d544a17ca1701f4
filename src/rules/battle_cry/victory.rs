//! Who wins, and what the battle leaves.

use super::{scenario::Wear, state::State};
use crate::game::{
    Area, Fate, Mission, Outcome, ParleyEvent, Progress, Reason, Share, ShipId, ShipOutcome, Side,
    Verdict,
};

/// The share of its fleet's cost that the side has lost. A ship that escapes is no loss.
pub fn losses(state: &State, side: Side) -> Share {
    let ships = state.roster.ship_ids().filter(|&id| state.spec(id).side == side);
    let fate = |id| {
        if progress(state, id) == Progress::Escaped { Fate::InAction } else { state.ship(id).fate }
    };
    let fates = ships.map(|id| (state.spec(id).price.cost.0, fate(id)));
    Share::lost(fates, state.tables().victory.withdrawn_percent)
}

fn mean_distance_to_centre(state: &State, side: Side) -> Share {
    let distance = |id| u64::from(state.roster.map.doubled_distance_to_centre(state.ship(id).at));
    Share { part: state.fleet(side).map(distance).sum(), whole: state.fleet(side).count() as u64 }
}

pub fn progress(state: &State, id: ShipId) -> Progress {
    let ship = state.ship(id);
    let is_beyond = |edge| state.roster.map.is_beyond(edge, ship.at);
    let has_left = ship.fate == Fate::Withdrawn;
    Progress::of(ship.fate, has_left && state.roster.lineup.exit_of(id).is_some_and(is_beyond))
}

#[inline(always)]
pub(super) fn decided(state: &State) -> Option<Verdict> {
    let mission = state.roster.lineup.mission.as_ref();
    if let Some(verdict) = mission.and_then(|mission| mission.decided(|id| progress(state, id))) {
        return Some(verdict);
    }
    let winner = Some(state.beaten_side()?.enemy());
    Some(Verdict { winner, reason: Reason::NoShipsLeft })
}

pub fn has_ship_in(state: &State, side: Side, area: Area) -> bool {
    state.fleet(side).any(|ship| state.ship(ship).at.is_in(area))
}

pub(super) fn score(state: &State) -> Option<impl Iterator<Item = ParleyEvent>> {
    state
        .roster
        .lineup
        .score(state.standing, state.round, |side, area| has_ship_in(state, side, area))
}

pub(super) fn at_round_limit(state: &State) -> Verdict {
    let lower = |measure: fn(&State, Side) -> Share, reason| {
        let winner = Share::lower(Side::BOTH.map(|side| measure(state, side)))?;
        Some(Verdict { winner: Some(winner), reason })
    };
    (state.roster.lineup.mission.as_ref().and_then(Mission::at_round_limit))
        .or_else(|| lower(losses, Reason::SmallerLosses))
        .or_else(|| lower(mean_distance_to_centre, Reason::NearerCentre))
        .unwrap_or(Verdict { winner: None, reason: Reason::Level })
}

pub(super) fn outcome(state: &State) -> Option<Outcome<Wear>> {
    let verdict = state.standing.verdict?;
    let of_ship = |ship| ShipOutcome { ship, fate: state.ship(ship).fate, wear: wear(state, ship) };
    Some(Outcome {
        verdict,
        rounds: state.round,
        ships: state.roster.ship_ids().map(of_ship).collect(),
    })
}

pub fn wear(state: &State, id: ShipId) -> Wear {
    let (ship, spec) = (state.ship(id), state.spec(id));
    let mut weapons = spec.weapons.iter().zip(&ship.weapons);
    let salvos =
        weapons.find_map(|(weapon, left)| Some(weapon.magazine? - left.salvos?)).unwrap_or(0);
    Wear { salvos, ..Wear::between(spec.full, ship.layers) }
}
