//! The Quick Battle System's calculators.

use std::{collections::BTreeMap, fmt::Display};

use clap::value_parser;
use serde_json::json;

use super::{
    Tables,
    land::{Army, Battle},
    naval::Prospects,
};
use crate::game::{Answer, D10, chance};

#[derive(clap::Args)]
pub struct Land {
    /// The attacker's points
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    attacker: u32,
    /// The defender's points
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    defender: u32,
    /// Both armies' modifiers together. A low roll favours the attacker
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    modifier: i16,
    #[command(flatten)]
    die: Die,
}

#[derive(clap::Args)]
pub struct Naval {
    /// The fleet's fighting value, less the enemy's. A half is dropped
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = finite)]
    difference: f64,
    /// The seas between the enemy and its port
    #[arg(long, value_name = "N", default_value_t = 0)]
    seas: u8,
    #[command(flatten)]
    die: Die,
}

#[derive(clap::Args)]
struct Die {
    /// The face of the d10, where 0 is 10 [default: only the odds are given]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=10))]
    roll: Option<u8>,
}

fn finite(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or("it must be a number")
}

impl Die {
    fn face(&self) -> Option<u8> {
        self.roll.map(|roll| if roll == 0 { D10 } else { roll })
    }
}

/// Adds the result of the roll, if there was one, and the chance of each.
fn with_odds<Cell: Display>(
    mut answer: Answer,
    result: Option<Cell>,
    chances: BTreeMap<Cell, f64>,
) -> Answer {
    answer.json["result"] = json!(result.as_ref().map(Cell::to_string));
    answer.json["chances"] = chances.iter().map(|(cell, &odds)| (cell.to_string(), odds)).collect();
    answer.lines.extend(result.map(|result| Answer::line("Result", result)));
    let odds = chances
        .iter()
        .map(|(cell, &odds)| Answer::line(format!("Chance of {cell}"), chance::percent(odds)));
    answer.lines.extend(odds);
    answer
}

impl Land {
    pub fn answer(&self, tables: &Tables) -> Answer {
        let battle = Battle {
            armies: [self.attacker, self.defender].map(Army::of_regulars),
            ..Battle::default()
        };
        let (chart, column, modifier) =
            (&tables.land, battle.column(tables), i32::from(self.modifier));
        let result = self.die.face().map(|die| chart.look_up(column, i32::from(die) + modifier).1);
        let mut lines = vec![Answer::line("Column", chart.heading(column))];
        if let Some(result) = result {
            let losses = ["The attacker loses", "The defender loses"]
                .into_iter()
                .zip(battle.losses(tables, result));
            lines.push(Answer::line("In words", result.in_words()));
            lines.extend(losses.map(|(army, lost)| {
                Answer::line(army, format!("{}, with {} captured", lost.total(), lost.prisoners))
            }));
        }
        let answer =
            Answer { json: json!({ "column": chart.heading(column) }), lines, plots: Vec::new() };
        with_odds(answer, result, chart.chances(column, modifier))
    }
}

impl Naval {
    pub fn answer(&self, tables: &Tables) -> Answer {
        let difference = self.difference as i32;
        let result = self.die.face().map(|die| tables.naval.result(difference, die));
        let prospects = Prospects::of(tables, difference, self.seas);
        let json = json!({ "sunk": prospects.sunk, "captured": prospects.captured });
        let lines =
            vec![Answer::line("Each enemy ship, before the roll", prospects.for_each_ship())];
        with_odds(Answer { json, lines, plots: Vec::new() }, result, prospects.results)
    }
}
