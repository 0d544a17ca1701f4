//! Who wins, and what the battle leaves.

use super::{geometry::Point, roster::Escape, scenario::Wear, state::State};
use crate::game::{Fate, Outcome, Reason, Share, ShipId, ShipOutcome, Side, Verdict};

/// The share of its fleet's points that the side has lost. A ship that escapes is no loss.
pub fn losses(state: &State, side: Side) -> Share {
    let ships = state.roster.ship_ids().filter(|&id| state.spec(id).side == side);
    let fate = |id| if has_escaped(state, id) { Fate::InAction } else { state.ship(id).fate };
    Share::lost(
        ships.map(|id| (state.sheet(id).points.into(), fate(id))),
        state.tables().rulings.withdrawn_percent,
    )
}

/// Whether a ship that ends its move at `to` counts towards the objective.
pub fn escapes(state: &State, ship: ShipId, to: Point) -> bool {
    let by = |escape: &Escape| {
        escape.ships.contains(&ship) && state.roster.extent.is_beyond(escape.edge, to)
    };
    state.roster.escape.as_ref().is_some_and(by)
}

pub fn has_escaped(state: &State, ship: ShipId) -> bool {
    state.ship(ship).fate == Fate::Withdrawn && escapes(state, ship, state.ship(ship).at)
}

pub(super) fn decided(state: &State) -> Option<Verdict> {
    if let Some(escape) = &state.roster.escape {
        let count = |wanted: &dyn Fn(ShipId) -> bool| {
            escape.ships.iter().filter(|&&ship| wanted(ship)).count()
        };
        let escaped = count(&|ship| has_escaped(state, ship));
        if escaped >= escape.needed {
            return Some(Verdict { winner: Some(escape.side), reason: Reason::ObjectiveMet });
        }
        if escaped + count(&|ship| state.ship(ship).in_action()) < escape.needed {
            return Some(denied(escape));
        }
    }
    // The second side's ships are listed last.
    let is_flight = |id| state.spec(id).flight;
    let first = state.fleet(Side::First).all(is_flight).then_some(Side::First);
    let beaten =
        first.or_else(|| state.fleet(Side::Second).rev().all(is_flight).then_some(Side::Second))?;
    Some(Verdict { winner: Some(beaten.enemy()), reason: Reason::NoShipsLeft })
}

fn denied(escape: &Escape) -> Verdict {
    Verdict { winner: Some(escape.side.enemy()), reason: Reason::ObjectiveDenied }
}

pub(super) fn at_round_limit(state: &State) -> Verdict {
    let winner = Share::lower(Side::BOTH.map(|side| losses(state, side)));
    let on_points = Verdict {
        winner,
        reason: if winner.is_some() { Reason::SmallerLosses } else { Reason::Level },
    };
    state.roster.escape.as_ref().map_or(on_points, denied)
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
