//! A text that is built in or on disk, and errors that say where in it they are.

use std::{fmt::Display, fs, io, path::Path};

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use super::{ASSETS, Cover, SCENARIOS};
use crate::{
    Error,
    game::{RulesetId, save::SaveText},
};

#[derive(Clone, Debug)]
pub struct Document {
    /// Its id or its path.
    pub name: String,
    text: String,
}

impl Document {
    pub fn new(name: &str, text: &str) -> Self {
        // Some editors begin a file with a byte-order mark, which RON rejects.
        Self { name: name.to_owned(), text: text.trim_start_matches('\u{feff}').to_owned() }
    }

    /// A built-in scenario by its id, or else a file by its path.
    pub fn find(name: &str) -> Result<Self, Error> {
        Self::find_among(SCENARIOS, "scenario", name)
    }

    pub(super) fn find_among(ids: &[&str], kind: &str, name: &str) -> Result<Self, Error> {
        if ids.contains(&name) {
            let asset =
                Self::asset(&format!("{}.ron", name.replacen('/', &format!("/{kind}s/"), 1)))?;
            return Ok(Self { name: name.to_owned(), ..asset });
        }
        if !Path::new(name).exists() {
            let cause =
                format!("there is no such {kind} or file; `starboard list` names the {kind}s");
            return Err(Error::new(name, cause));
        }
        Self::open(Path::new(name))
    }

    pub fn open(path: &Path) -> Result<Self, Error> {
        let name = path.display().to_string();
        let text = fs::read_to_string(path).map_err(|error| match error.kind() {
            io::ErrorKind::InvalidData => Error::new(&name, "it is damaged, or is not UTF-8 text"),
            _ => Error::new(&name, error),
        })?;
        Ok(Self::new(&name, &text))
    }

    pub(super) fn asset(path: &str) -> Result<Self, Error> {
        let text = ASSETS.get_file(path).and_then(|file| file.contents_utf8());
        let text = text.ok_or_else(|| Error::new(path, "it is missing from this build"))?;
        Ok(Self::new(path, text))
    }

    /// Reads RON as people type it, with no need for `Some(...)` around optional values.
    pub(super) fn parse<T: DeserializeOwned>(&self) -> Result<T, Error> {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        options.from_str(&self.text).map_err(|error| {
            let at = error.span.start;
            Error::new(format!("{}:{}:{}", self.name, at.line, at.col), error.code)
        })
    }

    pub fn is_save(&self) -> bool {
        SaveText::is_save(&self.text)
    }

    pub fn as_save(&self) -> Result<SaveText<'_>, Error> {
        SaveText::new(&self.text).map_err(|cause| self.error(cause))
    }

    /// The rule system of this scenario.
    pub fn ruleset(&self) -> Result<RulesetId, Error> {
        if self.is_save() {
            return Err(self.error("this is a save, not a scenario; `play` and `replay` open it"));
        }
        Ok(self.parse::<Cover>()?.ruleset)
    }

    pub fn error(&self, cause: impl Display) -> Error {
        Error::new(&self.name, cause)
    }
}
