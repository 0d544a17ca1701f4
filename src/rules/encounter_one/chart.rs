//! The Fire Chart, as read from `assets/encounter-one/fire-chart.ron`. The rules only look cells
//! up, so an owner of the rulebook can put the real ones in as house rules.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::problem::RuleProblem;
use crate::game::{SetupError, Source};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chart {
    pub beam_range: Table<u8>,
    pub mass: Table<u8>,
    pub tactics: Table<u8>,
    pub shields: Table<ShieldCell>,
    /// A row for Bolts, and one for Darts.
    pub missile_range: Table<u8>,
    pub lock_on: Table<u8>,
    /// A row for Bolts, and one for Darts.
    pub point_defence: Table<u8>,
    pub speed_change: Table<u8>,
}

/// Rows count from 0, and columns have headings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table<Cell> {
    pub source: Source,
    /// The row and heading of each cell that is printed, whatever the rest are.
    #[serde(default)]
    printed: Vec<(u16, u16)>,
    pub columns: Vec<u16>,
    pub rows: Vec<Vec<Cell>>,
}

impl<Cell: Copy> Table<Cell> {
    /// The first column that reaches `range`, if any does.
    pub fn band(&self, range: u16) -> Option<usize> {
        self.columns.iter().position(|&band| range <= band)
    }

    /// The last column whose heading `value` reaches, or else the first.
    pub fn column(&self, value: impl Into<u16>) -> usize {
        let value = value.into();
        // Most tables have a column for every value.
        let likely = usize::from(value.saturating_sub(self.columns[0]));
        if self.columns.get(likely) == Some(&value) {
            return likely;
        }
        self.columns.partition_point(|&heading| heading <= value).saturating_sub(1)
    }

    pub fn last_row(&self) -> u16 {
        (self.rows.len() - 1) as u16
    }

    /// A row past the last reads as the last.
    pub fn cell(&self, row: impl Into<u16>, column: usize) -> Cell {
        self.rows.get(usize::from(row.into())).unwrap_or(&self.rows[self.rows.len() - 1])[column]
    }

    pub fn source_of(&self, row: u16, column: usize) -> Source {
        if self.printed.contains(&(row, self.columns[column])) {
            Source::Printed
        } else {
            self.source
        }
    }

    fn check(&self, name: &'static str) -> Result<(), SetupError> {
        let problem = if self.columns.is_empty() || !(1..=256).contains(&self.rows.len()) {
            RuleProblem::ChartSize(name)
        } else if !self.columns.is_sorted_by(|left, right| left < right) {
            RuleProblem::ChartOrder(name)
        } else if let Some(row) = self.rows.iter().position(|row| row.len() != self.columns.len()) {
            RuleProblem::ChartRow {
                table: name,
                columns: self.columns.len(),
                row,
                cells: self.rows[row].len(),
            }
        } else {
            return Ok(());
        };
        Err(SetupError::new(problem).at(name))
    }
}

impl Chart {
    pub fn check(&self) -> Result<(), SetupError> {
        self.beam_range.check("beam_range")?;
        SetupError::unless_at("beam_range", self.beam_range.last_row() > 0, || {
            RuleProblem::NoBeamRow
        })?;
        self.mass.check("mass")?;
        self.tactics.check("tactics")?;
        self.shields.check("shields")?;
        self.missile_range.check("missile_range")?;
        self.lock_on.check("lock_on")?;
        self.point_defence.check("point_defence")?;
        self.speed_change.check("speed_change")
    }

    pub fn strongest_shield(&self) -> u16 {
        self.shields.columns.last().copied().unwrap_or(0)
    }

    /// A Fire Factor after the target's Mass, and then after the Tactical Factor.
    #[inline]
    pub fn reduce(&self, fire_factor: u8, mass: u8, tactical_factor: u16) -> [u8; 2] {
        let after_mass = self.mass.cell(fire_factor, self.mass.column(mass));
        [after_mass, self.tactics.cell(after_mass, self.tactics.column(tactical_factor))]
    }

    /// The most beam that is fired as one volley.
    pub fn full_volley(&self) -> u16 {
        self.beam_range.last_row()
    }

    /// The strengths of the volleys in which that much beam is fired.
    pub fn volleys(&self, strength: u16) -> impl Iterator<Item = u16> + use<> {
        let full = self.full_volley();
        let left = std::iter::successors(Some(strength), move |left| left.checked_sub(full));
        left.filter(|&left| left > 0).map(move |left| full.min(left))
    }

    /// The row to which a beam drops when it fails against this column's shield, if it is not stopped.
    pub fn starred_below(&self, row: u8, column: usize) -> Option<u8> {
        (0..row).rev().find(|&lower| self.shields.cell(lower, column).starred)
    }
}

/// Written as the chart prints it: `84*`, `H90*`, or `2H05` for two sure hits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct ShieldCell {
    pub sure_hits: u8,
    /// The chance of one more hit, or of staying on this row.
    pub percent: u8,
    pub starred: bool,
}

impl fmt::Display for ShieldCell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.sure_hits {
            0 => {}
            1 => f.write_str("H")?,
            hits => write!(f, "{hits}H")?,
        }
        write!(f, "{:02}{}", self.percent, if self.starred { "*" } else { "" })
    }
}

impl From<ShieldCell> for String {
    fn from(cell: ShieldCell) -> String {
        cell.to_string()
    }
}

impl TryFrom<String> for ShieldCell {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (numbers, starred) =
            text.strip_suffix('*').map_or((&*text, false), |numbers| (numbers, true));
        let (sure_hits, percent) = match numbers.split_once('H') {
            None => (Some(0), numbers),
            Some(("", percent)) => (Some(1), percent),
            Some((hits, percent)) => (hits.parse().ok(), percent),
        };
        let read = sure_hits.zip(percent.parse().ok().filter(|&percent| percent < 100));
        read.map(|(sure_hits, percent)| Self { sure_hits, percent, starred }).ok_or_else(|| {
            format!("\"{text}\" is not a shield cell, such as \"84*\", \"H32\" or \"2H05\"")
        })
    }
}
