//! An order in words, for a hint.

use crate::{
    game::{counted, listed},
    rules::fleet_combat::{
        advice,
        odds::{Forecast, Prospects},
        orders::Order,
        pairing,
        plans::Plan,
        state::{Decision, State},
    },
};

pub fn describe(view: &State, order: &Order) -> Vec<String> {
    let exchange = |Forecast { dealt, taken }| {
        format!("{dealt:.1} damage dealt and {taken:.1} taken, on average")
    };
    let target = match view.decision() {
        Some((_, Decision::Combine(target))) => Some(target),
        _ => None,
    };
    let dealt = |group| target.map_or(0.0, |target| advice::damage_on(view, target, group));
    let line = match *order {
        Order::KeepWings => "Keep the wings as they are.".to_owned(),
        Order::Divide(ref wings) => {
            let sizes: Vec<_> = wings
                .iter()
                .map(|wing| {
                    format!(
                        "{} with {}",
                        wing.name,
                        counted(wing.ships.len() as i64, "ship", "ships")
                    )
                })
                .collect();
            format!("Divide the fleet into {}.", listed(sizes.iter().map(String::as_str)))
        }
        Order::Withdraw { wing, withdrawing: true } => format!("Withdraw {}.", view.name(wing)),
        Order::Withdraw { wing, withdrawing: false } => {
            format!("Keep {} in the fight.", view.name(wing))
        }
        Order::SendToPlanet { wing } => format!("Send {} to the planet.", view.name(wing)),
        Order::Ready => "Begin the round.".to_owned(),
        Order::Attack { wing, target } => {
            format!(
                "Attack {} with {}: {}.",
                view.name(target),
                view.name(wing),
                exchange(advice::exchange(view, wing, target))
            )
        }
        Order::Combine { pattern, ref wings } => {
            let group =
                target.and_then(|target| pairing::combination(view, target, pattern, wings).ok());
            let (name, wings) = (
                &view.roster.pattern(pattern).name,
                listed(wings.iter().map(|&wing| view.name(wing))),
            );
            format!("Fly {name} with {wings}: {:.1} damage on average.", dealt(group.as_ref()))
        }
        Order::AttackSeparately => {
            format!("Attack separately: {:.1} damage on average.", dealt(None))
        }
        Order::Seal(ref sealed) => {
            let is_combined = |wing| {
                pairing::attack_of(view, wing).is_some_and(|(_, attack)| attack.combined.is_some())
            };
            let of_wing = |&(wing, plan): &(_, Plan)| {
                let flown = plan.patterns_in_words(view).unwrap_or(
                    if is_combined(wing) { "no further pattern" } else { "no pattern" }.to_owned(),
                );
                format!(
                    "Fly {flown} with {}: {}.",
                    view.name(wing),
                    exchange(Prospects::of(view, wing).forecast(plan))
                )
            };
            return sealed.iter().map(of_wing).collect();
        }
        Order::Ambush(ref order) => order.in_words(),
        Order::Strike(_) => "Let the dice say which ships are hit.".to_owned(),
        Order::SetStandingOrders(_) | Order::Parley(_) => return Vec::new(),
    };
    vec![line]
}
