//! The orders from which the computer chooses. An open table has too many to list, so these are
//! a spread of the plainest.

use super::{
    defence,
    deployment::{self, Berth},
    geometry::Arc,
    hangars,
    movement::{self, Manoeuvre, Turns},
    orders::Order,
    probes, salvo, shields,
    state::{Decision, State},
    terrain::{self, Mishap},
};
use crate::game::{Parley, Seat, ShipId, SquadronId};

pub(super) fn offers(state: &State) -> Vec<Order> {
    let Some((seat, decision)) = state.decision() else { return Vec::new() };
    let mut offers = match decision {
        Decision::Ambush => Vec::new(),
        Decision::AnswerDraw => vec![Parley::DeclineDraw.into()],
        Decision::Deploy => deployments(state, seat),
        Decision::Align => alignments(state, seat),
        Decision::Move => state.waiting(seat).flat_map(|squadron| moves(state, squadron)).collect(),
        Decision::Attack => {
            state.waiting(seat).flat_map(|squadron| attacks(state, squadron)).collect()
        }
        Decision::Defend => {
            let all = |ship| state.sheet(ship).free_mounts().count() as u8;
            let choices: [&dyn Fn(ShipId) -> u8; 3] =
                [&|_| 0, &|ship| defence::automatic(state, ship), &all];
            let order = |mounts: &dyn Fn(ShipId) -> u8| {
                Order::Defend(
                    defence::defenders_of(state, seat).map(|ship| (ship, mounts(ship))).collect(),
                )
            };
            choices.map(order).to_vec()
        }
    };
    let ambushes = state.reserve.offers(state, seat).map(Order::Ambush);
    offers.extend(ambushes.filter(|order| super::orders::check(state, seat, order).is_ok()));
    offers
}

/// Ending it, and putting each squadron's first ship in the middle of one of the first few zones.
fn deployments(state: &State, seat: Seat) -> Vec<Order> {
    let side = state.roster.lineup.side_of(seat);
    let middles = deployment::zones(&state.roster, side).take(4).map(|zone| zone.centre);
    let middles = middles.filter(|&at| deployment::check(&state.roster, side, at).is_ok());
    let leaders = state
        .waiting(seat)
        .filter_map(|squadron| state.members(squadron).find(|&ship| state.may_redeploy(ship)));
    let berths = leaders.flat_map(|ship| {
        middles.clone().map(move |at| Berth { ship, at, heading: state.ship(ship).heading })
    });
    [Order::EndDeployment]
        .into_iter()
        .chain(berths.map(|berth| Order::Deploy(vec![berth])))
        .collect()
}

fn deck_orders(state: &State, squadron: SquadronId) -> impl Iterator<Item = Order> {
    let ships = state.roster.squadron(squadron).ships();
    let launches = ships.filter(|&flight| hangars::check_launch(state, flight).is_ok());
    let recoveries = state.members(squadron).flat_map(move |flight| {
        let carriers = state
            .members(squadron)
            .filter(move |&ship| hangars::check_recovery(state, flight, ship).is_ok());
        carriers.map(move |carrier| Order::Recover { flight, carrier })
    });
    launches.map(Order::Launch).chain(recoveries)
}

fn alignments(state: &State, seat: Seat) -> Vec<Order> {
    let ships = || state.waiting(seat).flat_map(|squadron| state.members(squadron));
    let all_to = Arc::ALL
        .map(|arc| ships().flat_map(|ship| shields::all_to(state, ship, arc)).collect::<Vec<_>>());
    let changes = all_to
        .into_iter()
        .chain([shields::facing_nearest(state, seat)])
        .filter(|changes| !changes.is_empty());
    [Order::EndAlignment].into_iter().chain(changes.map(Order::Align)).collect()
}

/// Coasting, and then the moves that stay on the table, for the whole squadron and for its first ship.
fn moves(state: &State, squadron: SquadronId) -> Vec<Order> {
    let ships: Vec<_> = state.members(squadron).filter(|&ship| !state.ship(ship).moved).collect();
    let mut offers = vec![Order::Move(
        ships.iter().map(|&ship| (ship, movement::coasting(state, ship))).collect(),
    )];
    let Some(&leader) = ships.first() else { return offers };
    for lead in manoeuvres(state, leader) {
        let course = movement::course(state, leader, &lead);
        if state.roster.extent.contains(course.to)
            && terrain::mishap(state, &course) != Some(Mishap::Crash)
        {
            offers.extend(
                (ships.len() > 1)
                    .then(|| Order::Move(movement::in_formation(state, leader, &lead))),
            );
            offers.push(Order::Move(vec![(leader, lead)]));
        }
    }
    offers.extend(deck_orders(state, squadron));
    offers
}

fn manoeuvres(state: &State, ship: ShipId) -> Vec<Manoeuvre> {
    if state.spec(ship).flight {
        return state
            .enemies(ship)
            .map(|enemy| movement::flying_towards(state, ship, state.ship(enemy).at))
            .collect();
    }
    let (slowest, fastest) = movement::speeds(state, ship).into_inner();
    let counts = 1..=usize::from(state.sheet(ship).turns());
    let repeated = counts.flat_map(|count| {
        movement::possible_turns(state).map(move |turn| std::iter::repeat_n(turn, count).collect())
    });
    let patterns = [Turns::new()].into_iter().chain(repeated);
    let at_each_speed = |turns: Turns| {
        [slowest, state.ship(ship).speed, fastest]
            .map(|speed| Manoeuvre::Steer { speed, turns: turns.clone() })
    };
    patterns.flat_map(at_each_speed).collect()
}

fn attacks(state: &State, squadron: SquadronId) -> Vec<Order> {
    let on = |target| {
        state
            .members(squadron)
            .filter_map(|ship| salvo::broadside(state, ship, target))
            .collect::<Vec<_>>()
    };
    let focused = state.fleet(state.roster.squadron(squadron).side.enemy()).map(on);
    let attacks =
        focused.chain([salvo::at_will(state, squadron)]).filter(|salvos| !salvos.is_empty());
    let probes =
        probes::possible(state, squadron).map(|(ship, target)| Order::Probe { ship, target });
    [Vec::new()]
        .into_iter()
        .chain(attacks)
        .map(|salvos| Order::Attack(squadron, salvos))
        .chain(probes)
        .collect()
}
