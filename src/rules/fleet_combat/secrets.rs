//! Sealed plans and standing patterns: the one place where a seat's view is made.
//!
//! A side sees its own only while patterns are being chosen. For the rest of the round both sides
//! have the same view, so the screen changes hands once for each player.

use super::{
    plans::StandingOrders,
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
    let (mut view, own) = (state.clone(), state.roster.lineup.side_of(seat));
    view.hidden = Side::BOTH.map(|side| are_kept(state) && (side != own || !are_on_show(state)));
    for wing in view.wings.iter_mut().filter(|wing| view.hidden[wing.side.index()]) {
        wing.standing_orders = wing.standing_orders.map(|orders| StandingOrders {
            chooses_target: orders.chooses_target,
            ..StandingOrders::BY_THE_ODDS
        });
        if state.stage == Stage::Planning {
            wing.turn.plan = wing.turn.plan.map(|_| Default::default());
        }
    }
    view
}
