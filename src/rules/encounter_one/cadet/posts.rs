//! Who goes to each place that is to be held, and how a ship gets there and stays.

use arrayvec::ArrayVec;

use super::helm::{Helm, Intent};
use crate::{
    game::{MOST_PLACES, ShipId, Side},
    rules::encounter_one::{
        geometry::{Circle, Point},
        state::State,
    },
};

pub type Posts = ArrayVec<(ShipId, Circle), MOST_PLACES>;

fn places(view: &State) -> impl Iterator<Item = Circle> {
    view.roster.lineup.places().iter().map(|place| place.area().into())
}

pub fn is_in_a_place(view: &State, ship: ShipId) -> bool {
    !view.spec(ship).flight && places(view).any(|place| place.contains(view.ship(ship).at))
}

pub fn nearest_place(view: &State, at: Point) -> Option<Circle> {
    places(view).min_by_key(|place| at.square_to(place.centre))
}

/// A ship for each place, the nearest pair first. After the first, no ship is sent alone to a place
/// that two enemies would reach before it.
pub fn of(view: &State, side: Side) -> Posts {
    let (mut posts, mut open) = (Posts::new(), ArrayVec::<_, MOST_PLACES>::from_iter(places(view)));
    let ships = |side| view.fleet(side).filter(|&ship| !view.spec(ship).flight);
    let square = |ship, place: Circle| view.ship(ship).at.square_to(place.centre);
    while !open.is_empty() {
        let free = ships(side).filter(|&ship| posts.iter().all(|post| post.0 != ship));
        let (count, open_now) = (open.len(), &open);
        let pairs =
            free.flat_map(|ship| (0..count).map(move |n| (square(ship, open_now[n]), ship, n)));
        let Some((distance, ship, number)) = pairs.min() else { break };
        let place = open.remove(number);
        let mut nearer = ships(side.enemy()).filter(|&enemy| square(enemy, place) < distance);
        if posts.is_empty() || place.contains(view.ship(ship).at) || nearer.nth(1).is_none() {
            posts.push((ship, place));
        }
    }
    posts
}

/// To face the enemy if that leaves the ship in the place, and otherwise to make for it.
pub fn keep(view: &State, id: ShipId, helm: &Helm, place: Circle, enemy: Option<Point>) -> Intent {
    let ship = view.ship(id);
    if let Some(enemy) = enemy.filter(|_| place.widened(helm.fastest).contains(ship.at)) {
        let stays = |&intent: &Intent| {
            let course = helm.course(intent);
            place.contains(course.to) && place.contains(helm.stopping_point(&course))
        };
        // The greater change of speed is the harder to hit.
        let is_slow = ship.speed - helm.slowest < helm.fastest - ship.speed;
        let speeds =
            if is_slow { [helm.fastest, helm.slowest] } else { [helm.slowest, helm.fastest] };
        if let Some(intent) =
            speeds.map(|speed| Intent::travel(enemy, speed)).into_iter().find(stays)
        {
            return intent;
        }
    }
    // A place may be the orbit of a planet.
    let radius = place.radius_in_m();
    let spots = [0, radius - radius / 4, radius - radius / 10]
        .map(|out| place.centre.towards(ship.at, out));
    let spot =
        spots.into_iter().find(|&at| !view.ground().planets.contains(at)).unwrap_or(spots[2]);
    let (goal, range) = (helm.way_to(spot), i32::from(ship.at.range_to(spot)));
    let can_stop = |&speed: &u16| i32::from(speed) + helm.run_on(speed) <= range;
    let is_ahead = ship.heading.steps_to(ship.at, goal).abs() <= 4;
    let speed = is_ahead.then(|| (helm.slowest..=helm.fastest).rev().find(can_stop)).flatten();
    Intent::travel(goal, speed.unwrap_or(helm.slowest))
}
