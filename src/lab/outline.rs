//! A set-up's JSON tree in words: the name of each number, and how two trees differ.

use serde_json::Value;

use crate::game::capitalised;

const JOIN: &str = " › ";
const INITIALS: [&str; 6] = ["aa", "ecm", "er", "hi", "hp", "qf"];

/// What the places of a short list stand for, by the end of its key.
const PLACES: [(&[&str], &[&str]); 7] = [
    (&["range", "percent_lost"], &["Least", "Most"]),
    (&["_pool", "_at", "_at_once", "crippled_speed"], &["Multiplied by", "Divided by"]),
    (&["percent_off"], &["Moderate", "Challenging", "Difficult", "Extreme"]),
    (&["miss_divisors"], &["Near miss", "Wide miss"]),
    (&["easier_from"], &["One step", "Two steps"]),
    (&["steps/"], &["From Space", "Target number"]),
    (&["items/"], &["How many", ""]),
];

pub fn entries(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Where in the tree each number of the tables and classes is, and its name.
pub fn numbers(tree: &Value) -> Vec<(String, String)> {
    let roots = [
        ("/scenario/round_limit", "Round limit"),
        ("/scenario/turn_limit", "Weeks"),
        ("/tables", ""),
        ("/quick", "Quick Battle"),
        ("/scenario/types", "Types"),
        ("/scenario/classes", "Classes"),
        ("/chart", "Fire Chart"),
    ];
    let mut numbers = Vec::new();
    for (pointer, name) in roots {
        if let Some(value) = tree.pointer(pointer) {
            let root = Part { tree, value, pointer: pointer.to_owned(), name: name.to_owned() };
            root.list_numbers(&mut numbers);
        }
    }
    numbers
}

/// The same for each part of what is at that `pointer`, and with `deep`, for each value that has no parts.
pub fn parts_of(tree: &Value, pointer: &str, deep: bool) -> Vec<(String, String)> {
    let Some(value) = tree.pointer(pointer) else { return Vec::new() };
    let (mut open, mut found) = (
        Part { tree, value, pointer: pointer.to_owned(), name: String::new() }.parts(),
        Vec::new(),
    );
    open.reverse();
    while let Some(part) = open.pop() {
        match deep && (part.value.is_array() || part.value.is_object()) {
            true => open.extend(part.parts().into_iter().rev()),
            false => found.push((part.pointer, part.name)),
        }
    }
    found
}

pub fn changes(old: &Value, new: &Value) -> Vec<String> {
    let root = |tree| Part { tree, value: tree, pointer: String::new(), name: String::new() };
    let mut changes = Vec::new();
    root(new).list_changes(&root(old), &mut changes);
    changes
}

/// As in "Two HP" for `two_hp`, and "ER laser" for `ErLaser`.
pub fn words(key: &str) -> String {
    let mut spaced = String::new();
    for letter in key.chars() {
        spaced.extend(letter.is_uppercase().then_some('_'));
        spaced.extend(letter.to_lowercase());
    }
    let word =
        |word: &str| if INITIALS.contains(&word) { word.to_uppercase() } else { word.into() };
    capitalised(spaced.split('_').map(word).collect::<Vec<_>>().join(" ").trim())
}

struct Part<'a> {
    tree: &'a Value,
    value: &'a Value,
    pointer: String,
    name: String,
}

