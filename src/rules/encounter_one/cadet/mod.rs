//! Encounter One's cadet: keep the bow to the enemy, weave, and shoot where no shield faces.

mod advice;
mod deploying;
mod effort;
mod flights;
mod gunnery;
mod helm;
mod moves;
mod posts;
mod shields;

use smallvec::SmallVec;

use super::{
    EncounterOne, defence, deployment,
    geometry::Circle,
    hangars,
    orders::Order,
    probes, salvo,
    state::{Decision, State},
    victory,
};
use crate::game::{
    Assignment, Progress, Seat, ShipId, Side, SquadronId, Tactics, tactics::cadets_plan,
};
use gunnery::Aiming;
use moves::{Pace, Steering};
use shields::Guard;

/// The most squadrons that the admiral thinks of sending next, and enemies of singling out.
const MOST_TRIED: usize = 3;
const MOST_WEIGHED: usize = 8;
/// Beams have lost little of their strength at this many M.
const AMBUSH_RANGE: u16 = 100;

impl Tactics for EncounterOne {
    type Memo = ();

    const HORIZON: u16 = 1;
    const EFFORT: u64 = 60_000;

    fn cadet(view: &State, assignment: Assignment, (): &mut (), plan: &mut Vec<Order>) {
        let mut ready = view.waiting(assignment.seat).filter(|&squadron| assignment.has(squadron));
        match view.decision().map(|(_, decision)| decision) {
            Some(Decision::Move) if let Some(order) = ambush(view, assignment, 0) => {
                plan.push(order)
            }
            Some(Decision::Attack | Decision::Ambush)
                if let Some(order) = ambush(view, assignment, AMBUSH_RANGE) =>
            {
                plan.push(order)
            }
            Some(Decision::Align) => align(view, assignment, Guard::Spread, plan),
            Some(Decision::Deploy) => deploy(view, assignment, None, plan),
            Some(Decision::Move) => plan.extend(ready.next().map(|squadron| {
                flights::deck_order(view, squadron).unwrap_or_else(|| {
                    Order::Move(moves::moves(
                        view,
                        squadron,
                        Steering::cadet(assignment.heeds_terrain),
                    ))
                })
            })),
            Some(Decision::Attack) => plan.extend(ready.next().map(|squadron| {
                probe(view, squadron).unwrap_or_else(|| {
                    attack(view, squadron, Aiming::cadet(assignment.heeds_terrain))
                })
            })),
            Some(Decision::Defend) => {
                let defenders = || defence::defenders_of(view, assignment.seat);
                if assignment.has_all(defenders().map(|ship| view.spec(ship).squadron)) {
                    plan.push(Order::Defend(
                        defenders().map(|ship| (ship, defence::automatic(view, ship))).collect(),
                    ));
                }
            }
            Some(Decision::Ambush | Decision::AnswerDraw) | None => {}
        }
    }

