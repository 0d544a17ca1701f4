//! Where a fleet starts.

use super::ground;
use crate::{
    game::{Seat, ShipId, Terrain},
    rules::battle_cry::{map::Cell, orders::Order, state::State},
};

/// Cover is worth starting this many hexes from where the scenario puts a ship.
const COVER: u16 = 4;

/// The cadet's: ships that have a place to hold start as near it as they can, and the rest in any
/// cover that is close by. On an empty table it keeps the scenario's line.
pub fn for_the_ground(view: &State, seat: Seat) -> Vec<Order> {
    let (roster, posts) = (&view.roster, ground::posts(view, view.roster.lineup.side_of(seat)));
    if roster.terrain.is_empty() && posts.is_empty() {
        return vec![Order::EndDeployment];
    }
    arranged(view, seat, |ship, cell| {
        let (kinds, post) = (roster.terrain.at(cell), posts.iter().find(|post| post.0 == ship));
        let hides = kinds.has(Terrain::Nebula) && !ground::has_only_missiles(view, ship);
        match post {
            Some(&(_, area)) => cell.distance(Cell::centre_of(area)).saturating_sub(area.radius),
            None if hides || kinds.has(Terrain::Asteroids) => cell.distance(view.ship(ship).at),
            None => COVER + cell.distance(view.ship(ship).at),
        }
    })
}

/// Others for the admiral to weigh: as the scenario has it, and gathered at each end and the middle
/// of the zone's front and back.
pub fn alternatives(view: &State, seat: Seat) -> impl Iterator<Item = Vec<Order>> {
    let (last_column, last_row) =
        (i16::from(view.roster.map.columns) - 1, i16::from(view.roster.map.rows) - 1);
    let back = [0, last_column][view.roster.lineup.side_of(seat).index()];
    let centres = [last_column / 2, back].into_iter().flat_map(move |column| {
        [last_row / 6, last_row / 2, last_row - last_row / 6].map(|row| Cell(column, row))
    });
    let gathered = centres.map(move |centre| arranged(view, seat, |_, cell| cell.distance(centre)));
    [vec![Order::EndDeployment]].into_iter().chain(gathered)
}

/// Puts each of the seat's ships in the free hex that is marked down least, and ends the deployment.
fn arranged(view: &State, seat: Seat, mark: impl Fn(ShipId, Cell) -> u16) -> Vec<Order> {
    /// Ships beyond these stay where they are, since a wall of hundreds fills its zone anyway.
    const MOST_MOVED: usize = 60;
    let side = view.roster.lineup.side_of(seat);
    let mut zone: Vec<_> = view.roster.deployment_zone(side).collect();
    let own: Vec<_> = view
        .fleet(side)
        .filter(|&ship| view.spec(ship).seat == seat && view.may_redeploy(ship))
        .take(MOST_MOVED)
        .collect();
    for staying in view.fleet(side).filter(|ship| !own.contains(ship)) {
        zone.retain(|&cell| cell != view.ship(staying).at);
    }
    // Mirrored, like the second side's rows.
    if side.index() == 1 {
        zone.reverse();
    }
    let mut places = Vec::new();
    for ship in own {
        let best = (0..zone.len()).min_by_key(|&place| mark(ship, zone[place]));
        let moved = best.map(|place| zone.remove(place)).filter(|&cell| cell != view.ship(ship).at);
        places.extend(moved.map(|cell| (ship, cell)));
    }
    let moves = (!places.is_empty()).then_some(Order::Deploy(places));
    moves.into_iter().chain([Order::EndDeployment]).collect()
}
