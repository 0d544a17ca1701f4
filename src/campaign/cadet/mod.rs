//! The computer on the map. It scouts, concentrates, patrols, repairs and invades, by rules of thumb.

mod goals;

use super::{
    StarCruiser, battle, detection,
    forecast::Forecast,
    orders::{Order, check},
    scenario::Role,
    state::{Duty, Force, ForceId, Method, Stage, State, Turn, seat},
    text,
};
use crate::{
    game::{Assignment, Controller, Parley, Ruleset, Seat, ShipId, Side, Status, Tactics},
    rules::{each, star_cruiser::map::Place},
};

/// It attacks with at least this share of the enemy's strength, since it will have the initiative.
const GOOD_ODDS: f64 = 0.95;
/// It repairs once it is down to this share of its strength.
const NEEDS_REPAIR: f64 = 0.85;

impl Tactics for StarCruiser {
    type Memo = ();

    // The admiral has no plans but the cadet's to weigh.
    const HORIZON: u16 = 0;
    const EFFORT: u64 = 0;

    fn cadet(view: &State, assignment: Assignment, (): &mut (), plan: &mut Vec<Order>) {
        let side = view.roster.lineup.side_of(assignment.seat);
        match (view.stage, view.battle.as_deref()) {
            (Stage::Table(_), Some(table)) if battle::status(view) != Status::Over => {
                each!(R as Wrap, table = table => {
                    let mut own = Vec::new();
                    match R::standing(table).draw_offered_by {
                        Some(_) => own.push(Parley::DeclineDraw.into()),
                        None => R::cadet(table, Assignment::whole(assignment.seat), &mut Default::default(), &mut own),
                    }
                    plan.extend(own.into_iter().map(|order| Order::Table(Box::new(Wrap(order)))));
                })
            }
            (Stage::Table(_), _) => plan.push(Order::Conclude),
            (Stage::Asking(meeting, _), _) => {
                let offered =
                    meeting.methods[side.enemy().index()].filter(|&method| method == Method::Quick);
                plan.push(Order::Fight(offered.unwrap_or(Method::Table)));
            }
            (Stage::Orders(_) | Stage::Intercepting(..), _) => {
                plan.push(Planner { view: &view.up_to_date(), side }.order())
            }
            _ => plan.push(Order::Begin),
        }
    }

    fn plans(view: &State, assignment: Assignment, memo: &mut ()) -> Vec<Vec<Order>> {
        let mut plan = Vec::new();
        Self::cadet(view, assignment, memo, &mut plan);
        vec![plan]
    }

    fn is_delegated(state: &State, seat: Seat) -> bool {
        matches!(state.stage, Stage::Table(meeting) if meeting.methods[seat.index()] == Some(Method::Computer))
    }

    fn is_unwatched(state: &State, players: &[Controller]) -> bool {
        battle::commanders(state, players).is_some_and(|all| !all.contains(&Controller::Human))
    }

    fn strength(state: &State, side: Side) -> f64 {
        state.score(side).into()
    }

    fn describe(view: &State, plan: &[Order]) -> Vec<String> {
        plan.iter().map(|order| text::advice(view, order)).collect()
    }
}

struct Planner<'a> {
    view: &'a State,
    side: Side,
}

