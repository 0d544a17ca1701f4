//! The order in which the cadet takes its decisions, and what it makes of both sides' forces.

use crate::{
    campaign::{
        movement,
        orders::{Order, check},
        scenario::Role,
        state::{Force, ForceId, Stage, State, Turn, seat},
    },
    game::{ShipId, Side},
    rules::star_cruiser::map::Place,
};

/// It supposes that the enemy spends this share of its build points on warships.
const SPENT_ON_WARSHIPS: f64 = 0.6;

pub(super) struct Planner<'a> {
    pub view: &'a State,
    pub side: Side,
}

impl Planner<'_> {
    /// Scouts act first, so that the rest can use what they find. Armies move before their escorts.
    pub fn order(&self) -> Order {
        if let Stage::Intercepting(_, patrol) = self.view.stage {
            let answer =
                |force| self.attack(patrol, force).or_else(|| self.deny_orbit(patrol, force));
            return self.view.force(patrol).and_then(answer).unwrap_or(Order::StandBy);
        }
        self.scouts()
            .find_map(|(id, force)| self.scouting(id, force))
            .or_else(|| self.fleets().find_map(|(id, force)| self.attack(id, force)))
            .or_else(|| self.main_body().find_map(|(id, force)| self.regroup(id, force)))
            .or_else(|| self.fleets().find_map(|(id, force)| self.escort(id, force)))
            .or_else(|| self.armies().find_map(|(id, force)| self.invasion(id, force)))
            .or_else(|| self.fleets().find_map(|(id, force)| self.station(id, force)))
            .or_else(|| self.first([Order::Build { kind: self.wanted_ship()? }]))
            .or_else(|| self.fleets().find_map(|(id, force)| self.deny_orbit(id, force)))
            .or_else(|| self.first([Order::Prefer(self.turn())]))
            .unwrap_or(Order::EndTurn)
    }

    pub fn may(&self, order: &Order) -> bool {
        check(self.view, seat(self.side), order).is_ok()
    }

    /// Of those that are allowed.
    pub fn first(&self, orders: impl IntoIterator<Item = Order>) -> Option<Order> {
        orders.into_iter().find(|order| self.may(order))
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

    /// Gathers each zone's warships. Where they can screen them, transports sail apart.
    fn regroup(&self, id: ForceId, force: &Force) -> Option<Order> {
        let (view, apart) = (self.view, self.view.roster.options().fight_together);
        let hosts = self.main_body().filter(|&(other, host)| {
            other < id
                && host.acted == force.acted
                && (!apart || view.has_warship(host) == view.has_warship(force))
        });
        let split = apart.then(|| self.detach_transports(id, force)).flatten();
        split.or_else(|| self.first(hosts.map(|(into, _)| Order::Merge { force: id, into })))
    }

    pub fn detach_transports(&self, id: ForceId, force: &Force) -> Option<Order> {
        let mut ships = force.ships.clone();
        ships.retain(|&ship| !self.view.roster.kind(ship).is_warship);
        self.first([Order::Split { force: id, ships }])
    }

    pub fn scouts(&self) -> impl Iterator<Item = (ForceId, &Force)> {
        self.view.forces_of(self.side).filter(|(_, force)| self.is_scout(force))
    }

    /// All but the scouts.
    pub fn main_body(&self) -> impl Iterator<Item = (ForceId, &Force)> {
        self.view.forces_of(self.side).filter(|(_, force)| !self.is_scout(force))
    }

    /// Those with a warship.
    pub fn fleets(&self) -> impl Iterator<Item = (ForceId, &Force)> {
        self.main_body().filter(|(_, force)| self.view.has_warship(force))
    }

    /// Those that can carry troops, and those that cannot fight.
    pub fn armies(&self) -> impl Iterator<Item = (ForceId, &Force)> {
        self.main_body().filter(|(_, force)| self.is_army(force))
    }

    pub fn found(&self) -> impl Iterator<Item = (ForceId, &Force)> {
        self.view.forces_of(self.side.enemy()).filter(|(_, enemy)| self.view.is_found(enemy))
    }

    pub fn is_scout(&self, force: &Force) -> bool {
        force.ships.iter().all(|&ship| self.view.roster.kind(ship).entry.role == Role::Scout)
    }

    pub fn is_army(&self, force: &Force) -> bool {
        self.berths(force) > 0 || !self.view.has_warship(force)
    }

    pub fn is_ready(&self, id: ForceId) -> bool {
        self.view.ready(self.side, id).is_ok()
    }

    pub fn reaches(&self, force: &Force, to: Place) -> bool {
        movement::leg(self.view, force, force.at, to, self.view.world.week).end == to
    }

    pub fn troops(&self, force: &Force) -> u32 {
        self.view.total(force, |ship| ship.troops)
    }

    pub fn berths(&self, force: &Force) -> u32 {
        force.ships.iter().map(|&ship| u32::from(self.view.roster.berths(ship))).sum()
    }

    /// What is left of the ship, from 0 to 1.
    pub fn fitness(&self, ship: ShipId) -> f64 {
        let harm = f64::from(self.view.ship(ship).wear.harm().points());
        1.0 / (1.0 + harm / (2.0 * f64::from(self.view.roster.kind(ship).hull)))
    }

    pub fn strength(&self, ships: &[ShipId]) -> f64 {
        ships.iter().map(|&ship| self.view.roster.kind(ship).strength * self.fitness(ship)).sum()
    }

    /// That of the enemy's ships that are not in sight, with those that it may have built.
    pub fn unaccounted(&self) -> f64 {
        let (view, enemy) = (self.view, self.side.enemy());
        let unseen = view.roster.ship_ids().filter(|&id| {
            view.ship(id).side == enemy
                && view.ship(id).is_afloat()
                && !self.found().any(|(_, force)| force.ships.contains(&id))
        });
        let rates = view.roster.kinds.iter().map(|kind| kind.strength / f64::from(kind.cost));
        let built =
            SPENT_ON_WARSHIPS * f64::from(view.build_points(enemy)) * rates.fold(0.0, f64::max);
        built + unseen.map(|id| self.strength(&[id])).sum::<f64>()
    }

    /// That of the enemy's fleets that it has found in that place's system.
    pub fn threat(&self, place: Place) -> f64 {
        let near =
            self.found().filter(|(_, enemy)| self.view.roster.map.are_in_sight(enemy.at, place));
        near.map(|(_, enemy)| self.strength(&enemy.ships)).sum()
    }
}
