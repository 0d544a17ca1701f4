//! What a seat can order, who may order it when, and how an order enters the state.

use serde::{Deserialize, Serialize};

use super::{
    events::Event,
    firing, initiative,
    map::Cell,
    movement, reaction,
    refusal::Refusal,
    stance,
    state::{Attack, Decision, ReactionPolicy, Stage, State},
    tables::Stance,
};
use crate::game::AmbushOrder;
use crate::game::{Emit, Parley, Refusing, Seat, ShipId, Status, are_distinct};

/// An order with a list is a group order, and names each ship at most once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    Deploy(Vec<(ShipId, Cell)>),
    EndDeployment,
    /// Under alternating activation, picks the ship that acts next.
    Activate(ShipId),
    TakeStance(Vec<ShipId>, Stance),
    Move(Vec<(ShipId, Cell)>),
    /// Rolls for a Special Order.
    TrySpecial(ShipId),
    Sing(ShipId),
    /// The attacks are made in turn. One whose target is already destroyed is held.
    Fire(Vec<Attack>),
    EndTurn,
    /// The reactions to try. An empty list lets the move pass.
    React(Vec<Attack>),
    /// May be given out of turn.
    SetPolicy(Vec<ShipId>, ReactionPolicy),
    Parley(Parley),
    Ambush(AmbushOrder),
}

impl From<Parley> for Order {
    fn from(parley: Parley) -> Self {
        Order::Parley(parley)
    }
}

pub(super) fn check(state: &State, seat: Seat, order: &Order) -> Result<(), Refusal> {
    let lineup = &state.roster.lineup;
    Refusal::Over.unless(state.status() != Status::Over)?;
    Refusal::NotYourTurn.unless(lineup.has(seat))?;
    let (awaited, decision) = state.decision().ok_or(Refusal::WrongMoment)?;
    let own = |ship| {
        check_in_action(state, ship)?;
        Refusal::NotYourShip.unless(state.spec(ship).seat == seat)
    };
    let acting = |ship| {
        own(ship)?;
        Refusal::NotActing.unless(state.ship(ship).stage.in_turn())
    };
    match (order, decision) {
        (Order::Parley(parley), _) => Ok(state.standing.check(lineup.side_of(seat), *parley)?),
        (Order::SetPolicy(ships, _), _) => check_group(ships, |&ship| ship, own, |_| Ok(())),
        _ if seat != awaited => Err(Refusal::NotYourTurn),
        (Order::Deploy(places), Decision::Deploy) => check_group(
            places,
            |place| place.0,
            own,
            |&(ship, at)| {
                Refusal::Stationed.unless(state.may_redeploy(ship))?;
                Refusal::OutsideZone.unless(state.roster.may_deploy(lineup.side_of(seat), at))
            },
        ),
        (Order::Ambush(order), Decision::Activate(_) | Decision::Act(_) | Decision::Ambush) => {
            Ok(state.reserve.follow(state, seat, order).map(drop)?)
        }
        (Order::EndDeployment, Decision::Deploy) | (Order::EndTurn, Decision::Act(_)) => Ok(()),
        (&Order::Activate(ship), Decision::Activate(squadron)) => {
            own(ship)?;
            let waiting = state.ship(ship).stage == Stage::Waiting;
            Refusal::NotActing.unless(waiting && state.spec(ship).squadron == squadron)
        }
        (Order::TakeStance(ships, new), Decision::Act(_)) => {
            check_group(ships, |&ship| ship, acting, |&ship| stance::check(state, ship, *new))
        }
        (Order::Move(moves), Decision::Act(_)) => check_group(
            moves,
            |place| place.0,
            acting,
            |&(ship, to)| movement::check(state, ship, to),
        ),
        (&Order::TrySpecial(ship), Decision::Act(_)) => {
            acting(ship)?;
            movement::check_special_order(state, ship)
        }
        (&Order::Sing(ship), Decision::Act(_)) => {
            acting(ship)?;
            firing::check_song(state, ship)
        }
        (Order::Fire(attacks), Decision::Act(_)) => check_group(
            attacks,
            |attack| attack.ship,
            acting,
            |&attack| firing::check(state, attack),
        ),
        (Order::React(attacks), Decision::React) if attacks.is_empty() => Ok(()),
        (Order::React(attacks), Decision::React) => check_group(
            attacks,
            |attack| attack.ship,
            own,
            |&attack| reaction::chance_for(state, attack).map(drop).ok_or(Refusal::NoSuchReaction),
        ),
        _ => Err(Refusal::WrongMoment),
    }
}

pub(super) fn check_in_action(state: &State, ship: ShipId) -> Result<(), Refusal> {
    Refusal::NoSuchShip.unless(state.ships.get(ship.index()).is_some_and(|ship| ship.in_action()))
}

fn check_group<T>(
    items: &[T],
    ship_of: impl Fn(&T) -> ShipId,
    check_ship: impl Fn(ShipId) -> Result<(), Refusal>,
    check_item: impl Fn(&T) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    let distinct = are_distinct(items.iter().map(&ship_of));
    Refusal::EmptyOrRepeated.unless(!items.is_empty() && distinct)?;
    items.iter().try_for_each(|item| check_ship(ship_of(item)).and_then(|()| check_item(item)))
}

pub(super) fn accept(state: &State, seat: Seat, order: &Order, events: &mut Vec<Event>) {
    let lineup = &state.roster.lineup;
    match order {
        Order::Deploy(places) => {
            events.extend(places.iter().map(|&(ship, at)| Event::Deployed { ship, at }));
        }
        Order::EndDeployment => {
            let next = lineup.seats().find(|&next| next > seat);
            events.emit(Event::DeploymentEnded { seat, next });
        }
        &Order::Activate(ship) => stance::ready(state, ship, events),
        Order::TakeStance(ships, new) => {
            ships.iter().for_each(|&ship| stance::take(state, ship, *new, events));
        }
        Order::Move(moves) => movement::set_courses(state, moves, events),
        &Order::TrySpecial(ship) => events.emit(Event::SpecialOrderGiven { ship }),
        &Order::Sing(ship) => events.emit(Event::SongBegun { ship }),
        Order::Fire(attacks) => {
            for attack in attacks {
                attack.shots().for_each(|shot| events.emit(Event::ShotOrdered(shot)));
            }
        }
        Order::EndTurn => initiative::end_turn(state, events),
        Order::React(attacks) => {
            let chances = attacks.iter().filter_map(|&attack| reaction::chance_for(state, attack));
            events.extend(chances.map(Event::ReactionDeclared));
            events.emit(Event::ReactionAnswered { seat });
        }
        &Order::SetPolicy(ref ships, policy) => {
            events.extend(ships.iter().map(|&ship| Event::PolicySet { ship, policy }));
        }
        Order::Ambush(order) => {
            events.extend(state.reserve.follow(state, seat, order).map(Event::from))
        }
        Order::Parley(parley) => events.emit(Event::Parley(parley.event(lineup.side_of(seat)))),
    }
}
