//! Sealed plans and standing patterns: the one place where a seat's view is made.
//!
//! A side sees its own only while patterns are being chosen. For the rest of the round both sides
//! have the same view, so the screen changes hands once for each player.

use super::{
    plans::{Plan, StandingOrders},
    state::{Stage, State},
};
use crate::game::{Seat, Side};

fn are_kept(state: &State) -> bool {
    !state.roster.options.open_table && state.standing.verdict.is_none()
}

pub(super) fn are_on_show(state: &State) -> bool {
    are_kept(state) && state.stage == Stage::Planning
}

pub(super) fn view(state: &State, seat: Seat) -> State {
    let mut view = state.clone();
    redact(&mut view, seat, drop);
    view
}

pub(super) fn peek<T>(state: &mut State, seat: Seat, look: impl FnOnce(&State) -> T) -> T {
    let (hidden, mut taken) = (state.hidden, smallvec::SmallVec::<[_; 8]>::new());
    redact(state, seat, |secret| taken.push(secret));
    let seen = look(state);
    state.hidden = hidden;
    for &(wing, standing_orders, plan) in &taken {
        (state.wings[wing].standing_orders, state.wings[wing].turn.plan) = (standing_orders, plan);
    }
    seen
}

/// A wing's place, with what is taken out of it.
type Secret = (usize, Option<StandingOrders>, Option<Plan>);

fn redact(state: &mut State, seat: Seat, mut keep: impl FnMut(Secret)) {
    let (own, planning) = (state.roster.lineup.side_of(seat), state.stage == Stage::Planning);
    let (kept, on_show) = (are_kept(state), are_on_show(state));
    state.hidden = Side::BOTH.map(|side| kept && (side != own || !on_show));
    for (place, wing) in state.wings.iter_mut().enumerate() {
        let sealed = planning && wing.turn.plan.is_some();
        if state.hidden[wing.side.index()] && (sealed || wing.standing_orders.is_some()) {
            keep((place, wing.standing_orders, wing.turn.plan));
            wing.standing_orders = wing.standing_orders.map(|orders| StandingOrders {
                chooses_target: orders.chooses_target,
                ..StandingOrders::BY_THE_ODDS
            });
            wing.turn.plan = if sealed { Some(Plan::default()) } else { wing.turn.plan };
        }
    }
}

/// Hidden plans are left to be chosen again, and no wing keeps to standing orders.
pub(super) fn guess(view: &mut State) {
    for wing in view.wings.iter_mut().filter(|wing| view.hidden[wing.side.index()]) {
        wing.standing_orders = None;
        wing.turn.plan.take_if(|_| view.stage == Stage::Planning);
    }
    view.hidden = [false; 2];
}
