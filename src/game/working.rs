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
    /// The players' own.
    House,
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Source::Printed => "printed",
            Source::Ruling => "ruling",
            Source::Reconstructed => "reconstructed",
            Source::House => "house rule",
        })
    }
}

/// A total, kept as its terms, each with the rule that gave it.
///
/// Every roll's event holds one or two, so a term is kept small, and stops at ±32,767.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Terms<Rule>", from = "Terms<Rule>")]
pub struct Sum<Rule: Copy> {
    terms: Terms<Rule>,
    total: i32,
}

type Terms<Rule> = ArrayVec<(Rule, i16), 10>;

impl<Rule: Copy> From<Terms<Rule>> for Sum<Rule> {
    fn from(terms: Terms<Rule>) -> Self {
        Self { total: terms.iter().map(|&(_, value)| i32::from(value)).sum(), terms }
    }
}

impl<Rule: Copy> From<Sum<Rule>> for Terms<Rule> {
    fn from(sum: Sum<Rule>) -> Self {
        sum.terms
    }
}

impl<Rule: Copy> Sum<Rule> {
    #[inline]
    pub fn of(rule: Rule, value: impl Into<i32>) -> Self {
        let mut sum = Self { terms: ArrayVec::new(), total: 0 };
        sum.add_shown(rule, value.into());
        sum
    }

    /// Adds a term, unless it is zero.
    #[inline]
    pub fn add(&mut self, rule: Rule, value: impl Into<i32>) {
        let value = value.into();
        if value != 0 {
            self.add_shown(rule, value);
        }
    }

    /// Adds a term that a player would look for even when it is zero.
    #[inline]
    pub fn add_shown(&mut self, rule: Rule, value: i32) {
        let value = value.clamp((-i16::MAX).into(), i16::MAX.into());
        self.terms.push((rule, value as i16));
        self.total += value;
    }

    pub fn total(&self) -> i32 {
        self.total
    }

    /// The value that the sum starts from.
    pub fn first(&self) -> i32 {
        self.terms.first().map_or(0, |&(_, value)| value.into())
    }

    pub fn terms(&self) -> &[(Rule, i16)] {
        &self.terms
    }
}

/// Where a rule adds up its terms: a [`Sum`] to show them, or a [`Total`] where nobody will look.
pub trait Reckoning<Rule> {
    fn from_term(rule: Rule, value: impl Into<i32>) -> Self;

    fn add_term(&mut self, rule: Rule, value: impl Into<i32>);

    fn so_far(&self) -> i32;

    /// Adds whatever term brings the total to `total`.
    #[inline]
    fn bring_to(&mut self, rule: Rule, total: impl Into<i32>) {
        self.add_term(rule, total.into() - self.so_far());
    }
}

impl<Rule: Copy> Reckoning<Rule> for Sum<Rule> {
    #[inline]
    fn from_term(rule: Rule, value: impl Into<i32>) -> Self {
        Self::of(rule, value)
    }

    #[inline]
    fn add_term(&mut self, rule: Rule, value: impl Into<i32>) {
        self.add(rule, value);
    }

    fn so_far(&self) -> i32 {
        self.total
    }
}

/// A bare total.
pub struct Total(pub i32);

impl<Rule> Reckoning<Rule> for Total {
    fn from_term(_: Rule, value: impl Into<i32>) -> Self {
        Self(value.into())
    }

    fn add_term(&mut self, _: Rule, value: impl Into<i32>) {
        self.0 += value.into();
    }

    fn so_far(&self) -> i32 {
        self.0
    }
}

/// As in "5 + 1 Formation − 2 ECM = 4".
impl<Rule: Copy + fmt::Display> fmt::Display for Sum<Rule> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.first())?;
        let mut modifiers = self.terms.iter().skip(1).filter(|(_, value)| *value != 0).peekable();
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
