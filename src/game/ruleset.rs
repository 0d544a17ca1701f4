//! The contract between a rule system and everything that plays it.
//!
//! ```text
//! Order -> check -> accept -> Events -> apply -> State -> step(dice) -> Events -> apply -> ...
//! ```

use std::{error::Error, fmt};

use rand::Rng;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    Dice, Flaw, Lineup, Outcome, Parley, Progress, Report, Role, Seat, SetupError, ShipId,
    Standing, View, did_you_mean,
};

/// A rule system for battles on a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
pub enum RulesetId {
    BattleCry,
    EncounterOne,
    FleetCombat,
}

impl RulesetId {
    pub const ALL: [RulesetId; 3] =
        [RulesetId::BattleCry, RulesetId::EncounterOne, RulesetId::FleetCombat];

    /// The name in files and on the command line.
    pub fn key(self) -> &'static str {
        match self {
            RulesetId::BattleCry => "battle-cry",
            RulesetId::EncounterOne => "encounter-one",
            RulesetId::FleetCombat => "fleet-combat",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            RulesetId::BattleCry => "Battle Cry",
            RulesetId::EncounterOne => "Encounter One",
            RulesetId::FleetCombat => "Fleet Combat",
        }
    }
}

impl From<RulesetId> for &'static str {
    fn from(id: RulesetId) -> Self {
        id.key()
    }
}

impl TryFrom<String> for RulesetId {
    type Error = String;

    fn try_from(key: String) -> Result<Self, String> {
        let game = GameId::try_from(key)?;
        game.tabletop()
            .ok_or_else(|| format!("\"{}\" is for campaigns, and has no tabletop", game.key()))
    }
}

/// What a scenario, a lesson or a save is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
pub enum GameId {
    Tabletop(RulesetId),
    StarCruiser,
}

impl GameId {
    pub const ALL: [GameId; 4] = {
        let [first, second, third] = RulesetId::ALL;
        [Self::Tabletop(first), Self::Tabletop(second), Self::Tabletop(third), Self::StarCruiser]
    };

    pub const fn tabletop(self) -> Option<RulesetId> {
        let Self::Tabletop(ruleset) = self else { return None };
        Some(ruleset)
    }

    pub fn key(self) -> &'static str {
        self.tabletop().map_or("star-cruiser", RulesetId::key)
    }

    pub fn title(self) -> &'static str {
        self.tabletop().map_or("Star Cruiser", RulesetId::title)
    }

    /// What one playing of it is called.
    pub fn contest(self) -> &'static str {
        self.tabletop().map_or("war", |_| "battle")
    }

    /// Its place in the menus.
    pub fn rank(self) -> usize {
        self.tabletop().map_or(RulesetId::ALL.len(), |ruleset| ruleset as usize)
    }
}

impl From<GameId> for &'static str {
    fn from(id: GameId) -> Self {
        id.key()
    }
}

impl TryFrom<String> for GameId {
    type Error = String;

    fn try_from(key: String) -> Result<Self, String> {
        Self::ALL.into_iter().find(|id| id.key() == key).ok_or_else(|| {
            let known = Self::ALL.map(Self::key).join(", ");
            let hint = did_you_mean(&key, Self::ALL.map(Self::key));
            format!("unknown rule system \"{key}\" (this version has {known}){hint}")
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Phase {
    Initiative,
    Movement,
    Firing,
    Damage,
}

/// What a battle needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The rules have a step of this phase to run.
    Due(Phase),
    /// This seat owes a decision.
    Awaiting(Seat),
    Over,
}

/// Plain data that goes into saves.
pub trait Stored:
    Clone + fmt::Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
}

impl<T> Stored for T where
    T: Clone + fmt::Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
}

/// For leaving a field out of a file.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub trait Ruleset: Clone + fmt::Debug + PartialEq + Send + Sync + 'static {
    const GAME: GameId;
    /// What it calls a round.
    const ROUND: &str = "round";
    /// Whether ships have places.
    const HAS_TABLE: bool = true;

    /// The scenario with the tables and options in force: all that a battle depends on.
    type Setup: Stored;
    type State: Stored;
    type Order: Stored + From<Parley>;
    /// What a referee can change by hand.
    type Edit: Stored;
    type Event: Stored;
    type Refusal: Error + Send + Sync + 'static;
    /// A ship's damage and spent ammunition.
    type Wear: fmt::Display;

    /// Validates a set-up, so that nothing later has to.
    fn start(setup: &Self::Setup) -> Result<Self::State, SetupError>;

    fn status(state: &Self::State) -> Status;

    /// Whether `seat` may give `order` now. Takes any seat and any order, however wrong.
    fn check(state: &Self::State, seat: Seat, order: &Self::Order) -> Result<(), Self::Refusal>;

