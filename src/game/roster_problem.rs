//! What can be wrong with a roster's headings, rows or cells.

use super::SetupError;

#[derive(Debug, thiserror::Error)]
pub enum RosterProblem {
    #[error("no row of headings has a `class` column")]
    NoHeadings,
    #[error("there is no ship below the headings")]
    NoShip,
    #[error("a roster has at most {0} rows")]
    TooManyRows(usize),
    #[error("a roster has at most {0} ships with names")]
    TooManyShips(usize),
    #[error("its columns and classes do not show which rule system it is for")]
    UnknownSystem,
    #[error("two columns are both `{0}`, so it is not clear which to read")]
    RepeatedColumn(String),
    #[error(
        "\"{0}\" is ambiguous; head it `count` if it says how many ships a row is, or else `notes`"
    )]
    AmbiguousHeading(String),
    #[error(
        "{system} has no column \"{heading}\"; did you mean \"{meant}\"? If it is your own, head it `notes`"
    )]
    MistypedHeading { system: &'static str, heading: String, meant: String },
    #[error("this row has no `class`; each row below the headings is a ship")]
    NoClass,
    #[error(
        "\"{0}\" is under no heading; a decimal comma or a comma in a name needs quotes around its cell"
    )]
    UnderNoHeading(String),
    #[error("\"{0}\" is not a number of ships")]
    NotACount(String),
    #[error("\"{cell}\" is not a number that it takes ({cause})")]
    NotANumber { cell: String, cause: csv::DeserializeErrorKind },
    #[error("\"{0}\" is ambiguous, since its mark may set off thousands or decimals")]
    AmbiguousNumber(String),
    #[error("write {choices}, not \"{cell}\"")]
    NotAChoice { choices: &'static str, cell: String },
    #[error("{}", super::ron_text::explained(.0))]
    Unreadable(ron::Error),
    #[error("a {class} has no \"{typed}\"")]
    NoSuchItem { class: String, typed: String },
    #[error("\"{typed}\" is ambiguous, since it has {items}")]
    AmbiguousItem { typed: String, items: String },
    #[error("its squadron's first row has a commander other than \"{0}\"")]
    LateCommander(String),
    #[error("its wing has both \"{0}\" and \"{1}\" as its commander")]
    TwoCommanders(String, String),
}

impl RosterProblem {
    pub fn in_column(self, column: &str) -> SetupError {
        SetupError::new(self).in_column(column)
    }
}

impl From<RosterProblem> for SetupError {
    fn from(problem: RosterProblem) -> Self {
        Self::new(problem)
    }
}