    fn plans(view: &State, assignment: Assignment, memo: &mut ()) -> Vec<Vec<Order>> {
        let mut plans = vec![cadets_plan::<Self>(view, assignment, memo)];
        let side = view.roster.lineup.side_of(assignment.seat);
        let others = effort::most_plans(view, side) - 1;
        let ready = view
            .waiting(assignment.seat)
            .filter(|&squadron| assignment.has(squadron))
            .take(MOST_TRIED);
        let has_all = assignment.has_all(view.waiting(assignment.seat));
        let plan_of = |fill: &dyn Fn(&mut Vec<Order>)| {
            let mut plan = Vec::new();
            fill(&mut plan);
            plan
        };
        match view.decision().map(|(_, decision)| decision) {
            Some(Decision::Deploy) if has_all => {
                let zones = deployment::zones(&view.roster, side).take(2 * MOST_TRIED);
                let in_one =
                    zones.map(|zone| plan_of(&|plan| deploy(view, assignment, Some(zone), plan)));
                plans.extend([vec![Order::EndDeployment]].into_iter().chain(in_one).take(others));
            }
            Some(Decision::Align) if has_all => {
                let guards =
                    [Guard::Massed, Guard::Flanks, Guard::AsTheyAre].into_iter().take(others);
                plans.extend(
                    guards.map(|guard| plan_of(&|plan| align(view, assignment, guard, plan))),
                );
            }
            Some(Decision::Move) => {
                let orders = ready.flat_map(|squadron| other_moves(view, squadron));
                plans.extend(orders.take(others).map(|order| vec![order]));
            }
            Some(Decision::Attack) => {
                let mut marks: Vec<_> = view.fleet(side.enemy()).collect();
                marks.sort_by_key(|&ship| (view.spec(ship).flight, view.sheet(ship).hull));
                let marks = [None].into_iter().chain(marks.into_iter().take(MOST_TRIED).map(Some));
                let cadet = Aiming::cadet(true);
                let aimings =
                    marks.map(|mark| Aiming { mark, exact: true, ..cadet }).chain([cadet]);
                // Sending a Probe does not use up the attack.
                let orders = ready.flat_map(|squadron| {
                    aimings.clone().map(move |aiming| {
                        probe(view, squadron).unwrap_or_else(|| attack(view, squadron, aiming))
                    })
                });
                plans.extend(orders.take(others).map(|order| vec![order]));
            }
            _ => {}
        }
        plans
    }

    fn owner(view: &State, squadron: SquadronId) -> Option<Seat> {
        view.roster.owner(squadron)
    }

    fn has_one_answer(view: &State) -> bool {
        let Some((seat, decision)) = view.decision() else { return false };
        let mut ships = view.waiting(seat).flat_map(|squadron| view.members(squadron));
        let may_hurt = |ship, target| match view.hides(ship) {
            true => salvo::is_in_any_weapons_reach(view, ship, target),
            false => salvo::can_hurt(view, ship, target),
        };
        match decision {
            Decision::Align => {
                ships.all(|ship| !view.hides(ship) && view.sheet(ship).shields().next().is_none())
            }
            Decision::Attack => {
                !ships.any(|ship| view.enemies(ship).any(|target| may_hurt(ship, target)))
                    && view.waiting(seat).all(|squadron| probe(view, squadron).is_none())
            }
            Decision::Defend => defence::defenders_of(view, seat)
                .all(|ship| !view.hides(ship) && view.sheet(ship).free_mounts().next().is_none()),
            Decision::Deploy | Decision::Move | Decision::Ambush | Decision::AnswerDraw => false,
        }
    }

    fn strength(state: &State, side: Side) -> f64 {
        let with_flights = |ship| [ship].into_iter().chain(hangars::aboard(state, ship));
        let fighting: f32 =
            state.fleet(side).flat_map(with_flights).map(|ship| worth(state, ship)).sum();
        let mission = state.roster.lineup.mission.as_ref();
        let Some(mission) = mission.filter(|mission| mission.ships_of(side).next().is_some())
        else {
            return fighting.into();
        };
        let at_stake = |ship| match victory::progress(state, ship) {
            Progress::Left => worth(state, ship),
            Progress::Escaped => 2.0 * f32::from(state.spec(ship).mass),
            Progress::Lost => 0.0,
        };
        f64::from(fighting / 2.0 + mission.ships_of(side).map(at_stake).sum::<f32>())
    }

    fn describe(view: &State, plan: &[Order]) -> Vec<String> {
        plan.iter().flat_map(|order| advice::describe(view, order)).collect()
    }
}

/// Its Hull and its systems, less one for each hit that it has taken, which even a hidden sheet shows.
fn worth(view: &State, id: ShipId) -> f32 {
    let spec = view.spec(id);
    match spec.flight {
        true => view.sheet(id).hull.into(),
        false => {
            f32::from((2 * u16::from(spec.mass)).saturating_sub(view.ship(id).hits_taken).max(1))
        }
    }
}

