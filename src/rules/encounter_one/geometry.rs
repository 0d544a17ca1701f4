//! The open table, in whole numbers so that a battle is the same on every machine.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::{Area, Edge};

/// A point's units in one M, the game's measure.
pub const PER_M: i32 = 100;
/// Headings and turns go in steps of this many degrees.
pub const STEP: i16 = 15;

const ONE: i64 = 10_000;
/// The cosine of each heading, in ten-thousandths.
#[rustfmt::skip]
const COSINES: [i64; 24] = [
    ONE, 9659, 8660, 7071, 5000, 2588, 0, -2588, -5000, -7071, -8660, -9659,
    -ONE, -9659, -8660, -7071, -5000, -2588, 0, 2588, 5000, 7071, 8660, 9659,
];
/// The cosine and the sine of each heading.
const DIRECTIONS: [(i64, i64); 24] = {
    let (mut directions, mut step) = ([(0, 0); 24], 0);
    while step < 24 {
        directions[step] = (COSINES[step], COSINES[(step + 18) % 24]);
        step += 1;
    }
    directions
};
/// The tangents of 7½°, 22½° and so on, which lie halfway between headings.
const HALFWAY_TANGENTS: [i64; 6] = [1317, 4142, 7673, 13_032, 24_142, 75_958];

/// Right and down from the table's top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point(pub i32, pub i32);

impl Point {
    pub fn at(x: impl Into<i32>, y: impl Into<i32>) -> Self {
        Self(x.into() * PER_M, y.into() * PER_M)
    }

    /// In whole M, rounded up.
    #[inline]
    pub fn range_to(self, other: Point) -> u16 {
        // Up to the greatest range a square is exact as a float, whose root IEEE 754 fixes.
        let square = self.square_to(other);
        let root = (square as f64).sqrt() as i64;
        let distance = root + i64::from(root.wrapping_mul(root) < square);
        u16::try_from(distance.unsigned_abs().div_ceil(PER_M as u64)).unwrap_or(u16::MAX)
    }

    /// The square of the distance, in a point's units.
    pub fn square_to(self, other: Point) -> i64 {
        let (x, y) = self.offset_to(other);
        // Only points that are millions of M apart could wrap.
        x.wrapping_mul(x).wrapping_add(y.wrapping_mul(y))
    }

    #[inline]
    pub fn advanced(self, heading: Heading, units: i32) -> Point {
        let (cos, sin) = heading.direction();
        let along = |share: i64| (i64::from(units) * share / ONE) as i32;
        Point(self.0.saturating_add(along(cos)), self.1.saturating_add(along(sin)))
    }

    /// As far towards `goal` as `reach` M allows.
    pub fn towards(self, goal: Point, reach: u16) -> Point {
        let (range, (x, y)) = (self.range_to(goal).max(1), self.offset_to(goal));
        let along = |offset: i64| (offset * i64::from(reach.min(range)) / i64::from(range)) as i32;
        Point(self.0 + along(x), self.1 + along(y))
    }

    /// For one that is on the table.
    pub fn in_whole_m(self) -> (u16, u16) {
        ((self.0 / PER_M) as u16, (self.1 / PER_M) as u16)
    }

    /// Looking from here to `ahead`: 1 if `other` is to starboard, −1 if it is to port, and else 0.
    pub fn side_of(self, ahead: Point, other: Point) -> i8 {
        let ((x, y), (other_x, other_y)) = (self.offset_to(ahead), self.offset_to(other));
        (x * other_y - y * other_x).signum() as i8
    }

    #[inline]
    fn offset_to(self, other: Point) -> (i64, i64) {
        (i64::from(other.0) - i64::from(self.0), i64::from(other.1) - i64::from(self.1))
    }
}

/// Its rim is a part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Circle {
    pub centre: Point,
    radius: i32,
}

impl From<Area> for Circle {
    #[inline]
    fn from(Area { at: (x, y), radius }: Area) -> Self {
        Self { centre: Point::at(x, y), radius: i32::from(radius) * PER_M }
    }
}

impl Circle {
    pub fn radius_in_m(self) -> u16 {
        (self.radius / PER_M) as u16
    }

    /// By that many M.
    #[inline]
    pub fn widened(self, by: u16) -> Self {
        Self { radius: self.radius + i32::from(by) * PER_M, ..self }
    }

    #[inline]
    pub fn contains(self, point: Point) -> bool {
        let ((x, y), radius) = (self.centre.offset_to(point), i64::from(self.radius));
        x.abs() <= radius && y.abs() <= radius && x * x + y * y <= radius * radius
    }

    /// Whether any part of the line between two points is in it.
    #[inline]
    pub fn meets(self, from: Point, to: Point) -> bool {
        let radius = i64::from(self.radius);
        let ((x, y), (end_x, end_y)) = (self.centre.offset_to(from), self.centre.offset_to(to));
        let misses = |one: i64, other: i64| one.min(other) > radius || one.max(other) < -radius;
        if misses(x, end_x) || misses(y, end_y) {
            return false;
        }
        let [x, y, dx, dy] = [x, y, end_x - x, end_y - y].map(i128::from);
        let (along, across, length) = (-x * dx - y * dy, x * dy - y * dx, dx * dx + dy * dy);
        match 0 < along && along < length {
            true => across.saturating_mul(across) <= i128::from(radius * radius) * length,
            false => self.contains(from) || self.contains(to),
        }
    }
}

