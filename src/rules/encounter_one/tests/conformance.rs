use std::{collections::HashSet, mem::discriminant};

use super::*;
use crate::game::conformance;

const EVERY_OPTION: Options = Options {
    ships_tactical_factor: true,
    no_missile_factor: true,
    tactical_computers: true,
    hidden_sheets: true,
    open_table: false,
};

/// Returns how many kinds of event the battles showed.
fn conforms(mut setup: Setup, seeds: u64) -> usize {
    let mut kinds = HashSet::new();
    for seed in 0..seeds {
        setup.scenario.options = if seed % 2 == 0 { Options::default() } else { EVERY_OPTION };
        kinds.extend(conformance::check::<EncounterOne>(&setup, seed).events().map(discriminant));
    }
    kinds.len()
}

#[test]
fn the_deep_raid() {
    assert!(conforms(built_in("deep-raid"), 16) >= 26);
}

#[test]
fn the_convoy() {
    assert!(conforms(built_in("convoy"), 4) >= 22);
}

#[test]
fn the_mirror() {
    assert!(conforms(built_in("mirror"), 4) >= 22);
}

#[test]
fn the_fleet_action_with_four_seats() {
    let mut setup = built_in("fleet-action");
    for side in &mut setup.scenario.sides {
        side.squadrons[1].player = "Second player".to_owned();
    }
    assert!(conforms(setup, 2) >= 26);
}

#[test]
fn the_scenarios_with_terrain_places_zones_and_hangars() {
    for name in ["relays", "ambush", "blockade", "carrier-strike"] {
        assert!(conforms(built_in(name), 4) >= 18, "{name}");
    }
}