/// The enemies that the squadron thinks about: any that the objective names, and then the nearest.
/// That keeps the time for each ship much the same in a great battle as in a small one.
fn near_enemies(view: &State, squadron: SquadronId) -> SmallVec<[ShipId; MOST_WEIGHED]> {
    let mut enemies = SmallVec::new();
    view.fleet(view.roster.squadron(squadron).side.enemy()).for_each(|enemy| enemies.push(enemy));
    if enemies.len() > MOST_WEIGHED {
        let own: SmallVec<[_; 6]> = view.members(squadron).map(|ship| view.ship(ship).at).collect();
        let distance = |enemy| {
            let (at, far) = (view.ship(enemy).at, if view.spec(enemy).flight { 16 } else { 1 });
            let square = own.iter().map(|ship| ship.square_to(at)).min().unwrap_or(0);
            if view.roster.lineup.is_at_stake(enemy) { -1 } else { square.saturating_mul(far) }
        };
        let mut ranked: Vec<_> = enemies.drain(..).map(|enemy| (distance(enemy), enemy)).collect();
        ranked.select_nth_unstable(MOST_WEIGHED);
        enemies.extend(ranked[..MOST_WEIGHED].iter().map(|&(_, enemy)| enemy));
        enemies.sort_unstable();
    }
    enemies
}

/// Whether the objective is to get this ship off the table.
fn is_runner(view: &State, ship: ShipId) -> bool {
    view.roster.lineup.exit_of(ship).is_some()
}

#[inline]
fn ambush(view: &State, assignment: Assignment, reach: u16) -> Option<Order> {
    view.reserve.cadets_order(view, assignment, reach).map(Order::Ambush)
}

fn deploy(view: &State, assignment: Assignment, only: Option<Circle>, plan: &mut Vec<Order>) {
    let berths = deploying::berths(view, assignment, only);
    plan.extend((!berths.is_empty()).then_some(Order::Deploy(berths)));
    plan.extend(assignment.has_all(view.waiting(assignment.seat)).then_some(Order::EndDeployment));
}

/// Ways to move that a player might choose, the likeliest to be good first.
fn other_moves(view: &State, squadron: SquadronId) -> impl Iterator<Item = Order> {
    let holding = (!view.roster.lineup.places().is_empty()).then_some((Pace::Holding, 0));
    let courses = [Pace::Judged, Pace::Fastest, Pace::Slowest]
        .into_iter()
        .flat_map(|pace| [0, -3, 3].map(|swerve| (pace, swerve)));
    let steered = holding.into_iter().chain(courses).map(move |(pace, swerve)| {
        moves::moves(view, squadron, Steering { pace, swerve, heeds_terrain: true })
    });
    let weighed = std::iter::once_with(move || moves::weighed_moves(view, squadron));
    let mut flights = view.roster.squadron(squadron).ships();
    let launch = flights.find(|&flight| hangars::check_launch(view, flight).is_ok());
    weighed.chain(steered).map(Order::Move).chain(launch.map(Order::Launch))
}

/// To the largest ship that any of the squadron's can reach.
#[inline]
fn probe(view: &State, squadron: SquadronId) -> Option<Order> {
    if !view.roster.options.hidden_sheets {
        return None;
    }
    let largest =
        probes::possible(view, squadron).max_by_key(|&(_, target)| view.spec(target).mass);
    largest.map(|(ship, target)| Order::Probe { ship, target })
}

fn align(view: &State, assignment: Assignment, guard: Guard, plan: &mut Vec<Order>) {
    let alignments = shields::alignments(view, assignment, guard);
    plan.extend((!alignments.is_empty()).then_some(Order::Align(alignments)));
    plan.extend(assignment.has_all(view.waiting(assignment.seat)).then_some(Order::EndAlignment));
}

fn attack(view: &State, squadron: SquadronId, aiming: Aiming) -> Order {
    Order::Attack(squadron, gunnery::salvos(view, squadron, aiming))
}
