//! What a player can order, and whether they may.

use serde::{Deserialize, Serialize};

use super::{
    WingId,
    division::{self, WingPlan},
    events::Event,
    figures::Figures,
    pairing,
    patterns::PatternId,
    plans::{self, Plan, StandingOrders},
    refusal::Refusal,
    state::{Decision, State},
    terrain,
};
use crate::game::AmbushOrder;
use crate::game::ShipId;
use crate::game::{Emit, Parley, Refusing, Seat, are_distinct};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    Divide(Vec<WingPlan>),
    /// Divides the fleet as it already is.
    KeepWings,
    /// At the start of a round. It stands until it is taken back.
    Withdraw {
        wing: WingId,
        withdrawing: bool,
    },
    /// At the start of a round. It stands until another of the side's wings is sent.
    SendToPlanet {
        wing: WingId,
    },
    /// The seat has no more to declare this round.
    Ready,
    Attack {
        wing: WingId,
        target: WingId,
    },
    Combine {
        pattern: PatternId,
        wings: Vec<WingId>,
    },
    AttackSeparately,
    /// The plans of some or all of the wings that owe one.
    Seal(Vec<(WingId, Plan)>),
    /// At any of the seat's decisions, once the battle has begun.
    SetStandingOrders(Vec<(WingId, Option<StandingOrders>)>),
    Parley(Parley),
    Ambush(AmbushOrder),
    /// The ships that share a volley's damage. With none, the dice choose.
    Strike(Vec<ShipId>),
}

impl From<Parley> for Order {
    fn from(parley: Parley) -> Self {
        Order::Parley(parley)
    }
}

pub(super) fn check(state: &State, seat: Seat, order: &Order) -> Result<(), Refusal> {
    Refusal::Over.unless(state.standing.verdict.is_none())?;
    Refusal::NotYourTurn.unless(state.roster.lineup.has(seat))?;
    if let Order::Parley(parley) = *order {
        return Ok(state.standing.check(state.roster.lineup.side_of(seat), parley)?);
    }
    let decision = state.decision_of(seat).ok_or(Refusal::NotYourTurn)?;
    let own = |wing| Refusal::NotYourWing.unless(state.commanded_by(seat).any(|own| own == wing));
    match (decision, order) {
        (Decision::Divide, Order::Divide(wings)) => division::check(state, seat, wings),
        (Decision::Divide, Order::KeepWings) => Ok(()),
        (Decision::Divide | Decision::AnswerDraw, _) => Err(Refusal::WrongMoment),
        (Decision::Declare, Order::Ready) | (Decision::Combine(_), Order::AttackSeparately) => {
            Ok(())
        }
        (Decision::Declare, Order::Ambush(order)) => {
            Ok(state.reserve.follow(state, seat, order).map(drop)?)
        }
        (Decision::Declare, &Order::Withdraw { wing, .. }) => own(wing),
        (Decision::Declare, &Order::SendToPlanet { wing }) => {
            own(wing)?;
            terrain::check_sending(state, wing)
        }
        (Decision::Target(chooser), &Order::Attack { wing, target }) => {
            Refusal::NotYourWing.unless(wing == chooser)?;
            pairing::check_target(state, wing, target)
        }
        (Decision::Combine(target), Order::Combine { pattern, wings }) => {
            each_once(wings.iter().copied())?;
            pairing::combination(state, target, *pattern, wings).map(drop)
        }
        (Decision::Damage(wing), Order::Strike(ships)) => {
            Refusal::EmptyOrRepeated.unless(are_distinct(ships.iter()))?;
            let can_be_hit =
                |ship| state.wing(wing).plan.ships.contains(ship) && state.left(*ship) > 0;
            Refusal::CannotBeHit.unless(ships.iter().all(can_be_hit))
        }
        (Decision::Patterns, Order::Seal(sealed)) => {
            each_once(sealed.iter().map(|&(wing, _)| wing))?;
            sealed.iter().try_for_each(|&(wing, plan)| {
                let owing =
                    state.wings.get(wing.index()).is_some_and(|wing| plans::owes(wing, seat));
                Refusal::NotYourWing.unless(owing)?;
                plans::check(state, wing, plan)
            })
        }
        (_, Order::SetStandingOrders(given)) => {
            each_once(given.iter().map(|&(wing, _)| wing))?;
            given.iter().try_for_each(|&(wing, orders)| {
                own(wing)?;
                orders.map_or(Ok(()), |orders| orders.check(state, wing))
            })
        }
        _ => Err(Refusal::WrongMoment),
    }
}

fn each_once(wings: impl Iterator<Item = WingId> + Clone) -> Result<(), Refusal> {
    Refusal::EmptyOrRepeated.unless(wings.clone().next().is_some() && are_distinct(wings))
}

pub(super) fn accept(state: &State, seat: Seat, order: &Order, events: &mut Vec<Event>) {
    let combining = match state.decision() {
        Some((_, Decision::Combine(target))) => Some(target),
        _ => None,
    };
    match *order {
        Order::KeepWings => {
            let kept = division::formed(state, seat).map(|wing| (wing.plan.clone(), wing.figures));
            events.emit(Event::Divided { seat, wings: kept.collect() });
        }
        Order::Divide(ref wings) => {
            let figured =
                |plan: &WingPlan| match state.wings.iter().find(|wing| *wing.plan == *plan) {
                    Some(kept) => (kept.plan.clone(), kept.figures),
                    None => (plan.clone().into(), Figures::at_start(&state.roster, plan)),
                };
            events.emit(Event::Divided { seat, wings: wings.iter().map(figured).collect() });
        }
        Order::Withdraw { wing, withdrawing } => {
            events.emit(Event::WithdrawalDeclared { wing, withdrawing })
        }
        Order::SendToPlanet { wing } => events.emit(Event::SentToPlanet { wing }),
        Order::Strike(ref ships) => events.emit(Event::Chosen(ships.clone())),
        Order::Ready => events.emit(Event::Ready { seat }),
        Order::Attack { wing, target } => events.emit(Event::Targeted { wing, target }),
        Order::Combine { pattern, ref wings } => events.extend(
            combining
                .and_then(|target| pairing::combination(state, target, pattern, wings).ok())
                .map(Event::Combined),
        ),
        Order::AttackSeparately => {
            events.extend(combining.map(|target| Event::NotCombined { target }))
        }
        Order::Seal(ref sealed) => {
            events.extend(sealed.iter().map(|&(wing, plan)| Event::Sealed { wing, plan }))
        }
        Order::SetStandingOrders(ref given) => {
            events.extend(
                given.iter().map(|&(wing, orders)| Event::StandingOrdersSet { wing, orders }),
            );
        }
        Order::Ambush(ref order) => {
            events.extend(state.reserve.follow(state, seat, order).map(Event::from))
        }
        Order::Parley(parley) => {
            events.emit(Event::Parley(parley.event(state.roster.lineup.side_of(seat))))
        }
    }
}
