//! Where a fleet starts.

use super::ground::{self, Stop};
use crate::{
    game::{Seat, ShipId, Terrain},
    rules::battle_cry::{map::Cell, orders::Order, state::State},
};

/// Cover is worth starting this many hexes from where the scenario puts a ship.
const COVER: u32 = 4;

/// By side: the hexes of its deployment zone, once they have been asked for.
pub type Zones = [Option<Vec<Stop>>; 2];

/// The cadet's: ships that have a place to hold start as near it as they can, and the rest in any
/// cover that is close by. On an empty table it keeps the scenario's line.
pub fn for_the_ground(view: &State, seat: Seat, zones: &mut Zones) -> Vec<Order> {
    let (roster, posts) = (&view.roster, ground::posts(view, view.roster.lineup.side_of(seat)));
    if roster.terrain.is_empty() && posts.is_empty() {
        return vec![Order::EndDeployment];
    }
    arranged(view, seat, zones, |ship| {
        let post = posts.iter().find(|post| post.0 == ship).map(|post| post.1);
        let (goal, can_hide) = (
            post.map_or(view.ship(ship).at, Cell::centre_of).hex(),
            !ground::has_only_missiles(view, ship),
        );
        move |Stop { hex, kinds, .. }| {
            let distance = hex.unsigned_distance_to(goal);
            match post {
                Some(area) => distance.saturating_sub(area.radius.into()),
                None if can_hide && kinds.has(Terrain::Nebula) || kinds.has(Terrain::Asteroids) => {
                    distance
                }
                None => COVER + distance,
            }
        }
    })
}

/// Others for the admiral to weigh: as the scenario has it, and gathered at each end and the middle
/// of the zone's front and back.
pub fn alternatives(
    view: &State,
    seat: Seat,
    zones: &mut Zones,
) -> impl Iterator<Item = Vec<Order>> {
    let (last_column, last_row) =
        (i16::from(view.roster.map.columns) - 1, i16::from(view.roster.map.rows) - 1);
    let back = [0, last_column][view.roster.lineup.side_of(seat).index()];
    let centres = [last_column / 2, back].into_iter().flat_map(move |column| {
        [last_row / 6, last_row / 2, last_row - last_row / 6].map(|row| Cell(column, row))
    });
    let gathered = centres.map(move |centre| {
        arranged(view, seat, zones, |_| |stop: Stop| stop.cell.distance(centre).into())
    });
    [vec![Order::EndDeployment]].into_iter().chain(gathered)
}

/// Puts each of the seat's ships in the free hex that is marked down least, and ends the deployment.
fn arranged<Mark: Fn(Stop) -> u32>(
    view: &State,
    seat: Seat,
    zones: &mut Zones,
    mark_for: impl Fn(ShipId) -> Mark,
) -> Vec<Order> {
    /// Ships beyond these stay where they are, since a wall of hundreds fills its zone anyway.
    const MOST_MOVED: usize = 60;
    let side = view.roster.lineup.side_of(seat);
    let whole =
        || view.roster.deployment_zone(side).map(|cell| Stop::at(&view.roster, cell)).collect();
    let mut zone = zones[side.index()].get_or_insert_with(whole).clone();
    let own: Vec<_> = view
        .fleet(side)
        .filter(|&ship| view.spec(ship).seat == seat && view.may_redeploy(ship))
        .take(MOST_MOVED)
        .collect();
    for staying in view.fleet(side).filter(|ship| !own.contains(ship)) {
        zone.retain(|stop| stop.cell != view.ship(staying).at);
    }
    // Mirrored, like the second side's rows.
    if side.index() == 1 {
        zone.reverse();
    }
    let mut places = Vec::new();
    for ship in own {
        let mark = mark_for(ship);
        let best = (0..zone.len()).min_by_key(|&place| mark(zone[place]));
        let moved =
            best.map(|place| zone.remove(place).cell).filter(|&cell| cell != view.ship(ship).at);
        places.extend(moved.map(|cell| (ship, cell)));
    }
    let moves = (!places.is_empty()).then_some(Order::Deploy(places));
    moves.into_iter().chain([Order::EndDeployment]).collect()
}
