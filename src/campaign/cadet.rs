//! The computer on the map. It scouts, concentrates, repairs and invades, by rules of thumb.

use super::{
    StarCruiser, assault, battle, each,
    orders::{Order, check},
    scenario::Role,
    state::{Duty, Force, ForceId, Method, Stage, State, seat},
    text,
};
use crate::{
    ai::{Charge, Tactics},
    game::{Parley, Ruleset, Seat, ShipId, Side, Status},
    rules::star_cruiser::map::{Place, Zone},
};

/// It attacks with at least this share of the enemy's strength, since it will have the initiative.
const GOOD_ODDS: f64 = 0.95;
/// It repairs once it is down to this share of its strength.
const BATTERED: f64 = 0.85;
/// An objective is worth this many planets of the same value.
const OBJECTIVE: f64 = 3.0;

impl Tactics for StarCruiser {
    type Memo = ();

    // The admiral has no plans but the cadet's to weigh.
    const HORIZON: u16 = 0;
    const EFFORT: u64 = 0;

    fn cadet(view: &State, charge: Charge, (): &mut (), plan: &mut Vec<Order>) {
        let side = view.roster.lineup.side_of(charge.seat);
        match (view.stage, view.battle.as_deref()) {
            (Stage::Table(_), Some(table)) if battle::status(view) != Status::Over => {
                each!(R as Wrap, table = table => {
                    let mut own = Vec::new();
                    match R::standing(table).draw_offered_by {
                        Some(_) => own.push(Parley::DeclineDraw.into()),
                        None => R::cadet(table, Charge::whole(charge.seat), &mut Default::default(), &mut own),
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
            (Stage::Orders(_), _) => plan.push(Staff { view, side }.order()),
            _ => plan.push(Order::Begin),
        }
    }

    fn plans(view: &State, charge: Charge, memo: &mut ()) -> Vec<Vec<Order>> {
        let mut plan = Vec::new();
        Self::cadet(view, charge, memo, &mut plan);
        vec![plan]
    }

    fn is_delegated(state: &State, seat: Seat) -> bool {
        matches!(state.stage, Stage::Table(meeting) if meeting.methods[seat.index()] == Some(Method::Computer))
    }

    fn strength(state: &State, side: Side) -> f64 {
        state.score(side).into()
    }

    fn describe(view: &State, plan: &[Order]) -> Vec<String> {
        plan.iter().map(|order| text::advice(view, order)).collect()
    }
}

struct Staff<'a> {
    view: &'a State,
    side: Side,
}

impl Staff<'_> {
    fn order(&self) -> Order {
        let mut forces: Vec<_> = self.view.forces_of(self.side).collect();
        // Scouts look before the fleets leap.
        forces.sort_by_key(|(_, force)| !self.is_scout(force));
        let mut wishes = forces.into_iter().flat_map(|(id, force)| self.wishes(id, force));
        wishes
            .find(|order| check(self.view, seat(self.side), order).is_ok())
            .unwrap_or(Order::EndTurn)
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

    /// For a contact: that of every enemy ship that is not accounted for.
    fn menace(&self, enemy: &Force) -> f64 {
        if !enemy.ships.is_empty() {
            return self.strength(&enemy.ships);
        }
        let at_large = |id: &ShipId| {
            let ship = self.view.ship(*id);
            ship.side != self.side
                && !ship.lost
                && !self.view.forces().any(|(_, force)| force.ships.contains(id))
        };
        self.strength(&self.view.roster.ship_ids().filter(at_large).collect::<Vec<_>>())
    }

    /// What the task force should do, best first. Not all are allowed.
    fn wishes(&self, id: ForceId, force: &Force) -> Vec<Order> {
        let (view, map, mut wishes) = (self.view, &self.view.roster.map, Vec::new());
        let (enemies, own) = (view.forces_of(self.side.enemy()), self.strength(&force.ships));
        let scans = enemies.clone().map(|(target, _)| Order::Recon { force: id, target });
        if self.is_scout(force) {
            return scans
                .chain(self.goal(id, force).map(|to| Order::Move { force: id, to }))
                .collect();
        }
        let hosts = view.forces_of(self.side).filter(|&(other, host)| {
            other < id
                && !self.is_scout(host)
                && host.acted == force.acted
                && !matches!(force.duty, Duty::Assault(_))
        });
        wishes.extend(hosts.map(|(into, _)| Order::Merge { force: id, into }));
        // An invasion is not turned aside by what cannot stop it.
        let matters = |enemy: &Force| {
            self.troops(force) == 0
                || map.are_in_sight(enemy.at, force.at) && !self.is_scout(enemy)
                || map.share_a_zone(enemy.at, force.at)
                || matches!(enemy.duty, Duty::Assault(_))
        };
        let prey = enemies.clone().filter(|(_, enemy)| {
            own > 0.0 && own >= GOOD_ODDS * self.menace(enemy) && matters(enemy)
        });
        wishes.extend(prey.map(|(target, _)| Order::Confront { force: id, target }));
        let promising = |&planet: &usize| {
            let [taken, repulsed] = assault::chances(
                view,
                self.side,
                planet,
                &assault::landing(view, self.side, planet, Some(id)),
            );
            taken > repulsed
        };
        wishes.extend(
            map.planets_at(force.at)
                .filter(promising)
                .map(|planet| Order::Assault { force: id, planet }),
        );
        if matches!(force.duty, Duty::Assault(_)) {
            return wishes;
        }
        let whole: f64 = force.ships.iter().map(|&ship| view.roster.kind(ship).strength).sum();
        wishes.extend((own < BATTERED * whole).then_some(Order::Repair { force: id }));
        let berths: u32 = force.ships.iter().map(|&ship| u32::from(view.roster.berths(ship))).sum();
        let spent =
            view.total(force, |ship| ship.wear.harm().ammunition) as usize >= force.ships.len();
        wishes.extend(
            (spent || 2 * self.troops(force) < berths)
                .then_some(Order::Resupply { force: id, from: None }),
        );
        wishes.extend(self.goal(id, force).map(|to| Order::Move { force: id, to }));
        wishes.extend(scans);
        wishes.push(Order::Repair { force: id });
        wishes.extend(
            (force.duty == Duty::Idle).then(|| Order::Patrol { force: id, beat: vec![force.at] }),
        );
        wishes
    }

    /// Where it should be going.
    fn goal(&self, id: ForceId, force: &Force) -> Option<Place> {
        let (view, map) = (self.view, &self.view.roster.map);
        let routes = map.routes(force.at);
        let nearest = |places: &mut dyn Iterator<Item = Place>| {
            places.min_by_key(|&place| routes.steps(place))
        };
        if self.is_scout(force) {
            let stars = view
                .planets_of(self.side.enemy())
                .filter_map(|planet| map.star(Place::Orbit(planet)));
            let unwatched = |&place: &Place| {
                map.are_in_sight(place, force.at) || !view.watches(self.side, place)
            };
            return nearest(
                &mut stars.map(|star| Place::Space(star, Zone::Outer)).filter(unwatched),
            );
        }
        if self.troops(force) > 0 {
            let appeal = |planet: usize| {
                let landing = assault::landing(view, self.side, planet, Some(id));
                let [taken, repulsed] = assault::chances(view, self.side, planet, &landing);
                let weight =
                    if view.roster.objectives.iter().flatten().any(|&prize| prize == planet) {
                        OBJECTIVE
                    } else {
                        1.0
                    };
                let worth = weight * f64::from(view.roster.planets[planet].value) + 0.5;
                (taken - repulsed) * worth / (routes.steps(Place::Orbit(planet)) as f64 + 4.0)
            };
            let foreign = (0..view.world.planets.len())
                .filter(|&planet| view.world.planets[planet].owner != Some(self.side));
            let best =
                foreign.map(|planet| (planet, appeal(planet))).max_by(|a, b| a.1.total_cmp(&b.1));
            if let Some((planet, _)) = best.filter(|best| best.1 > 0.0) {
                return Some(Place::Orbit(planet));
            }
        }
        let homes = view
            .planets_of(self.side)
            .filter(|&planet| view.roster.planets[planet].owner == Some(self.side));
        let has_berths =
            force.ships.iter().any(|&ship| view.roster.berths(ship) > view.ship(ship).troops);
        let armies = view
            .forces_of(self.side)
            .filter(|&(other, army)| other != id && self.troops(army) > 0 && !has_berths);
        nearest(&mut armies.map(|(_, army)| army.at))
            .or_else(|| nearest(&mut homes.map(Place::Orbit)))
    }
}
