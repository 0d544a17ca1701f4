//! Where the admiral supposes the enemy's unseen ships to be.

use rand::{Rng, RngExt, seq::IndexedRandom};

use super::planner::Planner;
use crate::{
    campaign::{
        building,
        scenario::Role,
        state::{Force, State},
    },
    game::{Ruleset, ShipId, Side},
    rules::{
        each,
        star_cruiser::map::{Place, Zone},
    },
};

/// The chance that unseen warships are with transports that have been found, or over a landing.
const ESCORTING: f64 = 0.8;
/// A side is this many times as likely to be at a planet that it has taken as at one of its own.
const FRONTIER: u32 = 3;

pub(in crate::campaign) fn guess(view: &mut State, rng: &mut impl Rng) {
    if let Some(battle) = view.battle.as_deref_mut() {
        each!(R, battle = battle => R::guess(battle, rng));
    }
    let Some(hidden) = view.hidden.take() else { return };
    for side in Side::BOTH.into_iter().filter(|&side| Some(side) != hidden.viewer) {
        place_unseen(view, side, rng);
        spend(view, side);
    }
}

fn place_unseen(view: &mut State, side: Side, rng: &mut impl Rng) {
    let mut contacts = Vec::new();
    for slot in &mut view.world.forces {
        contacts.extend(slot.take_if(|force| force.side == side && force.ships.is_empty()));
    }
    let is_unseen = |id: &ShipId| {
        (view.ship(*id).side == side && view.ship(*id).is_afloat())
            && !view.forces_of(side).any(|(_, force)| force.ships.contains(id))
    };
    let (scouts, rest): (Vec<_>, Vec<_>) = view
        .roster
        .ship_ids()
        .filter(is_unseen)
        .partition(|&id| view.roster.kind(id).entry.role == Role::Scout);
    let convoys = view.forces_of(side).filter(|(_, force)| !view.has_warship(force));
    let charges: Vec<_> =
        convoys.map(|(_, force)| force.at).chain(view.invasions(side).map(Place::Orbit)).collect();
    let escorting = charges.choose(rng).copied().filter(|_| rng.random_bool(ESCORTING));
    let bodies =
        [(rest, escorting)].into_iter().chain(scouts.into_iter().map(|scout| (vec![scout], None)));
    for (ships, likely) in bodies.filter(|(ships, _)| !ships.is_empty()) {
        let force = match (likely, contacts.is_empty()) {
            (None, false) => {
                Force { ships, ..contacts.swap_remove(rng.random_range(0..contacts.len())) }
            }
            _ => Force::new(side, likely.unwrap_or_else(|| haunt(view, side, rng)), ships),
        };
        view.add_force(force);
    }
}

/// A planet that it holds, or a neutral one once it has had time to get there.
fn haunt(view: &State, side: Side, rng: &mut impl Rng) -> Place {
    let planets: Vec<_> = (0..view.world.planets.len()).collect();
    let weight = |&planet: &usize| match view.world.planets[planet].owner {
        Some(owner) if owner != side => 0,
        Some(_) if view.roster.planets[planet].owner != Some(side) => FRONTIER,
        Some(_) => 1,
        None => u32::from(view.world.week > 1 || view.world.first == Some(side)),
    };
    let anywhere = Place::Space(0, Zone::Outer);
    planets.choose_weighted(rng, weight).map_or(anywhere, |&planet| Place::Orbit(planet))
}

/// It has built what the cadet would have, and that is still at its capital.
fn spend(view: &mut State, side: Side) {
    while let Some(kind) = (Planner { view, side }).wanted_ship()
        && building::build(view, side, kind).is_some()
    {}
}
