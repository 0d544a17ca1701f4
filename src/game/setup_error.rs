//! A refused set-up or edit: what is wrong, and the path to the field that it is about.

use std::{collections::HashSet, error::Error, fmt, sync::Arc};

use super::{Problem, capitalised, did_you_mean};

/// Why a set-up, an edit, a roster or a lesson would not be playable.
#[derive(Clone, Debug)]
pub struct SetupError {
    /// Outermost first.
    path: Vec<Step>,
    /// A [`Problem`], or one of a rule system's own.
    cause: Arc<dyn Error + Send + Sync>,
}

/// A step of the path to a field. Each is somewhere inside the one before, at any depth, so one
/// path serves a scenario, a fleet, a design and house rules alike.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Field(String),
    /// The entry of that list which has this name.
    Entry(List, String),
    /// A string with this text.
    Text(String),
    /// The second entry with this name.
    Repeat(String),
    /// The entry of that list at this place, from 0.
    Place(List, usize),
    /// A roster's column, by its name in the rule system's row.
    Column(String),
}

/// A field that holds entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct List {
    pub field: &'static str,
    /// What a message calls one entry.
    pub noun: &'static str,
}

impl List {
    pub const CLASSES: Self = Self { field: "classes", noun: "class" };
    pub const SIDES: Self = Self { field: "sides", noun: "side" };
    pub const SQUADRONS: Self = Self { field: "squadrons", noun: "squadron" };
    pub const SHIPS: Self = Self { field: "ships", noun: "ship" };
    pub const STEPS: Self = Self { field: "steps", noun: "step" };
    pub const INPUTS: Self = Self { field: "inputs", noun: "input" };
    pub const TIPS: Self = Self { field: "tips", noun: "tip" };
}

type Cause = Box<dyn Error + Send + Sync>;

impl SetupError {
    pub fn new(cause: impl Into<Cause>) -> Self {
        Self { path: Vec::new(), cause: cause.into().into() }
    }

    pub fn path(&self) -> &[Step] {
        &self.path
    }

    fn under(mut self, step: Step) -> Self {
        self.path.insert(0, step);
        self
    }

    /// Puts that field at the front of the path.
    pub fn at(self, field: &str) -> Self {
        self.under(Step::Field(field.to_owned()))
    }

    /// Puts that entry at the front of the path. The message names it.
    pub fn within(self, list: List, name: &str) -> Self {
        self.under(Step::Entry(list, name.to_owned()))
    }

    /// Puts the entry at that place at the front of the path. The message gives its number.
    pub fn in_entry(self, list: List, place: usize) -> Self {
        self.under(Step::Place(list, place))
    }

    /// Puts that column of a roster at the front of the path. The message names it.
    pub fn in_column(self, column: &str) -> Self {
        self.under(Step::Column(column.to_owned()))
    }

    /// Puts the string with that text at the front of the path.
    pub fn at_text(self, text: &str) -> Self {
        self.under(Step::Text(text.to_owned()))
    }

    /// For a name that is not among the `known`.
    pub fn unknown<'a>(
        noun: &'static str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let hint = did_you_mean(name, known);
        Self::new(Problem::Unknown { noun, name: name.to_owned(), hint }).at_text(name)
    }

    pub fn unless<C: Into<Cause>>(holds: bool, cause: impl FnOnce() -> C) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::new(cause())) }
    }

    pub fn unless_at<C: Into<Cause>>(
        field: &str,
        holds: bool,
        cause: impl FnOnce() -> C,
    ) -> Result<(), Self> {
        Self::unless(holds, cause).map_err(|error| error.at(field))
    }

    /// As in "a ship has at most 8 weapons".
    pub fn unless_at_most(
        count: usize,
        (holder, most, things): (&'static str, usize, &'static str),
    ) -> Result<(), Self> {
        Self::unless(count <= most, || Problem::TooMany { holder, most, things })
    }

    /// Unless the field holds a number from 1 to `most`.
    pub fn unless_up_to(field: &'static str, value: u16, most: u16) -> Result<(), Self> {
        Self::unless_at(field, (1..=most).contains(&value), || Problem::OutOfRange {
            field,
            most,
            value,
        })
    }

    /// Unless a battle that holds `most` ships can have that many.
    pub fn unless_ships_fit(ships: usize, most: usize) -> Result<(), Self> {
        Self::unless_at_most(ships, ("a battle", most, "ships"))
    }

    pub fn unless_new_name<'a>(
        name: &str,
        mut others: impl Iterator<Item = &'a String>,
    ) -> Result<(), Self> {
        Self::unless(!name.trim().is_empty(), || Problem::Nameless("ship"))?;
        Self::unless(others.all(|other| other != name), || Problem::NameTaken(name.to_owned()))
    }

    /// The `things` are listed somewhere under that field.
    pub fn unless_distinct<'a, Name: AsRef<str> + ?Sized + 'a>(
        field: &str,
        things: &'static str,
        names: impl Iterator<Item = &'a Name>,
    ) -> Result<(), Self> {
        let mut seen = HashSet::new();
        let Some(name) = names.map(Name::as_ref).find(|&name| !seen.insert(name)) else {
            return Ok(());
        };
        let error = Self::new(Problem::Repeated { things, name: name.to_owned() });
        Err(error.under(Step::Repeat(name.to_owned())).at(field))
    }

    /// For the window, where there is no file whose fields need marking.
    pub fn sentence(&self) -> String {
        let message = self.to_string();
        let stop = if message.ends_with(['?', '.']) { "" } else { "." };
        format!("{}{stop}", capitalised(&message).replace('`', ""))
    }
}

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for step in &self.path {
            match step {
                Step::Entry(list, name) => write!(f, "{} \"{name}\": ", list.noun)?,
                Step::Place(list, place) => write!(f, "{} {}: ", list.noun, place + 1)?,
                Step::Column(column) => write!(f, "column `{}`: ", column.replace('_', " "))?,
                Step::Field(_) | Step::Text(_) | Step::Repeat(_) => {}
            }
        }
        self.cause.fmt(f)
    }
}

impl Error for SetupError {}

impl PartialEq for SetupError {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path && self.cause.to_string() == other.cause.to_string()
    }
}

impl Eq for SetupError {}
