//! Sealed plans and standing patterns: the one place where they are taken out of views and events.
//!
//! A side sees its own only while patterns are being chosen. For the rest of the round both sides
//! have the same view, so the screen changes hands once for each player.

use super::{
    events::Event,
    plans::{Plan, StandingOrders},
    state::{Stage, State},
};
use crate::game::Ruleset;
use crate::game::{Role, Seat};

fn are_kept(state: &State) -> bool {
    !state.roster.options.open_table && state.standing.verdict.is_none()
}

pub(super) fn are_on_show(state: &State) -> bool {
    are_kept(state) && state.stage == Stage::Planning
}

pub(super) fn conceal(state: &mut State, role: Role) {
    state.roster.put_in_view();
    state.reserve.conceal(role, &state.roster.lineup);
    if role != Role::Referee {
        take_out(state, role, drop);
    }
}

pub(super) fn redact(view: &State, role: Role, events: &[Event], state: &State) -> Vec<Event> {
    let seen = |event: &Event| match *event {
        Event::Sealed { wing, .. } if view.hides(wing) => {
            Event::Sealed { wing, plan: Plan::default() }
        }
        Event::StandingOrdersSet { wing, orders } if view.hides(wing) => {
            Event::StandingOrdersSet { wing, orders: orders.map(as_known) }
        }
        _ => event.clone(),
    };
    let mut seen: Vec<_> = events.iter().map(seen).collect();
    if hidden_from(state, role) != view.hidden {
        let mut next = state.clone();
        take_out(&mut next, role, drop);
        let wings = next.wings.iter().map(|wing| (wing.standing_orders, wing.turn.plan)).collect();
        seen.push(Event::PlansSeen { hidden: next.hidden, wings });
    }
    seen
}

/// By side.
#[inline]
fn hidden_from(state: &State, role: Role) -> [bool; 2] {
    let (kept, on_show) = (are_kept(state), are_on_show(state));
    role.kept_from(&state.roster.lineup).map(|anothers| kept && (anothers || !on_show))
}

fn as_known(orders: StandingOrders) -> StandingOrders {
    StandingOrders { chooses_target: orders.chooses_target, ..StandingOrders::BY_THE_ODDS }
}

pub(super) fn peek<T>(state: &mut State, seat: Seat, look: impl FnOnce(&State) -> T) -> T {
    if state.reserve.has_secrets() {
        return look(&super::FleetCombat::view(state, seat));
    }
    let (hidden, mut taken) = (state.hidden, smallvec::SmallVec::<[_; 8]>::new());
    take_out(state, seat.into(), |secret| taken.push(secret));
    let seen = look(state);
    state.hidden = hidden;
    for &(wing, standing_orders, plan) in &taken {
        (state.wings[wing].standing_orders, state.wings[wing].turn.plan) = (standing_orders, plan);
    }
    seen
}

/// A wing's place, with what is taken out of it.
type Secret = (usize, Option<StandingOrders>, Option<Plan>);

fn take_out(state: &mut State, role: Role, mut keep: impl FnMut(Secret)) {
    let planning = state.stage == Stage::Planning;
    state.hidden = hidden_from(state, role);
    for (place, wing) in state.wings.iter_mut().enumerate() {
        let sealed = planning && wing.turn.plan.is_some();
        if state.hidden[wing.side.index()] && (sealed || wing.standing_orders.is_some()) {
            keep((place, wing.standing_orders, wing.turn.plan));
            wing.standing_orders = wing.standing_orders.map(as_known);
            wing.turn.plan = if sealed { Some(Plan::default()) } else { wing.turn.plan };
        }
    }
}

/// Hidden plans are left to be chosen again, and no wing keeps to standing orders.
pub(super) fn guess(view: &mut State, rng: &mut impl rand::Rng) {
    view.whim = rng.next_u64();
    for wing in view.wings.iter_mut().filter(|wing| view.hidden[wing.side.index()]) {
        wing.standing_orders = None;
        wing.turn.plan.take_if(|_| view.stage == Stage::Planning);
    }
    view.hidden = [false; 2];
}
