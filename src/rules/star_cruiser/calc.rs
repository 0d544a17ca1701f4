//! Star Cruiser's calculator.

use serde_json::json;

use super::{Tables, check_speed};
use crate::game::{Answer, SetupError};

#[derive(Clone, PartialEq, clap::Args)]
pub struct Transit {
    /// The speed of the slowest ship, from 0.5 to 10
    #[arg(long, value_name = "N")]
    pub speed: f64,
}

impl Transit {
    pub fn answer(&self, tables: &Tables) -> Result<Answer, SetupError> {
        check_speed(self.speed)?;
        let points = tables.transit.points(self.speed);
        let lines = vec![
            Answer::line("Transit points", points.exactly()),
            Answer::line("Steps in an odd week", points.steps_in(1)),
            Answer::line("Steps in an even week", points.steps_in(2)),
        ];
        Ok(Answer { json: json!({ "points": points.exactly() }), lines, plots: Vec::new() })
    }
}
