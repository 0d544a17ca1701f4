//! Who wins, and what the battle leaves.

use super::{
    geometry::{Circle, Point},
    scenario::Wear,
    state::State,
};
use crate::game::{
    Area, Fate, Mission, Outcome, Progress, Reason, Share, ShipId, ShipOutcome, Side, Verdict,
};

/// The share of its fleet's points that the side has lost. A ship that escapes is no loss.
pub fn losses(state: &State, side: Side) -> Share {
    let ships = state.roster.ship_ids().filter(|&id| state.spec(id).side == side);
    let fate = |id| {
        if progress(state, id) == Progress::Escaped { Fate::InAction } else { state.ship(id).fate }
    };
    Share::lost(
        ships.map(|id| (state.sheet(id).points.into(), fate(id))),
        state.tables().rulings.withdrawn_percent,
    )
}

/// Whether a ship that ends its move at `to` counts towards the objective.
pub fn escapes(state: &State, ship: ShipId, to: Point) -> bool {
    state.roster.lineup.exit_of(ship).is_some_and(|edge| state.roster.extent.is_beyond(edge, to))
}

pub fn progress(state: &State, ship: ShipId) -> Progress {
    Progress::of(state.ship(ship).fate, escapes(state, ship, state.ship(ship).at))
}

/// Fighters hold no place.
pub fn has_ship_in(state: &State, side: Side, area: Area) -> bool {
    let place = Circle::from(area);
    state.fleet(side).any(|id| !state.spec(id).flight && place.contains(state.ship(id).at))
}

pub(super) fn decided(state: &State) -> Option<Verdict> {
    let mission = state.roster.lineup.mission.as_ref();
    if let Some(verdict) = mission.and_then(|mission| mission.decided(|id| progress(state, id))) {
        return Some(verdict);
    }
    let is_flight = |id| state.spec(id).flight;
    let awaits_help = |side| {
        let mut squadrons = state.roster.squadron_ids();
        state.reserve.is_lurking(side)
            || squadrons.any(|id| state.roster.squadron(id).side == side && state.is_expected(id))
    };
    // The second side's ships are listed last.
    let alone =
        [state.fleet(Side::First).all(is_flight), state.fleet(Side::Second).rev().all(is_flight)];
    let beaten = Side::BOTH.into_iter().find(|&side| alone[side.index()] && !awaits_help(side))?;
    Some(Verdict { winner: Some(beaten.enemy()), reason: Reason::NoShipsLeft })
}

pub(super) fn at_round_limit(state: &State) -> Verdict {
    let winner = Share::lower(Side::BOTH.map(|side| losses(state, side)));
    let on_points = Verdict {
        winner,
        reason: if winner.is_some() { Reason::SmallerLosses } else { Reason::Level },
    };
    state.roster.lineup.mission.as_ref().and_then(Mission::at_round_limit).unwrap_or(on_points)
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
    let (sheet, spec) = (state.sheet(id), state.spec(id));
    let boxes = spec.full_hull - sheet.hull;
    if spec.flight {
        return Wear { fighters: boxes, ..Wear::default() };
    }
    let lost = sheet.systems.iter().filter(|system| !system.working);
    Wear { hull: boxes, items: lost.map(|system| system.item).collect(), fighters: 0 }
}
