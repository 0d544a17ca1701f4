//! Changing a campaign's file in ways that keep it whole.

use super::scenario::{ForceEntry, Planet, Scenario, Star};
use crate::{
    Error,
    content::{self, Document},
    game::Side,
    rules::star_cruiser::map::Zone,
    workshop::fleets::{spare_ship_name, unused_name},
};

/// The campaign that has all the real stars, and a type of ship for each role.
fn near_stars() -> Result<Scenario, Error> {
    Document::find(content::CAMPAIGNS[1])?.parse()
}

/// The nearest to Sol, with planets that nobody holds.
pub fn real_stars() -> Result<Vec<Star>, Error> {
    let mut stars = near_stars()?.stars;
    for planet in stars.iter_mut().flat_map(|star| &mut star.planets) {
        (planet.owner, planet.troops, planet.fortified, planet.anti_air) =
            (None, planet.troops.min(250), false, false);
    }
    stars.sort_by(|a, b| a.distance_to([0.0; 3]).total_cmp(&b.distance_to([0.0; 3])));
    Ok(stars)
}

impl Star {
    /// In light years.
    pub fn distance_to(&self, other: [f64; 3]) -> f64 {
        self.at
            .iter()
            .zip(other)
            .map(|(own, other)| (own - other) * (own - other))
            .sum::<f64>()
            .sqrt()
    }
}

impl Scenario {
    /// Sol against its nearest neighbour, with a capital and a small task force each.
    pub fn of_two_stars() -> Result<Self, Error> {
        let (title, stars) =
            ("New Campaign".to_owned(), real_stars()?.into_iter().take(2).collect());
        let mut scenario =
            Self { title, summary: String::new(), turn_limit: 12, stars, ..near_stars()? };
        scenario
            .sides
            .iter_mut()
            .for_each(|side| (side.forces, side.objective, side.capital) = Default::default());
        for (side, name) in Side::BOTH.into_iter().zip(["Blue", "Amber"]) {
            scenario.sides[side.index()].name = name.to_owned();
            for capital in scenario.stars[side.index()].planets.iter_mut().take(1) {
                (capital.owner, capital.value, capital.troops) = (Some(side), 6, 800);
                scenario.sides[side.enemy().index()].objective.push(capital.name.clone());
            }
            scenario.add_force(side);
            (1..scenario.types.len()).for_each(|kind| scenario.add_ship(side, 0, kind));
        }
        Ok(scenario)
    }

    pub fn planets(&self) -> impl Iterator<Item = &Planet> + Clone {
        self.stars.iter().flat_map(|star| &star.planets)
    }

    /// Where a task force can start.
    pub fn place_names(&self) -> impl Iterator<Item = &String> + Clone {
        self.planets().map(|planet| &planet.name).chain(self.stars.iter().map(|star| &star.name))
    }

    pub fn add_star(&mut self, star: Star) {
        self.stars.push(star);
        self.join_the_stars();
    }

    pub fn remove_star(&mut self, star: usize) {
        let gone = self.stars.remove(star);
        gone.planets
            .iter()
            .map(|planet| &planet.name)
            .chain([&gone.name])
            .for_each(|name| self.follow(name, None));
        self.join_the_stars();
    }

    /// Lengthens the longest link until every star can be reached.
    fn join_the_stars(&mut self) {
        let (mut joined, mut rest): (Vec<&Star>, Vec<_>) =
            (Vec::new(), self.stars.iter().collect());
        joined.extend(rest.pop());
        let gap = |star: &Star, joined: &[&Star]| {
            joined.iter().map(|other| star.distance_to(other.at)).fold(f64::MAX, f64::min)
        };
        while let Some(next) =
            (0..rest.len()).min_by(|&a, &b| gap(rest[a], &joined).total_cmp(&gap(rest[b], &joined)))
        {
            self.longest_link =
                self.longest_link.max((gap(rest[next], &joined) * 10.0 + 1.0).floor() / 10.0);
            joined.push(rest.swap_remove(next));
        }
    }

    pub fn add_planet(&mut self, star: usize) {
        let name = unused_name(&self.stars[star].name, |name| {
            self.place_names().any(|taken| taken == name)
        });
        let planet = Planet {
            name,
            zone: Zone::Inner,
            climate: None,
            owner: None,
            value: 1,
            troops: 0,
            fortified: false,
            anti_air: false,
        };
        self.stars[star].planets.push(planet);
    }

    /// Updates all that names a place, which has been renamed or removed.
    pub fn follow(&mut self, old: &str, new: Option<&str>) {
        let refuge =
            new.or(self.place_names().next().map(String::as_str)).unwrap_or_default().to_owned();
        for side in &mut self.sides {
            side.forces
                .iter_mut()
                .filter(|force| force.at == old)
                .for_each(|force| force.at.clone_from(&refuge));
            side.objective.retain(|name| name != old || new.is_some());
            side.capital.take_if(|name| name == old && new.is_none());
            let named = side.objective.iter_mut().chain(&mut side.capital);
            named.filter(|name| *name == old).for_each(|name| name.clone_from(&refuge));
        }
    }

    /// With one ship, at a planet of the side's own if it has one.
    pub fn add_force(&mut self, side: Side) {
        let home =
            self.planets().find(|planet| planet.owner == Some(side)).map(|planet| &planet.name);
        let at = home.or(self.place_names().next()).cloned().unwrap_or_default();
        let is_taken = |name: &str| {
            self.sides.iter().flat_map(|side| &side.forces).any(|force| force.name == name)
        };
        let name = unused_name(&format!("{} Fleet", self.sides[side.index()].name), is_taken);
        let forces = &mut self.sides[side.index()].forces;
        forces.push(ForceEntry { name, at, ships: Vec::new() });
        let last = forces.len() - 1;
        self.add_ship(side, last, 0);
    }

    pub fn add_ship(&mut self, side: Side, force: usize, kind: usize) {
        let ships = self.sides.iter().flat_map(|side| &side.forces).flat_map(|force| &force.ships);
        let name = spare_ship_name(&ships.map(|ship| ship.0.as_str()).collect());
        let ship = self.types.get(kind).map(|kind| (name, kind.name.clone()));
        self.sides[side.index()].forces[force].ships.extend(ship);
    }
}
