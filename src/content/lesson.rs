//! A lesson as its file describes it. `docs/making.md` explains each field.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Document, Playable, Synopsis, catalogue::LESSONS};
use crate::{Error, game::GameId};

#[derive(Clone, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Lesson<R: Playable> {
    pub scenario: R::ScenarioFile,
    #[serde(default, rename = "topics")]
    _topics: Vec<String>,
    #[serde(default, rename = "printed")]
    _printed: bool,
    #[serde(default)]
    pub inputs: Vec<LessonInput>,
    pub steps: Vec<Step<R>>,
    /// A lesson with tips is a guided battle.
    #[serde(default)]
    pub tips: Vec<Tip>,
}

/// A number of the set-up that the viewer may change.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LessonInput {
    pub label: String,
    pub path: String,
    pub range: (i32, i32),
    /// What it starts at, if not what the set-up has.
    #[serde(default)]
    pub value: Option<i32>,
}

#[derive(Clone, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Step<R: Playable> {
    /// Every decision before this one gets the most passive answer.
    #[serde(default)]
    pub pass_until: Option<String>,
    #[serde(default = "Vec::new")]
    pub orders: Vec<R::Order>,
    /// The dice for the rolls that its orders cause, by each roll's purpose.
    #[serde(default)]
    pub dice: BTreeMap<String, Vec<u8>>,
    /// The kind of the next event that the caption is about.
    #[serde(default)]
    pub on: Option<String>,
    /// What that event must hold, by path.
    #[serde(default)]
    pub with: BTreeMap<String, String>,
    /// The table stands as it did just before the event.
    #[serde(default)]
    pub before: bool,
    pub say: String,
    #[serde(default)]
    pub show: Vec<String>,
    #[serde(default)]
    pub table: Option<String>,
    /// Which of the event's cells in that table to light, if not all.
    #[serde(default)]
    pub cell: Option<usize>,
    /// Which of the dice to light, if not all.
    #[serde(default)]
    pub rolls: Option<Vec<usize>>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tip {
    pub when: Moment,
    #[serde(default)]
    pub from_round: u16,
    /// For a decision: a circumstance that must hold.
    #[serde(default)]
    pub only_if: Option<String>,
    /// For an event: words that its line in the log must have.
    #[serde(default)]
    pub saying: Option<String>,
    pub say: String,
}

#[derive(Clone, PartialEq, Deserialize)]
pub enum Moment {
    /// While the player owes this kind of decision.
    Asked(String),
    /// Just after the first event of this kind.
    After(String),
}

/// What every lesson file has, whatever its rules.
#[derive(Clone, Deserialize)]
pub struct LessonSynopsis {
    pub scenario: Synopsis,
    /// The rulebook's entries that link to it.
    #[serde(default)]
    pub topics: Vec<String>,
    /// Whether it retells an example that the game's authors worked.
    #[serde(default)]
    pub printed: bool,
    #[serde(default)]
    pub tips: Vec<Tip>,
}

#[derive(Clone)]
pub struct LessonFile {
    pub document: Document,
    pub synopsis: LessonSynopsis,
}

impl LessonFile {
    /// A built-in lesson by its id, or else a file by its path.
    pub fn find(name: &str) -> Result<Self, Error> {
        Self::of(Document::find_among(LESSONS, "lesson", name)?)
    }

    pub fn of(document: Document) -> Result<Self, Error> {
        Ok(Self { synopsis: document.parse()?, document })
    }

    pub fn built_in() -> Result<Vec<Self>, Error> {
        LESSONS.iter().copied().map(Self::find).collect()
    }

    pub fn built_in_for(ruleset: GameId) -> Result<Vec<Self>, Error> {
        let mut lessons = Self::built_in()?;
        lessons.retain(|lesson| lesson.synopsis.scenario.ruleset == ruleset);
        Ok(lessons)
    }

    /// The built-in lesson that comes after this one.
    pub fn following(&self) -> Result<Option<Self>, Error> {
        LESSONS
            .iter()
            .copied()
            .skip_while(|&id| id != self.document.name)
            .nth(1)
            .map(Self::find)
            .transpose()
    }

    pub fn read<R: Playable>(&self) -> Result<Lesson<R>, Error> {
        self.document.parse()
    }
}
