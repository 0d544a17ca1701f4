//! Turns a hull's plates into the maps that it is lit from.

use bevy::math::{FloatExt, Rect, Vec2, Vec3, Vec4};
use image::{RgbaImage, imageops};

use super::{
    noise::Noise,
    plates::{Finish, Grain, Hull, Materials, Plate, Relief},
};

/// The part of the hull's plane that the maps cover. Its left is for the engines' flames.
pub const EXTENT: Rect = Rect { min: Vec2::new(-196.0, -75.0), max: Vec2::new(104.0, 75.0) };
/// From the stern to the bow.
pub const LENGTH: f32 = 200.0;
const FLAME_LENGTH: f32 = 96.0;

#[derive(Clone, Copy, Default)]
pub struct Texel {
    /// Linear, and already multiplied by the coverage, which is its fourth part.
    pub colour: Vec4,
    pub normal: Vec2,
    /// A lamp where there is hull, and flame where there is none.
    pub glow: f32,
    /// From 0 to 1. The higher, the less damage it takes to burn here.
    pub frailty: f32,
}

/// Row by row, and half as high as it is wide.
pub struct Maps {
    pub width: usize,
    pub texels: Vec<Texel>,
}

/// The half of the hull that its plates describe.
struct Half {
    width: usize,
    rows: usize,
    /// A texel's width, in the hull's units.
    step: f32,
    heights: Vec<f32>,
    texels: Vec<Texel>,
}

pub fn hull(hull: &Hull, materials: &Materials, paint: Vec3, width: usize) -> Maps {
    let rows = width / 4;
    let mut half = Half {
        width,
        rows,
        step: EXTENT.width() / width as f32,
        heights: vec![0.0; width * rows],
        texels: vec![Texel::default(); width * rows],
    };
    hull.plates.iter().for_each(|plate| half.lay(plate, materials, paint));
    half.find_slopes();
    hull.nozzles.iter().for_each(|&(at, radius)| half.light_flame(at, radius));

    let (wear, mut texels) =
        (Noise::new(hull.plates.len() as u64, 4), Vec::with_capacity(2 * rows * width));
    let upper = (0..rows).rev().map(|row| (row, -1.0));
    for (row, mirror) in upper.chain((0..rows).map(|row| (row, 1.0))) {
        for column in 0..width {
            let (mut texel, flip) = (half.texels[row * width + column], Vec2::new(1.0, mirror));
            texel.normal *= flip;
            if texel.colour.w > 0.0 {
                texel.frailty = frailty(&wear, half.point(column, row) * flip);
            }
            texels.push(texel);
        }
    }
    Maps { width, texels }
}

/// A player's own picture, tinted. It is flat, and as large as the maps are high.
pub fn picture(picture: &RgbaImage, paint: Vec3, width: usize) -> Maps {
    let (side, wear) = (width / 2, Noise::new(0, 4));
    let scaled =
        imageops::resize(picture, side as u32, side as u32, imageops::FilterType::Triangle);
    let left = ((-EXTENT.min.x / EXTENT.width() - 0.25) * width as f32) as usize;
    let mut texels = vec![Texel::default(); width * side];
    for (x, y, pixel) in scaled.enumerate_pixels() {
        let pixel = Vec4::from(pixel.0.map(f32::from)) / 255.0;
        let colour =
            (pixel.truncate().powf(2.2) * paint.lerp(Vec3::ONE, 0.15)).extend(1.0) * pixel.w;
        let frailty = frailty(&wear, Vec2::new(x as f32, y as f32) * EXTENT.width() / width as f32);
        texels[y as usize * width + left + x as usize] =
            Texel { colour, frailty, ..Texel::default() };
    }
    Maps { width, texels }
}

fn frailty(wear: &Noise, at: Vec2) -> f32 {
    (0.5 + 0.9 * wear.at(at / 46.0)).clamp(0.0, 1.0)
}

