//! The orders from which the computer chooses.

use super::{
    WingId, division,
    figures::Figures,
    orders::Order,
    pairing, plans,
    state::{Decision, State},
    terrain,
};
use crate::game::{Parley, Seat};

/// Withdrawal is offered to a wing that has less than one part in this many of its Size left.
const BATTERED: u32 = 5;

pub(super) fn offers(state: &State) -> Vec<Order> {
    let Some((seat, decision)) = state.decision() else { return Vec::new() };
    match decision {
        Decision::AnswerDraw => vec![Parley::DeclineDraw.into()],
        Decision::Divide => vec![Order::KeepWings, Order::Divide(division::sensible(state, seat))],
        Decision::Declare => [Order::Ready]
            .into_iter()
            .chain(withdrawals(state, seat))
            .chain(sendings(state, seat))
            .chain(state.reserve.offers(state, seat).map(Order::Ambush))
            .collect(),
        Decision::Damage(wing) => {
            let first =
                state.wing(wing).plan.ships.iter().copied().find(|&ship| state.left(ship) > 0);
            vec![Order::Strike(Vec::new()), Order::Strike(Vec::from_iter(first))]
        }
        Decision::Target(wing) => {
            pairing::targets(state, wing).map(|target| Order::Attack { wing, target }).collect()
        }
        Decision::Combine(target) => {
            let together = pairing::combinations(state, target).filter_map(|group| {
                Some(Order::Combine { pattern: group.combined?, wings: group.attackers.to_vec() })
            });
            [Order::AttackSeparately].into_iter().chain(together).collect()
        }
        Decision::Patterns => {
            let of_wing =
                |wing| plans::legal(state, wing).map(move |plan| Order::Seal(vec![(wing, plan)]));
            plans::owed(state, seat).take(1).flat_map(of_wing).collect()
        }
    }
}

fn withdrawals(state: &State, seat: Seat) -> impl Iterator<Item = Order> {
    let battered = state.commanded_by(seat).filter(|&id| {
        let wing = state.wing(id);
        !wing.withdrawing
            && wing.figures.size * BATTERED < Figures::at_start(&state.roster, &wing.plan).size
    });
    battered.map(|wing| Order::Withdraw { wing, withdrawing: true })
}

/// Only while the side has sent no wing, so that a player who picks at random gets on with the round.
fn sendings(state: &State, seat: Seat) -> impl Iterator<Item = Order> {
    let unclaimed = terrain::claimant(state, state.roster.lineup.side_of(seat)).is_none();
    let able = move |&wing: &WingId| unclaimed && terrain::check_sending(state, wing).is_ok();
    state.commanded_by(seat).filter(able).map(|wing| Order::SendToPlanet { wing })
}
