//! Calculators, for the command line and the game. Each question is a struct, and each answer
//! comes from the functions that resolve an attack.

pub mod battle_cry;
pub mod encounter_one;
pub mod fleet_combat;
pub mod quick_battle;
pub mod star_cruiser;
#[cfg(test)]
mod tests;

use serde_json::Value;

use crate::game::chance;

pub struct Answer {
    pub json: Value,
    /// A name and a value each.
    pub lines: Vec<(String, String)>,
    pub plots: Vec<Plot>,
}

pub struct Plot {
    pub title: &'static str,
    /// Of each count, from 0.
    pub chances: Vec<f64>,
}

impl Answer {
    fn line(name: impl Into<String>, value: impl ToString) -> (String, String) {
        (name.into(), value.to_string())
    }

    fn mean(name: &str, chances: &[f64]) -> (String, String) {
        Self::line(name, format!("{:.2}", chance::mean(chances)))
    }
}
