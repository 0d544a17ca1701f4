//! Where each hex lies on the table. Neighbours' centres are 1 apart.

use bevy::prelude::*;

use crate::{
    app::table::{
        areas,
        board::{Board, Grid, HEX_RADIUS},
    },
    rules::battle_cry::{
        map::{Cell, Map},
        state::Course,
    },
};

pub fn centre(cell: Cell) -> Vec2 {
    areas::centre(cell.hex())
}

pub fn cell_at(point: Vec2) -> Cell {
    Cell::from_hex(areas::hex_under(point))
}

pub fn board(map: Map) -> Board {
    let hexes: Vec<Vec2> = map.cells().map(centre).collect();
    let bounds = hexes.iter().fold(Rect::default(), |bounds, &hex| bounds.union_point(hex));
    Board { bounds: bounds.inflate(HEX_RADIUS), counter: 0.98, grid: Grid::Hexes(hexes) }
}

/// The points that a course is drawn through.
pub fn path(course: &Course) -> impl Iterator<Item = Vec2> {
    [course.from].into_iter().chain(course.way.iter().copied()).chain([course.to]).map(centre)
}
