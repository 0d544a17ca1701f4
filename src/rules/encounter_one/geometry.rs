//! The open table, in whole numbers so that a battle is the same on every machine.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A point's units in one M, the game's measure.
pub const PER_M: i32 = 100;
/// Headings and turns go in steps of this many degrees.
pub const STEP: i16 = 15;

const ONE: i64 = 10_000;
/// The cosines of 0° to 90°, in ten-thousandths.
const COSINES: [i64; 7] = [ONE, 9659, 8660, 7071, 5000, 2588, 0];

/// Right and down from the table's top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point(pub i32, pub i32);

impl Point {
    pub fn at(x: impl Into<i32>, y: impl Into<i32>) -> Self {
        Self(x.into() * PER_M, y.into() * PER_M)
    }

    /// In whole M, rounded up.
    pub fn range_to(self, other: Point) -> u16 {
        let (x, y) = self.offset_to(other);
        let square = u128::from(x.unsigned_abs()).pow(2) + u128::from(y.unsigned_abs()).pow(2);
        let distance = square.isqrt() + u128::from(square.isqrt().pow(2) < square);
        u16::try_from(distance.div_ceil(PER_M as u128)).unwrap_or(u16::MAX)
    }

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

    fn offset_to(self, other: Point) -> (i64, i64) {
        (i64::from(other.0) - i64::from(self.0), i64::from(other.1) - i64::from(self.1))
    }
}

/// Degrees clockwise from the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "i16", try_from = "i16")]
pub struct Heading(i16);

impl Heading {
    pub fn degrees(self) -> i16 {
        self.0
    }

    /// To starboard, or to port if `steps` is negative.
    pub fn turned(self, steps: i8) -> Self {
        Self((self.0 + i16::from(steps) * STEP).rem_euclid(360))
    }

    fn direction(self) -> (i64, i64) {
        let cos = |degrees: i16| match degrees.rem_euclid(360).min((-degrees).rem_euclid(360)) {
            acute @ ..=90 => COSINES[(acute / STEP) as usize],
            obtuse => -COSINES[((180 - obtuse) / STEP) as usize],
        };
        (cos(self.0), cos(self.0 - 90))
    }

    /// The arc in which a ship at `from` sees `to`. A point on a boundary is fore or aft.
    pub fn arc_to(self, from: Point, to: Point) -> Arc {
        let ((x, y), (cos, sin)) = (from.offset_to(to), self.direction());
        let (ahead, starboard) = (x * cos + y * sin, y * cos - x * sin);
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
        heading.0
    }
}

impl TryFrom<i16> for Heading {
    type Error = String;

    fn try_from(degrees: i16) -> Result<Self, String> {
        let heading = (degrees % STEP == 0).then_some(Self(degrees.rem_euclid(360)));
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
pub struct Arcs([bool; 4]);

impl Arcs {
    pub fn contains(self, arc: Arc) -> bool {
        self.0[arc as usize]
    }

    pub fn iter(self) -> impl Iterator<Item = Arc> {
        Arc::ALL.into_iter().filter(move |&arc| self.contains(arc))
    }
}

impl From<Arc> for Arcs {
    fn from(only: Arc) -> Self {
        Self(Arc::ALL.map(|arc| arc == only))
    }
}

impl From<Vec<Arc>> for Arcs {
    fn from(arcs: Vec<Arc>) -> Self {
        Self(Arc::ALL.map(|arc| arcs.contains(&arc)))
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edge {
    Left,
    Right,
    Top,
    Bottom,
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
