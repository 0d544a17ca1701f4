//! Orders that are given on a watcher's view, where a player's own record sheets are hidden too.
//!
//! Such an order says what the player wants. It is fitted to the true sheets out of sight, so that
//! only what the ships then do is seen.

use super::{
    defence,
    design::{Item, MOST_TURNS},
    events::Event,
    geometry::PER_M,
    movement::{self, Course, Manoeuvre},
    orders::{self, Order},
    salvo::{self, Salvo},
    sheet::{Sheet, System},
    state::{StandingOrders, State},
};
use crate::game::{Seat, ShipId, SquadronId};

/// As much as any built-in class has.
const SUPPOSED_ACCELERATION: u8 = 15;
/// A step of heading counts for as much as this many M of position.
const M_FOR_A_STEP: i64 = 4;

/// Events for a copy of a view, after which the squadron's hidden ships can be steered freely.
pub fn supposing_agility(view: &State, squadron: SquadronId) -> Vec<Event> {
    let supposed = |ship| {
        let known = view.sheet(ship).clone();
        let systems = [known.systems.clone(), vec![System::new(Item::Drive)]].concat();
        let sheet = Sheet {
            systems,
            full_acceleration: SUPPOSED_ACCELERATION,
            full_turns: MOST_TURNS as u8,
            ..known
        };
        Event::SheetSeen { ship, sheet: Box::new(sheet) }
    };
    view.members(squadron).filter(|&ship| view.hides(ship)).map(supposed).collect()
}

/// To fire all that bears on the target, and whatever does not on the nearest enemy that it can.
pub fn to_attack(view: &State, squadron: SquadronId, target: ShipId) -> Order {
    let choices = |ship| {
        let others = salvo::by_nearness(view, ship).filter(move |&other| other != target);
        [target].into_iter().chain(others).map(move |target| Salvo {
            ship,
            target,
            slots: Default::default(),
        })
    };
    Order::Attack(squadron, view.members(squadron).flat_map(choices).collect())
}

/// A wish that names what is not there is left for the usual check to refuse.
pub(super) fn fit(view: &State, seat: Seat, wish: Order) -> Order {
    let is_there = |ship| orders::check_in_action(view, ship).is_ok();
    match wish {
        Order::Move(moves) if moves.iter().all(|&(ship, _)| is_there(ship)) => Order::Move(
            moves.into_iter().map(|(ship, wish)| (ship, nearest(view, ship, wish))).collect(),
        ),
        Order::Attack(squadron, choices)
            if choices.iter().all(|choice| is_there(choice.ship) && is_there(choice.target)) =>
        {
            let choices = choices.iter().map(|choice| (choice.ship, choice.target));
            Order::Attack(squadron, salvo::at_first_in_reach(view, choices))
        }
        Order::Defend(_) => Order::Defend(defence::by_the_odds(view, seat)),
        Order::SetStandingOrders(StandingOrders { automatic_defence, .. }) => {
            Order::SetStandingOrders(StandingOrders {
                automatic_defence,
                ..view.standing_orders(seat)
            })
        }
        other => other,
    }
}

/// It leaves the table only if the wish does, or if it must.
fn nearest(view: &State, ship: ShipId, wish: Manoeuvre) -> Manoeuvre {
    let Manoeuvre::Steer { speed, ref turns } = wish else { return wish };
    if movement::check(view, ship, &wish).is_ok() {
        return wish;
    }
    let (slowest, fastest) = movement::speeds(view, ship).into_inner();
    let (goal, stays) = (movement::course(view, ship, &wish), |course: &Course| {
        view.roster.extent.contains(course.to)
    });
    let swing = |turns: &[i8]| turns.iter().map(|&turn| i64::from(turn)).sum::<i64>();
    let wanted = speed.clamp(slowest, fastest);
    let miss = |speed, run: &movement::Turns| {
        let course = movement::course(view, ship, &Manoeuvre::Steer { speed, turns: run.clone() });
        let off_heading = (swing(run) - swing(turns)) * M_FOR_A_STEP * i64::from(PER_M);
        (
            stays(&course) != stays(&goal),
            speed != wanted,
            run.len().abs_diff(turns.len()),
            course.to.square_to(goal.to) + off_heading.pow(2),
        )
    };
    let runs = movement::runs_of_turns(view, view.sheet(ship).turns());
    let all =
        [wanted, slowest].into_iter().flat_map(|speed| runs.iter().map(move |run| (speed, run)));
    let best = all.min_by_key(|&(speed, run)| miss(speed, run));
    best.map_or(wish.clone(), |(speed, run)| Manoeuvre::Steer { speed, turns: run.clone() })
}