impl Half {
    fn point(&self, column: usize, row: usize) -> Vec2 {
        Vec2::new(EXTENT.min.x, 0.0) + (Vec2::new(column as f32, row as f32) + 0.5) * self.step
    }

    /// Each texel in that part of the plane: its index and its point.
    fn within(&self, area: Rect) -> Vec<(usize, Vec2)> {
        let cell = |at: Vec2| (at - Vec2::new(EXTENT.min.x, 0.0)) / self.step;
        let (first, last) = (cell(area.min), cell(area.max) + 1.0);
        let columns = first.x as usize..(last.x as usize).min(self.width);
        let rows = first.y as usize..(last.y as usize).min(self.rows);
        let row = |row| {
            columns.clone().map(move |column| (row * self.width + column, self.point(column, row)))
        };
        rows.flat_map(row).collect()
    }

    fn lay(&mut self, plate: &Plate, materials: &Materials, paint: Vec3) {
        let bounds = plate.outline.iter().fold(Rect::EMPTY, |all, &point| all.union_point(point));
        for (index, at) in self.within(bounds.inflate(self.step)) {
            let depth = depth_in(&plate.outline, at);
            let cover = (depth / self.step + 0.5).clamp(0.0, 1.0);
            if cover == 0.0 {
                continue;
            }
            let colour = match plate.finish {
                Finish::Skin => materials.skin * grain(materials.grain, at),
                Finish::Dark => materials.dark,
                Finish::Trim => materials.trim * grain(materials.grain, at),
                Finish::Paint => paint * grain(materials.grain, at),
                Finish::Lamp => paint.lerp(Vec3::ONE, 0.25),
            };
            let (texel, height) = (&mut self.texels[index], &mut self.heights[index]);
            let rise = match plate.relief {
                Relief::Chamfer(bevel) => Some(depth.clamp(0.0, bevel) * 0.8),
                Relief::Dome(radius) => {
                    let inward = depth.clamp(0.0, radius);
                    Some((inward * (2.0 * radius - inward)).sqrt())
                }
                Relief::Decal => None,
            };
            let under = if rise.is_some() { 1.0 } else { texel.colour.w };
            // A dark seam separates each plate from what it lies on.
            let seam = if rise.is_some() { (0.45 + depth * 0.55).clamp(0.45, 1.0) } else { 1.0 };
            texel.colour = texel.colour.lerp((colour * seam).extend(1.0) * under, cover);
            texel.glow =
                texel.glow.lerp(if plate.finish == Finish::Lamp { under } else { 0.0 }, cover);
            *height = height.lerp(rise.map_or(*height, |rise| plate.foot + rise), cover);
        }
    }

    /// Also darkens what lies below its surroundings.
    fn find_slopes(&mut self) {
        let reach = (4.0 / self.step).ceil() as isize;
        for index in 0..self.texels.len() {
            if self.texels[index].colour.w == 0.0 {
                continue;
            }
            let height = |right: isize, down: isize| {
                let column = (index % self.width).saturating_add_signed(right).min(self.width - 1);
                let row = (index / self.width) as isize + down;
                let row = if row < 0 { -row - 1 } else { row } as usize;
                self.heights[row.min(self.rows - 1) * self.width + column]
            };
            let slope = Vec2::new(height(1, 0) - height(-1, 0), height(0, 1) - height(0, -1))
                / (2.0 * self.step);
            let around =
                [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| height(x * reach, y * reach));
            let hollow: f32 =
                around.iter().map(|other| (other - height(0, 0) - 2.5).max(0.0)).sum();
            let texel = &mut self.texels[index];
            texel.normal = (-slope.clamp_length_max(2.0)).extend(1.0).normalize().truncate();
            texel.colour *= Vec3::splat((1.0 - 0.06 * hollow).max(0.35)).extend(1.0);
        }
    }

