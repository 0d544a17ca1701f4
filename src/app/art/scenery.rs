//! Pictures of terrain: rocks, clouds and planets.

use bevy::math::{Vec2, Vec3, Vec4};

use super::{SUN, noise::Noise, planet::Planet};
use crate::campaign::looks::Climate;

/// Each has a few forms, which the number picks from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Picture {
    Rock(u8),
    Cloud(u8),
    Planet(u8),
}

impl Picture {
    pub const FORMS: u8 = 5;

    /// How many pixels wide it needs to be, to be seen from close by.
    pub fn width(self) -> usize {
        match self {
            Self::Rock(_) => 64,
            Self::Cloud(_) => 160,
            Self::Planet(_) => 384,
        }
    }

    /// A square of linear colours, multiplied by their coverage.
    pub fn paint(self, width: usize) -> Vec<Vec4> {
        let pixel = 2.0 / width as f32;
        let points = (0..width * width).map(|index| {
            (Vec2::new((index % width) as f32, (index / width) as f32) + 0.5) * pixel - 1.0
        });
        match self {
            Self::Rock(form) => {
                let noise = Noise::new(form.into(), 4);
                points.map(|point| rock(&noise, point, pixel)).collect()
            }
            Self::Cloud(form) => {
                let noise = Noise::new(form.into(), 5);
                points.map(|point| cloud(&noise, point)).collect()
            }
            Self::Planet(form) => {
                let climates =
                    [Climate::Ocean, Climate::Gas, Climate::Desert, Climate::Ice, Climate::Gas];
                Planet::new(climates[usize::from(form) % climates.len()], form.into(), SUN)
                    .picture(width)
            }
        }
    }
}

fn rock(noise: &Noise, point: Vec2, pixel: f32) -> Vec4 {
    let edge = 0.74 + 0.3 * noise.at(point.normalize_or_zero() * 0.55 + 7.0);
    let (out, cover) =
        (point.length() / edge, ((edge - point.length()) / pixel + 0.5).clamp(0.0, 1.0));
    let height = |step: Vec2| noise.at((point + step) * 1.5);
    let slope = Vec2::new(height(Vec2::X * 0.06), height(Vec2::Y * 0.06)) - height(Vec2::ZERO);
    let normal =
        (point / edge - slope * 2.6).extend((1.0 - out * out).max(0.02).sqrt()).normalize();
    let light = normal.dot(SUN).max(0.0).powi(2) + 0.03;
    (Vec3::new(0.36, 0.31, 0.26) * (1.0 + 0.5 * height(Vec2::ZERO)) * light * cover).extend(cover)
}

fn cloud(noise: &Noise, point: Vec2) -> Vec4 {
    let swirl = Vec2::new(noise.at(point + 3.0), noise.at(point - 5.0));
    let fading = (1.0 - point.length_squared()).max(0.0);
    let density =
        (fading * (0.62 + 0.75 * noise.at(point * 1.3 + swirl * 0.7))).clamp(0.0, 1.0).powi(2);
    let colour =
        Vec3::new(0.3, 0.06, 0.42).lerp(Vec3::new(0.62, 0.2, 0.4), (0.5 + swirl.x).clamp(0.0, 1.0));
    (colour * density * 0.6).extend(density * 0.6)
}
