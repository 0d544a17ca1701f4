//! An event put into words, for the log and the dice tray.

use super::Side;

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// Who did it. A line with no side is a heading, such as a new round.
    pub side: Option<Side>,
    pub text: String,
    pub roll: Option<ShownRoll>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ShownRoll {
    pub title: String,
    /// Each face, and whether it succeeded.
    pub dice: Vec<(u8, bool)>,
    pub result: String,
}

impl Report {
    pub fn heading(text: String) -> Self {
        Self { side: None, text, roll: None }
    }

    pub fn by(side: Side, text: String) -> Self {
        Self { side: Some(side), text, roll: None }
    }

    pub fn with_roll(
        self,
        title: String,
        dice: impl IntoIterator<Item = (u8, bool)>,
        result: String,
    ) -> Self {
        Self { roll: Some(ShownRoll { title, dice: dice.into_iter().collect(), result }), ..self }
    }
}

/// As in "1 hex" and "3 hexes".
pub fn counted(count: impl Into<i64>, one: &str, many: &str) -> String {
    match count.into() {
        1 => format!("1 {one}"),
        count => format!("{count} {many}"),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
