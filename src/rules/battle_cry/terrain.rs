//! Asteroids, nebulae and planets: which hexes have them, and what they do to a shot. All ours.

use serde::{Deserialize, Serialize};

use super::{
    map::{Cell, Map},
    tables::TerrainNumbers,
};
use crate::game::{Patch, Terrain};

/// The kinds of terrain in one hex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Kinds(u8);

impl Kinds {
    #[inline]
    pub fn has(self, kind: Terrain) -> bool {
        self.0 >> kind as u8 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Terrain> {
        Terrain::ALL.into_iter().filter(move |&kind| self.has(kind))
    }
}

impl FromIterator<Kinds> for Kinds {
    fn from_iter<I: IntoIterator<Item = Kinds>>(hexes: I) -> Self {
        Self(hexes.into_iter().fold(0, |all, kinds| all | kinds.0))
    }
}

/// What the terrain does to a shot from one hex at another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cover {
    pub shooter: Kinds,
    pub target: Kinds,
    /// A planet lies between them.
    pub blocked: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TerrainMap {
    columns: u8,
    /// Row by row, or empty where there is no terrain.
    hexes: Vec<Kinds>,
    /// The top left and bottom right of a box round all the planets.
    planets: Option<[Cell; 2]>,
}

impl TerrainMap {
    pub fn new(map: Map, patches: &[Patch]) -> Self {
        let mut terrain = Self { columns: map.columns, ..Self::default() };
        if !patches.is_empty() {
            terrain.hexes.resize(map.hexes(), Kinds::default());
        }
        for patch in patches {
            for cell in map.cells_in(patch.area()) {
                terrain.hexes[map.place(cell)].0 |= 1 << patch.kind as u8;
                if patch.kind == Terrain::Planet {
                    let [least, most] = terrain.planets.unwrap_or([cell; 2]);
                    terrain.planets = Some([
                        Cell(least.0.min(cell.0), least.1.min(cell.1)),
                        Cell(most.0.max(cell.0), most.1.max(cell.1)),
                    ]);
                }
            }
        }
        terrain
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.hexes.is_empty()
    }

    /// There is none off the map.
    #[inline]
    pub fn at(&self, Cell(column, row): Cell) -> Kinds {
        if !(0..self.columns.into()).contains(&column) || row < 0 {
            return Kinds::default();
        }
        let place = row as usize * usize::from(self.columns) + column as usize;
        self.hexes.get(place).copied().unwrap_or_default()
    }

    #[inline]
    pub fn is_planet(&self, cell: Cell) -> bool {
        self.at(cell).has(Terrain::Planet)
    }

    #[inline]
    pub fn has_planet(&self) -> bool {
        self.planets.is_some()
    }

    /// Whether a planet lies on the straight line between them. It is the same both ways.
    pub(super) fn blocks(&self, from: Cell, to: Cell) -> bool {
        let Some([least, most]) = self.planets else { return false };
        // A line's hexes zigzag up to a column outside its ends.
        let passes_by = from.0.max(to.0) < least.0 - 1
            || from.0.min(to.0) > most.0 + 1
            || from.1.max(to.1) < least.1
            || from.1.min(to.1) > most.1;
        let (start, end) = if (from.0, from.1) < (to.0, to.1) { (from, to) } else { (to, from) };
        !passes_by && start.path_to(end).any(|cell| self.is_planet(cell))
    }
}

/// What it does, for a tooltip or a record sheet.
pub fn effect(kind: Terrain, numbers: &TerrainNumbers) -> String {
    let TerrainNumbers { asteroid_speed, asteroid_dice, nebula_range, .. } = numbers;
    match kind {
        Terrain::Asteroids => format!(
            "Each hex takes {asteroid_speed} speed to enter. Each pool aimed at a ship here loses {asteroid_dice} dice."
        ),
        Terrain::Nebula => format!(
            "A ship here can be fired on only within {nebula_range}, and cannot rebubble. No missiles go in or out."
        ),
        Terrain::Planet => "It cannot be entered, and blocks a line of fire.".to_owned(),
    }
}
