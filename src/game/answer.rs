//! A calculator's answer. It comes from the functions that resolve an attack.

use serde_json::Value;

use super::chance;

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
    pub fn line(name: impl Into<String>, value: impl ToString) -> (String, String) {
        (name.into(), value.to_string())
    }

    pub fn mean(name: &str, chances: &[f64]) -> (String, String) {
        Self::line(name, format!("{:.2}", chance::mean(chances)))
    }
}
