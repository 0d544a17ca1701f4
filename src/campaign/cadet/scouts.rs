//! What the cadet does with its scouts.

use super::planner::Planner;
use crate::{
    campaign::{
        assault, forecast,
        orders::Order,
        state::{Duty, Force, ForceId},
    },
    rules::star_cruiser::{
        Landing,
        map::{Place, Routes, Zone},
    },
};

/// A scout looks for the enemy while a fleet has this share of the enemy strength that is unaccounted for.
const WORTH_FINDING: f64 = 0.7;

impl Planner<'_> {
    pub fn scouting(&self, id: ForceId, force: &Force) -> Option<Order> {
        let show = self.deny_orbit(id, force);
        if show.is_some() || !self.is_ready(id) {
            return show;
        }
        let (routes, is_picket) = (self.view.roster.map.routes(force.at), self.is_picket(id));
        let goal = match is_picket {
            _ if self.view.is_invading(self.side.enemy(), force.at) => None,
            true => self.post(&routes),
            false => self.watch_post(force),
        };
        let beat = vec![force.at];
        let watch = match is_picket && self.view.ports(force).next().is_some() {
            true => (force.duty != Duty::Patrol(beat.clone()))
                .then_some(Order::Patrol { force: id, beat }),
            false => Some(Order::Recon { force: id, target: None }),
        };
        self.first(goal.map(|to| Order::Move { force: id, to }).into_iter().chain(watch))
    }

    /// Whether the scout is to patrol a planet, where it can deny the orbit. All but one are.
    fn is_picket(&self, id: ForceId) -> bool {
        let strongest =
            self.fleets().map(|(_, fleet)| self.strength(&fleet.ships)).fold(0.0, f64::max);
        self.scouts().any(|(other, _)| other < id) || strongest < WORTH_FINDING * self.unaccounted()
    }

    /// The planet that most needs a guard: a rich and weak one, near the enemy.
    pub fn post(&self, routes: &Routes) -> Option<Place> {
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

    /// The system that an army is making for, where its escort can strike what the scout finds.
    fn watch_post(&self, force: &Force) -> Option<Place> {
        let map = &self.view.roster.map;
        let (id, army) = self.main_body().max_by_key(|(_, army)| self.troops(army))?;
        let stays = self.view.is_invading(self.side, army.at) || !self.is_army(army);
        let goal = if stays { None } else { army.heading().or_else(|| self.army_goal(id, army)) };
        let post = Place::Space(map.star(goal.unwrap_or(army.at))?, Zone::Outer);
        (!map.are_in_sight(post, force.at)).then_some(post)
    }
}
