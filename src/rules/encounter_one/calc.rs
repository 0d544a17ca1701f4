//! Encounter One's calculator.

use clap::{Args, Subcommand};
use serde_json::json;

use super::{
    chart::Chart, design::check_shields, firing, odds, problem::RuleProblem, state::State,
};
use crate::game::{Answer, Plot, SetupError, chance::percent};

/// Beams
#[derive(Subcommand, Clone, PartialEq)]
pub enum Calculation {
    /// A volley's path through the Fire Chart, and its hits
    Beam(Beam),
}

impl Calculation {
    pub fn answer(&self, state: &State) -> Result<Answer, SetupError> {
        match self {
            Self::Beam(beam) => beam.answer(state.chart()),
        }
    }
}

#[derive(Args, Clone, PartialEq)]
pub struct Beam {
    /// Of all the beams in the volley
    #[arg(long, value_name = "N")]
    pub strength: u8,
    #[arg(long, value_name = "M")]
    pub range: u16,
    /// The target's
    #[arg(long, value_name = "N")]
    pub mass: u8,
    /// The Tactical Factor
    #[arg(long, value_name = "N")]
    pub tf: u16,
    /// The strength of each shield in the way
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub shields: Vec<u8>,
}

impl Beam {
    pub fn answer(&self, chart: &Chart) -> Result<Answer, SetupError> {
        let (ranges, strongest) = (&chart.beam_range, chart.strongest_shield());
        SetupError::unless((1..=ranges.last_row()).contains(&self.strength.into()), || {
            RuleProblem::VolleyStrength { strongest: ranges.last_row() }
        })?;
        check_shields(&self.shields, strongest)?;
        let reach = ranges.columns.last().unwrap_or(&0);
        let band = ranges.band(self.range).ok_or_else(|| {
            SetupError::new(RuleProblem::OutOfReach { reach: *reach, range: self.range })
        })?;
        let after_range = ranges.cell(self.strength, band);
        let [after_mass, fire_factor] = chart.reduce(after_range, self.mass, self.tf);
        let mut shields: Vec<_> = (0..).zip(self.shields.iter().copied()).collect();
        shields.sort_by_key(|&(_, strength)| strength);
        let hits = odds::of_beam(chart, fire_factor, &firing::barriers_of(chart, &shields));
        Ok(Answer {
            json: json!({ "fire_factors": [self.strength, after_range, after_mass, fire_factor], "hits": hits }),
            lines: vec![
                Answer::line("Fire Factor after range", after_range),
                Answer::line("After Mass", after_mass),
                Answer::line("After Tactical Factor", fire_factor),
                Answer::line("At least one hit", percent(1.0 - hits[0])),
                Answer::mean("Hits expected", &hits),
            ],
            plots: vec![Plot { title: "Hits", chances: hits }],
        })
    }
}
