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
#[test]
fn a_changed_view_or_step_is_refused_or_can_be_played() {
    let folder = tempfile::tempdir().unwrap();
    let (mut game, mut rng) =
        (Game::unanimated(folder.path()), Xoshiro256PlusPlus::seed_from_u64(1));
    let mut counts = [0; 2];
    for id in [
        "battle-cry/rockfall",
        "encounter-one/deep-raid",
        "fleet-combat/task-force",
        "star-cruiser/centauri-crisis",
        "tests/cases/ambush.ron",
    ] {
        let real = as_joined(id);
        assert!(game.visit(real.clone()), "{id}");
        let (whole, mut found) = (
            Value::from_iter(real.iter().map(|text| text.parse::<Value>().unwrap())),
            BTreeMap::new(),
        );
        parts(&whole, default(), &mut found);
        let mut changes = Vec::new();
        // A client that is told of the end waits for the save, until its player leaves.
        found.remove("/*/update/turn/finished");
        for pointer in found.values().filter(|pointer| pointer.matches('/').count() > 1) {
            let others = in_place_of(whole.pointer(pointer).unwrap());
            changes.extend(others.into_iter().map(|other| (pointer, other)));
        }
        changes.shuffle(&mut rng);
        changes.truncate(if env::var_os("STARBOARD_SOAK").is_some() { usize::MAX } else { 30 });
        for (pointer, other) in changes {
            let mut changed = whole.clone();
            *changed.pointer_mut(pointer).unwrap() = other.clone();
            let messages = changed.as_array().unwrap().iter().map(Value::to_string).collect();
            // Only a failure shows this.
            println!("{id}: {pointer} = {other}");
            counts[usize::from(game.visit(messages))] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 10), "{counts:?}");
}
