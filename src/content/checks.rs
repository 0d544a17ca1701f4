//! The checks on a scenario in any rule system, and how its ships find their classes.

use std::collections::HashMap;

use serde_json::Value;

use super::{Content, problem::FileProblem, silhouette};
use crate::game::{
    ClassParts, FleetParts, List, Named, Problem, Scenario, SetupError, ShipParts, find_class,
};

const LONGEST_TEXT: usize = 2000;
const MOST_CLASSES: usize = 1000;

pub fn check_class_named<'a, Class: Named>(
    classes: &'a [Class],
    name: &str,
) -> Result<&'a Class, SetupError> {
    find_class(classes, name)
        .ok_or_else(|| SetupError::unknown("class", name, classes.iter().map(Named::name)))
}

/// Spells each ship's class as the class does, and adds those of the library that are used.
pub(super) fn adopt_classes<R: Content>(scenario: &mut Scenario<R>, library: &[R::Class]) {
    if scenario.classes.len() > MOST_CLASSES {
        return;
    }
    let spelling = |class: &R::Class| (class.name().to_lowercase(), class.name().to_owned());
    let own: HashMap<_, _> = scenario.classes.iter().rev().map(spelling).collect();
    let mut used = vec![false; library.len()];
    for ship in scenario.sides.iter_mut().flat_map(FleetParts::ships_mut) {
        let typed = ship.class().trim().to_lowercase();
        if let Some(name) = own.get(&typed) {
            if scenario.classes.iter().all(|class| class.name() != ship.class()) {
                ship.class_mut().clone_from(name);
            }
        } else if let Some(place) = library.iter().position(|class| spelling(class).0 == typed) {
            used[place] = true;
            library[place].name().clone_into(ship.class_mut());
        }
    }
    let adopted = library.iter().zip(used).filter(|(_, used)| *used);
    scenario.classes.extend(adopted.map(|(class, _)| class.clone()));
}

pub(super) fn check_classes<R: Content>(scenario: &Scenario<R>) -> Result<(), SetupError> {
    let classes = &scenario.classes;
    SetupError::unless_at_most(classes.len(), ("a file", MOST_CLASSES, "`classes`"))
        .map_err(|error| error.at("classes"))?;
    for class in classes {
        SetupError::unless_at("classes", !class.name().trim().is_empty(), || {
            Problem::Nameless("class")
        })?;
        silhouette::check(class.silhouette())
            .map_err(|error| error.within(List::CLASSES, class.name()))?;
    }
    let stray = |ship: &&R::Ship| classes.iter().all(|class| class.name() != ship.class());
    let Some(ship) = scenario.ships().find(stray) else { return Ok(()) };
    let known = [&classes[..], &R::library().unwrap_or_default()].concat();
    check_class_named(&known, ship.class()).map(drop).map_err(|cause| match ship.name() {
        "" => cause,
        name => cause.within(List::SHIPS, name),
    })
}

pub fn check_texts(field: &str, value: &Value) -> Result<(), SetupError> {
    match value {
        Value::Object(fields) => {
            fields.iter().try_for_each(|(field, value)| check_texts(field, value))
        }
        Value::Array(values) => values.iter().try_for_each(|value| check_texts(field, value)),
        Value::String(text) if field != "silhouette" && text.chars().count() > LONGEST_TEXT => {
            Err(SetupError::new(FileProblem::TextTooLong {
                field: field.to_owned(),
                most: LONGEST_TEXT,
            })
            .at_text(text))
        }
        _ => Ok(()),
    }
}
