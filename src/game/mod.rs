//! What all rule systems share: the [`Ruleset`] trait, seats, dice, history and saves.

pub mod chance;
mod dice;
mod ending;
mod entry;
mod explained;
mod history;
mod ids;
mod luck;
mod modifier;
mod real_dice;
mod report;
mod ruleset;
pub mod save;
mod seats;
mod share;
mod working;

#[cfg(test)]
pub mod conformance;

#[cfg(test)]
pub use dice::ScriptedDice;
pub use dice::{D10, D100, Dice, Pool, Roll, SeededDice};
pub use ending::{
    Fate, Outcome, Parley, ParleyEvent, ParleyRefusal, Reason, ShipOutcome, Standing, Verdict,
};
pub use entry::{Entry, Input};
pub use explained::{Explained, RulesTable, TableCell};
#[cfg(test)]
pub use history::UndoRefusal;
pub use history::{History, Terms};
pub use ids::{Seat, ShipId, Side, SquadronId, Unit, are_distinct};
pub use luck::Luck;
pub use modifier::{Modifier, Modifiers};
pub use real_dice::Wanted;
pub use report::{Citation, DieLook, Report, ShownRoll, capitalised, counted};
pub use ruleset::{Phase, Ruleset, RulesetId, SetupError, Status};
pub use seats::{Controller, Lineup};
pub use share::Share;
pub use working::{Reckoning, Source, Sum, Total};