    /// The events by which a checked order enters the state. Dice are left to the steps.
    fn accept(state: &Self::State, seat: Seat, order: &Self::Order, events: &mut Vec<Self::Event>);

    /// The events of an edit, unless it cannot be made. Takes any edit, however wrong.
    fn edit(
        state: &Self::State,
        edit: &Self::Edit,
        events: &mut Vec<Self::Event>,
    ) -> Result<(), SetupError>;

    /// The events of the step that [`Self::status`] says is due: always at least one.
    fn step<D: Dice>(
        state: &Self::State,
        phase: Phase,
        dice: &mut D,
        events: &mut Vec<Self::Event>,
    ) -> Result<(), D::Error>;

    /// The only way in which a state changes. It assigns what the event carries and runs no rule,
    /// so that an old save loads the same after a rule is corrected.
    fn apply(state: &mut Self::State, event: &Self::Event);

    /// Works out what a saved event carries but does not store, before it is vetted.
    fn restore(_: &Self::State, _: &mut Self::Event) {}

    /// Whether a saved event is safe to apply and to tell: what it names is there, and its numbers
    /// are in range. It asks nothing that a correction to a rule could change.
    fn vet_event(state: &Self::State, event: &Self::Event) -> Result<(), Flaw>;

    /// Whether some set-up could open with that view. A client has only its server's word for it.
    fn vet_opening(view: &Self::State) -> Result<(), Flaw>;

    /// Whether the rules can go on from the state that a saved step leaves.
    fn vet_state(state: &Self::State) -> Result<(), Flaw>;

    /// Legal answers to the awaited decision, from which the computer chooses.
    /// The first is the one that does least.
    fn offers(state: &Self::State) -> Vec<Self::Order>;

    /// The state as that seat may know it. A rule system writes [`Self::conceal`], and not this.
    fn view(state: &Self::State, role: impl Into<Role>) -> View<Self> {
        View::of(state, role.into())
    }

    /// Takes out of a copy of the state all that `role` may not know, and puts what it shares in view.
    fn conceal(state: &mut Self::State, role: Role);

    /// A step's events as that role may know them. Applied to its last `view`, they give its view of
    /// the `state` that the step leaves.
    fn redact(
        _view: &Self::State,
        _: Role,
        events: &[Self::Event],
        _state: &Self::State,
    ) -> Vec<Self::Event> {
        events.to_vec()
    }

    /// Every seat that may answer now, which is more than one while choices are sealed.
    fn awaited(state: &Self::State) -> Vec<Seat> {
        let Status::Awaiting(seat) = Self::status(state) else { return Vec::new() };
        vec![seat]
    }

    /// Puts that one of the [`Self::awaited`] seats first.
    fn turn_to(_view: &mut Self::State, _: Seat) {}

    /// Lends `look` the same view without the cost of a copy, and leaves the state as it was.
    fn peek<T>(state: &mut Self::State, seat: Seat, look: impl FnOnce(&Self::State) -> T) -> T {
        if Self::has_secrets(state) { look(&Self::view(state, seat)) } else { look(state) }
    }

    /// Fills in what a view hides with a guess, so that it can be played on as if it were true.
    fn guess(_view: &mut Self::State, _: &mut impl Rng) {}

    /// Whether the two sides' views can differ.
    fn has_secrets(state: &Self::State) -> bool;

    /// Whether what comes next, be it a decision, a throw or a step, needs only a watcher's view.
    /// The answer is itself no secret.
    fn is_public(state: &Self::State) -> bool {
        Self::standing(state).draw_offered_by.is_some()
    }

    /// Whether the people at a screen may see every secret, though the computer may not.
    fn is_open_table(_: &Self::State) -> bool {
        false
    }

    /// The nearest that `seat` can do to an order that was put together on a watcher's view.
    fn fit(_view: &Self::State, _: Seat, wish: Self::Order) -> Self::Order {
        wish
    }

    /// Whether the event shows one side a secret of the other's, which undo cannot take back.
    fn reveals(event: &Self::Event) -> bool;

    fn lineup(state: &Self::State) -> &Lineup;

    /// The round in play, which is 0 before the first.
    fn round(state: &Self::State) -> u16;

    fn standing(state: &Self::State) -> Standing;

    /// How the ship stands towards the objective.
    fn progress(state: &Self::State, ship: ShipId) -> Progress;

    fn outcome(state: &Self::State) -> Option<Outcome<Self::Wear>>;

    /// The event in words, if it is worth a line in the log. Given a seat's view, it tells only
    /// what that seat may know. It reads nothing else that changes, so it may be asked at any later time.
    fn report(state: &Self::State, event: &Self::Event) -> Option<Report>;
}
