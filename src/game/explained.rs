//! What a rule system tells about itself, for the rulebook, the lessons and the referee.

use super::{Luck, Ruleset, Source, Unit};

pub trait Explained: Ruleset {
    /// The squadrons, and the ships that have names of their own.
    fn units(state: &Self::State) -> Vec<(Unit, String)>;

    /// The unit's figures as they stand, by the names that captions use.
    fn facts(state: &Self::State, unit: Unit) -> Vec<(&'static str, String)>;

    /// The kind of decision that is awaited, by the name that guided battles use.
    fn question(state: &Self::State) -> Option<&'static str>;

    /// The tables in force, as text.
    fn tables(state: &Self::State) -> Vec<RulesTable>;

    /// The cells that the event read, in order.
    fn cells(state: &Self::State, event: &Self::Event) -> Vec<TableCell>;

    /// Counts the event's dice, unless they are hidden from this view.
    fn tally(state: &Self::State, event: &Self::Event, luck: &mut Luck);
}

#[derive(Clone, Debug, PartialEq)]
pub struct RulesTable {
    pub title: &'static str,
    pub source: Source,
    /// What the rows are.
    pub corner: &'static str,
    pub columns: Vec<String>,
    /// Each has its heading, and then its cells.
    pub rows: Vec<(String, Vec<String>)>,
    /// The row and column of each cell that is printed, where the rest are not.
    pub printed: Vec<(usize, usize)>,
}

impl RulesTable {
    /// The first of the headings, and of each row, is for the row's own heading.
    pub fn new<const N: usize>(
        title: &'static str,
        source: Source,
        headings: [&'static str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Self {
        Self {
            title,
            source,
            corner: headings[0],
            columns: headings[1..].iter().map(|&heading| heading.to_owned()).collect(),
            rows: rows.into_iter().map(|row| (row[0].clone(), row[1..].to_vec())).collect(),
            printed: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableCell {
    /// The table's title.
    pub table: &'static str,
    pub row: usize,
    pub column: usize,
}
