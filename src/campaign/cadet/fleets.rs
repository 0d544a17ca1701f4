//! What the cadet does with its warships.

use super::planner::Planner;
use crate::{
    campaign::{
        detection, muster,
        orders::Order,
        state::{Force, ForceId},
    },
    rules::star_cruiser::map::{Place, Routes},
};

/// It attacks with at least this share of the enemy's strength, since it will have the initiative.
const GOOD_ODDS: f64 = 0.95;
/// It supposes that transports are screened by this share of the enemy strength that is unaccounted for.
const LIKELY_ESCORT: f64 = 0.6;
/// It repairs once it is down to this share of its strength.
const NEEDS_REPAIR: f64 = 0.85;

impl Planner<'_> {
    /// Its strength in that attack, and what it expects to meet.
    pub fn odds(&self, id: ForceId, target: ForceId) -> Option<[f64; 2]> {
        let view = self.view;
        let [own, known] =
            muster::foreseen(view, id, target)?.map(|fleet| self.strength(&view.ships_of(&fleet)));
        let may_be_screened = known == 0.0 && view.roster.options().fight_together;
        Some([own, if may_be_screened { LIKELY_ESCORT * self.unaccounted() } else { known }])
    }

    /// It leaves its transports behind.
    pub fn attack(&self, id: ForceId, force: &Force) -> Option<Order> {
        let (view, map) = (self.view, &self.view.roster.map);
        let is_here = |(_, army): (_, &Force)| {
            (self.troops(army) > 0 || army.shown) && map.share_a_zone(army.at, force.at)
        };
        let is_needed = view.is_invading(self.side, force.at) || self.armies().any(is_here);
        // An invading fleet ignores enemies that cannot stop it.
        let matters = |enemy: &Force| {
            !is_needed
                || map.are_in_sight(enemy.at, force.at) && !self.is_scout(enemy)
                || map.share_a_zone(enemy.at, force.at)
                || view.is_invading(self.side.enemy(), enemy.at)
        };
        let is_beatable = |target| {
            self.odds(id, target)
                .is_some_and(|[own, theirs]| own > 0.0 && own >= GOOD_ODDS * theirs)
        };
        let mut attacks = self
            .found()
            .filter(|(_, enemy)| matters(enemy))
            .map(|(target, _)| (target, Order::Confront { force: id, target }));
        let (_, attack) =
            attacks.find(|(target, attack)| self.may(attack) && is_beatable(*target))?;
        self.detach_transports(id, force).or(Some(attack))
    }

    /// It shows itself to a landing, unless it is a fleet and would be shown to a stronger one.
    pub fn deny_orbit(&self, id: ForceId, force: &Force) -> Option<Order> {
        let view = self.view;
        let mut planets = view.roster.map.planets_at(force.at);
        let is_decisive = planets.any(|planet| {
            view.front(self.side.enemy(), planet).troops > 0
                && view.roster.objectives[self.side.enemy().index()].contains(&planet)
        });
        let denies = view.is_invading(self.side.enemy(), force.at)
            && view.has_warship(force)
            && (is_decisive
                || self.is_scout(force)
                || self.strength(&force.ships) >= GOOD_ODDS * self.threat(force.at));
        self.first(denies.then_some(Order::Show { force: id }))
    }

    /// It goes at once to transports that have just landed their troops with no fleet by them.
    pub fn escort(&self, id: ForceId, force: &Force) -> Option<Order> {
        let map = &self.view.roster.map;
        let is_exposed = |army: &Force| {
            army.fought
                && self.view.is_invading(self.side, army.at)
                && !self.fleets().any(|(_, fleet)| map.share_a_zone(fleet.at, army.at))
        };
        let is_free = !self.is_army(force) && !self.view.is_invading(self.side, force.at);
        let charges = self
            .armies()
            .filter(|(_, army)| is_free && is_exposed(army) && self.reaches(force, army.at));
        self.first(charges.map(|(_, army)| Order::Move { force: id, to: army.at }))
    }

    /// The week's action of a fleet that makes no attack.
    pub fn station(&self, id: ForceId, force: &Force) -> Option<Order> {
        if !self.is_ready(id) {
            return None;
        }
        let (view, map) = (self.view, &self.view.roster.map);
        let whole: f64 = force.ships.iter().map(|&ship| view.roster.kind(ship).strength).sum();
        let is_battered = self.strength(&force.ships) < NEEDS_REPAIR * whole;
        let is_spent =
            view.total(force, |ship| ship.wear.harm().ammunition) as usize >= force.ships.len();
        let (repair, resupply) =
            (Order::Repair { force: id }, Order::Resupply { force: id, from: None });
        // An army has had its chance to move.
        let goal = (!self.is_army(force)).then(|| self.fleet_goal(id, force)).flatten();
        let onward = goal
            .filter(|&to| !map.share_a_zone(to, force.at))
            .map(|to| Order::Move { force: id, to });
        let mut urgent = Vec::from_iter(is_battered.then(|| repair.clone()));
        if is_spent {
            let tenders =
                self.armies().map(|(from, _)| Order::Resupply { force: id, from: Some(from) });
            urgent.extend([resupply].into_iter().chain(tenders));
        }
        // It does not leave an army to go on alone.
        let is_awaited =
            onward.is_some() && self.armies().any(|(_, army)| army.acted && Some(army.at) == goal);
        urgent.retain(|_| !is_awaited);
        let recon = Order::Recon { force: id, target: None };
        let has_contact = !detection::unfound(view, force).is_empty();
        let is_hurt = view.total(force, |ship| ship.wear.harm().points()) > 0;
        let guards = view.ports(force).next().is_some();
        let patrol = Order::Patrol { force: id, beat: vec![force.at] };
        self.first(
            urgent.into_iter().chain(onward).chain(
                [
                    has_contact.then(|| recon.clone()),
                    is_hurt.then_some(repair),
                    (!guards).then_some(recon),
                    Some(patrol),
                ]
                .into_iter()
                .flatten(),
            ),
        )
    }

    /// The places where it is needed, with how badly.
    pub fn calls(&self, id: ForceId, force: &Force, routes: &Routes) -> Vec<(Place, f64)> {
        let (view, enemy, own) = (self.view, self.side.enemy(), self.strength(&force.ships));
        let invaded = view
            .invasions(enemy)
            .filter(|&planet| view.world.planets[planet].owner == Some(self.side));
        let defences = invaded.filter(|&planet| {
            own >= GOOD_ODDS * self.threat(Place::Orbit(planet))
                || view.roster.objectives[enemy.index()].contains(&planet)
        });
        let planets = defences.chain(view.invasions(self.side));
        let fronts = planets.map(|planet| (Place::Orbit(planet), self.worth(planet)));
        let shipload = f64::from(view.roster.setup.tables.assault.troops_a_ship.max(1));
        let armies = self.armies().filter(|&(other, _)| other != id);
        let escorts =
            armies.map(|(_, army)| (army.at, 0.5 + f64::from(self.troops(army)) / shipload));
        let urgency = |(place, stake): (Place, f64)| {
            (place, stake / (1.0 + f64::from(self.delay(force, routes, place))))
        };
        let mut calls: Vec<_> = fronts.chain(escorts).map(urgency).collect();
        calls.sort_by(|a, b| b.1.total_cmp(&a.1));
        calls
    }

    pub fn fleet_goal(&self, id: ForceId, force: &Force) -> Option<Place> {
        let routes = self.view.roster.map.routes(force.at);
        self.calls(id, force, &routes).first().map(|call| call.0).or_else(|| self.post(&routes))
    }
}
