//! Encounter One: a measured table, a Fire Chart, and record sheets whose systems are crossed off.
//!
//! By Phil Brough and Malcolm Booth. The firing procedure is from Chris Nicole's combat example for
//! the 2021 edition. Most of the chart, movement, damage and costs are reconstructed, and
//! `assets/encounter-one/rulebook.ron` says which is which. The options are in [`scenario::Options`].

mod apply;
pub mod cadet;
pub mod calc;
pub mod chart;
mod columns;
mod damage;
pub mod defence;
pub mod deployment;
pub mod design;
mod diagrams;
pub mod edit;
pub mod events;
pub mod explain;
pub mod firing;
pub mod forecast;
pub mod geometry;
pub mod hangars;
mod initiative;
mod latecomers;
pub mod movement;
pub mod odds;
mod offers;
pub mod orders;
mod portraits;
mod prices;
pub mod probes;
mod problem;
mod record_sheets;
pub mod refusal;
pub mod roster;
pub mod salvo;
pub mod scenario;
mod secrets;
pub mod sheet;
pub mod shields;
mod ship_rules;
pub mod state;
pub mod tables;
pub mod tactics;
pub mod terrain;
pub mod text;
mod vetting;
pub mod victory;
pub mod wishes;

#[cfg(test)]
mod tests;

use crate::game::{
    Dice, Flaw, GameId, Lineup, Outcome, ParleyEvent, Phase, Progress, Report, Role, Ruleset,
    RulesetId, Seat, SetupError, ShipId, Standing, Status,
};
use events::Event;
use orders::Order;
use refusal::Refusal;
use scenario::{Setup, Wear};
use state::State;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EncounterOne;

impl Ruleset for EncounterOne {
    const GAME: GameId = GameId::Tabletop(RulesetId::EncounterOne);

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
            Phase::Movement => {
                movement::step(state, events);
                Ok(())
            }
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
        secrets::conceal(state, role);
    }

    fn redact(view: &State, _: Role, events: &[Event], state: &State) -> Vec<Event> {
        secrets::redact(view, events, state)
    }

    fn guess(view: &mut State, rng: &mut impl rand::Rng) {
        secrets::guess(view, rng);
    }

    fn has_secrets(state: &State) -> bool {
        secrets::are_kept(state) || state.reserve.has_secrets()
    }

    fn is_public(state: &State) -> bool {
        secrets::is_public(state)
    }

    fn is_open_table(state: &State) -> bool {
        state.roster.options.open_table
    }

    fn fit(view: &State, seat: Seat, wish: Order) -> Order {
        wishes::fit(view, seat, wish)
    }

    fn reveals(event: &Event) -> bool {
        matches!(event, Event::SystemUsed { .. } | Event::Parley(ParleyEvent::Ended(_)))
            || matches!(event, Event::Reserve(event) if event.reveals())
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
        text::report(state, event)
    }
}
