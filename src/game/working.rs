//! Numbers that show their working.

use std::fmt;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

/// Where a rule or a table comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// The game's authors published it.
    Printed,
    /// They left it open, and Starboard decides.
    Ruling,
    /// Rebuilt to agree with the printed numbers.
    Reconstructed,
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Source::Printed => "printed",
            Source::Ruling => "ruling",
            Source::Reconstructed => "reconstructed",
        })
    }
}

/// A total, kept as its terms, each with the rule that gave it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Sum<Rule>(ArrayVec<(Rule, i32), 10>);

impl<Rule: Copy> Sum<Rule> {
    pub fn of(rule: Rule, value: impl Into<i32>) -> Self {
        Self([(rule, value.into())].into_iter().collect())
    }

    /// Adds a term, unless it is zero.
    pub fn add(&mut self, rule: Rule, value: impl Into<i32>) {
        let value = value.into();
        if value != 0 {
            self.add_shown(rule, value);
        }
    }

    /// Adds a term that a player would look for even when it is zero.
    pub fn add_shown(&mut self, rule: Rule, value: i32) {
        self.0.push((rule, value));
    }

    /// Adds whatever term brings the total to `total`.
    pub fn bring_to(&mut self, rule: Rule, total: impl Into<i32>) {
        self.add(rule, total.into() - self.total());
    }

    pub fn total(&self) -> i32 {
        self.0.iter().map(|(_, value)| value).sum()
    }

    /// The value that the sum starts from.
    pub fn first(&self) -> i32 {
        self.0.first().map_or(0, |&(_, value)| value)
    }

    pub fn terms(&self) -> &[(Rule, i32)] {
        &self.0
    }
}

/// As in "5 + 1 Formation − 2 ECM = 4".
impl<Rule: Copy + fmt::Display> fmt::Display for Sum<Rule> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.first())?;
        let mut modifiers = self.0.iter().skip(1).filter(|(_, value)| *value != 0).peekable();
        if modifiers.peek().is_none() {
            return Ok(());
        }
        for (rule, value) in modifiers {
            let sign = if *value < 0 { '−' } else { '+' };
            write!(f, " {sign} {} {rule}", value.abs())?;
        }
        write!(f, " = {}", self.total())
    }
}
