//! The terrain of a campaign's battles.

use super::*;
use crate::{
    game::Terrain::{self, Asteroids, Planet},
    rules::each,
};

/// The kinds in a battle there, and who holds any planet.
fn terrain_at(at: &str, tabletop: RulesetId, on: bool) -> (Vec<Terrain>, Option<Side>) {
    let mut war = War::of(&crisis(|scenario| {
        (scenario.tabletop, scenario.options.terrain) = (tabletop, on);
        placed(&[(0, 0, at), (1, 0, at)])(scenario);
    }));
    war.find(ENEMY);
    let foretold = battlefield::terrain(&war.view(Side::First), war.force(ENEMY).at);
    war.give(Order::Confront { force: FLEET, target: ENEMY }, &[]);
    (0..2).for_each(|_| _ = war.give(Order::Fight(Method::Table), &[]));
    let battle = war.0.battle.as_deref().unwrap();
    let patches = each!(R, battle = battle => R::lineup(battle).terrain.to_vec());
    let mut kinds: Vec<_> = patches.iter().map(|patch| patch.kind).collect();
    kinds.dedup();
    assert_eq!(kinds, foretold);
    (kinds, patches.iter().find_map(|patch| patch.held_by))
}

#[test]
fn a_battle_has_a_planet_in_orbit_and_asteroids_in_an_outer_system() {
    for tabletop in RulesetId::ALL {
        let holder = (tabletop == RulesetId::FleetCombat).then_some(Side::Second);
        assert_eq!(terrain_at("Tirane", tabletop, true), (vec![Planet], holder));
        assert_eq!(terrain_at("Sol", tabletop, true), (vec![Asteroids], None));
        assert_eq!(terrain_at("Sleet", tabletop, true), (vec![Planet, Asteroids], None));
        assert_eq!(terrain_at("Sleet", tabletop, false), (vec![], None));
    }
}
