//! Writing RON for people to read and change.

use serde::Serialize;

use super::{Content, Document, Kind};
use crate::{
    Error,
    game::{RulesetId, ron_text::inline},
};

const WIDTH: usize = 110;
const INDENT: &str = "    ";

/// The comment written above a field of the outermost struct.
const NOTES: &[(&str, &str)] = &[
    (
        "map",
        "Hexes are (column, row), from (0, 0) at the top left. Players deploy within\n`deployment_depth` columns of their own edge: the left for the first side.",
    ),
    (
        "table",
        "In M. A place is (right, down) from the top left corner. A heading is a multiple of\n15 degrees, clockwise from the right.",
    ),
    ("options", "Optional rules, each true or false."),
    ("first_initiative", "First or Second gives that side the first attack."),
    ("advantages", "Such as \"surprise\". Each shortens the battle's length in hours."),
    (
        "objective",
        "None, or one of:\n  Destroy(ships: [\"A\", \"B\"], needed: 1)\n  Protect(ships: [\"A\", \"B\"], needed: 1)\n  Escape(ships: [\"A\", \"B\"], needed: 1, edge: Right)\n  Survive(side: First)",
    ),
    (
        "house_rules",
        "Tables that replace the built-in ones. `starboard export RULESET/house-rules FILE`\nwrites them all out.",
    ),
    (
        "classes",
        "A ship may use these, and any built-in class. One here replaces a built-in namesake.",
    ),
    (
        "sides",
        "There are two. `arrives: 3` makes a squadron or wing a reinforcement for round 3, and\nthose with different players get different seats. `wear` on a ship is starting damage.",
    ),
    ("longest_link", "Stars up to this many light years apart are linked."),
    ("stars", "`at` is in light years. A planet's `value` counts when the turn limit is reached."),
    (
        "types",
        "`role` is for quick battles. `class` names what it fights as in each tabletop system.",
    ),
    (
        "if_ship_is_lost",
        "Serving, if they are rescued, or Captured or Killed. `now` is one of those too.",
    ),
    ("budget", "The most that the fleet builder should let it cost without a warning."),
];

fn note_for(field: &str) -> Option<String> {
    if field == "tabletop" {
        let [others @ .., last] = RulesetId::ALL.map(|id| format!("\"{}\"", id.key()));
        return Some(format!("The rules for its battles: {} or {last}.", others.join(", ")));
    }
    NOTES.iter().find(|(noted, _)| *noted == field).map(|(_, note)| (*note).to_owned())
}

/// A whole file, with a note above each field that needs one.
pub fn file(noun: &str, value: &impl Serialize) -> String {
    let mut text =
        format!("// A Starboard {noun}. `starboard check FILE` finds any mistake in it.\n(\n");
    let line = inline(value);
    for field in split(&line).map(|(_, fields, _)| fields).unwrap_or_default() {
        let name = field.split(':').next();
        // A campaign's sides and tables differ from a battle's.
        let applies =
            noun != Kind::Campaign.noun() || !matches!(name, Some("sides" | "house_rules"));
        if let Some(note) = name.filter(|_| applies).and_then(note_for) {
            text.extend(note.lines().map(|line| format!("{INDENT}// {line}\n")));
        }
        lay_out(field, 1, &mut text);
    }
    text + ")\n"
}

/// Every built-in table with its comments, as a file of house rules.
pub fn house_rules<R: Content>() -> Result<String, Error> {
    let (ruleset, name) = (R::ID.key(), R::ID.title());
    let mut text = format!(
        "// House rules for {name}. Change any table, and delete those that you leave as they are.\n\
         // Set a changed table's `source` to House, or to Printed if you copied it from the rulebook.\n\
         (ruleset: \"{ruleset}\", title: \"My {name} rules\", house_rules: (\n"
    );
    for path in R::TABLE_FILES {
        // Only a file's own brackets stand alone at the start of a line.
        let tables = Document::asset(path)?;
        let lines = tables.text().lines().filter(|line| !matches!(*line, "(" | ")"));
        text.extend(lines.map(|line| format!("{line}\n")));
    }
    Ok(text + "))\n")
}

/// Each field of a struct, as a file has it one level down.
pub fn fields(value: &impl Serialize) -> String {
    let (line, mut text) = (inline(value), String::new());
    split(&line)
        .into_iter()
        .flat_map(|(_, fields, _)| fields)
        .for_each(|field| lay_out(field, 1, &mut text));
    text
}

/// Breaks an item over lines only if it is too long, and never a row of plain values.
fn lay_out(item: &str, depth: usize, text: &mut String) {
    let indent = INDENT.repeat(depth);
    let is_nested = |(head, items, _): &(&str, Vec<&str>, &str)| {
        head.ends_with('(') || items.iter().any(|item| split(item).is_some())
    };
    match split(item).filter(|parts| indent.len() + item.len() >= WIDTH && is_nested(parts)) {
        Some((head, items, tail)) => {
            text.extend([&indent, head, "\n"]);
            items.into_iter().for_each(|item| lay_out(item, depth + 1, text));
            text.extend([&indent, tail, ",\n"]);
        }
        None => text.extend([&indent, item, ",\n"]),
    }
}

/// What comes up to the first bracket, the items within it, and the rest.
fn split(line: &str) -> Option<(&str, Vec<&str>, &str)> {
    let (mut depth, mut quoted, mut escaped, mut cuts) = (0, false, false, Vec::new());
    for (place, letter) in line.char_indices() {
        match letter {
            _ if escaped => escaped = false,
            '\\' => escaped = true,
            '"' => quoted = !quoted,
            _ if quoted => {}
            '(' | '[' | '{' => {
                depth += 1;
                cuts.extend((depth == 1).then_some(place));
            }
            ')' | ']' | '}' => {
                depth -= 1;
                cuts.extend((depth == 0).then_some(place));
            }
            ',' if depth == 1 => cuts.push(place),
            _ => {}
        }
    }
    let items = cuts.windows(2).map(|cut| line[cut[0] + 1..cut[1]].trim());
    let items = items.filter(|item| !item.is_empty()).collect();
    Some((&line[..=*cuts.first()?], items, &line[*cuts.last()?..]))
}
