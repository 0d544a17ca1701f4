//! The terrain that a battle takes from where it is fought. Star Cruiser has none.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::state::State;
use crate::{
    game::{Scenario, ShipRules, Terrain},
    rules::star_cruiser::map::{Place, Zone},
};

pub fn terrain(state: &State, at: Place) -> Vec<Terrain> {
    let is_outer = matches!(state.roster.map.zone(at), Place::Space(_, Zone::Outer));
    let kinds = [(Terrain::Planet, matches!(at, Place::Orbit(_))), (Terrain::Asteroids, is_outer)];
    let present = kinds.into_iter().filter(|kind| kind.1 && state.roster.options().terrain);
    present.map(|kind| kind.0).collect()
}

/// A place's rocks lie the same way in every battle there.
pub(super) fn lay_out<R: ShipRules>(state: &State, at: Place, scenario: &mut Scenario<R>) {
    let number = state.roster.map.places().position(|place| place == at).unwrap_or(0);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(number as u64);
    terrain(state, at).into_iter().for_each(|kind| scenario.scatter(kind, &mut rng));
    if let (Place::Orbit(planet), None) = (at, R::table_size(&scenario.setting)) {
        let planets = scenario.terrain.iter_mut().filter(|patch| patch.kind == Terrain::Planet);
        planets.for_each(|patch| patch.held_by = state.world.planets[planet].owner);
    }
}
