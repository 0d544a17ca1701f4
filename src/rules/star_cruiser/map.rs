//! The stars, the links between them, and the way from one place to another.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::Links;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Zone {
    Inner,
    Outer,
}

/// Stars, planets and links are numbered from 0, in the order of the campaign's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Place {
    /// A planet's orbit, which is within one of its star's zones.
    Orbit(usize),
    /// The open space of a star's zone.
    Space(usize, Zone),
    /// A link, and how many steps along it.
    Deep(usize, u8),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub stars: [usize; 2],
    pub light_years: f64,
    /// How many places lie along it.
    pub legs: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Map {
    pub links: Vec<Link>,
    /// Each planet's star and zone.
    planets: Vec<(usize, Zone)>,
    /// In order: every place but the orbits.
    zones: Vec<Place>,
    /// By their place in `zones`.
    neighbours: Vec<Vec<usize>>,
}

impl Map {
    /// Stars up to `longest` light years apart are linked. With no `rules`, no link costs extra.
    pub fn new(
        stars: &[[f64; 3]],
        planets: Vec<(usize, Zone)>,
        longest: f64,
        rules: Option<&Links>,
    ) -> Self {
        let pairs =
            (0..stars.len()).flat_map(|one| (one + 1..stars.len()).map(move |other| [one, other]));
        let link = |[one, other]: [usize; 2]| {
            let gaps = stars[one].iter().zip(stars[other]).map(|(a, b)| (a - b) * (a - b));
            let light_years = gaps.sum::<f64>().sqrt();
            let long = rules.filter(|rules| light_years * 10.0 > rules.long_tenths.into());
            let legs = long.map_or(1, |rules| rules.long_cost.saturating_add(1));
            (light_years <= longest).then_some(Link { stars: [one, other], light_years, legs })
        };
        let links: Vec<_> = pairs.filter_map(link).collect();
        let legs = |link: usize| (0..links[link].legs).map(move |leg| Place::Deep(link, leg));
        let systems = (0..stars.len())
            .map(|star| [Zone::Inner, Zone::Outer].map(|zone| Place::Space(star, zone)));
        let zones: Vec<_> =
            systems.clone().flatten().chain((0..links.len()).flat_map(legs)).collect();
        let crossings = links.iter().enumerate().map(|(number, link)| {
            let [from, to] = link.stars.map(|star| Place::Space(star, Zone::Outer));
            [from].into_iter().chain(legs(number)).chain([to]).collect()
        });
        let mut neighbours = vec![Vec::new(); zones.len()];
        for chain in systems.map(Vec::from).chain(crossings) {
            for pair in chain.windows(2) {
                let [one, other] =
                    [0, 1].map(|end| zones.partition_point(|&zone| zone < pair[end]));
                neighbours[one].push(other);
                neighbours[other].push(one);
            }
        }
        Self { links, planets, zones, neighbours }
    }

    pub fn has(&self, place: Place) -> bool {
        match place {
            Place::Orbit(planet) => planet < self.planets.len(),
            zone => self.zones.binary_search(&zone).is_ok(),
        }
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        (0..self.planets.len()).map(Place::Orbit).chain(self.zones.iter().copied())
    }

    /// The transit zone that holds it. Moving within one costs nothing.
    pub fn zone(&self, place: Place) -> Place {
        match place {
            Place::Orbit(planet) => Place::Space(self.planets[planet].0, self.planets[planet].1),
            zone => zone,
        }
    }

    pub fn share_a_zone(&self, one: Place, other: Place) -> bool {
        self.zone(one) == self.zone(other)
    }

    pub fn star(&self, place: Place) -> Option<usize> {
        let Place::Space(star, _) = self.zone(place) else { return None };
        Some(star)
    }

    /// In one system, or at one place between systems.
    pub fn are_in_sight(&self, one: Place, other: Place) -> bool {
        one == other || self.star(one).is_some_and(|star| self.star(other) == Some(star))
    }

    /// The planets in that place's zone.
    pub fn planets_at(&self, place: Place) -> impl Iterator<Item = usize> {
        (0..self.planets.len())
            .filter(move |&planet| self.share_a_zone(Place::Orbit(planet), place))
    }

    /// All that a patrol from there can take in: its zone's planets, and the open space between.
    pub fn beat_around(&self, place: Place) -> impl Iterator<Item = Place> {
        self.planets_at(place).map(Place::Orbit).chain([self.zone(place)])
    }

    /// The shortest ways from that place to every other.
    pub fn routes(&self, from: Place) -> Routes<'_> {
        let start = self.number(from);
        let (mut back, mut queue) = (vec![None; self.zones.len()], VecDeque::from([(start, 0)]));
        back[start] = Some((start, 0));
        while let Some((zone, steps)) = queue.pop_front() {
            for &next in &self.neighbours[zone] {
                if back[next].is_none() {
                    back[next] = Some((zone, steps + 1));
                    queue.push_back((next, steps + 1));
                }
            }
        }
        Routes { map: self, back }
    }

    fn number(&self, place: Place) -> usize {
        let wanted = self.zone(place);
        self.zones.partition_point(|&zone| zone < wanted)
    }
}

pub struct Routes<'a> {
    map: &'a Map,
    /// For each zone that can be reached: the one before it, and the steps to it.
    back: Vec<Option<(usize, usize)>>,
}

impl Routes<'_> {
    /// What it costs in transit points. It is `usize::MAX` if no link leads there.
    pub fn steps(&self, to: Place) -> usize {
        self.back[self.map.number(to)].map_or(usize::MAX, |(_, steps)| steps)
    }

    /// A place for each step, of which the last is `to`.
    pub fn path(&self, to: Place) -> Vec<Place> {
        let (mut path, mut zone) = (Vec::new(), self.map.number(to));
        while let Some((before, 1..)) = self.back[zone] {
            path.push(if path.is_empty() { to } else { self.map.zones[zone] });
            zone = before;
        }
        path.reverse();
        path
    }

    /// How many links the way touches.
    pub fn links(&self, to: Place) -> usize {
        let link = |place| if let Place::Deep(link, _) = place { Some(link) } else { None };
        let mut links: Vec<_> = self.path(to).into_iter().filter_map(link).collect();
        links.dedup();
        links.len()
    }
}
