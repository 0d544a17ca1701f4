//! Lessons: a script played through the real rules, with captions filled in from what happens.

mod caption;
mod coach;
mod inputs;
mod picture;
mod problem;
mod script;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::Serialize;

pub use coach::Coach;
pub use script::perform;

use crate::game::{
    Controller, History, Input, InputRefusal, Ruleset, Side, Unit, diagram::Diagram,
};

/// What the viewer has changed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Changes {
    /// Numbers of the set-up, by their paths.
    pub numbers: BTreeMap<String, i32>,
    pub faces: BTreeMap<DieId, u8>,
}

/// A die by the step that set it off, its purpose, and how many of that purpose came before it.
pub type DieId = (usize, &'static str, usize);

/// The result of playing a lesson.
pub struct LessonRun<R: Ruleset> {
    pub history: History<R>,
    /// At least one.
    pub slides: Vec<Slide>,
    /// The value of each input.
    pub inputs: Vec<i32>,
    /// Where each ship that is put on the table starts, by its name.
    pub starts: BTreeMap<String, Start>,
    pub coach: Option<Coach>,
}

#[derive(Clone, Debug)]
pub struct Start {
    /// Of its `at` in the set-up.
    path: String,
    pub at: [i32; 2],
}

impl Changes {
    pub fn move_ship(&mut self, start: &Start, to: [i32; 2]) {
        self.numbers.extend([0, 1].map(|axis| (format!("{}.{axis}", start.path), to[axis])));
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Slide {
    pub caption: String,
    /// The lines that the log has gained since the last slide.
    pub log: Vec<String>,
    /// The step of the script that it comes from.
    #[serde(skip)]
    pub step: usize,
    /// How many steps of the rules the table has taken.
    #[serde(skip)]
    pub position: usize,
    #[serde(skip)]
    pub units: Vec<Unit>,
    #[serde(skip)]
    pub diagram: Diagram,
    #[serde(skip)]
    pub dice: Vec<ThrownDie>,
}

#[derive(Clone, Debug)]
pub struct ThrownDie {
    pub id: DieId,
    /// Who threw it, and for what.
    pub label: String,
    pub sides: u8,
    pub face: u8,
    /// Whether the caption refers to it.
    pub lit: bool,
    /// The position just after the step of the rules that used it.
    position: usize,
}

impl<R: Ruleset> LessonRun<R> {
    /// The battle from that slide on, with the game's own dice. The computer takes the second
    /// side of a guided battle.
    pub fn taken_over(&self, slide: usize) -> Result<History<R>, InputRefusal> {
        let mut history = self.history.branch(self.slides[slide].position);
        let lineup = R::lineup(history.state()).clone();
        for seat in lineup.seats() {
            if history.has_real_dice(seat) {
                history.begin(seat, Input::RealDice(false))?;
            }
            if self.coach.is_some() && lineup.side_of(seat) == Side::Second {
                history.set_controller(seat, Controller::Cadet);
            }
        }
        Ok(history)
    }
}
