//! Modifiers that a referee or a scenario names.

use std::fmt;

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

use super::{Problem, SetupError};

const MOST_MODIFIERS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Modifier {
    pub name: ArrayString<32>,
    pub value: i8,
}

/// As in "Tractor −2".
impl fmt::Display for Modifier {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{} {}{}",
            self.name,
            if self.value < 0 { '−' } else { '+' },
            self.value.unsigned_abs()
        )
    }
}

impl Modifier {
    pub(super) fn total<'a>(all: impl Iterator<Item = &'a Self>) -> i32 {
        all.map(|modifier| i32::from(modifier.value)).sum()
    }

    /// The log's line for setting it.
    pub fn announcement(self, unit: &str, stat: impl fmt::Display) -> String {
        match self.value {
            0 => format!("The referee ends {unit}’s modifier {}.", self.name),
            _ => format!("The referee gives {unit} a modifier: {self} to {stat}."),
        }
    }
}

/// One unit's, each with the figure that it changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modifiers<Stat>(Vec<(Stat, Modifier)>);

impl<Stat: Copy + PartialEq> Modifiers<Stat> {
    pub fn none() -> Self {
        Self(Vec::new())
    }

    pub fn iter(&self) -> impl Iterator<Item = (Stat, Modifier)> {
        self.0.iter().copied()
    }

    /// Those that change that figure.
    pub fn on(&self, stat: Stat) -> impl Iterator<Item = &Modifier> + Clone {
        self.0.iter().filter(move |(of, _)| *of == stat).map(|(_, modifier)| modifier)
    }

    pub fn total(&self, stat: Stat) -> i32 {
        Modifier::total(self.on(stat))
    }

    pub fn check(&self, modifier: Modifier) -> Result<(), SetupError> {
        let others = self.iter().filter(|(_, other)| other.name != modifier.name).count();
        SetupError::unless(!modifier.name.trim().is_empty(), || Problem::Nameless("modifier"))?;
        SetupError::unless_at_most(others + 1, ("it", MOST_MODIFIERS, "modifiers"))
    }

    /// Replaces any of the same name. A value of 0 only removes that.
    pub fn set(&mut self, stat: Stat, modifier: Modifier) {
        self.0.retain(|(_, other)| other.name != modifier.name);
        self.0.extend((modifier.value != 0).then_some((stat, modifier)));
    }
}
