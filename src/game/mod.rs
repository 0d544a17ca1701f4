//! What all rule systems share: the traits that they implement, seats, dice, history and saves.

mod answer;
pub mod cells;
pub mod chance;
pub mod diagram;
mod dice;
mod emit;
mod ending;
mod entrance;
mod entry;
mod erased;
mod explained;
mod flaw;
mod history;
mod holding;
mod hosted_dice;
mod house_rules;
mod ids;
mod job;
mod log;
mod losses;
mod luck;
mod modifier;
mod objective;
mod order_of_battle;
mod parts;
mod problem;
mod real_dice;
mod record;
pub mod record_sheet;
mod refusing;
mod report;
mod reserve;
pub mod ron_text;
mod roster_problem;
mod ruleset;
pub mod save;
mod scenario;
mod seats;
mod setup_error;
mod share;
mod ship_rules;
mod survivors;
pub mod tactics;
mod terrain;
mod view;
mod working;

#[cfg(test)]
pub mod conformance;

pub use answer::{Answer, Plot};
#[cfg(test)]
pub use dice::ScriptedDice;
pub use dice::{D10, D100, Dice, Pool, Roll, SeededDice};
pub use emit::Emit;
pub use ending::{
    Fate, Outcome, Parley, ParleyEvent, ParleyRefusal, Reason, ShipOutcome, Standing, Verdict,
};
pub use entrance::{
    Detachment, Entrance, MOST_SURPRISES, Parted, StoryLine, Trigger, place_together,
};
pub use entry::{Entry, Input};
pub use erased::erased;
pub(crate) use explained::ship_by_ship;
pub use explained::{Explained, PER_POINT, RulesTable, TableCell};
pub use flaw::Flaw;
pub use history::{History, InputRefusal, Scope, Terms, UndoRefusal};
pub use holding::{MOST_PLACES, MOST_POINTS, Place, Scoring};
pub use hosted_dice::DiceSeed;
pub(crate) use house_rules::house_rules;
pub use ids::{Seat, ShipId, Side, SquadronId, Unit, are_distinct};
pub use job::{AnyJob, Job, in_slices, job_of};
pub use log::Log;
pub use losses::{End, Losses, Measure, amounts};
pub use luck::{Luck, Rolls};
pub use modifier::{Modifier, Modifiers};
pub use objective::{Edge, Mission, Objective, Progress};
pub use order_of_battle::{Enlisted, OrderOfBattle, SquadronSpec};
pub use parts::{ClassParts, FleetParts, GroupParts, Named, ShipParts, find_class};
pub(crate) use parts::{named, parts};
pub use problem::Problem;
pub use real_dice::Wanted;
pub use record::{Record, Recorder, Step as RecordedStep};
pub use refusing::Refusing;
pub use report::{
    Citation, DieLook, LineKind, Report, ShownRoll, capitalised, counted, did_you_mean, duration,
    hit_count, listed, ordinal, signed, with_minus,
};
pub use reserve::{AmbushOrder, AmbushRefusal, How, Reserve, ReserveEdit, ReserveEvent, Waiting};
pub use roster_problem::RosterProblem;
pub use ruleset::{GameId, Phase, Ruleset, RulesetId, Status, Stored, is_default};
pub use scenario::Scenario;
pub use seats::{Controller, Lineup, MOST_ROUNDS};
pub use setup_error::{List, SetupError, Step};
pub use share::Share;
pub use ship_rules::{Assets, Bill, Harm, ShipRules, figure, from_the_middle};
pub use survivors::Returning;
pub use tactics::{Assignment, RandomSeed, Tactics};
pub use terrain::{Area, MOST_PATCHES, Patch, Terrain, Zone};
pub use view::{Role, Shared, View};
pub use working::{Accumulator, Line, Source, Sum, Total};
