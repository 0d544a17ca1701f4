use std::{collections::HashSet, mem::discriminant};

use super::*;
use crate::{game::conformance, rules::battle_cry::scenario::Options};

const EVERY_OPTION: Options = Options {
    alternating_activation: true,
    great_rescheme: true,
    four_salvos: true,
    early_lances: true,
};

/// Returns how many kinds of event the battles showed.
fn conforms(mut setup: Setup, seeds: u64) -> usize {
    let mut kinds = HashSet::new();
    for seed in 0..seeds {
        setup.scenario.options = if seed % 2 == 0 { Options::default() } else { EVERY_OPTION };
        kinds.extend(conformance::check::<BattleCry>(&setup, seed).events().map(discriminant));
    }
    kinds.len()
}

#[test]
fn first_contact() {
    assert!(conforms(built_in("first-contact"), 4) >= 20);
}

#[test]
fn the_duel() {
    assert!(conforms(built_in("corsair-duel"), 16) >= 26);
}

#[test]
fn the_mirror() {
    assert!(conforms(built_in("mirror"), 2) >= 20);
}

#[test]
fn the_battle_line_with_four_seats() {
    let mut setup = built_in("battle-line");
    for side in &mut setup.scenario.sides {
        side.squadrons[1].player = "Second player".to_owned();
    }
    assert!(conforms(setup, 2) >= 22);
}
