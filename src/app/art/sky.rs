//! The sky behind a battle: a nebula, far stars, and a planet or a sun.

use std::f32::consts::TAU;

use bevy::math::{Rect, Vec2, Vec3};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    noise::Noise,
    planet::{HALO, Planet},
};
use crate::campaign::looks::Climate;

pub const SIZE: [usize; 2] = [1920, 1080];
/// A nebula is soft, so it is worked out at one pixel in this many, each way.
const COARSENESS: usize = 3;
const FAR_STARS: usize = 3600;

/// Pairs of linear colours. All are dim, and none is near a side's colour at full strength.
const NEBULAE: [[[f32; 3]; 2]; 5] = [
    [[0.075, 0.022, 0.15], [0.008, 0.07, 0.12]],
    [[0.13, 0.018, 0.06], [0.025, 0.03, 0.14]],
    [[0.008, 0.085, 0.085], [0.03, 0.025, 0.13]],
    [[0.03, 0.045, 0.12], [0.07, 0.018, 0.1]],
    [[0.015, 0.05, 0.16], [0.09, 0.025, 0.11]],
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sky {
    pub seed: u64,
    /// Dimmer, and with no planet or sun that could be taken for terrain or a part of the star chart.
    pub is_plain: bool,
}

struct Canvas(Vec<Vec3>);

impl Sky {
    /// The centre and radius of its planet or sun, in pixels. It keeps to the lower corners, clear of the fight.
    pub fn body(self) -> Option<(Vec2, f32)> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(!self.seed);
        let radius = rng.random_range(330.0..470.0);
        let x = if rng.random_bool(0.7) {
            rng.random_range(260.0..520.0)
        } else {
            rng.random_range(1250.0..1450.0)
        };
        (!self.is_plain)
            .then(|| (Vec2::new(x, SIZE[1] as f32 + radius * rng.random_range(0.25..0.45)), radius))
    }

    /// Linear colours, row by row.
    pub fn paint(self) -> Vec<Vec3> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let mut canvas = nebula(&mut rng, if self.is_plain { 0.4 } else { 1.0 });
        for _ in 0..FAR_STARS {
            let at =
                Vec2::new(rng.random(), rng.random()) * Vec2::from(SIZE.map(|side| side as f32));
            let brightness = 0.03 + 0.6 * rng.random::<f32>().powi(7);
            let colour = Vec3::new(1.0, 0.82, 0.66).lerp(Vec3::new(0.66, 0.8, 1.0), rng.random());
            canvas.blend(at, 3.0, |offset, sky| {
                sky + colour * brightness * (-offset.length_squared() * 1.3).exp()
            });
        }
        match self.body() {
            Some((centre, radius)) if rng.random_bool(0.2) => {
                sun(&mut canvas, centre, radius * 0.8, self.seed)
            }
            Some((centre, radius)) => {
                let climate = Climate::ALL[rng.random_range(0..Climate::ALL.len())];
                let planet = Planet::new(climate, self.seed, super::SUN.with_z(-0.05));
                canvas.blend(centre, radius * HALO, |offset, sky| {
                    let colour = planet.at(offset / radius, radius.recip());
                    sky * (1.0 - colour.w) + colour.truncate() * 0.42
                });
            }
            None => {}
        }
        canvas.0
    }
}

fn nebula(rng: &mut Xoshiro256PlusPlus, strength: f32) -> Canvas {
    let [first, second] = NEBULAE[rng.random_range(0..NEBULAE.len())].map(Vec3::from);
    let [warp, gas, hue, dust] = [3, 7, 2, 6].map(|octaves| Noise::new(rng.random(), octaves));
    let (across, shift) =
        (Vec2::from_angle(TAU / 4.0 + rng.random_range(-0.7..0.7)), rng.random_range(-0.05..0.15));
    let [width, height] = SIZE.map(|side| side / COARSENESS + 2);
    let cloud = |index: usize| {
        let at = (Vec2::new((index % width) as f32, (index / width) as f32)
            - Vec2::new(width as f32, height as f32) / 2.0)
            / height as f32;
        let bent = at + 0.05 * Vec2::new(warp.at(at * 1.8), warp.at(at * 1.8 + 9.0));
        let band = (-((bent.dot(across) + shift) / 0.36).powi(2)).exp();
        let density = (0.55 + 1.15 * gas.at(bent * 1.05)).max(0.0).powi(2) * (0.1 + band);
        let colour = first.lerp(second, (0.5 + 1.1 * hue.at(bent * 0.9)).clamp(0.0, 1.0));
        let clear = (0.9 - 1.1 * dust.at(bent * 1.7)).clamp(0.2, 1.0);
        Vec3::new(0.002, 0.003, 0.008)
            + (colour * (density + 0.1 * band) + 0.006 * density.powi(2)) * clear * strength * 0.62
    };
    let coarse: Vec<_> = (0..width * height).map(cloud).collect();
    let pixel = |index: usize| {
        let ([x, y], share) =
            ([index % SIZE[0], index / SIZE[0]], |at| (at % COARSENESS) as f32 / COARSENESS as f32);
        let row = |first: usize| coarse[first].lerp(coarse[first + 1], share(x));
        let first = y / COARSENESS * width + x / COARSENESS;
        row(first).lerp(row(first + width), share(y))
    };
    Canvas((0..SIZE[0] * SIZE[1]).map(pixel).collect())
}

/// A red giant, which is dim enough to read words against.
fn sun(canvas: &mut Canvas, centre: Vec2, radius: f32, seed: u64) {
    let (cells, ember) = (Noise::new(seed, 4), Vec3::new(0.3, 0.04, 0.008));
    canvas.blend(centre, radius * 2.2, |offset, sky| {
        let (point, out) = (offset / radius, offset.length() / radius);
        let streamers = 1.0 + 0.5 * cells.at(point.normalize_or_zero() * 2.0 + point * 0.4);
        let corona = sky + ember * 0.5 * ((2.2 - out) / 1.2).clamp(0.0, 1.0).powf(7.0 / streamers);
        if out > 1.0 + radius.recip() {
            return corona;
        }
        let normal = point.extend((1.0 - out * out).max(0.0).sqrt());
        let heat = 0.55 + 0.3 * cells.in_space(normal * 7.0) + 0.7 * (1.0 - normal.z).powi(3);
        corona.lerp(
            ember * heat + Vec3::new(0.08, 0.07, 0.012) * heat.powi(3),
            ((1.0 - out) * radius + 0.5).clamp(0.0, 1.0),
        )
    });
}

impl Canvas {
    /// Repaints the square around a point. `paint` takes each pixel's offset and colour.
    fn blend(&mut self, centre: Vec2, reach: f32, paint: impl Fn(Vec2, Vec3) -> Vec3) {
        let Rect { min, max } = Rect::from_center_half_size(centre, Vec2::splat(reach));
        for y in min.y as usize..(max.y as usize).min(SIZE[1]) {
            for x in min.x as usize..(max.x as usize).min(SIZE[0]) {
                let pixel = &mut self.0[y * SIZE[0] + x];
                *pixel = paint(Vec2::new(x as f32, y as f32) - centre, *pixel);
            }
        }
    }
}
