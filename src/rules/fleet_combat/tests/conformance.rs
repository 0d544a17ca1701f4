use std::{collections::HashSet, mem::discriminant};

use super::*;
use crate::rules::fleet_combat::scenario::Options;

const EVERY_OPTION: Options = Options {
    massed_fire: true,
    free_targeting: true,
    free_fates: true,
    open_table: true,
    reading_the_enemy: true,
};

/// Returns how many kinds of event the battles showed.
fn conforms(mut setup: Setup, seeds: u64) -> usize {
    let (mut kinds, options) = (HashSet::new(), setup.scenario.options);
    for seed in 0..seeds {
        setup.scenario.options = if seed % 2 == 0 { options } else { EVERY_OPTION };
        kinds.extend(
            game::conformance::check::<FleetCombat>(&setup, seed).events().map(discriminant),
        );
    }
    kinds.len()
}

#[test]
fn the_task_force() {
    assert!(conforms(built_in("task-force"), 16) >= 27);
}

#[test]
fn the_mirror() {
    assert!(conforms(built_in("mirror"), 4) >= 22);
}

#[test]
fn the_swarm_with_three_seats() {
    let mut setup = built_in("swarm");
    setup.scenario.sides[1].wings[2].player = "Second player".to_owned();
    assert!(conforms(setup, 8) >= 27);
}

#[test]
fn the_armada() {
    assert!(conforms(built_in("armada"), 1) >= 22);
}

#[test]
fn the_scenarios_with_guessing_and_terrain() {
    for name in ["last-ferry", "shoals", "blockade"] {
        assert!(conforms(built_in(name), 3) >= 24, "{name}");
    }
}
