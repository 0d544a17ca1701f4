//! What can be wrong with a lesson's script.

use crate::game::{SetupError, counted};

#[derive(Debug, thiserror::Error)]
pub enum LessonProblem {
    #[error("a lesson needs a step")]
    NoStep,
    #[error("the set-up has no whole number at {0}")]
    NoNumberAt(String),
    #[error("the `range` runs backwards, from {0} to {1}")]
    ReversedRange(i32, i32),
    #[error("\"{purpose}\" is rolled on a d{sides}, which has no {face}")]
    NoSuchFace { purpose: String, sides: u8, face: u8 },
    #[error("`rolls` names die {place}, counting from 0, and the step has {}", counted(*.dice as i64, "die", "dice"))]
    NoSuchDie { place: usize, dice: usize },
    #[error("there is no table \"{0}\"")]
    NoSuchTable(String),
    #[error("the battle never asks \"{0}\"")]
    NeverAsked(String),
    #[error("no dice are rolled for \"{0}\"")]
    DiceNotRolled(String),
    #[error("the battle is over")]
    BattleOver,
    #[error("no such {0} event comes")]
    NoSuchEvent(String),
    #[error("nothing is named \"{0}\"")]
    NoSuchUnit(String),
    #[error("a brace is not closed")]
    OpenBrace,
    #[error("there is no value for {{{0}}}")]
    NoValue(String),
}

impl LessonProblem {
    pub fn at(self, field: &str) -> SetupError {
        SetupError::new(self).at(field)
    }
}