impl Part<'_> {
    fn parts(&self) -> Vec<Self> {
        let part = |key: &str, words: String, value| {
            let join = if self.name.is_empty() || words.is_empty() { "" } else { JOIN };
            let name = format!("{}{join}{words}", self.name);
            Self { tree: self.tree, value, pointer: format!("{}/{key}", self.pointer), name }
        };
        let Value::Object(fields) = self.value else {
            let entry = |(place, value): (usize, _)| {
                part(&place.to_string(), self.name_of_entry(place, value), value)
            };
            return entries(self.value).iter().enumerate().map(entry).collect();
        };
        let field = |(key, value): (&String, _)| match key.as_str() {
            "rows" => part(key, String::new(), value),
            _ if self.pointer.ends_with("building/missiles") => {
                part(key, format!("{key} salvos"), value)
            }
            _ => part(key, words(key), value),
        };
        fields
            .iter()
            .filter(|(key, _)| !["printed", "standards"].contains(&key.as_str()))
            .map(field)
            .collect()
    }

    fn name_of_entry(&self, place: usize, entry: &Value) -> String {
        let key = self.pointer.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let is_for = |(ends, _): &&(&[&str], _)| ends.iter().any(|end| key.ends_with(end));
        let heading = |table| self.tree.pointer(&format!("{table}/columns/{place}"));
        if let Some(name) = entry["name"].as_str() {
            entry["role"].as_str().map_or(name.to_owned(), |role| format!("{role} {name}"))
        } else if let Some(kind) = entry["kind"].as_str().or(entry[1].as_str()) {
            words(kind)
        } else if let Some(name) =
            PLACES.iter().find(is_for).and_then(|(_, names)| names.get(place))
        {
            (*name).to_owned()
        } else if let Some(heading) = key.strip_suffix("/rows/").and_then(heading) {
            format!("Column {heading}")
        } else if key.ends_with("engine_hundredths") {
            format!("Speed {place}")
        } else if key.starts_with("/chart") && key.ends_with("rows") {
            format!("Row {place}")
        } else {
            format!("No. {}", place + 1)
        }
    }

    fn list_numbers(self, numbers: &mut Vec<(String, String)>) {
        self.parts().into_iter().for_each(|part| part.list_numbers(numbers));
        numbers.extend(self.value.is_number().then_some((self.pointer, self.name)));
    }

    fn list_changes(&self, old: &Self, changes: &mut Vec<String>) {
        if old.value == self.value {
            return;
        }
        // The last parts of a name are enough to identify it.
        let last = |parts: usize| {
            let cut = self.name.rmatch_indices(JOIN).nth(parts - 1);
            cut.map_or(&*self.name, |(at, _)| &self.name[at + JOIN.len()..])
        };
        let (before, after, name) = (old.parts(), self.parts(), last(3));
        changes.push(match self.value {
            &Value::Bool(on) => format!("{} {}", last(1), if on { "on" } else { "off" }),
            Value::String(text) => format!("{}: {text}", last(2)),
            _ if before.len() != after.len() => {
                format!("{}: {}, not {}", last(2), after.len(), before.len())
            }
            new if before.is_empty() => format!("{name}: {new}, not {}", old.value),
            _ => {
                return after
                    .iter()
                    .zip(&before)
                    .for_each(|(new, old)| new.list_changes(old, changes));
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        content::{Content, Document},
        lab,
        rules::{battle_cry::BattleCry, encounter_one::EncounterOne, fleet_combat::FleetCombat},
    };

    fn mirror<R: Content>() -> Value {
        let document = Document::find(&format!("{}/mirror", R::ID.key())).unwrap();
        lab::tree::<R>(&R::read_setup(&document).unwrap()).unwrap()
    }

    #[test]
    fn every_number_has_a_name_of_its_own_that_a_player_can_read() {
        let trees = [mirror::<BattleCry>(), mirror::<EncounterOne>(), mirror::<FleetCombat>()];
        let mut all = Vec::new();
        for tree in &trees {
            let mut names: Vec<_> = numbers(tree).into_iter().map(|(_, name)| name).collect();
            names.sort();
            assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);
            all.append(&mut names);
        }
        for name in [
            "Weapons › ER laser › Range › Most",
            "Building › Two HP › Cost",
            "Stances › Full defense pool › Divided by",
            "Fire Chart › Beam range › Row 15 › Column 100",
            "Patterns › Evasion Beta-3 › Effect › Benefit",
        ] {
            assert!(all.iter().any(|known| known == name), "{name}");
        }
    }

    #[test]
    fn changes_are_told_by_their_last_names() {
        let old = mirror::<BattleCry>();
        let mut new = old.clone();
        new["scenario"]["options"]["early_lances"] = true.into();
        new["tables"]["weapons"]["Laser"]["range"][1] = 9.into();
        assert_eq!(changes(&old, &new), ["Early lances on", "Laser › Range › Most: 9, not 7"]);
    }
}
