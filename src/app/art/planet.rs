//! A planet, as seen from space.

use bevy::math::{Vec2, Vec3, Vec4};

use super::noise::Noise;
use crate::campaign::looks::Climate;

/// How far its air shines, in radii.
pub const HALO: f32 = 1.12;

pub struct Planet {
    climate: Climate,
    land: Noise,
    weather: Noise,
    /// Linear colours: of the low ground, the high ground and the air.
    colours: [Vec3; 3],
    sun: Vec3,
}

impl Planet {
    /// `sun` is the direction of its light.
    pub fn new(climate: Climate, seed: u64, sun: Vec3) -> Self {
        let colours = match (climate, seed % 3) {
            (Climate::Ocean, _) => [[0.01, 0.07, 0.25], [0.1, 0.22, 0.06], [0.15, 0.4, 0.9]],
            (Climate::Desert, _) => [[0.3, 0.1, 0.04], [0.6, 0.36, 0.16], [0.6, 0.3, 0.15]],
            (Climate::Ice, _) => [[0.2, 0.36, 0.5], [0.7, 0.78, 0.85], [0.3, 0.5, 0.7]],
            (Climate::Rock, _) => [[0.09, 0.085, 0.08], [0.32, 0.3, 0.28], [0.04, 0.04, 0.05]],
            (Climate::Lava, _) => [[0.05, 0.03, 0.03], [0.14, 0.09, 0.08], [0.6, 0.12, 0.03]],
            (Climate::Gas, 0) => [[0.02, 0.12, 0.2], [0.2, 0.42, 0.48], [0.1, 0.35, 0.7]],
            (Climate::Gas, 1) => [[0.25, 0.11, 0.05], [0.6, 0.46, 0.3], [0.6, 0.4, 0.25]],
            (Climate::Gas, _) => [[0.09, 0.05, 0.22], [0.36, 0.28, 0.52], [0.35, 0.25, 0.8]],
        };
        let (land, weather) = (Noise::new(seed, 6), Noise::new(seed ^ 1, 4));
        Self { climate, land, weather, colours: colours.map(Vec3::from), sun: sun.normalize() }
    }

    /// A square that holds it and its air, bright enough to be looked at.
    pub fn picture(&self, width: usize) -> Vec<Vec4> {
        let pixel = 2.0 * HALO / width as f32;
        let point = |index: usize| {
            (Vec2::new((index % width) as f32, (index / width) as f32) + 0.5) * pixel - HALO
        };
        (0..width * width)
            .map(|index| self.at(point(index), pixel) * Vec4::new(1.5, 1.5, 1.5, 1.0))
            .collect()
    }

    /// The linear colour at a point, in radii from its centre, with its coverage. `blur` is a pixel's width.
    pub fn at(&self, point: Vec2, blur: f32) -> Vec4 {
        let ([low, high, air], out) = (self.colours, point.length());
        let normal = (point / out.max(1.0)).extend((1.0 - out * out).max(0.0).sqrt());
        let day = (normal.dot(self.sun) + 0.08).max(0.0);
        let fading = ((HALO - out) / (HALO - 1.0)).clamp(0.0, 1.0);
        let halo = air
            * day
            * if out > 1.0 { 0.7 * fading.powi(6) } else { 0.7 * (1.0 - normal.z).powi(4) };
        let cover = ((1.0 - out) / blur + 0.5).clamp(0.0, 1.0);
        if cover == 0.0 {
            return halo.extend(0.0);
        }
        let step = |value: f32, sharpness: f32| (0.5 + value * sharpness).clamp(0.0, 1.0);
        let height = self.land.in_space(normal * 1.3);
        let clouds = || {
            step(
                self.weather.in_space(normal * Vec3::new(1.6, 3.4, 1.6) + height * 0.5) - 0.28,
                2.4,
            )
        };
        let (ground, fire) = match self.climate {
            Climate::Gas => {
                let latitude = normal.dot(Vec3::new(-0.3, 0.92, 0.25)) + 0.045 * height;
                (low.lerp(high, step(self.weather.at(Vec2::new(latitude * 3.5, 0.5)), 1.0)), 0.0)
            }
            Climate::Ocean => {
                let land = high.lerp(Vec3::new(0.34, 0.26, 0.13), step(height - 0.3, 3.0));
                (
                    (low * (1.0 + height))
                        .lerp(land, step(height - 0.08, 40.0))
                        .lerp(Vec3::splat(0.75), clouds()),
                    0.0,
                )
            }
            Climate::Lava => {
                (low.lerp(high, step(height, 1.5)), (1.0 - height.abs() * 22.0).max(0.0))
            }
            Climate::Desert | Climate::Ice | Climate::Rock => {
                (low.lerp(high, step(height, 1.3)), 0.0)
            }
        };
        ((ground * (day * day.sqrt() + 0.006) + air * fire * 0.5) * cover + halo).extend(cover)
    }
}
