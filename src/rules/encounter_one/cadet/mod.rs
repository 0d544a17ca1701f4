//! Encounter One's cadet: keep the bow to the enemy, weave, and shoot where no shield faces.

mod advice;
mod gunnery;
mod moves;
mod shields;

use smallvec::SmallVec;

use super::{
    EncounterOne, defence,
    orders::Order,
    salvo,
    state::{Decision, State},
    victory,
};
use crate::game::{Assignment, Progress, ShipId, Side, SquadronId, Tactics, tactics::cadets_plan};
use gunnery::Aiming;
use moves::{Pace, Steering};
use shields::Guard;

/// The most squadrons that the admiral thinks of sending next, and enemies of singling out.
const MOST_TRIED: usize = 3;
const MOST_WEIGHED: usize = 8;

impl Tactics for EncounterOne {
    type Memo = ();

    const HORIZON: u16 = 1;
    const EFFORT: u64 = 60_000;

    fn cadet(view: &State, assignment: Assignment, (): &mut (), plan: &mut Vec<Order>) {
        let mut ready = view.waiting(assignment.seat).filter(|&squadron| assignment.has(squadron));
        match view.decision().map(|(_, decision)| decision) {
            Some(Decision::Align) => align(view, assignment, Guard::Spread, plan),
            Some(Decision::Move) => plan.extend(
                ready
                    .next()
                    .map(|squadron| Order::Move(moves::moves(view, squadron, Steering::CADET))),
            ),
            Some(Decision::Attack) => {
                plan.extend(ready.next().map(|squadron| attack(view, squadron, Aiming::CADET)))
            }
            Some(Decision::Defend) => {
                let defenders = || defence::defenders_of(view, assignment.seat);
                if assignment.has_all(defenders().map(|ship| view.spec(ship).squadron)) {
                    plan.push(Order::Defend(
                        defenders().map(|ship| (ship, defence::automatic(view, ship))).collect(),
                    ));
                }
            }
            Some(Decision::AnswerDraw) | None => {}
        }
    }

    fn plans(view: &State, assignment: Assignment, memo: &mut ()) -> Vec<Vec<Order>> {
        let mut plans = vec![cadets_plan::<Self>(view, assignment, memo)];
        let ready = view
            .waiting(assignment.seat)
            .filter(|&squadron| assignment.has(squadron))
            .take(MOST_TRIED);
        match view.decision().map(|(_, decision)| decision) {
            Some(Decision::Align) if assignment.has_all(view.waiting(assignment.seat)) => {
                for guard in [Guard::Massed, Guard::Flanks, Guard::AsTheyAre] {
                    let mut plan = Vec::new();
                    align(view, assignment, guard, &mut plan);
                    plans.push(plan);
                }
            }
            Some(Decision::Move) => {
                for squadron in ready {
                    let steerings = [Pace::Judged, Pace::Fastest, Pace::Slowest]
                        .into_iter()
                        .flat_map(|pace| [0, -3, 3].map(|swerve| Steering { pace, swerve }));
                    let moves = steerings.map(|steering| moves::moves(view, squadron, steering));
                    plans.extend(
                        moves
                            .chain([moves::weighed_moves(view, squadron)])
                            .map(|moves| vec![Order::Move(moves)]),
                    );
                }
            }
            Some(Decision::Attack) => {
                let mut marks: Vec<_> =
                    view.fleet(view.roster.lineup.side_of(assignment.seat).enemy()).collect();
                marks.sort_by_key(|&ship| (view.spec(ship).flight, view.sheet(ship).hull));
                let marks = [None].into_iter().chain(marks.into_iter().take(MOST_TRIED).map(Some));
                let aimings: Vec<_> =
                    marks.map(|mark| Aiming { mark, exact: true }).chain([Aiming::CADET]).collect();
                for squadron in ready {
                    plans
                        .extend(aimings.iter().map(|&aiming| vec![attack(view, squadron, aiming)]));
                }
            }
            _ => {}
        }
        plans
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
            }
            Decision::Defend => defence::defenders_of(view, seat)
                .all(|ship| !view.hides(ship) && view.sheet(ship).free_mounts().next().is_none()),
            Decision::Move | Decision::AnswerDraw => false,
        }
    }

    fn strength(state: &State, side: Side) -> f64 {
        let fighting: f32 = state.fleet(side).map(|ship| worth(state, ship)).sum();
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

fn align(view: &State, assignment: Assignment, guard: Guard, plan: &mut Vec<Order>) {
    let alignments = shields::alignments(view, assignment, guard);
    plan.extend((!alignments.is_empty()).then_some(Order::Align(alignments)));
    plan.extend(assignment.has_all(view.waiting(assignment.seat)).then_some(Order::EndAlignment));
}

fn attack(view: &State, squadron: SquadronId, aiming: Aiming) -> Order {
    Order::Attack(squadron, gunnery::salvos(view, squadron, aiming))
}
