//! The bounded hex map. Hexes stand on a point, and odd rows sit half a hex to the right.

use std::{fmt, ops::Range};

use hexx::{Hex, HexOrientation, OffsetHexMode};
use serde::{Deserialize, Serialize};

use crate::game::{Area, Edge, Side, Zone};

/// A hex, by column and row from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cell(pub i16, pub i16);

impl Cell {
    pub fn hex(self) -> Hex {
        let offset = [self.0.into(), self.1.into()];
        Hex::from_offset_coordinates(offset, OffsetHexMode::Odd, HexOrientation::Pointy)
    }

    pub fn from_hex(hex: Hex) -> Self {
        let [column, row] = hex.to_offset_coordinates(OffsetHexMode::Odd, HexOrientation::Pointy);
        Self(column as i16, row as i16)
    }

    pub fn distance(self, other: Cell) -> u16 {
        u16::try_from(self.hex().unsigned_distance_to(other.hex())).unwrap_or(u16::MAX)
    }

    #[inline]
    pub fn is_in(self, area: Area) -> bool {
        self.distance(Cell::centre_of(area)) <= area.radius
    }

    pub fn centre_of(area: Area) -> Self {
        Self(area.at.0, area.at.1)
    }

    /// The straight path to `other`, both ends included.
    pub fn path_to(self, other: Cell) -> impl Iterator<Item = Cell> {
        self.hex().line_to(other.hex()).map(Cell::from_hex)
    }

    /// On the map or off it.
    #[inline]
    pub fn neighbours(self) -> [Cell; 6] {
        self.hex().all_neighbors().map(Cell::from_hex)
    }

    /// Every hex up to `range` away, on the map or off it.
    pub fn within(self, range: u16) -> impl Iterator<Item = Cell> {
        self.hex().range(range.into()).map(Cell::from_hex)
    }

    /// This hex, moved as `from` moves to `to`.
    pub fn shifted(self, from: Cell, to: Cell) -> Cell {
        Cell::from_hex(self.hex() + to.hex() - from.hex())
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.0, self.1)
    }
}

/// The first side owns the left edge, and the second the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Map {
    pub columns: u8,
    pub rows: u8,
    /// How many columns from its own edge a side may deploy in.
    pub deployment_depth: u8,
}

impl Default for Map {
    fn default() -> Self {
        Self { columns: 30, rows: 17, deployment_depth: 6 }
    }
}

impl Map {
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        in_box([0..self.columns.into(), 0..self.rows.into()])
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.has_column(cell) && self.has_row(cell)
    }

    pub fn hexes(self) -> usize {
        usize::from(self.columns) * usize::from(self.rows)
    }

    /// Its place in [`Self::cells`].
    #[inline]
    pub fn place(self, Cell(column, row): Cell) -> usize {
        row as usize * usize::from(self.columns) + column as usize
    }

    pub fn cells_in(self, area: Area) -> impl Iterator<Item = Cell> + Clone {
        in_box(self.box_round(area)).filter(move |cell| cell.is_in(area))
    }

    fn box_round(self, area: Area) -> [Range<i16>; 2] {
        let reach = area.radius.min(u8::MAX.into()) as i16;
        [(area.at.0, self.columns), (area.at.1, self.rows)].map(|(middle, count)| {
            middle.saturating_sub(reach).max(0)..middle.saturating_add(reach + 1).min(count.into())
        })
    }

    /// The hexes of a box that holds all of the side's deployment zone.
    pub fn around_zone(self, zones: &[Zone], side: Side) -> impl Iterator<Item = Cell> + use<> {
        let join = |a: Range<i16>, b: Range<i16>| a.start.min(b.start)..a.end.max(b.end);
        let boxes = Zone::areas_of(zones, side).map(|area| self.box_round(area));
        let (depth, columns) = (i16::from(self.deployment_depth), i16::from(self.columns));
        let edge = if side == Side::First { 0..depth } else { columns - depth..columns };
        let joined = boxes.reduce(|[a, b], [c, d]| [join(a, c), join(b, d)]);
        in_box(joined.unwrap_or([edge, 0..self.rows.into()]))
    }

    /// In one of the side's `zones`, or along its edge if it has none. A planet there is not ruled out.
    pub fn in_deployment_zone(self, zones: &[Zone], side: Side, cell: Cell) -> bool {
        let mut own = Zone::areas_of(zones, side).peekable();
        self.contains(cell)
            && match own.peek() {
                Some(_) => own.any(|area| cell.is_in(area)),
                None => self.depth(side, cell) < self.deployment_depth.into(),
            }
    }

    /// Whether `cell` lies just beyond that edge, where a ship leaves the map.
    pub fn is_beyond(self, edge: Edge, cell: Cell) -> bool {
        match edge {
            Edge::Left => self.has_row(cell) && cell.0 == -1,
            Edge::Right => self.has_row(cell) && cell.0 == i16::from(self.columns),
            Edge::Top => self.has_column(cell) && cell.1 == -1,
            Edge::Bottom => self.has_column(cell) && cell.1 == i16::from(self.rows),
        }
    }

    /// Twice the distance to the centre, which may lie between hexes.
    pub fn doubled_distance_to_centre(self, cell: Cell) -> u32 {
        let far_corner = Cell(i16::from(self.columns) - 1, i16::from(self.rows) - 1);
        (cell.hex() * 2).unsigned_distance_to(far_corner.hex())
    }

    fn has_column(self, cell: Cell) -> bool {
        (0..self.columns.into()).contains(&cell.0)
    }

    fn has_row(self, cell: Cell) -> bool {
        (0..self.rows.into()).contains(&cell.1)
    }

    fn depth(self, side: Side, cell: Cell) -> i32 {
        match side {
            Side::First => cell.0.into(),
            Side::Second => i32::from(self.columns) - 1 - i32::from(cell.0),
        }
    }
}

/// Row by row.
fn in_box([columns, rows]: [Range<i16>; 2]) -> impl Iterator<Item = Cell> + Clone {
    rows.flat_map(move |row| columns.clone().map(move |column| Cell(column, row)))
}
