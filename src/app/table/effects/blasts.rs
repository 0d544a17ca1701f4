//! What a ship looks like when it is struck, and when it dies.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::{
    Body,
    sparks::{Emitter, Spark},
};
use crate::app::table::glow::Shape;

pub const FLAME: Vec3 = Vec3::new(1.0, 0.46, 0.14);
const SHIELD: Vec3 = Vec3::new(0.45, 1.0, 1.0);

impl Emitter<'_> {
    /// `from` points to where the shot came from.
    pub(super) fn shield(&self, ship: Body, from: Vec2) -> Spark {
        // The bubble is as long as the hull, whichever way the shot meets it.
        let end_on = from.dot(Vec2::from_angle(ship.heading)).abs();
        let size = Vec2::new(1.0 + 0.25 * end_on, 1.25 - 0.25 * end_on) * ship.length;
        let bubble = Spark::flash(Shape::Shield, SHIELD, ship.at, [0.0; 2], 0.8);
        Spark { sizes: [size; 2], heading: from.to_angle(), steady: 0.35, ..bubble }
    }

    pub fn shield_flare(&mut self, ship: Body, from: Vec2) {
        self.add(self.shield(ship, from));
    }

    pub fn hull_strike(&mut self, at: Vec2, from: Vec2) {
        self.flare(at, 0.6);
        self.debris(at, from.to_angle(), 1.3, 12, 0.8);
    }

    pub fn explosion(&mut self, at: Vec2) {
        let unit = self.unit;
        if self.calm {
            return self.flare(at, 1.5);
        }
        self.add(Spark::flash(Shape::Spot, Vec3::ONE, at, [4.5 * unit, 2.5 * unit], 0.5));
        self.add(Spark::flash(
            Shape::Ring,
            Vec3::new(1.0, 0.8, 0.6),
            at,
            [0.4 * unit, 4.2 * unit],
            0.9,
        ));
        self.fireball(at, 7);
    }

    /// An explosion with no flash or shock wave, for one ship of many.
    pub fn fireball(&mut self, at: Vec2, balls: u8) {
        let unit = self.unit;
        for ball in 0..balls {
            let heading = rand::random_range(0.0..TAU);
            let route = [0.2, 0.5].map(|out| at + Vec2::from_angle(heading) * out * unit);
            let fire = Spark::flash(
                Shape::Fire,
                FLAME,
                at,
                [0.3 * unit, rand::random_range(0.9..1.6) * unit],
                0.9,
            );
            self.add(Spark { route, heading, ..fire }.after(0.06 * f32::from(ball)));
        }
        self.debris(at, 0.0, PI, 4 * balls, 2.2);
    }

    /// One flame, as when many ships are hit at once.
    pub fn flare(&mut self, at: Vec2, size: f32) {
        let fire = Spark::flash(
            Shape::Fire,
            FLAME,
            at,
            [0.3, 1.0].map(|share| share * size * self.unit),
            0.7,
        );
        self.add(Spark { heading: rand::random_range(0.0..TAU), ..fire });
    }

    /// Flung within `spread` radians of `heading`.
    fn debris(&mut self, at: Vec2, heading: f32, spread: f32, pieces: u8, reach: f32) {
        for _ in 0..if self.calm { 0 } else { pieces } {
            let direction = Vec2::from_angle(heading + rand::random_range(-spread..spread));
            let route = [at, at + direction * rand::random_range(0.4..1.0) * reach * self.unit];
            let size = Vec2::new(rand::random_range(0.12..0.3), 0.06) * self.unit;
            let piece = Spark::flying(
                Shape::Streak,
                Vec3::new(1.0, 0.8, 0.45),
                route,
                size,
                0.3 + 0.35 * reach,
            );
            self.add(Spark { steady: 0.4, ..piece });
        }
    }
}
