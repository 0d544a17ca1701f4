//! A window whose server sends it well-formed nonsense.

use std::{collections::BTreeMap, env};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};
use serde_json::{Value, json};

use super::*;
use crate::{
    app::{screens::online::Join, shell::network::Arriving},
    online::tests::nonsense::{as_joined, impostor},
};

/// Adds a pointer to each part of `value`, by its `kind`: its path with no place in a list.
fn parts(value: &Value, [pointer, kind]: [String; 2], found: &mut BTreeMap<String, String>) {
    for (key, part) in value.as_object().into_iter().flatten() {
        parts(part, [format!("{pointer}/{key}"), format!("{kind}/{key}")], found);
    }
    for (place, part) in value.as_array().into_iter().flatten().enumerate() {
        parts(part, [format!("{pointer}/{place}"), format!("{kind}/*")], found);
    }
    found.entry(kind).or_insert(pointer);
}

/// What might be put in the place of that value, and still be read.
fn in_place_of(value: &Value) -> Vec<Value> {
    let others = match value {
        Value::Number(_) => vec![json!(0), json!(9), json!(255), json!(32_767), json!(u32::MAX)],
        Value::Array(items) => vec![json!([]), json!([&items[..], &items[..]].concat())],
        Value::Bool(truth) => vec![json!(!truth)],
        Value::String(_) => vec![json!(""), json!("Second")],
        Value::Null => vec![json!(99)],
        Value::Object(_) => Vec::new(),
    };
    others.into_iter().filter(|other| other != value).collect()
}

impl Game {
    /// Returns whether it sat down. If so it has also drawn the table, and worked out an order.
    fn visit(&mut self, messages: Vec<String>) -> bool {
        self.0.insert_resource(Join { link: impostor(messages), name: Some("Ada".to_owned()) });
        self.frames(1);
        while self.0.world().contains_resource::<Arriving>() {
            self.frames(1);
        }
        self.frames(4);
        self.send([Event::PointerMoved(pos2(500.0, 350.0))]);
        self.answer_any();
        self.shows("Chat")
    }
}

/// `STARBOARD_SOAK` has it try every such change, in place of a sample.
fn each_change_is_refused_or_can_be_played(id: &str) {
    let folder = tempfile::tempdir().unwrap();
    let (mut game, real) = (Game::unanimated(folder.path()), as_joined(id));
    assert!(game.visit(real.clone()));
    let whole = Value::from_iter(real.iter().map(|text| text.parse::<Value>().unwrap()));
    let (mut found, mut changes, mut counts) = (BTreeMap::new(), Vec::new(), [0; 2]);
    parts(&whole, default(), &mut found);
    // A client that is told of the end waits for the save, until its player leaves.
    found.remove("/*/update/turn/finished");
    for pointer in found.values().filter(|pointer| pointer.matches('/').count() > 1) {
        let others = in_place_of(whole.pointer(pointer).unwrap());
        changes.extend(others.into_iter().map(|other| (pointer, other)));
    }
    changes.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(1));
    changes.truncate(if env::var_os("STARBOARD_SOAK").is_some() { usize::MAX } else { 30 });
    for (pointer, other) in changes {
        // Only a failure shows this.
        println!("{pointer} = {other}");
        let mut changed = whole.clone();
        *changed.pointer_mut(pointer).unwrap() = other;
        let messages = changed.as_array().unwrap().iter().map(Value::to_string).collect();
        counts[usize::from(game.visit(messages))] += 1;
    }
    assert!(counts.iter().all(|&count| count > 0), "{counts:?}");
}

#[test]
fn in_battle_cry() {
    each_change_is_refused_or_can_be_played("battle-cry/rockfall");
}

#[test]
fn in_encounter_one() {
    each_change_is_refused_or_can_be_played("encounter-one/deep-raid");
}

#[test]
fn in_fleet_combat() {
    each_change_is_refused_or_can_be_played("fleet-combat/task-force");
}

#[test]
fn in_a_campaign() {
    each_change_is_refused_or_can_be_played("star-cruiser/centauri-crisis");
}

#[test]
fn in_an_ambush() {
    each_change_is_refused_or_can_be_played("tests/cases/ambush.ron");
}
