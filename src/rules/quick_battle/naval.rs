//! Battles between fleets. Each rolls once, and its result falls on the other.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use super::{Tables, chances_of, row_for, rows_as_text, span};
use crate::game::{D10, RulesTable, Source, TableCell, chance::percent};

const DAMAGE: &str = "Fleet damage";
const CHART: &str = "Fleet engagement";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rate {
    First,
    Third,
    Frigate,
    Merchant,
    Schooner,
}

impl Rate {
    pub const ALL: [Self; 5] =
        [Self::First, Self::Third, Self::Frigate, Self::Merchant, Self::Schooner];

    pub fn name(self) -> &'static str {
        ["1st rate", "3rd rate", "Frigate", "Merchant", "Schooner"][self as usize]
    }
}

/// A fighting value, in halves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Value(pub i32);

impl Value {
    /// In whole points, with a half dropped toward zero.
    pub fn lead_over(self, enemy: Value) -> i32 {
        (self.0 - enemy.0) / 2
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", f64::from(self.0) / 2.0)
    }
}

/// As the chart prints them. It never says what `A2` means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Cell {
    #[serde(rename = "NE")]
    NoEffect,
    A2,
    D1,
    D2,
    D3,
    #[serde(rename = "SUNK")]
    Sunk,
}

impl Cell {
    /// Its row of the table of damage, if it has one.
    pub fn damage_cells(self) -> impl Iterator<Item = TableCell> {
        let row = |rating| {
            (0..3).map(move |column| TableCell {
                table: DAMAGE,
                row: usize::from(rating) - 1,
                column,
            })
        };
        self.rating().into_iter().flat_map(row)
    }

    /// The damage rating, from 1. It is also the seasons that the fleet must stay in port.
    pub fn rating(self) -> Option<u8> {
        (self > Cell::A2).then(|| self as u8 - Cell::A2 as u8)
    }

    pub fn in_words(self) -> String {
        self.rating().map_or("no effect".to_owned(), |rating| format!("damage rating {rating}"))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["NE", "A-2", "D-1", "D-2", "D-3", "SUNK"][*self as usize])
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chart {
    source: Source,
    values: [u8; 5],
    differences: [i8; 6],
    rows: [(i8, [Cell; 6]); 6],
}

impl Chart {
    pub fn value(&self, ships: impl IntoIterator<Item = Rate>) -> Value {
        Value(ships.into_iter().map(|rate| i32::from(self.values[rate as usize])).sum())
    }

    /// A fleet that is too far outmatched has no column.
    pub fn cell(&self, difference: i32, die: u8) -> Option<TableCell> {
        let column = self.differences.iter().rposition(|&least| difference >= least.into())?;
        Some(TableCell { table: CHART, row: row_for(&self.rows, die.into()), column })
    }

    pub fn result(&self, difference: i32, die: u8) -> Cell {
        let printed = self.cell(difference, die).map(|at| self.rows[at.row].1[at.column]);
        printed.filter(|cell| cell.rating().is_some()).unwrap_or(Cell::NoEffect)
    }

    /// The chance of each result that can come.
    pub fn chances(&self, difference: i32) -> BTreeMap<Cell, f64> {
        chances_of(|die| self.result(difference, die))
    }

    pub fn as_text(&self) -> RulesTable {
        let spans =
            self.differences.windows(2).map(|pair| span(pair[0].into(), i32::from(pair[1]) - 1));
        RulesTable {
            columns: spans.chain([format!("{} or more", self.differences[5])]).collect(),
            rows: rows_as_text(&self.rows, 1),
            ..RulesTable::new(CHART, self.source, ["Die"], [])
        }
    }

    pub(super) fn values_as_text(&self) -> RulesTable {
        let rows = Rate::ALL.map(|rate| [rate.name().to_owned(), self.value([rate]).to_string()]);
        RulesTable::new("Fighting values", self.source, ["Ship", "Value"], rows)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DamageRules {
    source: Source,
    ratings: [Damage; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Damage {
    pub repair_percent: u8,
    sunk: u8,
    captured: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CrippledFate {
    Sunk,
    Captured,
    ReachesPort,
}

impl CrippledFate {
    pub const ALL: [Self; 3] = [Self::Sunk, Self::Captured, Self::ReachesPort];

    pub fn in_words(self) -> &'static str {
        ["is sunk", "is captured", "reaches port"][self as usize]
    }
}

impl DamageRules {
    pub fn of(&self, result: Cell) -> Option<Damage> {
        Some(self.ratings[usize::from(result.rating()?) - 1])
    }

    pub(super) fn as_text(&self) -> RulesTable {
        let row = |(damage, rating): (&Damage, u8)| {
            let (sunk, captured) = (damage.sunk.into(), damage.captured.into());
            let repair = format!("{}%", damage.repair_percent);
            [rating.to_string(), repair, span(1, sunk), span(sunk + 1, captured)]
        };
        let headings = ["Rating", "Repair cost", "Sunk", "Captured"];
        RulesTable::new(DAMAGE, self.source, headings, self.ratings.iter().zip(1..).map(row))
    }
}

impl Damage {
    /// What one ship's die means, with that many seas between it and a port.
    pub fn fate(self, die: u8, seas: u8) -> CrippledFate {
        match die.saturating_sub(seas).max(1) {
            roll if roll <= self.sunk => CrippledFate::Sunk,
            roll if roll <= self.captured => CrippledFate::Captured,
            _ => CrippledFate::ReachesPort,
        }
    }

    /// The least face on which a ship reaches port, if there is one.
    pub fn safe_from(self, seas: u8) -> Option<u8> {
        (1..=D10).find(|&die| self.fate(die, seas) == CrippledFate::ReachesPort)
    }

    pub fn chance_of(self, fate: CrippledFate, seas: u8) -> f64 {
        (1..=D10).filter(|&die| self.fate(die, seas) == fate).count() as f64 / f64::from(D10)
    }
}

/// What may become of a fleet, before any die is rolled.
pub struct Prospects {
    /// The chance of each result of the enemy's roll.
    pub results: BTreeMap<Cell, f64>,
    /// The chances for each of its ships, over all those results.
    pub sunk: f64,
    pub captured: f64,
}

impl Prospects {
    /// Against an enemy with that lead, and that many seas from a port.
    pub fn of(tables: &Tables, enemys_lead: i32, seas: u8) -> Self {
        let results = tables.naval.chances(enemys_lead);
        let [sunk, captured] = [CrippledFate::Sunk, CrippledFate::Captured].map(|fate| {
            let after = |result| {
                tables.damage.of(result).map_or(0.0, |damage| damage.chance_of(fate, seas))
            };
            results.iter().map(|(&result, chance)| chance * after(result)).sum()
        });
        Self { results, sunk, captured }
    }

    /// As in "4% sunk, 6% captured".
    pub fn for_each_ship(&self) -> String {
        format!("{} sunk, {} captured", percent(self.sunk), percent(self.captured))
    }
}
