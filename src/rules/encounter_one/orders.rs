//! What a seat can order, who may order it when, and how an order enters the state.

use serde::{Deserialize, Serialize};

use super::{
    defence,
    deployment::{self, Berth},
    events::Event,
    hangars,
    movement::{self, Manoeuvre},
    probes,
    refusal::Refusal,
    salvo::{self, Salvo},
    shields::{self, Alignment},
    state::{Decision, StandingOrders, State},
};
use crate::game::AmbushOrder;
use crate::game::{Emit, Parley, Refusing, Seat, ShipId, SquadronId, Status, are_distinct};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    Deploy(Vec<Berth>),
    EndDeployment,
    Align(Vec<Alignment>),
    EndAlignment,
    /// Some or all of one squadron's ships. Its go ends when all have moved.
    Move(Vec<(ShipId, Manoeuvre)>),
    /// Puts a flight beside its carrier, from where it moves with the rest of its squadron.
    Launch(ShipId),
    /// In place of the flight's move.
    Recover {
        flight: ShipId,
        carrier: ShipId,
    },
    /// Before its squadron attacks.
    Probe {
        ship: ShipId,
        target: ShipId,
    },
    /// The squadron's whole attack for the round. An empty list holds its fire.
    Attack(SquadronId, Vec<Salvo>),
    /// How many point defence mounts each threatened ship fires.
    Defend(Vec<(ShipId, u8)>),
    /// May be given out of turn.
    SetStandingOrders(StandingOrders),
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
    let member = |ship, squadron| {
        own(ship)?;
        Refusal::WrongSquadron.unless(state.spec(ship).squadron == squadron)
    };
    let waiting =
        |squadron| Refusal::WrongSquadron.unless(state.waiting(seat).any(|id| id == squadron));
    match (order, decision) {
        (Order::Parley(parley), _) => Ok(state.standing.check(lineup.side_of(seat), *parley)?),
        (Order::SetStandingOrders(_), _) => Ok(()),
        _ if seat != awaited => Err(Refusal::NotYourTurn),
        (Order::Align(alignments), Decision::Align) => {
            Refusal::EmptyOrRepeated.unless(!alignments.is_empty())?;
            check_distinct(alignments.iter().map(|alignment| (alignment.ship, alignment.slot)))?;
            alignments.iter().try_for_each(|&alignment| {
                own(alignment.ship).and_then(|()| shields::check(state, alignment))
            })
        }
        (Order::EndAlignment, Decision::Align) | (Order::EndDeployment, Decision::Deploy) => Ok(()),
        (
            Order::Ambush(order),
            Decision::Align | Decision::Move | Decision::Attack | Decision::Ambush,
        ) => Ok(state.reserve.follow(state, seat, order).map(drop)?),
        (Order::Deploy(berths), Decision::Deploy) => {
            Refusal::EmptyOrRepeated.unless(!berths.is_empty())?;
            check_distinct(berths.iter().map(|berth| berth.ship))?;
            berths.iter().try_for_each(|berth| {
                own(berth.ship)?;
                Refusal::Stationed.unless(state.may_redeploy(berth.ship))?;
                deployment::check(&state.roster, lineup.side_of(seat), berth.at)
            })
        }
        (&Order::Launch(flight), Decision::Move) => {
            own(hangars::check_launch(state, flight)?)?;
            waiting(state.spec(flight).squadron)
        }
        (&Order::Recover { flight, carrier }, Decision::Move) => {
            own(flight)?;
            waiting(state.spec(flight).squadron)?;
            member(carrier, state.spec(flight).squadron)?;
            hangars::check_recovery(state, flight, carrier)
        }
        (&Order::Probe { ship, target }, Decision::Attack) => {
            own(ship)?;
            waiting(state.spec(ship).squadron)?;
            probes::check(state, ship, target)
        }
        (Order::Move(moves), Decision::Move) => {
            let &(first, _) = moves.first().ok_or(Refusal::EmptyOrRepeated)?;
            own(first)?;
            waiting(state.spec(first).squadron)?;
            check_distinct(moves.iter().map(|(ship, _)| ship))?;
            moves.iter().try_for_each(|(ship, manoeuvre)| {
                member(*ship, state.spec(first).squadron)?;
                movement::check(state, *ship, manoeuvre)
            })
        }
        (&Order::Attack(squadron, ref salvos), Decision::Attack) => {
            waiting(squadron)?;
            check_distinct(salvos.iter().map(|salvo| (salvo.ship, salvo.target)))?;
            check_distinct(
                salvos.iter().filter(|salvo| salvo.slots.is_empty()).map(|salvo| salvo.ship),
            )?;
            for (place, salvo) in salvos.iter().enumerate() {
                let earlier = salvos[..place].iter().filter(|other| other.ship == salvo.ship);
                let shared =
                    |other: &Salvo| other.slots.iter().any(|slot| salvo.slots.contains(slot));
                Refusal::EmptyOrRepeated.unless(!earlier.into_iter().any(shared))?;
                check_distinct(salvo.slots.iter())?;
            }
            salvos.iter().try_for_each(|salvo| {
                member(salvo.ship, squadron).and_then(|()| salvo::check(state, salvo))
            })
        }
        (Order::Defend(defences), Decision::Defend) => {
            check_distinct(defences.iter().map(|(ship, _)| ship))?;
            defences.iter().try_for_each(|&(ship, mounts)| {
                own(ship).and_then(|()| defence::check(state, ship, mounts))
            })
        }
        _ => Err(Refusal::WrongMoment),
    }
}

pub(super) fn check_in_action(state: &State, ship: ShipId) -> Result<(), Refusal> {
    Refusal::NoSuchShip.unless(state.ships.get(ship.index()).is_some_and(|ship| ship.in_action()))
}

fn check_distinct<T: Ord>(items: impl Iterator<Item = T> + Clone) -> Result<(), Refusal> {
    Refusal::EmptyOrRepeated.unless(are_distinct(items))
}

pub(super) fn accept(state: &State, seat: Seat, order: &Order, events: &mut Vec<Event>) {
    match *order {
        Order::Align(ref alignments) => {
            events.extend(alignments.iter().map(|&alignment| shields::aligned(state, alignment)))
        }
        Order::Deploy(ref berths) => events.extend(berths.iter().copied().map(Event::Deployed)),
        Order::Launch(flight) => hangars::launch(state, flight, events),
        Order::Recover { flight, carrier } => hangars::recover(state, flight, carrier, events),
        Order::Probe { ship, target } => probes::send(state, ship, target, events),
        Order::EndAlignment | Order::EndDeployment => {
            events.extend(state.waiting(seat).map(|squadron| Event::SquadronDone { squadron }))
        }
        Order::Move(ref moves) => movement::set_courses(state, moves, events),
        Order::Attack(squadron, ref salvos) => {
            salvo::declare(state, salvos, events);
            events.extend(salvos.is_empty().then_some(Event::FireHeld { squadron }));
            events.emit(Event::SquadronDone { squadron });
        }
        Order::Defend(ref defences) => {
            defences
                .iter()
                .for_each(|&(ship, mounts)| defence::commit(state, ship, mounts, events));
            events.emit(Event::DefenceAnswered { seat });
        }
        Order::SetStandingOrders(orders) => events.emit(Event::StandingOrdersSet { seat, orders }),
        Order::Ambush(ref order) => {
            events.extend(state.reserve.follow(state, seat, order).map(Event::from))
        }
        Order::Parley(parley) => {
            events.emit(Event::Parley(parley.event(state.roster.lineup.side_of(seat))))
        }
    }
}
