//! Where the cadet sends its troops, and when it lands them.

use super::planner::Planner;
use crate::{
    campaign::{
        orders::Order,
        state::{Force, ForceId},
    },
    rules::star_cruiser::map::{Place, Routes},
};

/// An escort is enough with this share of the strength of the enemy that is known to be near.
const ENOUGH_COVER: f64 = 0.8;
/// What it makes of losing a shipload of troops, in the worth of planets.
const SHIPLOAD: f64 = 0.6;
/// It keeps to a course unless another is this much better.
const STEADINESS: f64 = 1.5;

impl Planner<'_> {
    pub fn invasion(&self, id: ForceId, force: &Force) -> Option<Order> {
        let (view, map) = (self.view, &self.view.roster.map);
        let landing = |planet| Order::Assault { force: id, planet };
        if !self.is_ready(id) {
            let is_worth_it = |&planet: &usize| {
                self.may(&landing(planet))
                    && force.heading().is_none()
                    && self.is_escorted(force, force.at)
                    && self.appeal(id, force, planet, self.troops(force), 0) > 0.0
            };
            let wanted =
                map.planets_at(force.at).filter(|&planet| force.at == Place::Orbit(planet));
            return wanted.filter(is_worth_it).map(landing).next();
        }
        // It waits to take its troops off again, unless to win there would end the war.
        let mut fronts =
            map.planets_at(force.at).filter(|&planet| view.front(self.side, planet).troops > 0);
        let waits = fronts.any(|planet| !self.is_objective(planet) || self.weeks_left() < 3);
        if waits
            && self.troops(force) == 0
            && self.is_safe(force, force.at)
            && self.is_escorted(force, force.at)
        {
            return self.mines(id, force);
        }
        let to = self.army_goal(id, force)?;
        let on_arrival = match to {
            Place::Orbit(planet) if view.world.planets[planet].owner != Some(self.side) => {
                let is_worth_it = self.appeal(id, force, planet, self.troops(force), 0) > 0.0;
                (is_worth_it && self.is_escorted(force, to)).then(|| landing(planet))
            }
            _ => Some(Order::Resupply { force: id, from: None }),
        };
        match map.share_a_zone(force.at, to) {
            true => self.first(on_arrival),
            false => self.first([Order::Move { force: id, to }]),
        }
    }

    /// It mines a system that it is besieging.
    pub fn mines(&self, id: ForceId, force: &Force) -> Option<Order> {
        let in_system = |planet| self.view.roster.map.are_in_sight(Place::Orbit(planet), force.at);
        let is_hostile = self.view.planets_of(self.side.enemy()).any(in_system);
        self.first(is_hostile.then_some(Order::LayMines { force: id }))
    }

    /// The strength of the fleets that are at that place, or can go there with the army.
    fn cover(&self, army: &Force, place: Place) -> f64 {
        let map = &self.view.roster.map;
        let covering = self.fleets().filter(|&(id, fleet)| {
            map.share_a_zone(fleet.at, place)
                || self.is_ready(id)
                    && !self.view.is_invading(self.side, fleet.at)
                    && (map.share_a_zone(fleet.at, army.at) || self.reaches(fleet, place))
        });
        covering.map(|(_, fleet)| self.strength(&fleet.ships)).sum()
    }

    fn is_safe(&self, army: &Force, place: Place) -> bool {
        let threat = self.threat(place);
        threat == 0.0 || self.cover(army, place) >= ENOUGH_COVER * threat
    }

    /// A landing gives transports away, so it makes none without an escort while it can hope for one.
    fn is_escorted(&self, army: &Force, place: Place) -> bool {
        let is_hopeless = self.fleets().next().is_none() && !self.view.can_still_build(self.side);
        self.is_reckless() || is_hopeless || self.cover(army, place) > 0.0
    }

    /// At the end, ships and troops are worth nothing.
    fn is_reckless(&self) -> bool {
        self.weeks_left() <= 1
    }

    /// What it gains for each week, by landing that many troops there after that many weeks.
    fn appeal(&self, id: ForceId, force: &Force, planet: usize, troops: u32, delay: u16) -> f64 {
        let (view, place) = (self.view, Place::Orbit(planet));
        let is_open = view.world.planets[planet].owner != Some(self.side)
            && view.front(self.side, planet).open_in <= view.world.week + delay
            && delay < self.weeks_left();
        let is_reckless = self.is_reckless();
        if troops == 0 || !is_open || !is_reckless && !self.is_safe(force, place) {
            return 0.0;
        }
        let others =
            self.armies().filter(|&(other, army)| other != id && army.heading() == Some(place));
        let coming: u32 = others.map(|(_, army)| self.troops(army)).sum();
        let has_orbit = self.is_safe(force, place);
        let [without, with] =
            [coming, coming + troops].map(|more| self.siege(planet, more, delay, has_orbit));
        let shiploads =
            f64::from(troops) / f64::from(view.roster.setup.tables.assault.troops_a_ship.max(1));
        let risk = if is_reckless { 0.0 } else { with.repulsed * SHIPLOAD * shiploads };
        let gain = (with.taken - without.taken) * self.worth(planet) - risk;
        let steadiness = if force.heading() == Some(place) { STEADINESS } else { 1.0 };
        gain * steadiness / (f64::from(delay) + with.weeks + 1.0)
    }

    /// The weeks after this one that it needs to get there.
    pub fn delay(&self, force: &Force, routes: &Routes, to: Place) -> u16 {
        let (points, week, mut steps) =
            (self.view.points(force), self.view.world.week, routes.steps(to));
        let arrives = |&delay: &u16| {
            steps = steps.saturating_sub(points.steps_in(week + delay));
            steps == 0
        };
        (0..self.weeks_left()).find(arrives).unwrap_or(self.weeks_left())
    }

    /// The planets that are worth a landing with the troops aboard, best first.
    pub fn conquests(&self, id: ForceId, force: &Force, routes: &Routes) -> Vec<(usize, f64)> {
        let troops = self.troops(force);
        let appeal = |planet| {
            (
                planet,
                self.appeal(
                    id,
                    force,
                    planet,
                    troops,
                    self.delay(force, routes, Place::Orbit(planet)),
                ),
            )
        };
        let mut prizes: Vec<_> =
            (0..self.view.world.planets.len()).map(appeal).filter(|prize| prize.1 > 0.0).collect();
        prizes.sort_by(|a, b| b.1.total_cmp(&a.1));
        prizes
    }

    /// The nearest planet where it can embark troops in safety.
    pub fn home(&self, force: &Force, routes: &Routes) -> Option<Place> {
        let planets = self.view.planets_of(self.side);
        let homes =
            planets.filter(|&planet| self.view.roster.planets[planet].owner == Some(self.side));
        homes
            .map(Place::Orbit)
            .filter(|&home| self.is_safe(force, home))
            .min_by_key(|&home| routes.steps(home))
    }

    /// The best that it could do by going there first to fill its berths.
    fn appeal_when_full(&self, id: ForceId, force: &Force, routes: &Routes, home: Place) -> f64 {
        let (berths, onward) = (self.berths(force), self.view.roster.map.routes(home));
        let is_there = self.view.roster.map.share_a_zone(force.at, home);
        let embarked = if is_there { 1 } else { self.delay(force, routes, home) + 2 };
        let appeal = |planet| {
            self.appeal(
                id,
                force,
                planet,
                berths,
                embarked + self.delay(force, &onward, Place::Orbit(planet)),
            )
        };
        (0..self.view.world.planets.len()).map(appeal).fold(0.0, f64::max)
    }

    pub fn army_goal(&self, id: ForceId, force: &Force) -> Option<Place> {
        let routes = self.view.roster.map.routes(force.at);
        let (best, home) =
            (self.conquests(id, force, &routes).first().copied(), self.home(force, &routes));
        let has_room = self.troops(force) < self.berths(force);
        let is_better = |&home: &Place| {
            has_room
                && best.is_none_or(|best| self.appeal_when_full(id, force, &routes, home) > best.1)
        };
        let escort = self.fleets().map(|(_, fleet)| fleet.at).min_by_key(|&at| routes.steps(at));
        let larger = self
            .armies()
            .filter(|&(other, army)| (self.troops(army), id) > (self.troops(force), other));
        let company = larger.map(|(_, army)| army.at).min_by_key(|&at| routes.steps(at));
        home.filter(is_better)
            .or_else(|| {
                best.map(|best| Place::Orbit(best.0)).filter(|&to| self.is_escorted(force, to))
            })
            .or_else(|| best.and(escort).or(company).filter(|&place| self.is_safe(force, place)))
            .or(home)
    }
}
