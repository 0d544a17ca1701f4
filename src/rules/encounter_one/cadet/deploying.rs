//! Where each squadron starts, in a battle with deployment zones.

use super::moves::beyond;
use crate::{
    game::{Assignment, SquadronId},
    rules::encounter_one::{
        deployment::{self, Berth},
        geometry::{Circle, Heading, PER_M, Point},
        state::State,
    },
};

/// Starting among asteroids is worth starting this many M further off.
const COVER: i32 = 60;

/// The changes that put each squadron as near as it can be to what it is after. They do not depend on
/// where its ships now are, so asking again gives none. `only` picks one of the side's zones for all.
pub fn berths(view: &State, assignment: Assignment, only: Option<Circle>) -> Vec<Berth> {
    let (roster, side) = (&view.roster, view.roster.lineup.side_of(assignment.seat));
    let ground = view.ground();
    let mut berths: Vec<Berth> = Vec::new();
    let own = roster.squadron_ids().filter(|&id| roster.squadron(id).side == side);
    for (number, squadron) in own.filter(|&id| !view.is_expected(id)).enumerate() {
        let zones =
            deployment::zones(roster, side).filter(|&zone| only.is_none_or(|only| zone == only));
        let anchors = zones.flat_map(|zone| {
            let goal = goal(view, squadron, number, zone.centre, assignment.heeds_terrain);
            let front = zone.centre.towards(goal, zone.radius_in_m() - zone.radius_in_m() / 3);
            [(front, goal), (zone.centre, goal)]
        });
        let cost = |&(at, goal): &(Point, Point)| {
            let is_covered = assignment.heeds_terrain && ground.asteroids.contains(at);
            i32::from(at.range_to(goal)) - i32::from(is_covered) * COVER
        };
        let Some((anchor, goal)) = anchors.min_by_key(cost) else { continue };
        let mut spots = deployment::spots_around(anchor);
        for ship in view.members(squadron).filter(|&ship| view.may_redeploy(ship)) {
            let run = 2 * i32::from(view.ship(ship).speed) * PER_M;
            let is_good = |berth: &Berth| {
                deployment::check(roster, side, berth.at).is_ok()
                    && !ground.planets.meets(berth.at, berth.at.advanced(berth.heading, run))
                    && berths.iter().all(|other| other.at.range_to(berth.at) > 12)
            };
            let berth = |at| Berth { ship, at, heading: Heading::towards(at, goal) };
            let found = spots.by_ref().map(berth).find(is_good);
            berths.extend(found);
        }
    }
    berths.retain(|&Berth { ship, at, heading }| {
        let (spec, now) = (view.spec(ship), view.ship(ship));
        let is_ours = spec.seat == assignment.seat && assignment.has(spec.squadron);
        is_ours && (at, heading) != (now.at, now.heading)
    });
    berths
}

/// Its exit, a place to hold, a ship that the objective names, or the nearest enemy.
fn goal(
    view: &State,
    squadron: SquadronId,
    number: usize,
    from: Point,
    heeds_terrain: bool,
) -> Point {
    let (lineup, extent) = (&view.roster.lineup, view.roster.extent);
    if let Some(edge) = view.members(squadron).find_map(|ship| lineup.exit_of(ship)) {
        return beyond(view, edge, from);
    }
    let mut places: Vec<_> =
        lineup.places().iter().map(|place| Circle::from(place.area()).centre).collect();
    if heeds_terrain && !places.is_empty() {
        places.sort_by_key(|&place| from.square_to(place));
        return places[number % places.len()];
    }
    let enemies = view.fleet(view.roster.squadron(squadron).side.enemy());
    let prey =
        enemies.min_by_key(|&ship| (!lineup.is_at_stake(ship), from.square_to(view.ship(ship).at)));
    prey.map_or(Point::at(extent.width / 2, extent.height / 2), |ship| view.ship(ship).at)
}
