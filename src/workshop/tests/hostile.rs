//! Seeded damage to every kind of file. Each is refused or works, and none panics or hangs.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use serde_json::Value;

use super::*;
use crate::{content::to_value, game::Role, workshop::roster};

/// Set `STARBOARD_FUZZ` to run that many times as long.
pub fn cases(usual: u64) -> u64 {
    usual * std::env::var("STARBOARD_FUZZ").ok().and_then(|times| times.parse().ok()).unwrap_or(1)
}

fn damaged(text: &str, rng: &mut Xoshiro256PlusPlus) -> String {
    const PIECES: [&str; 14] =
        ["", "0", "255", "65535", "-1", "1e99", "\"", "(", "]", ",", ";", "\n", "é", "None"];
    let mut letters: Vec<char> = text.chars().collect();
    for _ in 0..rng.random_range(1..4) {
        let start = rng.random_range(0..letters.len());
        let end = (start + rng.random_range(0..4)).min(letters.len());
        letters.splice(start..end, PIECES.choose(rng).unwrap().chars());
    }
    letters.into_iter().collect()
}

#[test]
fn damaged_text_is_read_or_refused_by_name() {
    for ruleset in RulesetId::ALL {
        with_ruleset!(ruleset, R => {
            let setup = mirrored::<R>(4, 1).unwrap();
            let fleet = Fleet::<R>::new(setup.scenario.sides[0].clone(), &setup.scenario.classes, Some(9));
            let files = [
                ("f.ron", files::scenario_text::<R>(&setup)),
                ("f.ron", writing::file("fleet", &fleet)),
                ("f.ron", writing::file("design", &Design::<R>::of(R::new_class()))),
                ("f.csv", String::from_utf8(roster::write::<R>(&fleet.fleet).unwrap()).unwrap()),
            ];
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
            let damaged = (0..cases(30)).flat_map(|_| &files).map(|(name, text)| check(name, &damaged(text, &mut rng)));
            let faults: Vec<_> = damaged.filter_map(Result::err).collect();
            assert!(faults.len() > 40 && faults.iter().all(|fault| fault.starts_with("f.")), "{faults:?}");
        });
    }
}

/// The places of numbers and lists. Only the corners of a large table are among them.
pub fn places(value: &Value, path: String, found: &mut Vec<String>) {
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, value)| places(value, format!("{path}/{key}"), found))
        }
        Value::Array(values) => {
            let ends = values
                .iter()
                .enumerate()
                .filter(|&(place, _)| place < 2 || place + 1 == values.len());
            ends.for_each(|(place, value)| places(value, format!("{path}/{place}"), found));
            found.push(path);
        }
        Value::Number(_) => found.push(path),
        _ => {}
    }
}

/// Sets a number, or every number within a list, or else shortens the list.
pub fn spoil(value: &mut Value, extreme: u32, shorten: bool) {
    match value {
        Value::Array(values) if shorten => values.truncate(extreme as usize % 2),
        Value::Array(values) => values.iter_mut().for_each(|value| spoil(value, extreme, false)),
        Value::Number(_) => *value = extreme.into(),
        _ => {}
    }
}

fn extremes_are_refused_or_playable<R: ShipRules>(name: &str) {
    let (mut tree, mut found) = (to_value(&built_in::<R>(name)), Vec::new());
    places(&tree, String::new(), &mut found);
    tree["scenario"]["round_limit"] = 6.into();
    found.retain(|place| place != "/scenario/round_limit");
    let (mut playable, mut failures) = (0, Vec::new());
    for seed in 0..cases(150) {
        let (mut rng, mut tree, mut changes) =
            (Xoshiro256PlusPlus::seed_from_u64(seed), tree.clone(), Vec::new());
        let options = tree["scenario"]["options"].as_object_mut().unwrap();
        options.values_mut().for_each(|option| *option = rng.random_bool(0.3).into());
        for place in found.sample(&mut rng, 3) {
            let (extreme, shorten) =
                (*[0, 1, 100, 255, 255, 10_000, 65_535].choose(&mut rng).unwrap(), rng.random());
            let mut tried = tree.clone();
            tried.pointer_mut(place).into_iter().for_each(|value| spoil(value, extreme, shorten));
            if serde_json::from_value::<R::Setup>(tried.clone()).is_ok() {
                tree = tried;
                changes.push((place, extreme, shorten));
            }
        }
        let setup: R::Setup = serde_json::from_value(tree).unwrap();
        let tried = catch_unwind(AssertUnwindSafe(|| {
            R::checked(&setup).is_ok().then(|| {
                let history = played::<R>(&setup, Controller::Cadet, seed);
                assert!(
                    !history.log_text(Role::Referee).is_empty()
                        && !R::tables(history.state()).is_empty()
                );
                played::<R>(&setup, Controller::Random, seed);
                assert!(!R::record_sheets(&R::start(&setup).unwrap(), Side::First).is_empty());
            })
        }));
        match tried {
            Ok(played) => playable += usize::from(played.is_some()),
            Err(_) => failures.push(format!("seed {seed}: {changes:?}")),
        }
    }
    assert!(failures.is_empty() && playable > 30, "{playable} playable; {failures:#?}");
}

#[test]
fn extreme_numbers_in_battle_cry() {
    extremes_are_refused_or_playable::<BattleCry>("first-contact");
}

#[test]
fn extreme_numbers_in_encounter_one() {
    extremes_are_refused_or_playable::<EncounterOne>("deep-raid");
}

#[test]
fn extreme_numbers_in_fleet_combat() {
    extremes_are_refused_or_playable::<FleetCombat>("task-force");
}
