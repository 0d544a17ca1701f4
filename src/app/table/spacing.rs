//! How large each ship is drawn, and how far it stands aside so as not to cover another.

use std::{
    collections::BTreeMap,
    f32::consts::{PI, TAU},
};

use bevy::prelude::*;

use super::board::Board;
use crate::game::ShipId;

/// Where there is room, ships are magnified until the shortest is this many points long.
const READABLE_LENGTH: f32 = 66.0;
const MOST_MAGNIFICATION: f32 = 2.4;
/// With more ships than this, none is magnified.
const CROWD: usize = 40;

/// A ship as the rules place it, with its length in counters.
#[derive(Clone, Copy)]
pub struct Standing {
    pub id: ShipId,
    pub at: Vec2,
    pub length: f32,
}

#[derive(Clone, Copy)]
pub struct Place {
    /// From its position. In a hex, it is for a stack that faces along x.
    pub offset: Vec2,
    pub length: f32,
    /// Of its stack.
    pub first: ShipId,
}

pub fn arrange(ships: &[Standing], board: &Board, zoom: f32) -> BTreeMap<ShipId, Place> {
    let mut ships = ships.to_vec();
    ships.sort_by_key(|ship| ship.id);
    let shortest = ships.iter().map(|ship| ship.length).fold(f32::MAX, f32::min);
    let most = if ships.len() > CROWD { 1.0 } else { MOST_MAGNIFICATION };
    let counter = (READABLE_LENGTH / (shortest * zoom)).clamp(board.counter, most * board.counter);
    if board.hexes().is_empty() { in_the_open(&ships, counter) } else { in_hexes(&ships, counter) }
}

/// Ships keep their size, and are pushed apart.
fn in_the_open(ships: &[Standing], counter: f32) -> BTreeMap<ShipId, Place> {
    let mut points: Vec<_> = ships.iter().map(|ship| ship.at).collect();
    for _ in 0..if ships.len() > CROWD { 1 } else { 8 } {
        for (one, other) in (0..ships.len()).flat_map(|one| (0..one).map(move |other| (one, other)))
        {
            let (apart, wanted) = (
                points[one] - points[other],
                0.5 * counter * (ships[one].length + ships[other].length),
            );
            let push = apart.normalize_or(Vec2::from_angle(one as f32))
                * (wanted - apart.length()).max(0.0)
                / 2.0;
            (points[one], points[other]) = (points[one] + push, points[other] - push);
        }
    }
    let place = |(ship, at): (&Standing, Vec2)| {
        (ship.id, Place { offset: at - ship.at, length: ship.length * counter, first: ship.id })
    };
    ships.iter().zip(points).map(place).collect()
}

/// Ships keep to their hexes, so they are only as large as their neighbours allow, and a stack fans out.
fn in_hexes(ships: &[Standing], counter: f32) -> BTreeMap<ShipId, Place> {
    let mut stacks = BTreeMap::<_, Vec<_>>::new();
    for ship in ships {
        stacks.entry((ship.at * 2.0).round().as_ivec2().to_array()).or_default().push(ship);
    }
    let mut places = BTreeMap::new();
    for stack in stacks.values() {
        let gaps =
            stacks.values().map(|other| other[0].at.distance(stack[0].at)).filter(|&gap| gap > 0.0);
        let room = if ships.len() > CROWD { 0.9 * counter } else { gaps.fold(counter, f32::min) };
        for (place, ship) in stack.iter().enumerate() {
            let direction = Vec2::from_angle(TAU * place as f32 / stack.len() as f32 - 0.55 * PI);
            let (offset, scale) = match stack.len() {
                1 => (0.0, 1.0),
                2 => (0.25, 0.85),
                more => (0.38, (0.8 * (PI / more as f32).sin()).max(0.25)),
            };
            places.insert(
                ship.id,
                Place {
                    offset: direction * offset * room,
                    length: ship.length * scale * room,
                    first: stack[0].id,
                },
            );
        }
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::table::board::Grid;

    /// Each ship's x and its length, in points, with two in neighbouring hexes and two far off.
    fn drawn(grid: Grid, zoom: f32) -> Vec<[f32; 2]> {
        let ships = [(0.0, 0.8), (1.0, 0.8), (8.0, 0.8), (14.0, 1.2)].into_iter().zip(0..);
        let ships: Vec<_> = ships
            .map(|((x, length), id)| Standing { id: ShipId(id), at: Vec2::X * x, length })
            .collect();
        let places = arrange(&ships, &Board { bounds: Rect::default(), counter: 1.0, grid }, zoom);
        let drawn =
            |ship: &Standing| [ship.at.x + places[&ship.id].offset.x, places[&ship.id].length];
        ships.iter().map(|ship| drawn(ship).map(|units| (units * zoom).round())).collect()
    }

    #[test]
    fn on_hexes_ships_are_magnified_only_where_they_have_room() {
        let hexes = || Grid::Hexes(vec![Vec2::ZERO]);
        assert_eq!(drawn(hexes(), 50.0), [[0.0, 40.0], [50.0, 40.0], [400.0, 66.0], [700.0, 99.0]]);
        assert_eq!(
            drawn(hexes(), 100.0),
            [[0.0, 80.0], [100.0, 80.0], [800.0, 80.0], [1400.0, 120.0]]
        );
    }

    #[test]
    fn in_the_open_ships_stand_aside_to_keep_their_size() {
        assert_eq!(
            drawn(Grid::None, 50.0),
            [[-8.0, 66.0], [58.0, 66.0], [400.0, 66.0], [700.0, 99.0]]
        );
    }
}
