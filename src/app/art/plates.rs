//! The parts that hulls are made of.
//!
//! A hull runs from -100 at the stern to 100 at the bow. Only the half with y above 0 is given, and
//! the other mirrors it.

use std::f32::consts::TAU;

use bevy::math::{Vec2, Vec3};

#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    /// The faction's own plating.
    Skin,
    /// Machinery and what lies between the plates.
    Dark,
    Trim,
    /// In the side's colour.
    Paint,
    /// It shines by itself.
    Lamp,
}

#[derive(Clone, Copy)]
pub enum Relief {
    /// Rises this far from the edge in a straight slope, and is flat on top.
    Chamfer(f32),
    Dome(f32),
    /// It only colours what is under it.
    Decal,
}

pub struct Plate {
    pub outline: Vec<Vec2>,
    /// The height of its edge.
    pub foot: f32,
    pub relief: Relief,
    pub finish: Finish,
}

/// How a faction's plating is divided.
#[derive(Clone, Copy)]
pub enum Grain {
    Panels,
    Ridges,
    Rings,
    Streaks,
}

/// Linear colours.
pub struct Materials {
    pub skin: Vec3,
    pub dark: Vec3,
    pub trim: Vec3,
    pub grain: Grain,
}

/// Later plates lie over earlier ones.
#[derive(Default)]
pub struct Hull {
    pub plates: Vec<Plate>,
    /// Where each flame begins, and its radius.
    pub nozzles: Vec<(Vec2, f32)>,
}

pub type Points<'a> = &'a [(f32, f32)];

pub fn polygon(points: Points) -> Vec<Vec2> {
    points.iter().map(|&point| point.into()).collect()
}

/// A shape on the centre line, from its edge on one side.
pub fn spine(edge: Points) -> Vec<Vec2> {
    let far = edge.iter().rev().filter(|point| point.1 > 0.0).map(|&(x, y)| Vec2::new(x, -y));
    polygon(edge).into_iter().chain(far).collect()
}

pub fn slab([left, right]: [f32; 2], [near, far]: [f32; 2]) -> Vec<Vec2> {
    polygon(&[(left, near), (right, near), (right, far), (left, far)])
}

pub fn oval(x: f32, y: f32, half_length: f32, half_width: f32) -> Vec<Vec2> {
    let corners = (half_length.max(half_width) as u8).clamp(10, 32);
    let point = |corner| Vec2::from_angle(TAU * f32::from(corner) / f32::from(corners));
    (0..corners)
        .map(|corner| Vec2::new(x, y) + point(corner) * Vec2::new(half_length, half_width))
        .collect()
}

pub fn disc(x: f32, y: f32, radius: f32) -> Vec<Vec2> {
    oval(x, y, radius, radius)
}

/// Cuts each corner twice. A point that is given twice stays sharp.
pub fn rounded(outline: Vec<Vec2>) -> Vec<Vec2> {
    let cut = |outline: Vec<Vec2>| {
        let next = outline.iter().cycle().skip(1);
        let edges = outline.iter().zip(next);
        edges.flat_map(|(from, &to)| [from.lerp(to, 0.25), from.lerp(to, 0.75)]).collect::<Vec<_>>()
    };
    let mut outline = cut(cut(outline));
    outline.dedup();
    outline
}

impl Hull {
    pub fn add(&mut self, outline: Vec<Vec2>, foot: f32, relief: Relief, finish: Finish) {
        self.plates.push(Plate { outline, foot, relief, finish });
    }

    pub fn decal(&mut self, outline: Vec<Vec2>, finish: Finish) {
        self.add(outline, 0.0, Relief::Decal, finish);
    }

    pub fn engine(&mut self, x: f32, y: f32, radius: f32) {
        let across = [y - radius, y + radius];
        self.add(slab([x, x + 34.0], across), 0.0, Relief::Dome(radius), Finish::Dark);
        self.add(slab([x + 4.0, x + 8.0], across), 1.0, Relief::Dome(radius), Finish::Trim);
        self.nozzles.push((Vec2::new(x, y), radius));
    }

    /// Spreads that many across the stern, no further out than `reach`.
    pub fn engines(&mut self, count: u8, x: f32, reach: f32) {
        let radius = (reach / f32::from(count) * 0.95).min(11.0);
        for place in (0..count).rev().step_by(2) {
            let y = f32::from(place) * radius * 1.1;
            self.engine(x + y * 0.25, y, radius);
        }
    }

    pub fn turret(&mut self, x: f32, y: f32, foot: f32, radius: f32) {
        self.add(disc(x, y, radius * 1.25), foot, Relief::Chamfer(1.0), Finish::Dark);
        for aside in [-0.4, 0.4].map(|aside| y + aside * radius) {
            let barrel =
                slab([x, x + radius * 2.9], [aside - radius * 0.19, aside + radius * 0.19]);
            self.add(barrel, foot + 3.0, Relief::Dome(1.2), Finish::Dark);
        }
        self.add(disc(x, y, radius), foot + 2.0, Relief::Dome(radius * 0.8), Finish::Skin);
    }

    /// A row of missile hatches, running forward.
    pub fn hatches(&mut self, count: u8, x: f32, y: f32) {
        for x in (0..count).map(|place| x + 9.0 * f32::from(place)) {
            self.decal(slab([x, x + 6.5], [y - 3.6, y + 3.6]), Finish::Dark);
            self.decal(slab([x + 2.0, x + 4.5], [y - 1.5, y + 1.5]), Finish::Trim);
        }
    }

    /// A row of lit ports, running forward.
    pub fn ports(&mut self, count: u8, x: f32, y: f32) {
        for x in (0..count).map(|place| x + 5.5 * f32::from(place)) {
            self.decal(slab([x, x + 2.4], [y - 0.8, y + 0.8]), Finish::Lamp);
        }
    }

    /// Small copies of this hull, at those places.
    pub fn in_flight(&self, places: Points, scale: f32) -> Self {
        let mut flight = Self::default();
        for (&place, mirror) in places.iter().flat_map(|place| [(place, 1.0), (place, -1.0)]) {
            let moved = |point: Vec2| Vec2::from(place) + point * Vec2::new(1.0, mirror) * scale;
            for plate in &self.plates {
                let outline = plate.outline.iter().copied().map(moved).collect();
                flight.plates.push(Plate { outline, foot: plate.foot * scale, ..*plate });
            }
            flight
                .nozzles
                .extend(self.nozzles.iter().map(|&(at, radius)| (moved(at), radius * scale)));
        }
        flight
    }
}
