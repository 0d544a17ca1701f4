//! Variants: a set-up with an option, a ship or a number of its tables changed.

use std::{fmt, str::FromStr};

use serde_json::{Value, json};

use crate::{
    Error,
    content::{Playable, to_value},
    game::{Controller, History, Terms},
};

/// A new value for one place in a set-up, written as `scenario.options.early_lances=true`.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub path: String,
    pub value: Value,
}

impl FromStr for Change {
    type Err = Error;

    /// What is not JSON is taken as text, so that a class's name needs no quotes.
    fn from_str(text: &str) -> Result<Self, Error> {
        let (path, value) = text
            .split_once('=')
            .ok_or_else(|| Error::new(text, "a change is written PATH=VALUE"))?;
        let value = value.trim();
        Ok(Self {
            path: path.trim().to_owned(),
            value: value.parse().unwrap_or_else(|_| value.into()),
        })
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.path, self.value)
    }
}

/// The set-up as JSON, with every built-in class, so that a ship can be changed to any of them.
pub fn tree<R: Playable>(setup: &R::Setup) -> Result<Value, Error> {
    let mut tree = to_value(setup);
    if let Some(Value::Array(classes)) = tree.pointer_mut("/scenario/classes") {
        let mut others: Vec<_> = R::spare_classes()?;
        others.retain(|other| classes.iter().all(|own| own["name"] != other["name"]));
        classes.append(&mut others);
    }
    Ok(tree)
}

/// The changed set-up, before its first order.
pub fn opening<R: Playable>(setup: &R::Setup, changes: &[Change]) -> Result<History<R>, Error> {
    let mut changed = setup.clone();
    for change in changes {
        let mut tree = tree::<R>(&changed)?;
        let place = change.path.split('.').try_fold(&mut tree, part);
        *place.map_err(|cause| Error::new(change, cause))? = change.value.clone();
        changed = serde_json::from_value(tree).map_err(|cause| Error::new(change, cause))?;
    }
    let changed = R::after_changes(changed)?;
    let unplayable = |cause| Error::new("it cannot be played", cause);
    let seats = R::lineup(&R::start(&changed).map_err(unplayable)?).seats().len();
    History::new(changed, Terms::new(0, false, vec![Controller::Human; seats])).map_err(unplayable)
}

#[derive(Debug, thiserror::Error)]
enum DeadEnd {
    #[error("there is no \"{key}\" there; there is {}", .known.join(", "))]
    NoSuchEntry { key: String, known: Vec<String> },
    #[error("the path goes on to \"{key}\", but has already reached the value {value}")]
    PastAValue { key: String, value: Value },
}

/// An entry of a list is found by its place, from 0, or by its name.
fn part<'a>(tree: &'a mut Value, key: &str) -> Result<&'a mut Value, DeadEnd> {
    match tree {
        // A ship leaves out the fields that are as usual. A field that it cannot have is refused later.
        Value::Object(fields) => Ok(fields.entry(key).or_insert_with(|| json!({}))),
        Value::Array(entries) => {
            let place =
                key.parse().ok().or_else(|| entries.iter().position(|entry| entry["name"] == key));
            let names =
                entries.iter().filter_map(|entry| entry["name"].as_str().map(str::to_owned));
            let known =
                [format!("each place below {}", entries.len())].into_iter().chain(names).collect();
            place
                .and_then(|place| entries.get_mut(place))
                .ok_or_else(|| DeadEnd::NoSuchEntry { key: key.to_owned(), known })
        }
        value => Err(DeadEnd::PastAValue { key: key.to_owned(), value: value.clone() }),
    }
}
