//! What all rule systems share: the [`Ruleset`] trait, seats, dice, history and saves.

pub mod chance;
mod dice;
mod ending;
mod history;
mod ids;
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
#[cfg(test)]
pub use history::UndoRefusal;
pub use history::{Entry, History, Terms};
pub use ids::{Seat, ShipId, Side, SquadronId};
pub use report::{DieLook, Report, ShownRoll, capitalised, counted};
pub use ruleset::{Phase, Ruleset, RulesetId, SetupError, Status};
pub use seats::{Controller, Lineup};
pub use share::Share;
pub use working::{Source, Sum};
