//! Seeded noise, for clouds, continents and scorch marks.

use bevy::math::{Vec2, Vec3};
use fastnoise_lite::{FastNoiseLite, FractalType};

/// Its values lie between -1 and 1, and its largest features are about 1 across.
pub struct Noise(FastNoiseLite);

impl Noise {
    pub fn new(seed: u64, octaves: u8) -> Self {
        let mut noise = FastNoiseLite::with_seed(seed as i32);
        noise.set_frequency(Some(1.0));
        noise.set_fractal_type(Some(FractalType::FBm));
        noise.set_fractal_octaves(Some(octaves.into()));
        noise.set_fractal_gain(Some(0.55));
        Self(noise)
    }

    pub fn at(&self, point: Vec2) -> f32 {
        self.0.get_noise_2d(point.x, point.y)
    }

    pub fn in_space(&self, point: Vec3) -> f32 {
        self.0.get_noise_3d(point.x, point.y, point.z)
    }
}
