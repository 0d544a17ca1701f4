//! Godfrey Bailey's Quick Battle System: a whole battle on land or at sea, by one roll on a chart.

pub mod calc;
pub mod land;
pub mod naval;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::game::{D10, RulesTable, with_minus};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub modifiers: land::Modifiers,
    pub land: land::Chart,
    pub losses: land::LossRules,
    pub naval: naval::Chart,
    pub damage: naval::DamageRules,
}

impl Tables {
    pub fn as_text(&self) -> Vec<RulesTable> {
        vec![
            self.land.as_text(),
            self.losses.as_text(),
            self.naval.values_as_text(),
            self.naval.as_text(),
            self.damage.as_text(),
        ]
    }
}

/// The chance of each result that some face of a d10 gives.
fn chances_of<Cell: Ord>(result: impl Fn(u8) -> Cell) -> BTreeMap<Cell, f64> {
    let mut faces = BTreeMap::<_, u8>::new();
    (1..=D10).for_each(|die| *faces.entry(result(die)).or_default() += 1);
    faces.into_iter().map(|(cell, faces)| (cell, f64::from(faces) / f64::from(D10))).collect()
}

/// The first row that reaches that far, or else the last.
fn row_for<Cells>(rows: &[(i8, Cells)], roll: i32) -> usize {
    rows.iter().position(|row| roll <= row.0.into()).unwrap_or(rows.len() - 1)
}

/// As in "9" and "2 to 3".
fn span(from: i32, to: i32) -> String {
    with_minus(if from >= to { to.to_string() } else { format!("{from} to {to}") })
}

/// A chart's rows as text. `least` is the lowest roll that the first stands for.
fn rows_as_text<Cell: ToString, const N: usize>(
    rows: &[(i8, [Cell; N])],
    least: i8,
) -> Vec<(String, Vec<String>)> {
    let starts = [least.into()].into_iter().chain(rows.iter().map(|row| i32::from(row.0) + 1));
    let text = |(from, (to, cells)): (i32, &(i8, [Cell; N]))| {
        (span(from, (*to).into()), cells.iter().map(Cell::to_string).collect())
    };
    starts.zip(rows).map(text).collect()
}

/// That share of `whole`, to the nearest one.
pub fn percent_of(whole: u32, percent: u8) -> u32 {
    ((u64::from(whole) * u64::from(percent.min(100)) + 50) / 100) as u32
}
