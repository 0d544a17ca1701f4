//! Fleet Combat's calculators.

use clap::{Args, Subcommand};
use serde_json::json;

use super::{
    firing::{self, Accuracy, Impact},
    maneuver::Difficulty,
    patterns::Complexity,
    state::State,
    tables::Tables,
};
use crate::game::{
    Answer, Plot, SetupError,
    chance::{self, percent},
};

/// Maneuvers and volleys
#[derive(Subcommand, Clone, PartialEq)]
pub enum Calculation {
    /// The chance of flying a pattern
    Maneuver(Maneuver),
    /// The damage of a hit, a near miss and a wide miss, and the chance of each
    Volley(Volley),
}

impl Calculation {
    pub fn answer(&self, state: &State) -> Result<Answer, SetupError> {
        match self {
            Self::Maneuver(maneuver) => Ok(maneuver.answer(state.tables())),
            Self::Volley(volley) => Ok(volley.answer(state.tables())),
        }
    }
}

#[derive(Args, Clone, PartialEq)]
pub struct Maneuver {
    /// The wing's Fleet skill
    #[arg(long, value_name = "N")]
    pub skill: u8,
    #[arg(long, ignore_case = true)]
    pub complexity: Complexity,
    /// The wing's ships are small
    #[arg(long)]
    pub small: bool,
}

impl Maneuver {
    pub fn answer(&self, tables: &Tables) -> Answer {
        let difficulty =
            Difficulty::new(&tables.maneuvers, self.skill, self.small, self.complexity);
        let (target, [success, failure, dramatic]) =
            (difficulty.skill.total(), difficulty.chances(&tables.maneuvers));
        Answer {
            json: json!({ "target": target, "success": success, "dramatic_failure": dramatic }),
            lines: vec![
                Answer::line("Roll at most", &difficulty.skill),
                Answer::line("Off the roll", difficulty.off_roll),
                Answer::line("Success", percent(success)),
                Answer::line("Failure", percent(failure)),
                Answer::line("Dramatic failure", percent(dramatic)),
            ],
            plots: Vec::new(),
        }
    }
}

#[derive(Args, Clone, PartialEq)]
pub struct Volley {
    /// The Fleet skill, with its modifiers
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub skill: i16,
    #[arg(long, value_name = "N")]
    pub offense: u16,
    #[arg(long, value_name = "N")]
    pub defense: u16,
}

impl Volley {
    pub fn answer(&self, tables: &Tables) -> Answer {
        let chances = firing::chances(&tables.volleys, self.skill.into());
        let damage = Accuracy::ALL.map(|accuracy| {
            Impact::new(accuracy.of(&tables.volleys, self.offense.into()), self.defense, 1).damage
        });
        let (mut lines, mut spread) = (Vec::new(), Vec::new());
        for ((name, damage), odds) in
            ["Hit", "Near miss", "Wide miss"].into_iter().zip(damage).zip(chances)
        {
            lines.push(Answer::line(format!("{name}, for {damage} damage"), percent(odds)));
            chance::add(&mut spread, damage as usize, odds);
        }
        lines.push(Answer::mean("Damage expected", &spread));
        Answer {
            json: json!({ "damage": damage, "chance": chances }),
            lines,
            plots: vec![Plot { title: "Damage", chances: spread }],
        }
    }
}
