//! What a rule system tells about itself, for the rulebook, the lessons, the referee and the lab.

use super::{
    Losses, Luck, Ruleset, ShipId, Side, Source, Unit,
    diagram::{Diagram, Mark, Part, Scene},
};

/// Damage is counted in thousandths, so that sums are exact in any order.
pub const PER_POINT: u64 = 1000;

pub trait Explained: Ruleset {
    /// The squadrons, and the ships that have names of their own.
    fn units(state: &Self::State) -> Vec<(Unit, String)>;

    /// The unit's figures as they stand, by the names that captions use.
    fn facts(state: &Self::State, unit: Unit) -> Vec<(&'static str, String)>;

    /// The kind of decision that is awaited, by the name that guided battles use.
    fn question(state: &Self::State) -> Option<&'static str>;

    /// What holds at the awaited decision, by the names that guided battles use.
    fn circumstances(_: &Self::State) -> Vec<&'static str> {
        Vec::new()
    }

    /// The summary of a round in which nothing came of anything.
    const QUIET_ROUND: &'static str = "Nobody was hurt.";

    /// Notes who hurt whom in the event. Like a report, it reads nothing that changes.
    fn note_losses(state: &Self::State, event: &Self::Event, losses: &mut Losses);

    /// The unit's side and name.
    fn who(state: &Self::State, unit: Unit) -> (Side, String);

    /// The tables in force, as text.
    fn tables(state: &Self::State) -> Vec<RulesTable>;

    /// The cells that the event read, in order.
    fn cells(state: &Self::State, event: &Self::Event) -> Vec<TableCell>;

    /// The stages in which the event is best pictured, if it has a picture of its own.
    fn diagrams(scene: &Scene<Self>) -> Vec<Diagram>;

    /// A picture of how that one of the unit's [`Self::facts`] comes about, or with none, of the unit.
    fn portrait(state: &Self::State, unit: Unit, fact: Option<&str>) -> Vec<Part>;

    /// The range from one ship to another, where range counts.
    fn range_between(_: &Self::State, _: [ShipId; 2]) -> Option<Mark> {
        None
    }

    /// Counts the event's dice, unless they are hidden from this view.
    fn tally(state: &Self::State, event: &Self::Event, luck: &mut Luck);

    /// What the lab counts as damage, in words.
    const DAMAGE_UNIT: &'static str;

    /// Each ship's side and name in the lab. Those of a side that have the same name are counted together.
    fn ship_labels(state: &Self::State) -> Vec<(Side, String)>;

    /// The same for the ships that are still to be given ids.
    fn waiting_labels(_: &Self::State) -> Vec<(Side, String)> {
        Vec::new()
    }

    /// Adds the event's damage to whoever dealt it. `dealt` has a place for each ship.
    fn credit_damage(state: &Self::State, event: &Self::Event, dealt: &mut [u64]);

    /// Says of each ship whether it has survived, and what it dealt.
    fn ship_results(state: &Self::State, dealt: &[u64], each: impl FnMut(ShipId, bool, u64));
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

/// [`Explained::who`], [`Explained::ship_labels`] and [`Explained::ship_results`], where each ship fires for itself.
macro_rules! ship_by_ship {
    () => {
        fn who(state: &Self::State, unit: Unit) -> ($crate::game::Side, String) {
            match unit {
                Unit::Ship(id) => (state.spec(id).side, state.spec(id).name.clone()),
                Unit::Squadron(id) => {
                    (state.roster.squadron(id).side, state.roster.squadron(id).name.clone())
                }
            }
        }

        fn ship_labels(state: &Self::State) -> Vec<($crate::game::Side, String)> {
            let label = |id| (state.spec(id).side, state.spec(id).name.clone());
            state.roster.ship_ids().map(label).collect()
        }

        fn ship_results(
            state: &Self::State,
            dealt: &[u64],
            mut each: impl FnMut($crate::game::ShipId, bool, u64),
        ) {
            for id in state.roster.ship_ids() {
                each(id, state.ship(id).fate.survives(), dealt[id.index()]);
            }
        }
    };
}

pub(crate) use ship_by_ship;
