//! The numbers of a lesson's set-up that the viewer may change.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Changes, Start, problem::LessonProblem};
use crate::{
    content::lesson::LessonInput,
    game::{List, SetupError},
};

/// Puts the changes into the set-up, and returns the value of each input.
pub fn apply(
    setup: &mut Value,
    inputs: &[LessonInput],
    changes: &Changes,
) -> Result<Vec<i32>, SetupError> {
    let mut values = Vec::new();
    for (place, input) in inputs.iter().enumerate() {
        let chosen = changes.numbers.get(&input.path).copied().or(input.value);
        let value = check(input).and_then(|()| set(setup, &input.path, chosen));
        values.push(value.map_err(|error| error.in_entry(List::INPUTS, place))?);
    }
    for (path, &value) in &changes.numbers {
        set(setup, path, Some(value))?;
    }
    Ok(values)
}

fn check(&LessonInput { range: (least, most), .. }: &LessonInput) -> Result<(), SetupError> {
    SetupError::unless_at("range", least <= most, || LessonProblem::ReversedRange(least, most))
}

/// Returns the number that is then there.
fn set(setup: &mut Value, path: &str, chosen: Option<i32>) -> Result<i32, SetupError> {
    let missing = || LessonProblem::NoNumberAt(path.to_owned()).at("path");
    let number = setup.pointer_mut(&format!("/{}", path.replace('.', "/"))).ok_or_else(missing)?;
    let given = number.as_f64().filter(|number| number.fract() == 0.0).ok_or_else(missing)? as i32;
    let value = chosen.unwrap_or(given);
    *number = value.into();
    Ok(value)
}

/// Of everything in the scenario that has a name, and a place of two whole numbers.
pub fn starts(setup: &Value) -> BTreeMap<String, Start> {
    let (mut starts, mut unread) =
        (BTreeMap::new(), vec![("scenario".to_owned(), &setup["scenario"])]);
    while let Some((path, value)) = unread.pop() {
        if let (Some(name), Ok(at)) =
            (value["name"].as_str(), serde_json::from_value(value["at"].clone()))
        {
            starts.insert(name.to_owned(), Start { path: format!("{path}.at"), at });
        }
        let fields =
            value.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), value));
        let entries = value
            .as_array()
            .into_iter()
            .flatten()
            .enumerate()
            .map(|(place, value)| (place.to_string(), value));
        unread.extend(fields.chain(entries).map(|(key, value)| (format!("{path}.{key}"), value)));
    }
    starts
}