/// Clockwise from the right. Files give it in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "i16", try_from = "i16")]
pub struct Heading(u8);

impl Heading {
    /// The one that points most nearly from one point to another.
    pub fn towards(from: Point, to: Point) -> Self {
        Self::default().turned(Self::default().steps_to(from, to))
    }

    pub fn degrees(self) -> i16 {
        i16::from(self.0) * STEP
    }

    /// To starboard, or to port if `steps` is negative.
    pub fn turned(self, steps: i8) -> Self {
        Self((i16::from(self.0) + i16::from(steps)).rem_euclid(360 / STEP) as u8)
    }

    fn direction(self) -> (i64, i64) {
        DIRECTIONS[usize::from(self.0)]
    }

    /// For a ship at `from` on this heading.
    #[inline]
    pub fn outlook(self, from: Point) -> Outlook {
        Outlook { from, direction: self.direction() }
    }

    /// The turn that would point a ship at `from` most nearly at `to`.
    pub fn steps_to(self, from: Point, to: Point) -> i8 {
        let (ahead, starboard) = self.outlook(from).sees(to);
        let (along, across) = (ahead.abs() / ONE, starboard.abs());
        let acute =
            HALFWAY_TANGENTS.iter().take_while(|&&tangent| across > along * tangent).count() as i8;
        let steps = if ahead >= 0 { acute } else { 12 - acute };
        if starboard < 0 { -steps } else { steps }
    }

    /// The arc in which a ship at `from` sees `to`. A point on a boundary is fore or aft.
    #[inline]
    pub fn arc_to(self, from: Point, to: Point) -> Arc {
        self.outlook(from).arc_to(to)
    }
}

/// A place and a heading, ready to sight many points from.
#[derive(Clone, Copy)]
pub struct Outlook {
    pub from: Point,
    direction: (i64, i64),
}

impl Outlook {
    /// How far ahead and to starboard the point lies.
    fn sees(self, to: Point) -> (i64, i64) {
        let ((x, y), (cos, sin)) = (self.from.offset_to(to), self.direction);
        (x * cos + y * sin, y * cos - x * sin)
    }

    #[inline]
    pub fn arc_to(self, to: Point) -> Arc {
        let (ahead, starboard) = self.sees(to);
        match (starboard.abs() <= ahead.abs(), ahead >= 0, starboard > 0) {
            (true, true, _) => Arc::Fore,
            (true, false, _) => Arc::Aft,
            (false, _, true) => Arc::Starboard,
            (false, _, false) => Arc::Port,
        }
    }
}

impl From<Heading> for i16 {
    fn from(heading: Heading) -> i16 {
        heading.degrees()
    }
}

impl TryFrom<i16> for Heading {
    type Error = String;

    fn try_from(degrees: i16) -> Result<Self, String> {
        let heading = (degrees % STEP == 0).then_some(Self((degrees.rem_euclid(360) / STEP) as u8));
        heading.ok_or_else(|| format!("a heading is a multiple of {STEP} degrees, not {degrees}"))
    }
}

/// Clockwise from ahead, a quarter circle each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Arc {
    #[default]
    Fore,
    Starboard,
    Aft,
    Port,
}

impl Arc {
    pub const ALL: [Arc; 4] = [Arc::Fore, Arc::Starboard, Arc::Aft, Arc::Port];
}

impl fmt::Display for Arc {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["fore", "starboard", "aft", "port"][*self as usize])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "Vec<Arc>", from = "Vec<Arc>")]
pub struct Arcs(u8);

impl Arcs {
    pub fn contains(self, arc: Arc) -> bool {
        self.0 & Self::from(arc).0 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Arc> {
        Arc::ALL.into_iter().filter(move |&arc| self.contains(arc))
    }
}

impl From<Arc> for Arcs {
    fn from(only: Arc) -> Self {
        Self(0b1000 >> only as u8)
    }
}

impl From<Vec<Arc>> for Arcs {
    fn from(arcs: Vec<Arc>) -> Self {
        Self(arcs.into_iter().fold(0, |all, arc| all | Self::from(arc).0))
    }
}

impl From<Arcs> for Vec<Arc> {
    fn from(arcs: Arcs) -> Self {
        arcs.iter().collect()
    }
}

/// The table's size in M.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Extent {
    pub width: u16,
    pub height: u16,
}

impl Default for Extent {
    fn default() -> Self {
        Self { width: 360, height: 240 }
    }
}

impl Extent {
    pub fn contains(self, point: Point) -> bool {
        self.clamp(point) == point
    }

    pub fn clamp(self, Point(x, y): Point) -> Point {
        let corner = Point::at(self.width, self.height);
        Point(x.clamp(0, corner.0), y.clamp(0, corner.1))
    }

    pub fn is_beyond(self, edge: Edge, point: Point) -> bool {
        let corner = Point::at(self.width, self.height);
        match edge {
            Edge::Left => point.0 < 0,
            Edge::Right => point.0 > corner.0,
            Edge::Top => point.1 < 0,
            Edge::Bottom => point.1 > corner.1,
        }
    }
}
