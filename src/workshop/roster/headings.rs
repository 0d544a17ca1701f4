//! What each of a roster's headings means, however it is spelt.

use crate::game::{RosterProblem, cells::plain};

/// The column that every rule system takes, whether or not it writes it.
pub const COUNT: &str = "count";

/// Other names for ours. `group` stands for the rule system's own word.
const OTHER_NAMES: [(&str, &[&str]); 5] = [
    ("group", &["squadron", "wing", "squad"]),
    ("ship", &["name", "shipname", "vessel"]),
    ("class", &["type", "shipclass", "shiptype"]),
    (COUNT, &["qty", "quantity", "amount"]),
    ("heirlooms", &["heirloom"]),
];
/// Columns of the player's own that need no notice.
const UNREAD: [&str; 9] =
    ["notes", "note", "comments", "comment", "cost", "points", "pts", "price", "total"];
/// A quantity, or else a hull's or a row's number.
const AMBIGUOUS: [&str; 5] = ["number", "no", "nr", "num", "#"];

pub enum Column {
    /// By its name in the rule system's row.
    Ours(String),
    Unread,
    /// Unread, and worth a notice.
    Unknown,
}

fn key(heading: &str) -> String {
    plain(heading)
        .replace("armour", "armor")
        .replace("manoeuvr", "maneuver")
        .replace("maneuvere", "maneuver")
}

pub fn is_class(heading: &str) -> bool {
    spellings(&["group".to_owned(), "class".to_owned()])
        .any(|(spelt, ours)| ours == "class" && spelt == key(heading))
}

/// Whether it is one of these columns by that column's own name.
pub fn is_among(heading: &str, known: &[String]) -> bool {
    known.iter().any(|ours| key(ours) == key(heading))
}

/// Each way to write one of the `known` columns, whose first is the group, with that column.
fn spellings(known: &[String]) -> impl Iterator<Item = (String, &String)> {
    known.iter().enumerate().flat_map(|(place, ours)| {
        let name = if place == 0 { "group" } else { ours };
        let others =
            OTHER_NAMES.iter().filter(move |entry| entry.0 == name).flat_map(|entry| entry.1);
        [name].into_iter().chain(others.copied()).map(move |spelt| (key(spelt), ours))
    })
}

/// `known` has the rule system's columns, and `system` its title.
pub fn columns(
    headings: &[&str],
    known: &[String],
    system: &'static str,
) -> Result<Vec<Column>, RosterProblem> {
    let mut columns = Vec::new();
    for &heading in headings {
        let typed = key(heading);
        let meant = spellings(known).find(|(spelt, _)| *spelt == typed).map(|(_, ours)| ours);
        let taken = |name: &String| {
            columns.iter().any(|other| matches!(other, Column::Ours(ours) if ours == name))
        };
        let beside = |wanted: &str| headings.iter().any(|other| key(other) == wanted);
        let counted = || spellings(known).any(|(spelt, ours)| ours == COUNT && beside(&spelt));
        columns.push(match meant {
            // Beside a class, a type is something broader.
            Some(_) if typed.ends_with("type") && (beside("class") || beside("shipclass")) => {
                Column::Unknown
            }
            Some(ours) if taken(ours) => return Err(RosterProblem::RepeatedColumn(ours.clone())),
            Some(ours) => Column::Ours(ours.clone()),
            None if heading.is_empty() || UNREAD.contains(&&*typed) => Column::Unread,
            None if [heading, &typed].iter().any(|word| AMBIGUOUS.contains(word)) && !counted() => {
                return Err(RosterProblem::AmbiguousHeading(heading.to_owned()));
            }
            None => match likely_meant(heading, known) {
                Some(ours) => {
                    let (heading, meant) = (heading.to_owned(), ours.replace('_', " "));
                    return Err(RosterProblem::MistypedHeading { system, heading, meant });
                }
                None => Column::Unknown,
            },
        });
    }
    Ok(columns)
}

/// A column of ours that the heading is within a typing mistake or two of, or has the first word of.
fn likely_meant<'a>(heading: &str, known: &'a [String]) -> Option<&'a String> {
    // No column of ours is this long, and comparing takes time.
    let typed: String = key(heading).chars().take(40).collect();
    let typos = spellings(known).filter_map(|(spelt, ours)| {
        let typos = strsim::damerau_levenshtein(&typed, &spelt);
        (typos <= if spelt.len() > 5 { 2 } else { 1 }).then_some((typos, ours))
    });
    let words: Vec<_> = heading.split([' ', '_', '-']).map(key).collect();
    let half_named = |ours: &&String| {
        ours.strip_suffix("_lost").or(ours.strip_suffix("_fired")).is_some_and(|thing| {
            words.iter().any(|word| word.trim_end_matches('s') == thing.trim_end_matches('s'))
        })
    };
    typos.min_by_key(|&(typos, _)| typos).map(|(_, ours)| ours).or(known.iter().find(half_named))
}
