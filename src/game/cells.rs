//! The cells of a roster that are more than plain text.

use serde::{Serialize, de::DeserializeOwned};

use super::{
    RosterProblem, SetupError,
    ron_text::{inline, typed_ron},
};

/// Its letters and digits in lower case, which is all that matters in a word that people type.
pub fn plain(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The things in a list, separated as people do it. Brackets keep what is in them together.
pub fn list(cell: &str) -> Vec<String> {
    let (mut things, mut depth) = (vec![String::new()], 0_u32);
    for letter in cell.to_lowercase().replace(" and ", ",").chars() {
        match letter {
            ',' | ';' | '/' | '+' | '&' | '|' | '\n' if depth == 0 => things.push(String::new()),
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        things
            .last_mut()
            .into_iter()
            .for_each(|last| last.push(if letter.is_alphanumeric() { letter } else { ' ' }));
    }
    let things = things.iter().map(|thing| thing.split_whitespace().collect::<Vec<_>>().join(" "));
    things.filter(|thing| !["", "none"].contains(&thing.as_str())).collect()
}

pub fn flag(cell: &str) -> Option<bool> {
    match cell.to_lowercase().as_str() {
        "yes" | "y" | "x" | "true" | "1" => Some(true),
        "" | "no" | "n" | "false" | "0" => Some(false),
        _ => None,
    }
}

pub fn read_flag(column: &str, cell: &str) -> Result<bool, SetupError> {
    let neither = || RosterProblem::NotAChoice { choices: "yes or no", cell: cell.to_owned() };
    flag(cell).ok_or_else(|| neither().in_column(column))
}

pub fn write_flag(flag: bool) -> String {
    if flag { "yes" } else { "" }.to_owned()
}

/// As in a scenario file, without the brackets around it.
pub fn write_within(value: &impl Serialize) -> String {
    let text = inline(value);
    text[1..text.len() - 1].trim().to_owned()
}

pub fn read_within<T: DeserializeOwned>(
    column: &str,
    [open, close]: [char; 2],
    cell: &str,
) -> Result<T, SetupError> {
    typed_ron()
        .from_str(&format!("{open}{cell}{close}"))
        .map_err(|error| RosterProblem::Unreadable(error.code).in_column(column))
}
