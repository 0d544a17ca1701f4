//! Numbers that show their working.

use std::fmt;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::Modifier;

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
#[serde(into = "Stored<Rule>", from = "Stored<Rule>")]
pub struct Sum<Rule: Copy> {
    terms: ArrayVec<(Rule, i16), MOST_TERMS>,
    total: i32,
    /// The place of the term that named modifiers add up to, and those modifiers.
    named: Option<Box<(usize, Vec<Modifier>)>>,
}

const MOST_TERMS: usize = 10;

type Stored<Rule> = ArrayVec<StoredTerm<Rule>, MOST_TERMS>;

#[derive(Serialize, Deserialize)]
struct StoredTerm<Rule>(
    Rule,
    i16,
    #[serde(default, skip_serializing_if = "Vec::is_empty")] Vec<Modifier>,
);

impl<Rule: Copy> From<Stored<Rule>> for Sum<Rule> {
    fn from(terms: Stored<Rule>) -> Self {
        let mut sum = Self { terms: ArrayVec::new(), total: 0, named: None };
        terms.into_iter().for_each(|term| sum.add_named(term.0, term.1.into(), term.2));
        sum
    }
}

impl<Rule: Copy> From<Sum<Rule>> for Stored<Rule> {
    fn from(sum: Sum<Rule>) -> Self {
        let terms = sum.terms.iter().enumerate();
        terms
            .map(|(place, &(rule, value))| StoredTerm(rule, value, sum.named_at(place).to_vec()))
            .collect()
    }
}

/// A term as it is shown, or one of its named modifiers.
pub struct Line<Rule> {
    pub rule: Rule,
    pub value: i32,
    pub label: String,
}

impl<Rule: Copy> Sum<Rule> {
    #[inline]
    pub fn of(rule: Rule, value: impl Into<i32>) -> Self {
        let mut sum = Self { terms: ArrayVec::new(), total: 0, named: None };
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

    #[cold]
    fn add_named(&mut self, rule: Rule, value: i32, modifiers: Vec<Modifier>) {
        if !modifiers.is_empty() {
            self.named = Some(Box::new((self.terms.len(), modifiers)));
        }
        self.add_shown(rule, value);
    }

    fn named_at(&self, place: usize) -> &[Modifier] {
        self.named.as_deref().filter(|named| named.0 == place).map_or(&[], |named| &named.1)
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

    /// The terms, with a line for each named modifier.
    pub fn lines(&self) -> Vec<Line<Rule>>
    where
        Rule: fmt::Display,
    {
        let mut lines = Vec::new();
        for (place, &(rule, value)) in self.terms.iter().enumerate() {
            let (named, line) = (self.named_at(place), |value, label| Line { rule, value, label });
            lines.extend(named.iter().map(|one| line(one.value.into(), one.name.to_string())));
            match i32::from(value) - Modifier::total(named.iter()) {
                value if named.is_empty() => lines.push(line(value, rule.to_string())),
                0 => {}
                lifted => lines.push(line(lifted, "to reach the minimum".to_owned())),
            }
        }
        lines
    }

    /// The lines that change the value that it starts from.
    pub fn modifiers(&self) -> impl Iterator<Item = Line<Rule>> + use<Rule>
    where
        Rule: fmt::Display,
    {
        self.lines().into_iter().skip(1).filter(|line| line.value != 0)
    }
}

/// Where a rule adds up its terms: a [`Sum`] to show them, or a [`Total`] where nobody will look.
pub trait Accumulator<Rule> {
    fn from_term(rule: Rule, value: impl Into<i32>) -> Self;

    fn add_term(&mut self, rule: Rule, value: impl Into<i32>);

    fn so_far(&self) -> i32;

    /// Adds whatever term brings the total to `total`.
    #[inline]
    fn bring_to(&mut self, rule: Rule, total: impl Into<i32>) {
        self.add_term(rule, total.into() - self.so_far());
    }

    /// Adds a unit's named modifiers, which leave the total at `least` or more.
    #[inline(always)]
    fn add_modifiers<'a>(
        &mut self,
        rule: Rule,
        modifiers: impl Iterator<Item = &'a Modifier> + Clone,
        least: i32,
    ) {
        let value = (self.so_far() + Modifier::total(modifiers.clone())).max(least) - self.so_far();
        self.add_term_for(rule, value, modifiers);
    }

    /// As [`Self::add_term`], for the term that these modifiers make.
    #[inline]
    fn add_term_for<'a>(&mut self, rule: Rule, value: i32, _: impl Iterator<Item = &'a Modifier>) {
        self.add_term(rule, value);
    }
}

impl<Rule: Copy> Accumulator<Rule> for Sum<Rule> {
    #[inline]
    fn from_term(rule: Rule, value: impl Into<i32>) -> Self {
        Self::of(rule, value)
    }

    #[inline]
    fn add_term(&mut self, rule: Rule, value: impl Into<i32>) {
        self.add(rule, value);
    }

    #[inline(always)]
    fn add_term_for<'a>(
        &mut self,
        rule: Rule,
        value: i32,
        mut named: impl Iterator<Item = &'a Modifier>,
    ) {
        match named.next() {
            None => self.add(rule, value),
            Some(first) => {
                self.add_named(rule, value, [first].into_iter().chain(named).copied().collect())
            }
        }
    }

    fn so_far(&self) -> i32 {
        self.total
    }
}

/// A bare total.
pub struct Total(pub i32);

impl<Rule> Accumulator<Rule> for Total {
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
        let mut modifiers = self.modifiers().peekable();
        if modifiers.peek().is_none() {
            return Ok(());
        }
        for Line { value, label, .. } in modifiers {
            let sign = if value < 0 { '−' } else { '+' };
            write!(f, " {sign} {} {label}", value.abs())?;
        }
        write!(f, " = {}", self.total())
    }
}
