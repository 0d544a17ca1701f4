//! Filling in a caption's braces, so that no number in it is typed by hand.

use serde::Serialize;
use serde_json::{Map, Value};

use super::problem::LessonProblem;
use crate::{
    content::to_value,
    game::{Explained, SetupError, Unit, duration, with_minus},
};

const OUTCOME: &str = "outcome";

/// What a caption can refer to.
pub struct Context {
    values: Map<String, Value>,
    units: Vec<(Unit, String)>,
}

/// An event's kind, and what it holds.
pub fn opened(event: &impl Serialize) -> (String, Value) {
    match to_value(event) {
        Value::Object(variant) => variant.into_iter().next().unwrap_or_default(),
        bare => (bare.as_str().unwrap_or_default().to_owned(), Value::Null),
    }
}

/// The first and the remaining part of each path in a caption's braces.
pub fn quoted(caption: &str) -> impl Iterator<Item = (&str, &str)> {
    caption.split(['{', '}']).skip(1).step_by(2).map(|blank| {
        let path = blank.trim_start_matches("if ").split('|').next().unwrap_or_default();
        let path = path.split_once(':').map_or(path, |(_, path)| path);
        path.split_once('.').unwrap_or((path, ""))
    })
}

pub fn quotes_event(caption: &str) -> bool {
    quoted(caption).any(|(root, _)| ["event", "log", OUTCOME].contains(&root))
}

impl Context {
    pub fn new<R: Explained>(state: &R::State, tables: &Value, event: Option<&R::Event>) -> Self {
        let units = R::units(state);
        let facts = |&unit: &Unit| {
            R::facts(state, unit)
                .into_iter()
                .map(|(name, value)| (name.to_owned(), Value::String(value)))
                .collect()
        };
        let mut values: Map<_, _> =
            units.iter().map(|(unit, name)| (name.clone(), Value::Object(facts(unit)))).collect();
        values.insert("tables".to_owned(), tables.clone());
        if let Some(event) = event {
            values.insert("event".to_owned(), opened(event).1);
            values.extend(
                R::report(state, event).map(|report| ("log".to_owned(), report.in_full().into())),
            );
        }
        Self { values, units }
    }

    /// Lets a caption quote how its diagram came out.
    pub fn note_outcome(&mut self, outcome: Option<&String>) {
        self.values.extend(outcome.map(|outcome| (OUTCOME.to_owned(), outcome.as_str().into())));
    }

    pub fn unit(&self, name: &str) -> Result<Unit, SetupError> {
        let found = self.units.iter().find(|(_, known)| known == name);
        found
            .map(|&(unit, _)| unit)
            .ok_or_else(|| LessonProblem::NoSuchUnit(name.to_owned()).at("show"))
    }

    pub fn fill(&self, caption: &str) -> Result<String, SetupError> {
        let mut pieces = caption.split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (blank, words) =
                piece.split_once('}').ok_or_else(|| LessonProblem::OpenBrace.at("say"))?;
            filled += &self
                .blank(blank)
                .ok_or_else(|| LessonProblem::NoValue(blank.to_owned()).at("say"))?;
            filled += words;
        }
        Ok(filled)
    }

    /// As in `event.won`, `event.hits > 0` or `event.grade = Success`.
    fn holds(&self, condition: &str) -> Option<bool> {
        let value = |side: &str| self.blank(side).unwrap_or(side.to_owned());
        let number = |words: String| words.replace('−', "-").parse::<f64>().ok();
        if let Some((left, right)) = condition.split_once(" > ") {
            Some(number(self.blank(left)?)? > number(value(right))?)
        } else {
            let (left, right) = condition.split_once(" = ").unwrap_or((condition, "true"));
            Some(self.blank(left)? == value(right))
        }
    }

    fn blank(&self, blank: &str) -> Option<String> {
        if let [path, one, many] = blank.split('|').collect::<Vec<_>>()[..] {
            if let Some(condition) = path.strip_prefix("if ") {
                return Some(if self.holds(condition)? { one } else { many }.to_owned());
            }
            let count = self.blank(path)?;
            return Some(format!("{count} {}", if count == "1" { one } else { many }));
        }
        let (form, path) = blank.split_once(':').unwrap_or(("", blank));
        let (root, path) = path.split_once('.').unwrap_or((path, ""));
        let value = look_up(self.values.get(root)?, path)?;
        let named = |wanted: fn(Unit) -> Option<u16>| {
            let id = value.as_u64()?;
            self.units
                .iter()
                .find(|&&(unit, _)| wanted(unit).map(u64::from) == Some(id))
                .map(|(_, name)| name.clone())
        };
        match form {
            "" => in_words(&value),
            "minutes" => Some(duration(value.as_u64()?.try_into().ok()?)),
            "size" => Some(value.as_i64()?.abs().to_string()),
            "ship" => named(|unit| if let Unit::Ship(id) = unit { Some(id.0) } else { None }),
            "wing" => named(|unit| if let Unit::Squadron(id) = unit { Some(id.0) } else { None }),
            _ => None,
        }
    }
}

/// Follows a path of field names and places in lists, separated by dots.
pub fn look_up(root: &Value, path: &str) -> Option<Value> {
    path.split_terminator('.').try_fold(root.clone(), |value, part| {
        match (&value, part.parse::<usize>()) {
            (Value::Array(items), Ok(place)) => items.get(place).cloned(),
            (Value::Array(items), _) if part == "count" => Some(items.len().into()),
            (Value::Array(terms), _) => of_sum(terms, part).map(Value::from),
            _ => value.get(part).cloned(),
        }
    })
}

/// A sum's `total`, the `bonus` that follows its first term, or the term of the named rule.
fn of_sum(terms: &[Value], part: &str) -> Option<i64> {
    let counts =
        |place, rule: &str| part == "total" || part == rule || part == "bonus" && place > 0;
    let term = |(place, term): (usize, &Value)| {
        Some(term.get(1)?.as_i64()? * i64::from(counts(place, term.get(0)?.as_str()?)))
    };
    terms.iter().enumerate().map(term).sum()
}

pub fn in_words(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Bool(holds) => Some(holds.to_string()),
        Value::Number(number) => Some(with_minus(number.as_f64()?)),
        Value::Array(items) if items.is_empty() => Some("nothing".to_owned()),
        Value::Array(items) => {
            Some(items.iter().map(in_words).collect::<Option<Vec<_>>>()?.join(", "))
        }
        Value::Null | Value::Object(_) => None,
    }
}
