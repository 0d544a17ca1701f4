//! Where each hex lies on the table. Neighbours' centres are 1 apart.

use bevy::prelude::*;
use hexx::HexLayout;

use crate::{
    app::table::board::{Board, Grid, HEX_RADIUS},
    rules::battle_cry::map::{Cell, Map},
};

fn layout() -> HexLayout {
    HexLayout::pointy().with_hex_size(HEX_RADIUS)
}

pub fn centre(cell: Cell) -> Vec2 {
    layout().hex_to_world_pos(cell.hex()).to_array().into()
}

pub fn cell_at(point: Vec2) -> Cell {
    Cell::from_hex(layout().world_pos_to_hex(point.to_array().into()))
}

pub fn board(map: Map) -> Board {
    let hexes: Vec<Vec2> = map.cells().map(centre).collect();
    let bounds = hexes.iter().fold(Rect::default(), |bounds, &hex| bounds.union_point(hex));
    Board { bounds: bounds.inflate(HEX_RADIUS), counter: 0.98, grid: Grid::Hexes(hexes) }
}
