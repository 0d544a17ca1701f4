//! Who wins, and what the battle leaves.

use std::cmp::Ordering;

use super::{scenario::Wear, state::State};
use crate::game::{Fate, Outcome, Reason, ShipId, ShipOutcome, Side, Verdict};

/// A fraction, compared exactly.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    part: u64,
    whole: u64,
}

impl Share {
    pub fn percent(self) -> f64 {
        100.0 * self.part as f64 / self.whole as f64
    }

    fn compare(self, other: Share) -> Ordering {
        let cross = |a: Share, b: Share| u128::from(a.part) * u128::from(b.whole);
        cross(self, other).cmp(&cross(other, self))
    }
}

/// The share of its fleet's cost that the side has lost.
pub fn losses(state: &State, side: Side) -> Share {
    let mut share = Share { part: 0, whole: 0 };
    for id in state.roster.ship_ids().filter(|&id| state.spec(id).side == side) {
        let percent = match state.ship(id).fate {
            Fate::InAction => 0,
            Fate::Withdrawn => state.tables().victory.withdrawn_percent,
            Fate::Destroyed => 100,
        };
        let cost = state.spec(id).price.cost.0;
        share.part = share.part.saturating_add(cost.saturating_mul(percent.into()));
        share.whole = share.whole.saturating_add(cost.saturating_mul(100));
    }
    share
}

fn mean_distance_to_centre(state: &State, side: Side) -> Share {
    let distance = |id| u64::from(state.roster.map.doubled_distance_to_centre(state.ship(id).at));
    Share { part: state.fleet(side).map(distance).sum(), whole: state.fleet(side).count() as u64 }
}

pub(super) fn by_elimination(state: &State) -> Option<Verdict> {
    let winner = Some(state.beaten_side()?.enemy());
    Some(Verdict { winner, reason: Reason::NoShipsLeft })
}

pub(super) fn at_round_limit(state: &State) -> Verdict {
    let lower = |measure: fn(&State, Side) -> Share, reason| {
        let winner = match measure(state, Side::First).compare(measure(state, Side::Second)) {
            Ordering::Less => Side::First,
            Ordering::Greater => Side::Second,
            Ordering::Equal => return None,
        };
        Some(Verdict { winner: Some(winner), reason })
    };
    lower(losses, Reason::SmallerLosses)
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

fn wear(state: &State, id: ShipId) -> Wear {
    let (ship, spec) = (state.ship(id), state.spec(id));
    let mut weapons = spec.weapons.iter().zip(&ship.weapons);
    let salvos =
        weapons.find_map(|(weapon, left)| Some(weapon.magazine? - left.salvos?)).unwrap_or(0);
    Wear { salvos, ..Wear::between(spec.full, ship.layers) }
}
