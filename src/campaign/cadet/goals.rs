//! Where the cadet sends each task force.

use super::Planner;
use crate::{
    campaign::{
        assault, forecast, movement,
        state::{Force, ForceId},
    },
    rules::star_cruiser::{
        Landing,
        map::{Place, Routes, Zone},
    },
};

/// An objective is worth this many planets of the same value.
const OBJECTIVE: f64 = 3.0;
/// A scout looks for the enemy while a fleet has this share of the enemy strength that is unaccounted for.
const WORTH_FINDING: f64 = 0.7;

impl Planner<'_> {
    pub(super) fn goal(&self, id: ForceId, force: &Force) -> Option<Place> {
        let routes = self.view.roster.map.routes(force.at);
        if !self.is_scout(force) {
            self.ambush(force, &routes)
                .or_else(|| self.conquest(force, &routes))
                .or_else(|| self.support(id, force, &routes))
        } else if self.is_picket(id) {
            self.post(&routes)
        } else {
            self.watch_post(force, &routes)
        }
    }

    /// Whether the scout is to patrol a planet, where it can deny the orbit. All but one are.
    pub(super) fn is_picket(&self, id: ForceId) -> bool {
        let strongest =
            self.fleets().map(|(_, fleet)| self.strength(&fleet.ships)).fold(0.0, f64::max);
        self.view.forces_of(self.side).any(|(other, force)| other < id && self.is_scout(force))
            || strongest < WORTH_FINDING * self.unaccounted()
    }

    fn worth(&self, planet: usize) -> f64 {
        let roster = &self.view.roster;
        let is_prize = roster.objectives.iter().flatten().any(|&prize| prize == planet);
        f64::from(roster.planets[planet].value) * if is_prize { OBJECTIVE } else { 1.0 } + 0.5
    }

    /// The planet that most needs a guard: a rich and weak one, near the enemy.
    fn post(&self, routes: &Routes) -> Option<Place> {
        let (view, enemy) = (self.view, self.side.enemy());
        let armies = view.forces_of(enemy).filter(|(_, force)| self.troops(force) > 0);
        let mut threats: Vec<_> = armies.map(|(_, force)| force.at).collect();
        if threats.is_empty() {
            threats.extend(view.planets_of(enemy).map(Place::Orbit));
        }
        let troops = 2 * u32::from(view.roster.setup.tables.assault.troops_a_ship);
        let exposure = |planet: usize| {
            let landing =
                Landing { orbit_secured: true, ..assault::landing(view, enemy, planet, troops) };
            let [taken, _] = forecast::chances(view, enemy, planet, &landing);
            let (place, from_there) =
                (Place::Orbit(planet), view.roster.map.routes(Place::Orbit(planet)));
            let gap = threats.iter().map(|&threat| from_there.steps(threat)).min().unwrap_or(0);
            (
                place,
                taken * self.worth(planet) / (gap as f64 + routes.steps(place) as f64 / 2.0 + 4.0),
            )
        };
        view.planets_of(self.side)
            .map(exposure)
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|best| best.0)
    }

    /// The system that a fleet is making for, where it can strike what the scout finds.
    fn watch_post(&self, force: &Force, routes: &Routes) -> Option<Place> {
        let map = &self.view.roster.map;
        let ahead = |(id, fleet): (_, &Force)| {
            let post =
                Place::Space(map.star(self.goal(id, fleet).unwrap_or(fleet.at))?, Zone::Outer);
            Some((post, map.routes(fleet.at).steps(post) + routes.steps(post)))
        };
        let (post, _) = self.fleets().filter_map(ahead).min_by_key(|&(_, steps)| steps)?;
        (!map.are_in_sight(post, force.at)).then_some(post)
    }

    /// A planet of its own within this week's reach, where the enemy has landed, or for which an
    /// army that it can beat is bound.
    fn ambush(&self, force: &Force, routes: &Routes) -> Option<Place> {
        let (view, enemy) = (self.view, self.side.enemy());
        let armies = view
            .forces_of(enemy)
            .filter(|(_, army)| self.troops(army) > 0 && self.outmatches(force, army));
        let steps = view.points(force).steps_in(view.world.week);
        let threatened = view.planets_of(self.side).filter(|&planet| {
            let place = Place::Orbit(planet);
            routes.steps(place) <= steps
                && (view.front(enemy, planet).troops > 0
                    || armies.clone().any(|(_, army)| army.heading() == Some(place)))
        });
        threatened.max_by(|&a, &b| self.worth(a).total_cmp(&self.worth(b))).map(Place::Orbit)
    }

    /// The best planet to invade, of those that it can get to in time.
    fn conquest(&self, force: &Force, routes: &Routes) -> Option<Place> {
        let (view, troops) = (self.view, self.troops(force));
        let appeal = |planet: usize| {
            let landing = assault::landing(view, self.side, planet, troops);
            let [taken, repulsed] = forecast::chances(view, self.side, planet, &landing);
            (taken - repulsed) * self.worth(planet)
                / (routes.steps(Place::Orbit(planet)) as f64 + 4.0)
        };
        let open = (0..view.world.planets.len()).filter(|&planet| {
            troops > 0
                && view.world.planets[planet].owner != Some(self.side)
                && view.front(self.side, planet).open_in <= view.world.week + 1
        });
        let mut prizes: Vec<_> =
            open.map(|planet| (Place::Orbit(planet), appeal(planet))).collect();
        prizes.sort_by(|a, b| b.1.total_cmp(&a.1));
        let in_time = |&to: &Place| {
            movement::journey(view, force, to).last().is_none_or(|last| last.end == to)
        };
        prizes.into_iter().filter(|prize| prize.1 > 0.0).map(|prize| prize.0).find(in_time)
    }

    /// With nothing to invade: home for troops, to an army that it can escort, or to a planet to guard.
    fn support(&self, id: ForceId, force: &Force, routes: &Routes) -> Option<Place> {
        let view = self.view;
        let nearest = |places: &mut dyn Iterator<Item = Place>| {
            places.min_by_key(|&place| routes.steps(place))
        };
        let has_berths =
            force.ships.iter().any(|&ship| view.roster.berths(ship) > view.ship(ship).troops);
        let homes = view
            .planets_of(self.side)
            .filter(|&planet| view.roster.planets[planet].owner == Some(self.side));
        let weeks_left = view.roster.lineup.round_limit.saturating_sub(view.world.week);
        let pace = view.points(force).exactly().max(0.5);
        // There and back, with a week to embark.
        let in_time =
            |&home: &Place| 2.0 * routes.steps(home) as f64 / pace + 1.0 <= weeks_left.into();
        let is_escort = !has_berths && self.troops(force) == 0;
        let armies = view
            .forces_of(self.side)
            .filter(|&(other, army)| is_escort && other != id && self.troops(army) > 0);
        nearest(&mut homes.map(Place::Orbit))
            .filter(|home| has_berths && in_time(home))
            .or_else(|| nearest(&mut armies.map(|(_, army)| army.at)))
            .or_else(|| self.post(routes))
    }
}
