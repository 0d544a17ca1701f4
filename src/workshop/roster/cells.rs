//! The cells of a roster that are more than plain text.

use std::fmt::Display;

use csv::StringRecord;
use serde::{Serialize, de::DeserializeOwned};

use crate::content::{explained, typed_ron, writing};

pub fn fault(column: &str, cause: impl Display) -> String {
    format!("column `{}`: {cause}", column.replace('_', " "))
}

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

/// How many ships a row is, as in "3" or "x3".
pub fn count(cell: &str) -> Result<u16, String> {
    match cell {
        "" => Ok(1),
        _ => (number(cell.trim_matches(['x', 'X', '×', ' ']))?.parse())
            .map_err(|_| format!("\"{cell}\" is not a number of ships")),
    }
}

/// With a decimal point, whichever mark it had, and with none if it is whole.
pub fn number(cell: &str) -> Result<String, String> {
    match cell.split_once([',', '.']) {
        None => Ok(cell.to_owned()),
        Some((_, decimals)) if decimals.len() == 3 => Err(format!(
            "\"{cell}\" is ambiguous, since its mark may set off thousands or decimals"
        )),
        Some((whole, decimals)) if decimals.bytes().all(|digit| digit == b'0') => {
            Ok(whole.to_owned())
        }
        Some((whole, decimals)) => Ok(format!("{whole}.{decimals}")),
    }
}

/// Why a row's numbers could not be read.
pub fn refusal(error: &csv::Error, columns: &StringRecord, cells: &StringRecord) -> String {
    let csv::ErrorKind::Deserialize { err, .. } = error.kind() else { return error.to_string() };
    match err.field().and_then(|place| columns.iter().zip(cells).nth(place as usize)) {
        Some((column, cell)) => {
            fault(column, format!("\"{cell}\" is not a number that it takes ({})", err.kind()))
        }
        None => err.kind().to_string(),
    }
}

pub fn flag(cell: &str) -> Option<bool> {
    match cell.to_lowercase().as_str() {
        "yes" | "y" | "x" | "true" | "1" => Some(true),
        "" | "no" | "n" | "false" | "0" => Some(false),
        _ => None,
    }
}

pub fn read_flag(column: &str, cell: &str) -> Result<bool, String> {
    flag(cell).ok_or_else(|| fault(column, format!("write yes or no, not \"{cell}\"")))
}

pub fn write_flag(flag: bool) -> String {
    if flag { "yes" } else { "" }.to_owned()
}

/// As in a scenario file, without the brackets around it.
pub fn write_within(value: &impl Serialize) -> String {
    let text = writing::inline(value);
    text[1..text.len() - 1].trim().to_owned()
}

pub fn read_within<T: DeserializeOwned>(
    column: &str,
    [open, close]: [char; 2],
    cell: &str,
) -> Result<T, String> {
    typed_ron()
        .from_str(&format!("{open}{cell}{close}"))
        .map_err(|error| fault(column, explained(&error.code)))
}
