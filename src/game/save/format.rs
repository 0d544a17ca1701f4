//! The lines of a save, and the checksums that chain them.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::game::{History, Ruleset, Terms, erased};

pub const VERSION: u32 = 1;
pub const MAGIC: &str = "StarboardSave(";
const SEAL: &str = " // ";

/// The first line, which every version must be able to read.
#[derive(Deserialize)]
#[serde(rename = "StarboardSave")]
pub struct Preamble {
    pub version: u32,
    #[serde(default)]
    pub ruleset: String,
}

/// The second line.
#[derive(Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Header<R: Ruleset> {
    pub terms: Terms,
    pub setup: R::Setup,
}

pub fn to_line(value: &impl Serialize) -> String {
    ron::to_string(erased(value))
        .expect("the game's own data is plain structs and enums, which RON takes")
}

/// The checksum of a line and of all before it, so that a lost or moved line shows too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chain(u64);

impl Chain {
    /// `body` as a line of the file.
    pub fn seal(&mut self, body: &str) -> String {
        self.0 = xxh3_64_with_seed(body.as_bytes(), self.0);
        format!("{body}{SEAL}{:016x}\n", self.0)
    }

    /// Whether `line` is as it was written.
    pub fn accepts(&mut self, line: &str) -> bool {
        line.rsplit_once(SEAL).is_some_and(|(body, _)| self.seal(body).trim_end() == line)
    }

    /// Whether `line` runs to the end of a checksum, right or wrong.
    pub fn is_complete(line: &str) -> bool {
        line.rsplit_once(SEAL).is_some_and(|(_, checksum)| checksum.len() >= 16)
    }
}

/// The first two lines of a battle's save.
pub fn opening_lines<R: Ruleset>(history: &History<R>, chain: &mut Chain) -> String {
    let header = Header::<R> { terms: history.terms().clone(), setup: history.setup().clone() };
    let ruleset = R::GAME.key();
    format!("{MAGIC}version: {VERSION}, ruleset: \"{ruleset}\")\n{}", chain.seal(&to_line(&header)))
}
