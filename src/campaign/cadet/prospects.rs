//! What planets, landings and whole positions are worth to the computer.

use super::planner::Planner;
use crate::{
    campaign::{assault, forecast},
    rules::star_cruiser::Landing,
};

/// To take an objective is worth this share of all the planets.
const OBJECTIVE: f64 = 0.6;
/// It looks no further than this many weeks into a landing.
const LONGEST_SIEGE: u16 = 6;
/// Ships count for less once there are fewer weeks than this in which to use them.
const TIME_TO_CONQUER: u16 = 5;

/// How a landing would go over the weeks that it has.
#[derive(Default)]
pub(super) struct Siege {
    pub taken: f64,
    pub repulsed: f64,
    pub weeks: f64,
}

impl Planner<'_> {
    /// With this one.
    pub fn weeks_left(&self) -> u16 {
        (self.view.roster.lineup.round_limit + 1).saturating_sub(self.view.world.week)
    }

    fn all_planets(&self) -> f64 {
        self.view.roster.planets.iter().map(|planet| f64::from(planet.value) + 0.5).sum()
    }

    pub fn is_objective(&self, planet: usize) -> bool {
        self.view.roster.objectives[self.side.index()].contains(&planet)
    }

    /// To take, or to keep. One that changes hands counts twice.
    pub fn worth(&self, planet: usize) -> f64 {
        let (roster, owner) = (&self.view.roster, self.view.world.planets[planet].owner);
        let taker = if owner == Some(self.side) { self.side.enemy() } else { self.side };
        let objective = &roster.objectives[taker.index()];
        let prize = match objective.contains(&planet) {
            true => OBJECTIVE * self.all_planets() / objective.len() as f64,
            false => 0.0,
        };
        let value = f64::from(roster.planets[planet].value) + 0.5;
        prize + value * if owner.is_some() { 1.5 } else { 1.0 }
    }

    /// Its landing there with that many more troops, from that many weeks hence.
    pub fn siege(&self, planet: usize, more: u32, delay: u16, has_orbit: bool) -> Siege {
        let landing = assault::landing(self.view, self.side, planet, more);
        let (mut siege, mut undecided) = (Siege::default(), 1.0);
        if landing.troops[0] == 0 {
            return siege;
        }
        let landing = Landing { orbit_secured: has_orbit || landing.orbit_secured, ..landing };
        let [taken, repulsed] = forecast::chances(self.view, self.side, planet, &landing);
        for _ in 0..self.weeks_left().saturating_sub(delay).min(LONGEST_SIEGE) {
            siege.taken += undecided * taken;
            siege.repulsed += undecided * repulsed;
            siege.weeks += undecided;
            undecided *= 1.0 - taken - repulsed;
        }
        siege
    }

    /// Its planets, its landings and its ships, all in the worth of planets.
    pub fn position(&self) -> f64 {
        let (view, roster) = (self.view, &self.view.roster);
        let landings = view.invasions(self.side);
        let landings: f64 =
            landings.map(|planet| self.siege(planet, 0, 0, false).taken * self.worth(planet)).sum();
        let ships = view.forces_of(self.side).flat_map(|(_, force)| &force.ships);
        let afloat: f64 =
            ships.map(|&ship| f64::from(roster.kind(ship).cost) * self.fitness(ship)).sum();
        let at_first = roster.ship_ids().filter(|&ship| roster.builder(ship).is_none());
        let at_first: u32 = at_first.map(|ship| roster.kind(ship).cost).sum();
        let time = f64::from(self.weeks_left().min(TIME_TO_CONQUER)) / f64::from(TIME_TO_CONQUER);
        let means = (afloat + f64::from(view.build_points(self.side))) / f64::from(at_first);
        f64::from(view.score(self.side)) + landings + time * means * self.all_planets()
    }
}
