//! Battle Cry: d10 pools on a hex map, against shields, armor and HP.
//!
//! From the Battle Cry pages of the Sphere wiki. The numbers are in
//! `assets/battle-cry/tables.ron`, and `assets/battle-cry/rulebook.ron` says of each rule whether
//! it is printed or our ruling. The options are in [`scenario::Options`].

mod apply;
pub mod armament;
pub mod cadet;
pub mod calc;
mod columns;
pub mod command;
pub mod damage;
pub mod design;
mod diagrams;
pub mod edit;
mod equipment;
pub mod events;
mod explain;
pub mod firing;
pub mod gun;
pub mod initiative;
mod latecomers;
pub mod map;
pub mod movement;
pub mod numbers;
pub mod odds;
mod offers;
pub mod orders;
mod portraits;
mod problem;
pub mod prospects;
pub mod reaction;
mod record_sheets;
pub mod refusal;
pub mod roster;
pub mod routes;
pub mod rule;
pub mod scenario;
mod ship_rules;
pub mod stance;
pub mod state;
mod survey;
pub mod tables;
pub mod terrain;
mod text;
mod vetting;
pub mod victory;

#[cfg(test)]
mod tests;

use crate::game::{
    Dice, Flaw, GameId, Lineup, Outcome, Phase, Progress, Report, Role, Ruleset, RulesetId, Seat,
    SetupError, ShipId, Standing, Status,
};
use events::Event;
use orders::Order;
use refusal::Refusal;
use scenario::{Setup, Wear};
use state::State;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BattleCry;

impl Ruleset for BattleCry {
    const GAME: GameId = GameId::Tabletop(RulesetId::BattleCry);

    type Setup = Setup;
    type State = State;
    type Order = Order;
    type Edit = edit::Edit;
    type Event = Event;
    type Refusal = Refusal;
    type Wear = Wear;

    fn start(setup: &Setup) -> Result<State, SetupError> {
        roster::opening_state(setup)
    }

    #[inline]
    fn status(state: &State) -> Status {
        state.status()
    }

    fn check(state: &State, seat: Seat, order: &Order) -> Result<(), Refusal> {
        orders::check(state, seat, order)
    }

    fn accept(state: &State, seat: Seat, order: &Order, events: &mut Vec<Event>) {
        orders::accept(state, seat, order, events);
    }

    fn edit(state: &State, edit: &edit::Edit, events: &mut Vec<Event>) -> Result<(), SetupError> {
        edit::make(state, edit, events)
    }

    fn step<D: Dice>(
        state: &State,
        phase: Phase,
        dice: &mut D,
        events: &mut Vec<Event>,
    ) -> Result<(), D::Error> {
        match phase {
            Phase::Initiative => initiative::step(state, dice, events),
            Phase::Movement => movement::step(state, dice, events),
            Phase::Firing => firing::step(state, dice, events),
            Phase::Damage => damage::step(state, dice, events),
        }
    }

    #[inline(always)]
    fn apply(state: &mut State, event: &Event) {
        state.apply(event);
    }

    fn vet_event(state: &State, event: &Event) -> Result<(), Flaw> {
        vetting::event(state, event)
    }

    fn vet_opening(view: &State) -> Result<(), Flaw> {
        vetting::opening(view)
    }

    fn vet_state(state: &State) -> Result<(), Flaw> {
        vetting::state(state)
    }

    fn offers(state: &State) -> Vec<Order> {
        offers::offers(state)
    }

    fn conceal(state: &mut State, role: Role) {
        state.roster.put_in_view();
        state.reserve.conceal(role, &state.roster.lineup);
    }

    #[inline]
    fn has_secrets(state: &State) -> bool {
        state.reserve.has_secrets()
    }

    fn is_public(state: &State) -> bool {
        !matches!(state.decision(), Some((_, state::Decision::Ambush)))
    }

    fn reveals(event: &Event) -> bool {
        matches!(event, Event::Reserve(event) if event.reveals())
    }

    fn lineup(state: &State) -> &Lineup {
        &state.roster.lineup
    }

    fn round(state: &State) -> u16 {
        state.round
    }

    fn standing(state: &State) -> Standing {
        state.standing
    }

    fn progress(state: &State, ship: ShipId) -> Progress {
        victory::progress(state, ship)
    }

    fn outcome(state: &State) -> Option<Outcome<Wear>> {
        victory::outcome(state)
    }

    fn report(state: &State, event: &Event) -> Option<Report> {
        text::report(&state.roster, event)
    }
}
