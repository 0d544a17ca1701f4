//! The playing surface, and the stars behind it.

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{in_world, layer, tinted};
use crate::app::{screen::Screen, shell::art::Art, theme};

/// From a hex's centre to its corner, where neighbours' centres are 1 apart.
pub const HEX_RADIUS: f32 = 0.577_35;

#[derive(Resource, Clone, Debug)]
pub struct Board {
    pub bounds: Rect,
    /// A counter's width.
    pub counter: f32,
    /// The centre of each hex. An open table has none.
    pub hexes: Vec<Vec2>,
}

impl Board {
    /// One hex that way, or half a counter. Up and down zigzag, as a column of hexes does.
    pub fn step(&self, from: Vec2, direction: Vec2) -> Vec2 {
        let row = 1.5 * HEX_RADIUS;
        let step = if self.hexes.is_empty() {
            direction * (self.counter * 0.5).max(self.bounds.width() / 150.0)
        } else {
            let zigzag = 0.5 - (from.y / row).round().rem_euclid(2.0);
            Vec2::new(direction.x + direction.y.abs() * zigzag, direction.y * row)
        };
        // A ship withdraws by moving off the edge.
        if self.bounds.inflate(self.counter).contains(from + step) { from + step } else { from }
    }
}

pub fn lay(mut commands: Commands, board: Res<Board>, art: Res<Art>) {
    // The drawing's hex has a radius of 48 in a square of 100.
    let sprite = tinted(
        &art.hex,
        theme::for_sprites(theme::LINE).with_alpha(0.6),
        Vec2::splat(HEX_RADIUS / 0.48),
    );
    for &centre in &board.hexes {
        commands.spawn((
            sprite.clone(),
            in_world(centre, 0.0, layer::GRID),
            DespawnOnExit(Screen::Battle),
        ));
    }
}

/// The stars belong to the camera, so they keep their size and place at any zoom.
pub fn scatter_stars(mut commands: Commands, art: Res<Art>, camera: Single<Entity, With<Camera>>) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut add = |at: Vec2, colour, size| {
        let place = in_world(at, 0.0, layer::STARS);
        commands.spawn((tinted(&art.glow, colour, Vec2::splat(size)), place, ChildOf(*camera)));
    };
    add(Vec2::new(120.0, -90.0), Color::srgba(0.16, 0.22, 0.5, 0.1), 1100.0);
    for _ in 0..1600 {
        let at = Vec2::new(rng.random_range(-1920.0..1920.0), rng.random_range(-1080.0..1080.0));
        let brightness = rng.random::<f32>().powi(3);
        add(at, Color::srgba(0.85, 0.9, 1.0, 0.15 + 0.6 * brightness), 3.0 + 2.5 * brightness);
    }
}
