//! A plan in words, for a hint.

use crate::{
    game::{Ruleset, Seat, ShipId, chance::percent, counted, listed},
    rules::battle_cry::{
        BattleCry,
        map::Cell,
        odds,
        orders::Order,
        state::{Attack, State},
        tables::Stance,
    },
};

/// Applies an order that rolls no dice.
pub fn take(state: &mut State, seat: Seat, order: &Order) {
    let mut events = Vec::new();
    BattleCry::accept(state, seat, order, &mut events);
    events.iter().for_each(|event| BattleCry::apply(state, event));
}

pub fn describe(view: &State, plan: &[Order]) -> Vec<String> {
    let Some((seat, _)) = view.decision() else { return Vec::new() };
    let (mut state, mut lines) = (view.clone(), Vec::new());
    let name = |ship: ShipId| view.spec(ship).name.as_str();
    for order in plan {
        match order {
            Order::TakeStance(ships, stance) => {
                let ships = listed(ships.iter().map(|&ship| name(ship)));
                lines.push(match stance {
                    Stance::Steady => format!("Take no stance with {ships}."),
                    stance => format!("Take {stance} with {ships}."),
                });
                take(&mut state, seat, order);
            }
            Order::Move(moves) => {
                lines.extend(moves.iter().map(|&(ship, to)| of_move(view, ship, to)))
            }
            Order::React(attacks) if attacks.is_empty() => lines.push("Hold fire.".to_owned()),
            Order::Fire(attacks) => {
                lines.extend(by_target(attacks).map(|volley| of_volley(&state, &volley)))
            }
            Order::React(attacks) => lines.extend(by_target(attacks).map(|volley| {
                let ships = listed(volley.iter().map(|attack| name(attack.ship)));
                format!("React to {} with {ships}.", name(volley[0].target))
            })),
            &Order::Activate(ship) => lines.push(format!("Let {} act.", name(ship))),
            &Order::TrySpecial(ship) => {
                lines.push(format!("Try a Special Order with {}.", name(ship)))
            }
            &Order::Sing(ship) => lines.push(format!("Begin {}’s Song of Nephilim.", name(ship))),
            Order::Deploy(places) => lines
                .extend(places.iter().map(|&(ship, at)| format!("Deploy {} at {at}.", name(ship)))),
            Order::EndDeployment if plan.len() > 1 => {}
            Order::EndDeployment => lines.push("Keep the ships where they are.".to_owned()),
            Order::EndTurn => lines.push("End the turn.".to_owned()),
            Order::Ambush(order) => lines.push(order.in_words()),
            Order::SetPolicy(..) | Order::Parley(_) => {}
        }
    }
    lines
}

fn by_target(attacks: &[Attack]) -> impl Iterator<Item = Vec<Attack>> {
    let mut targets: Vec<_> = attacks.iter().map(|attack| attack.target).collect();
    targets.sort_unstable();
    targets.dedup();
    targets
        .into_iter()
        .map(|target| attacks.iter().copied().filter(|attack| attack.target == target).collect())
}

fn of_move(view: &State, ship: ShipId, to: Cell) -> String {
    let (spec, range) = (view.spec(ship), |enemy| to.distance(view.ship(enemy).at));
    match view.fleet(spec.side.enemy()).min_by_key(|&enemy| range(enemy)) {
        Some(foe) if view.roster.map.contains(to) => {
            let hexes = counted(range(foe), "hex", "hexes");
            format!("Move {} to {to}, {hexes} from {}.", spec.name, view.spec(foe).name)
        }
        _ => format!("Withdraw {}.", spec.name),
    }
}

fn of_volley(state: &State, volley: &[Attack]) -> String {
    let (target, ships) = (
        volley[0].target,
        listed(volley.iter().map(|attack| state.spec(attack.ship).name.as_str())),
    );
    let odds = odds::forecast(state, volley, target, state.ship(target).at).map(|forecast| {
        let kill = percent(forecast.chance_to_destroy());
        format!(": {:.1} hits on average, and {kill} to destroy it", forecast.mean_hits())
    });
    format!("Fire on {} with {ships}{}.", state.spec(target).name, odds.unwrap_or_default())
}