    fn light_flame(&mut self, nozzle: Vec2, radius: f32) {
        let length = FLAME_LENGTH * (radius / 9.0).clamp(0.5, 1.0);
        let area = Rect::from_corners(
            nozzle - Vec2::new(length, 2.5 * radius),
            nozzle + Vec2::new(12.0, 2.5 * radius),
        );
        for (index, at) in self.within(area) {
            let aft = (nozzle.x - at.x) / length;
            let along =
                if aft < 0.0 { (1.0 + aft * length / 12.0).max(0.0) } else { (1.0 - aft).max(0.0) };
            let aside = (at.y - nozzle.y) / radius;
            let texel = &mut self.texels[index];
            texel.glow =
                texel.glow.max(along * (-0.75 * aside * aside).exp() * (1.0 - texel.colour.w));
        }
    }
}

/// The distance to the outline's nearest edge, which is below zero outside it.
fn depth_in(outline: &[Vec2], at: Vec2) -> f32 {
    let (mut nearest, mut inside, mut from) = (f32::MAX, false, outline[outline.len() - 1]);
    for &to in outline {
        let (edge, offset) = (to - from, at - from);
        let along = (offset.dot(edge) / edge.length_squared().max(1e-6)).clamp(0.0, 1.0);
        nearest = nearest.min((offset - edge * along).length_squared());
        inside ^=
            (from.y > at.y) != (to.y > at.y) && (edge.perp_dot(offset) > 0.0) == (edge.y > 0.0);
        from = to;
    }
    if inside { nearest.sqrt() } else { -nearest.sqrt() }
}

/// How bright the plating is at that point.
fn grain(grain: Grain, at: Vec2) -> f32 {
    let cell = match grain {
        Grain::Panels => Vec2::new(at.x / 15.0 + (at.y / 8.0).floor() * 0.37, at.y / 8.0),
        Grain::Ridges => Vec2::new((at.x + at.y * at.y * 0.012) / 7.0, 0.5),
        Grain::Rings => {
            Vec2::new((at - Vec2::new(40.0, 0.0)).length() / 11.0, at.y.atan2(at.x - 40.0) * 2.5)
        }
        Grain::Streaks => Vec2::new((at.x + at.y) / 26.0, at.y / 4.5),
    };
    let (whole, part) = (cell.floor(), cell - cell.floor());
    let shade = (whole.dot(Vec2::new(0.618, 0.414)) + whole.x * whole.y * 0.273).rem_euclid(1.0);
    0.84 + 0.26 * shade - if part.x < 0.07 || part.y < 0.08 { 0.2 } else { 0.0 }
}

impl Maps {
    /// Half as wide, for a mipmap.
    pub fn halved(&self) -> Self {
        let (width, rows) = (self.width / 2, self.width / 4);
        let texel = |index: usize| {
            let first = index / width * 2 * self.width + index % width * 2;
            let four = [0, 1, self.width, self.width + 1].map(|offset| self.texels[first + offset]);
            Texel {
                colour: four.iter().map(|texel| texel.colour).sum::<Vec4>() / 4.0,
                normal: four.iter().map(|texel| texel.normal).sum::<Vec2>() / 4.0,
                glow: four.iter().map(|texel| texel.glow).sum::<f32>() / 4.0,
                frailty: four.iter().map(|texel| texel.frailty).sum::<f32>() / 4.0,
            }
        };
        Self { width, texels: (0..width * rows).map(texel).collect() }
    }

    /// The hull at rest under a fixed light, for a panel. The table lights it in `hull.wgsl`.
    pub fn lit(&self) -> impl Iterator<Item = Vec4> {
        self.texels.iter().map(|texel| {
            let normal = texel.normal.extend((1.0 - texel.normal.length_squared()).max(0.0).sqrt());
            let light = 0.1 + 1.45 * normal.dot(super::SUN).max(0.0) + 1.5 * texel.glow;
            texel.colour * Vec3::splat(light).extend(1.0)
        })
    }
}
