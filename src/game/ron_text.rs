//! RON as people type it.

use ron::{extensions::Extensions, ser::PrettyConfig};
use serde::Serialize;

use super::{did_you_mean, erased};

/// It needs no `Some(...)` around optional values.
pub fn typed_ron() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// RON's own words, and a guess at a misspelt name.
pub fn explained(error: &ron::Error) -> String {
    match error {
        ron::Error::NoSuchStructField { expected, found, .. }
        | ron::Error::NoSuchEnumVariant { expected, found, .. } => {
            format!("{error}{}", did_you_mean(found, expected.iter().copied()))
        }
        ron::Error::IntegerOutOfBounds => {
            format!("{error}; most numbers are whole, and from 0 to 255")
        }
        ron::Error::ExceededRecursionLimit => "its brackets are nested too deeply".to_owned(),
        _ => error.to_string(),
    }
}

/// On one line, as it would be typed.
pub fn inline(value: &impl Serialize) -> String {
    (typed_ron().to_string_pretty(erased(value), PrettyConfig::new().depth_limit(0)))
        .expect("the game's own data is plain structs and enums, which RON takes")
}
