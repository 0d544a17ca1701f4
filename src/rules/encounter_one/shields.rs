//! Aligning shields to arcs, and which of them a beam meets.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{
    design::{Item, MOST_SHIELDS},
    events::Event,
    geometry::Arc,
    refusal::Refusal,
    state::State,
};
use crate::game::{Refusing, Seat, ShipId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Alignment {
    pub ship: ShipId,
    pub slot: u8,
    pub arc: Arc,
}

pub(super) fn check(state: &State, Alignment { ship, slot, .. }: Alignment) -> Result<(), Refusal> {
    Refusal::NoSuchSystem.unless(state.sheet(ship).shields().any(|(shield, _)| shield == slot))
}

pub(super) fn aligned(state: &State, Alignment { ship, slot, arc }: Alignment) -> Event {
    let strength =
        if let Item::Shield(strength) = state.sheet(ship).system(slot).item { strength } else { 0 };
    Event::Aligned { ship, slot, strength, arc }
}

/// The changes that bring all the ship's shields to `arc`.
pub fn all_to(state: &State, ship: ShipId, arc: Arc) -> impl Iterator<Item = Alignment> {
    let sheet = state.sheet(ship);
    let elsewhere = sheet.shields().filter(move |&(slot, _)| sheet.system(slot).arc != arc);
    elsewhere.map(move |(slot, _)| Alignment { ship, slot, arc })
}

/// The changes that turn each of the seat's shields to the nearest enemy ship, as things stand.
pub fn facing_nearest(state: &State, seat: Seat) -> Vec<Alignment> {
    let of_ship = |ship| {
        let enemies = state.enemies(ship).filter(|&enemy| !state.spec(enemy).flight);
        let nearest = enemies.min_by_key(|&enemy| state.range(ship, enemy))?;
        Some(all_to(state, ship, state.ship(ship).arc_to(state.ship(nearest).at)))
    };
    state
        .waiting(seat)
        .flat_map(|squadron| state.members(squadron))
        .filter_map(of_ship)
        .flatten()
        .collect()
}

/// The slot and strength of each shield in the arc, weakest first, as a beam meets them.
pub fn in_arc(state: &State, ship: ShipId, arc: Arc) -> ArrayVec<(u8, u8), MOST_SHIELDS> {
    let mut shields = ArrayVec::<_, MOST_SHIELDS>::new();
    for (slot, system) in state.sheet(ship).systems.iter().enumerate() {
        if let Item::Shield(strength) = system.item
            && system.working
            && system.arc == arc
        {
            shields.push((slot as u8, strength));
        }
    }
    shields.sort_unstable_by_key(|&(slot, strength)| (strength, slot));
    shields
}