impl Planner<'_> {
    fn order(&self) -> Order {
        let view = self.view;
        let may_act =
            |&(id, _): &_| !matches!(view.stage, Stage::Intercepting(_, patrol) if patrol != id);
        let mut forces: Vec<_> = view.forces_of(self.side).filter(may_act).collect();
        // Scouts act first, so that the fleets can use what they find.
        forces.sort_by_key(|(_, force)| !self.is_scout(force));
        let candidates = forces.into_iter().flat_map(|(id, force)| self.candidates(id, force));
        candidates
            .chain(std::iter::once_with(|| Order::Prefer(self.turn())))
            .chain([Order::StandBy])
            .find(|order| self.may(order))
            .unwrap_or(Order::EndTurn)
    }

    fn may(&self, order: &Order) -> bool {
        check(self.view, seat(self.side), order).is_ok()
    }

    /// First, to strike a fleet that it has found. Otherwise second, to see where the enemy lands.
    fn turn(&self) -> Turn {
        let view = self.view;
        let can_reach = |place| {
            self.fleets().any(|(_, fleet)| {
                let steps = view.points(fleet).steps_in(view.world.week + 1);
                view.roster.map.routes(fleet.at).steps(place) <= steps
            })
        };
        let strikes = self.found().any(|(_, enemy)| !self.is_scout(enemy) && can_reach(enemy.at));
        if strikes { Turn::First } else { Turn::Second }
    }

    fn fleets(&self) -> impl Iterator<Item = (ForceId, &Force)> {
        self.view.forces_of(self.side).filter(|(_, force)| !self.is_scout(force))
    }

    fn found(&self) -> impl Iterator<Item = (ForceId, &Force)> {
        self.view.forces_of(self.side.enemy()).filter(|(_, enemy)| self.view.is_found(enemy))
    }

    fn is_scout(&self, force: &Force) -> bool {
        force.ships.iter().all(|&ship| self.view.roster.kind(ship).entry.role == Role::Scout)
    }

    fn troops(&self, force: &Force) -> u32 {
        self.view.total(force, |ship| ship.troops)
    }

    fn strength<'a>(&self, ships: impl IntoIterator<Item = &'a ShipId>) -> f64 {
        let of_ship = |&ship: &ShipId| {
            let kind = self.view.roster.kind(ship);
            let harm = f64::from(self.view.ship(ship).wear.harm().points());
            kind.strength / (1.0 + harm / (2.0 * f64::from(kind.hull)))
        };
        ships.into_iter().map(of_ship).sum()
    }

    /// That of the enemy's ships that are not accounted for.
    fn unaccounted(&self) -> f64 {
        let unaccounted = |id: &ShipId| {
            let ship = self.view.ship(*id);
            ship.side != self.side
                && !ship.lost
                && !self.view.forces().any(|(_, force)| force.ships.contains(id))
        };
        self.strength(&self.view.roster.ship_ids().filter(unaccounted).collect::<Vec<_>>())
    }

    fn outmatches(&self, force: &Force, enemy: &Force) -> bool {
        let own = self.strength(&force.ships);
        own > 0.0 && own >= GOOD_ODDS * self.strength(&enemy.ships)
    }

    /// What the task force should do, best first. Not all are allowed.
    fn candidates(&self, id: ForceId, force: &Force) -> Vec<Order> {
        let view = self.view;
        let (mut candidates, recon) =
            (self.at_once(id, force), Order::Recon { force: id, target: None });
        if view.ready(self.side, id).is_err() {
            return candidates;
        }
        let onward = || self.goal(id, force).map(|to| Order::Move { force: id, to });
        let mut guards = view.ports(force).next().is_some();
        if self.is_scout(force) {
            candidates.extend(onward());
            guards &= self.is_picket(id);
        } else {
            candidates.extend(self.upkeep(id, force));
            // It stays by its troops, to keep the orbit and to take them off again.
            if view.is_invading(self.side, force.at) {
                let in_system =
                    |planet| view.roster.map.are_in_sight(Place::Orbit(planet), force.at);
                let hostile = view.planets_of(self.side.enemy()).any(in_system);
                candidates.extend(hostile.then_some(Order::LayMines { force: id }));
            } else {
                candidates.extend(onward());
            }
            candidates.extend((!detection::unfound(view, force).is_empty()).then(|| recon.clone()));
            candidates.push(Order::Repair { force: id });
        }
        let beat = vec![force.at];
        if !guards {
            candidates.push(recon);
        } else if force.duty != Duty::Patrol(beat.clone()) {
            candidates.push(Order::Patrol { force: id, beat });
        }
        candidates
    }

    /// Its attacks, and the orders that do not use up its action.
    fn at_once(&self, id: ForceId, force: &Force) -> Vec<Order> {
        let (view, map, enemy_side) = (self.view, &self.view.roster.map, self.side.enemy());
        let denies_orbit = view.is_invading(enemy_side, force.at) && view.has_warship(force);
        let show = denies_orbit.then_some(Order::Show { force: id });
        if self.is_scout(force) {
            return Vec::from_iter(show);
        }
        let hosts = self.fleets().filter(|&(other, host)| other < id && host.acted == force.acted);
        let mut candidates: Vec<_> =
            hosts.map(|(into, _)| Order::Merge { force: id, into }).collect();
        // An invading fleet ignores enemies that cannot stop it.
        let matters = |enemy: &Force| {
            self.troops(force) == 0 && !view.is_invading(self.side, force.at)
                || map.are_in_sight(enemy.at, force.at) && !self.is_scout(enemy)
                || map.share_a_zone(enemy.at, force.at)
                || view.is_invading(enemy_side, enemy.at)
        };
        let targets =
            self.found().filter(|(_, enemy)| self.outmatches(force, enemy) && matters(enemy));
        candidates.extend(targets.map(|(target, _)| Order::Confront { force: id, target }));
        // A fleet does not show itself to a stronger one.
        let mut near = self.found().filter(|(_, enemy)| map.are_in_sight(enemy.at, force.at));
        candidates.extend(show.filter(|_| near.all(|(_, enemy)| self.outmatches(force, enemy))));
        for planet in map.planets_at(force.at) {
            let promising = |order: &Order| {
                self.may(order) && {
                    let forecast = Forecast::of(view, self.side, planet, Some(id));
                    forecast.taken > forecast.repulsed
                }
            };
            candidates.extend(Some(Order::Assault { force: id, planet }).filter(promising));
        }
        candidates
    }

    /// Urgent repairs and resupply.
    fn upkeep(&self, id: ForceId, force: &Force) -> impl Iterator<Item = Order> {
        let view = self.view;
        let whole: f64 = force.ships.iter().map(|&ship| view.roster.kind(ship).strength).sum();
        let battered = self.strength(&force.ships) < NEEDS_REPAIR * whole;
        let berths: u32 = force.ships.iter().map(|&ship| u32::from(view.roster.berths(ship))).sum();
        let spent =
            view.total(force, |ship| ship.wear.harm().ammunition) as usize >= force.ships.len();
        let short = spent || 2 * self.troops(force) < berths;
        [
            battered.then_some(Order::Repair { force: id }),
            short.then_some(Order::Resupply { force: id, from: None }),
        ]
        .into_iter()
        .flatten()
    }
}
