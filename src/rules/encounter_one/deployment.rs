//! Where ships start: in lines abreast, or anywhere in their side's zones.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{
    geometry::{Circle, Extent, Heading, PER_M, Point},
    refusal::Refusal,
    roster::{MOST_SHIPS, Roster},
    scenario::Scenario,
    terrain::Ground,
};
use crate::game::{FleetParts, MOST_PATCHES, Refusing, ShipId, Side, Zone, from_the_middle};

/// From one ship to the next, in M: in a line, and in a zone.
const SPACING: u16 = 26;
const CLOSE_SPACING: i32 = 18;

/// Where a player puts a ship before the first round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Berth {
    pub ship: ShipId,
    pub at: Point,
    pub heading: Heading,
}

pub fn zones(roster: &Roster, side: Side) -> impl Iterator<Item = Circle> + Clone {
    Zone::areas_of(&roster.lineup.zones, side).map(Circle::from)
}

pub fn has_zones(roster: &Roster, side: Side) -> bool {
    zones(roster, side).next().is_some()
}

pub fn check(roster: &Roster, side: Side, at: Point) -> Result<(), Refusal> {
    let is_inside = roster.extent.contains(at) && zones(roster, side).any(|zone| zone.contains(at));
    Refusal::OutsideZones.unless(is_inside)?;
    Refusal::InPlanet.unless(!roster.ground.planets.contains(at))
}

/// That point, and then squares of points round it, a ship's length apart.
pub fn spots_around(Point(x, y): Point) -> impl Iterator<Item = Point> + Clone {
    const RINGS: i32 = 10;
    let ring = |ring: i32| {
        let sides =
            move |along: i32| [(ring, along), (-ring, -along), (-along, ring), (along, -ring)];
        (0..2 * ring)
            .map(|place| if place % 2 == 0 { -place / 2 } else { place / 2 + 1 })
            .flat_map(sides)
    };
    [(0, 0)].into_iter().chain((1..=RINGS).flat_map(ring)).map(move |(across, down)| {
        let offset = Point::at(across * CLOSE_SPACING, down * CLOSE_SPACING);
        Point(x + offset.0, y + offset.1)
    })
}

/// Gives a place to each ship that has none, clear of planets.
pub(super) fn place_the_rest(scenario: &mut Scenario) {
    // The scenario has yet to be checked, and may have far too many.
    let planets = Ground::of(&scenario.terrain[..scenario.terrain.len().min(MOST_PATCHES)]).planets;
    let extent = scenario.setting;
    scenario.place_latecomers(|(x, y)| !planets.contains(Point::at(x, y)));
    for (fleet, side) in scenario.sides.iter_mut().zip(Side::BOTH) {
        let zones = Zone::areas_of(&scenario.zones, side).take(MOST_PATCHES).map(Circle::from);
        let in_zones = zones.clone().flat_map(|zone| {
            let inside = move |&at: &Point| zone.contains(at) && extent.contains(at);
            spots_around(zone.centre).filter(inside).map(Point::in_whole_m)
        });
        let in_lines = lines(extent, side).filter(|_| zones.clone().next().is_none());
        let mut seen = HashSet::new();
        let spots: Vec<_> = (in_zones.chain(in_lines))
            .filter(|&(x, y)| seen.insert((x, y)) && !planets.contains(Point::at(x, y)))
            .take(MOST_SHIPS)
            .collect();
        let taken: HashSet<_> = fleet.ships().filter_map(|ship| ship.at).collect();
        let mut free = spots.iter().filter(|at| !taken.contains(at)).chain(spots.iter().cycle());
        for ship in fleet.ships_mut().filter(|ship| ship.at.is_none() && !ship.aboard) {
            ship.at = free.next().copied();
        }
    }
}

/// The point, if a ship may start there, and else one near it on the table and clear of planets.
pub fn nearest_start(scenario: &Scenario, wanted: Point) -> Option<(u16, u16)> {
    let (extent, planets) = (scenario.setting, Ground::of(&scenario.terrain).planets);
    let wanted = extent.clamp(wanted);
    let outside = |planet: &Circle| {
        let out = (i32::from(planet.radius_in_m()) + 2) * PER_M;
        planet.centre.advanced(Heading::towards(planet.centre, wanted), out)
    };
    let spots = [wanted].into_iter().chain(planets.circles().iter().map(outside));
    let spots = spots.map(|at| extent.clamp(at).in_whole_m());
    spots
        .filter(|&(x, y)| !planets.contains(Point::at(x, y)))
        .min_by_key(|&(x, y)| Point::at(x, y).square_to(wanted))
}

/// Abreast, the first of them a fifth of the way across the table.
fn lines(Extent { width, height }: Extent, side: Side) -> impl Iterator<Item = (u16, u16)> {
    let (front, per_line) = (width / 5, (height / SPACING).saturating_sub(2).max(1));
    let margin = height.saturating_sub((per_line - 1) * SPACING) / 2;
    (0..=front).rev().step_by(SPACING.into()).flat_map(move |depth| {
        let x = [depth, width - depth][side.index()];
        from_the_middle(per_line).map(move |place| (x, margin + place * SPACING))
    })
}
