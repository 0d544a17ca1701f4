//! What can be wrong with a set-up, an edit or a calculator's question, by these rules.

use super::MOST_WINGS;

#[derive(Debug, thiserror::Error)]
pub enum RuleProblem {
    #[error("it must list from 1 wing to its wing_limit, which is at most {MOST_WINGS}")]
    WingCount,
    #[error("there is no pattern \"{title}\" (there are {all}){hint}")]
    UnknownPattern { title: String, all: String, hint: String },
    #[error("\"{0}\" is not among the side's commanders")]
    UnknownCommander(String),
    #[error("it can have only one command ship and one key ship")]
    TwoOfARank,
    #[error("the count of \"{class}\" must be 1 or more, and 1 for a named ship")]
    ShipCount { class: String },
    #[error("{damage} damage would destroy a \"{class}\"")]
    FatalDamage { damage: u8, class: String },
    #[error("the rows of the `spread` and `fates` tables must rise to 100")]
    RowsDoNotRise,
    #[error("the `fates` table must cover every loss from 0 to 100%")]
    FatesLeaveAGap,
    #[error("edits are made at the start of a round")]
    EditDuringRound,
    #[error("that is not a wing in action")]
    NotInAction,
    #[error("the battle is not over")]
    NotOver,
    #[error("a battle lasts at least a minute")]
    NoLength,
    #[error("its Size is only {0}")]
    DamageOverSize(u8),
    #[error("a ship can move only to another wing of its player’s")]
    NotItsPlayersWing,
    #[error("a wing keeps its last ship, unless damage destroys it")]
    LastShip,
}
