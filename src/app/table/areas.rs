//! Where a scenario's round areas lie on a board.

use std::{collections::HashSet, f32::consts::TAU};

use bevy::math::Vec2;
use hexx::{Hex, HexLayout, HexOrientation, OffsetHexMode};

use super::board::{Board, Grid, HEX_RADIUS};
use crate::game::Area;

/// How many straight lines make a circle.
const SIDES: u8 = 48;

fn layout() -> HexLayout {
    HexLayout::pointy().with_hex_size(HEX_RADIUS)
}

fn hex_at((column, row): (i16, i16)) -> Hex {
    Hex::from_offset_coordinates(
        [column.into(), row.into()],
        OffsetHexMode::Odd,
        HexOrientation::Pointy,
    )
}

pub fn hex_under(point: Vec2) -> Hex {
    layout().world_pos_to_hex(point.to_array().into())
}

pub fn centre(hex: Hex) -> Vec2 {
    layout().hex_to_world_pos(hex).to_array().into()
}

impl Board {
    fn has_hexes(&self) -> bool {
        matches!(self.grid, Grid::Hexes(_))
    }

    /// The point that a scenario means by `at`: a column and a row of hexes, or a measure.
    pub fn point(&self, at: (i16, i16)) -> Vec2 {
        if self.has_hexes() { centre(hex_at(at)) } else { Vec2::new(at.0.into(), at.1.into()) }
    }

    /// The reverse of [`Self::point`].
    pub fn at(&self, point: Vec2) -> (i16, i16) {
        let [x, y] = match self.has_hexes() {
            true => {
                hex_under(point).to_offset_coordinates(OffsetHexMode::Odd, HexOrientation::Pointy)
            }
            false => point.round().as_ivec2().to_array(),
        };
        (x as i16, y as i16)
    }

    /// The radius of a circle that looks as large as the area.
    pub fn reach(&self, area: Area) -> f32 {
        f32::from(area.radius) + if self.has_hexes() { 0.5 } else { 0.0 }
    }

    pub fn covers(&self, area: Area, point: Vec2) -> bool {
        match self.has_hexes() {
            true => hex_under(point).unsigned_distance_to(hex_at(area.at)) <= area.radius.into(),
            false => self.point(area.at).distance(point) <= area.radius.into(),
        }
    }

    /// The edge of all that the areas cover between them, as short lines.
    pub fn edge(&self, areas: &[Area]) -> Vec<[Vec2; 2]> {
        if self.has_hexes() { self.edge_of_hexes(areas) } else { self.edge_of_circles(areas) }
    }

    fn edge_of_hexes(&self, areas: &[Area]) -> Vec<[Vec2; 2]> {
        let covered = |&&point: &&Vec2| areas.iter().any(|&area| self.covers(area, point));
        let hexes: Vec<_> =
            self.hexes().iter().filter(covered).map(|&point| hex_under(point)).collect();
        let inside: HashSet<_> = hexes.iter().copied().collect();
        let sides = hexes.iter().flat_map(|&hex| hex.all_neighbors().map(|next| (hex, next)));
        sides
            .filter(|(_, next)| !inside.contains(next))
            .map(|(hex, next)| side_between(centre(hex), centre(next)))
            .collect()
    }

    fn edge_of_circles(&self, areas: &[Area]) -> Vec<[Vec2; 2]> {
        let mut lines = Vec::new();
        for &area in areas {
            let rim = |step: f32, extra: f32| {
                self.point(area.at)
                    + Vec2::from_angle(TAU * step / f32::from(SIDES)) * (self.reach(area) + extra)
            };
            let is_bare = |&step: &f32| {
                let outside = rim(step + 0.5, 0.01);
                self.bounds.contains(outside)
                    && !areas.iter().any(|&other| self.covers(other, outside))
            };
            lines.extend(
                (0..SIDES)
                    .map(f32::from)
                    .filter(is_bare)
                    .map(|step| [rim(step, 0.0), rim(step + 1.0, 0.0)]),
            );
        }
        lines
    }
}

/// The side that two hexes share, from their centres.
pub fn side_between(one: Vec2, other: Vec2) -> [Vec2; 2] {
    let (middle, half) = (one.midpoint(other), (other - one).perp() * HEX_RADIUS / 2.0);
    [middle - half, middle + half]
}
