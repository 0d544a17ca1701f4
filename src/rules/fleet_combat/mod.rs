//! Fleet Combat: wings of ships that fight as one, with patterns chosen in secret.
//!
//! A d100 adaptation of the Spacedock fleet rules. The ships are our own, and
//! `assets/fleet-combat/rulebook.ron` says which rules are. The options are in [`scenario::Options`].

pub mod advice;
pub mod aftermath;
mod apply;
pub mod cadet;
pub mod calc;
mod columns;
pub mod command;
mod damage;
mod diagrams;
pub mod division;
pub mod edit;
pub mod events;
mod explain;
pub mod figures;
pub mod firing;
mod initiative;
mod latecomers;
pub mod maneuver;
pub mod markdown;
pub mod odds;
mod offers;
pub mod orders;
pub mod pairing;
pub mod patterns;
pub mod plans;
mod portraits;
mod problem;
pub mod pursuit;
pub mod reading;
mod record_sheets;
pub mod refusal;
pub mod roster;
pub mod rule;
pub mod scenario;
mod secrets;
mod ship_rules;
pub mod skill;
pub mod state;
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

/// A wing is what the other rule systems call a squadron.
pub type WingId = crate::game::SquadronId;

/// On one side.
pub const MOST_WINGS: usize = 32;

/// Wings of one side.
pub type Wings = arrayvec::ArrayVec<WingId, MOST_WINGS>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FleetCombat;

impl Ruleset for FleetCombat {
    const GAME: GameId = GameId::Tabletop(RulesetId::FleetCombat);
    const HAS_TABLE: bool = false;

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
            Phase::Movement => maneuver::step(state, dice, events),
            Phase::Firing => firing::step(state, dice, events),
            Phase::Damage if state.standing.verdict.is_some() => {
                aftermath::step(state, dice, events)
            }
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

    fn redact(view: &State, role: Role, events: &[Event], state: &State) -> Vec<Event> {
        secrets::redact(view, role, events, state)
    }

    fn awaited(state: &State) -> Vec<Seat> {
        let seats = state.roster.lineup.seats();
        seats.filter(|&seat| state.decision_of(seat).is_some()).collect()
    }

    fn turn_to(view: &mut State, seat: Seat) {
        if let Some(decision @ state::Decision::Patterns) = view.decision_of(seat) {
            view.awaited = Some((seat, decision));
        }
    }

    fn peek<T>(state: &mut State, seat: Seat, look: impl FnOnce(&State) -> T) -> T {
        secrets::peek(state, seat, look)
    }

    fn guess(view: &mut State, rng: &mut impl rand::Rng) {
        secrets::guess(view, rng);
    }

    fn has_secrets(state: &State) -> bool {
        secrets::are_on_show(state) || state.reserve.has_secrets()
    }

    fn is_public(state: &State) -> bool {
        state.standing.draw_offered_by.is_some()
            || state.reserve.has_secrets() && !secrets::are_on_show(state)
    }

    fn reveals(event: &Event) -> bool {
        matches!(event, Event::Revealed { .. })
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
