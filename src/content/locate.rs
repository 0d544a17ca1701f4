//! Finding the line of a file that an error's path leads to.
//!
//! Lines count from 1. A step that the file does not have is skipped, since a file may leave a
//! field out, or hold only part of the set-up that was checked.

use super::tokens::{Token, tokens, values_of};
use crate::game::Step;

pub fn line(text: &str, path: &[Step]) -> Option<usize> {
    let tokens = tokens(text);
    let (mut scope, mut found) = (&tokens[..], None);
    for step in path {
        if let Some((token, inside)) = follow(scope, step) {
            (found, scope) = (Some(token), inside);
        }
    }
    Some(text[..found?.start].matches('\n').count() + 1)
}

/// The token that the step names, and the tokens in which to look for the next step.
fn follow<'a>(scope: &'a [Token<'a>], step: &Step) -> Option<(Token<'a>, &'a [Token<'a>])> {
    let string = |at: usize| (scope[at], &scope[at..=at]);
    match step {
        Step::Field(field) => {
            let at = values_of(scope, field).min_by_key(|&at| scope[at].depth)?;
            Some((scope[at - 2], value(scope, at)))
        }
        Step::Entry(list, name) => {
            let mut lists = values_of(scope, list.field).map(|at| value(scope, at));
            (lists.find_map(|list| entry(list, name, list[0].depth + 2)))
                .or_else(|| entry(scope, name, usize::MAX))
                .or_else(|| strings(scope, name).next().map(string))
        }
        Step::Place(list, place) => {
            let list =
                value(scope, values_of(scope, list.field).min_by_key(|&at| scope[at].depth)?);
            let starts = |&at: &usize| {
                list[at].depth == list[0].depth + 1
                    && matches!(list[at - 1].text, "[" | ",")
                    && list[at].text != ")"
            };
            (1..list.len()).filter(starts).nth(*place).map(|at| (list[at], value(list, at)))
        }
        Step::Column(_) => None,
        Step::Text(text) => strings(scope, text).next().map(string),
        Step::Repeat(name) => {
            let second = strings(scope, name).filter(|&at| is_name(scope, at)).nth(1);
            second.or_else(|| strings(scope, name).nth(1)).map(string)
        }
    }
}

/// The value that starts at that token.
fn value<'a>(scope: &'a [Token<'a>], at: usize) -> &'a [Token<'a>] {
    let (rest, depth) = (&scope[at..], scope[at].depth);
    let ends = |token: &Token| token.depth < depth || token.depth == depth && token.text == ",";
    &rest[..1 + rest[1..].iter().take_while(|token| !ends(token)).count()]
}

/// The first thing with that name, which is within so many brackets.
fn entry<'a>(
    scope: &'a [Token<'a>],
    name: &str,
    deepest: usize,
) -> Option<(Token<'a>, &'a [Token<'a>])> {
    let at = strings(scope, name).find(|&at| scope[at].depth <= deepest && is_name(scope, at))?;
    let opening = scope[..at].iter().rposition(|token| token.depth < scope[at].depth);
    Some((scope[at], opening.map_or(scope, |opening| value(scope, opening))))
}

/// Whether it is a `name`, or the first of a tuple, as a campaign's ships are written.
fn is_name(scope: &[Token], at: usize) -> bool {
    matches!(scope[..at], [.., Token { text: "name", .. }, _] | [.., Token { text: "(", .. }])
}

/// The index of each string with that text.
fn strings(scope: &[Token], text: &str) -> impl Iterator<Item = usize> {
    let reads_as =
        move |token: Token| ron::from_str::<String>(token.text).is_ok_and(|read| read == text);
    (0..scope.len()).filter(move |&at| scope[at].is_string() && reads_as(scope[at]))
}

/// A roster has no fields, so this follows the names from each row to the same or a later one.
pub fn line_in_roster(text: &str, path: &[Step]) -> Option<usize> {
    let mut found = None;
    for step in path {
        let (name, earlier) = match step {
            Step::Field(_) | Step::Place(..) | Step::Column(_) => continue,
            Step::Entry(_, name) | Step::Text(name) => (name, 0),
            Step::Repeat(name) => (name, 1),
        };
        let rows = || text.lines().zip(1..).filter(|&(_, line)| Some(line) >= found);
        let is_cell = |cell: &str| cell.trim_matches([' ', '"']) == name;
        let exact = rows().filter(|(row, _)| row.split([',', ';', '\t']).any(is_cell)).nth(earlier);
        let row = exact.or_else(|| rows().filter(|(row, _)| row.contains(name)).nth(earlier));
        found = row.map(|(_, line)| line).or(found);
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{List, SetupError};

    const FILE: &str = r#"( // ships: [(name: "Tern", at: (0, 0))]
        classes: [(name: "Tern", hp: 6)],
        sides: [(name: "Blue", squadrons: [(name: "Tern", ships: [
            (name: "Auk \"II\"", class: "Tern", at: (1, 1)),
            (name: "Tern", class: "Tern",
             at: (2, 2)),
            (name: "Skua", class: "Sloop"),
            (name: "Skua", at: (3, 3)),
        ])])],
    )"#;

    #[test]
    fn the_path_decides_the_line_and_the_message_does_not() {
        let error = || SetupError::new("\"Blue\" and `classes` are only words here");
        let repeat = SetupError::unless_distinct("sides", "ships", ["Skua"; 2].into_iter());
        for (error, wanted) in [
            (error(), None),
            (error().at("objective"), None),
            (error().within(List::CLASSES, "Tern"), Some(2)),
            (error().within(List::SQUADRONS, "Tern"), Some(3)),
            (error().within(List::SHIPS, "Auk \"II\""), Some(4)),
            (error().within(List::SHIPS, "Tern"), Some(5)),
            (error().at("at").within(List::SHIPS, "Tern"), Some(6)),
            // The field is left out of that ship, and the next ship's is not its own.
            (error().at("at").within(List::SHIPS, "Skua"), Some(7)),
            (error().at_text("Sloop"), Some(7)),
            (repeat.unwrap_err(), Some(8)),
            (error().at("at").in_entry(List::SHIPS, 1), Some(6)),
            (error().in_entry(List::SHIPS, 3), Some(8)),
        ] {
            assert_eq!(line(FILE, error.path()), wanted, "{error:?}");
            // A file that is cut short anywhere has no later line to blame.
            for cut in 0..FILE.len() {
                assert!(line(&FILE[..cut], error.path()) <= Some(FILE[..cut].lines().count()));
            }
        }
    }

    #[test]
    fn a_whole_cell_of_a_roster_comes_before_a_part_of_one() {
        let error = SetupError::new("").at("wear").within(List::SHIPS, "Tern");
        assert_eq!(line_in_roster("ship,class\nTern II,Sloop\nTern,Sloop", error.path()), Some(3));
    }
}
