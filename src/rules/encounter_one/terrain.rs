//! Asteroids, nebulae and planets on the open table. All of it is ours.

use serde::{Deserialize, Serialize};

use super::{
    geometry::{Circle, Point},
    movement::Course,
    state::State,
    tables,
};
use crate::game::{Area, Patch, Side, Terrain, Zone, capitalised};

/// A battle's terrain, by kind.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ground {
    pub asteroids: Region,
    pub nebulae: Region,
    pub planets: Region,
}

impl Ground {
    pub fn of(patches: &[Patch]) -> Self {
        let [asteroids, nebulae, planets] = Terrain::ALL.map(|kind| {
            patches.iter().filter(|patch| patch.kind == kind).map(|patch| patch.area()).collect()
        });
        Self { asteroids, nebulae, planets }
    }
}

/// Some circles, which count as one however they overlap.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Region(Vec<Circle>);

impl<T: Into<Circle>> FromIterator<T> for Region {
    fn from_iter<All: IntoIterator<Item = T>>(all: All) -> Self {
        Self(all.into_iter().map(Into::into).collect())
    }
}

impl Region {
    #[inline]
    pub fn circles(&self) -> &[Circle] {
        &self.0
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        !self.is_empty() && self.0.iter().any(|circle| circle.contains(point))
    }

    /// Whether any part of the line between two points is in it.
    #[inline]
    pub fn meets(&self, from: Point, to: Point) -> bool {
        !self.is_empty() && self.0.iter().any(|circle| circle.meets(from, to))
    }

    #[inline]
    pub fn meets_course(&self, from: Point, course: &Course) -> bool {
        !self.is_empty()
            && self.0.iter().any(|circle| {
                circle.widened(course.speed).contains(from)
                    && course.legs(from).any(|(from, to)| circle.meets(from, to))
            })
    }

    /// Of a line that meets it: the last point that is clear of it, and the first that is not.
    pub fn entry(&self, from: Point, to: Point) -> [Point; 2] {
        const PARTS: i32 = 1 << 12;
        let along = |parts: i32| {
            let share = |from: i32, to: i32| {
                from + ((i64::from(to) - i64::from(from)) * i64::from(parts) / i64::from(PARTS))
                    as i32
            };
            Point(share(from.0, to.0), share(from.1, to.1))
        };
        let mut ends = [0, PARTS];
        while ends[1] - ends[0] > 1 {
            let middle = ends[0].midpoint(ends[1]);
            ends[usize::from(self.meets(from, along(middle)))] = middle;
        }
        ends.map(along)
    }
}

/// What terrain does to a ship on a course.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mishap {
    Rocks { hits: u16 },
    Crash,
}

/// For a ship that has yet to fly the course. Flights are too nimble to have one.
#[inline]
pub fn mishap(state: &State, course: &Course) -> Option<Mishap> {
    let (ground, ship) = (state.ground(), state.ship(course.ship));
    if ground.planets.is_empty() && ground.asteroids.is_empty() || state.spec(course.ship).flight {
        return None;
    }
    if ground.planets.meets_course(ship.at, course) {
        return Some(Mishap::Crash);
    }
    let hits = state.tables().terrain.asteroid_hits(course.speed);
    let struck = hits > 0
        && ship.in_action()
        && state.roster.extent.contains(course.to)
        && ground.asteroids.meets_course(ship.at, course);
    struck.then_some(Mishap::Rocks { hits })
}

/// The course as far as the planet that it meets, or else the whole of it.
#[inline(always)]
pub fn cut_short(state: &State, mut course: Course) -> Course {
    let (planets, from) = (&state.ground().planets, state.ship(course.ship).at);
    if !state.spec(course.ship).flight && planets.meets_course(from, &course) {
        let fatal = course.legs(from).enumerate().find(|(_, leg)| planets.meets(leg.0, leg.1));
        if let Some((turns, (from, to))) = fatal {
            course.via.truncate(turns);
            course.to = planets.entry(from, to)[1];
        }
    }
    course
}

pub fn effect(kind: Terrain, rules: &tables::Terrain) -> String {
    match kind {
        Terrain::Asteroids => format!(
            "TF +{} for a target among them. A move through them costs a hit for each full {} M of speed over {}.",
            rules.asteroid_factor, rules.speed_per_hit, rules.safe_speed
        ),
        Terrain::Nebula => format!("TF +{} for a shot that crosses it.", rules.nebula_factor),
        Terrain::Planet => "It blocks fire, and a ship that meets it is lost.".to_owned(),
    }
}

/// Where the terrain, the places and the zones are, and what the terrain does, for laying out a real table.
pub(super) fn in_words(state: &State) -> impl Iterator<Item = String> {
    let lineup = &state.roster.lineup;
    let terrain = lineup.kinds_of_terrain().filter_map(|kind| {
        let patches = lineup.terrain.iter().filter(|patch| patch.kind == kind);
        let areas = Area::in_words(patches.map(|patch| patch.area()))?;
        Some(format!("{}, {areas}: {}", kind.title(), effect(kind, &state.tables().terrain)))
    });
    let places = lineup.places().iter().filter_map(|place| {
        Some(format!(
            "{} is {}.",
            capitalised(&place.name),
            Area::in_words([place.area()].into_iter())?
        ))
    });
    let zones = Side::BOTH.into_iter().filter_map(|side| {
        let areas = Area::in_words(Zone::areas_of(&lineup.zones, side))?;
        Some(format!("{} deploys {areas}.", lineup.side_name(side)))
    });
    terrain.chain(places).chain(zones)
}
