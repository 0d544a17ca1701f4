//! The playing surface.

use bevy::prelude::*;

/// From a hex's centre to its corner, where neighbours' centres are 1 apart.
pub const HEX_RADIUS: f32 = 0.577_35;

#[derive(Resource, Clone, Debug)]
pub struct Board {
    pub bounds: Rect,
    /// A counter's width.
    pub counter: f32,
    pub grid: Grid,
}

#[derive(Clone, Debug)]
pub enum Grid {
    None,
    /// Of this width.
    Squares(f32),
    /// The centre of each. One lies at the origin, and they stand on their points.
    Hexes(Vec<Vec2>),
}

impl Board {
    pub fn hexes(&self) -> &[Vec2] {
        if let Grid::Hexes(centres) = &self.grid { centres } else { &[] }
    }

    /// One hex that way, or half a counter. Up and down zigzag, as a column of hexes does.
    pub fn step(&self, from: Vec2, direction: Vec2) -> Vec2 {
        let row = 1.5 * HEX_RADIUS;
        let step = if self.hexes().is_empty() {
            direction * (self.counter * 0.5).max(self.bounds.width() / 150.0)
        } else {
            let zigzag = 0.5 - (from.y / row).round().rem_euclid(2.0);
            Vec2::new(direction.x + direction.y.abs() * zigzag, direction.y * row)
        };
        // A ship withdraws by moving off the edge.
        if self.bounds.inflate(self.counter).contains(from + step) { from + step } else { from }
    }
}
