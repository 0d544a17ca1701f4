//! What a scenario puts on its table besides ships: terrain and deployment zones. All of it is ours.
//!
//! Each rule system says what terrain does, and what it takes to be inside an [`Area`].

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::{List, Problem, Scenario, SetupError, ShipRules, Side, is_default, listed};

/// Of terrain, and of deployment zones.
pub const MOST_PATCHES: usize = 400;

/// A round part of the table, in the rule system's own measure: hexes, or M.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    /// Right and down from the top left corner.
    pub at: (i16, i16),
    pub radius: u16,
}

impl Area {
    /// As in "within 2 of (3, 4) and at (9, 1)", for laying out a real table.
    pub fn in_words(areas: impl Iterator<Item = Self>) -> Option<String> {
        let words = areas.map(|Self { at: (x, y), radius }| match radius {
            0 => format!("at ({x}, {y})"),
            _ => format!("within {radius} of ({x}, {y})"),
        });
        Some(listed(words)).filter(|words| !words.is_empty())
    }

    /// Whether its middle is on a table of that size.
    pub fn is_on(self, (width, height): (u16, u16)) -> bool {
        let is_within = |value: i16, limit| u16::try_from(value).is_ok_and(|value| value < limit);
        is_within(self.at.0, width) && is_within(self.at.1, height)
    }

    /// Whether it suits a table of that size, or a battle that has no table.
    pub(super) fn check(self, table: Option<(u16, u16)>) -> Result<(), SetupError> {
        let Some((width, height)) = table else {
            return SetupError::unless_at("at", is_default(&self), || Problem::AreaWithoutTable);
        };
        SetupError::unless_at("at", self.is_on((width, height)), || Problem::AreaOffTable {
            width,
            height,
        })?;
        let most = width.max(height);
        SetupError::unless_at("radius", self.radius <= most, || Problem::AreaTooWide(most))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Terrain {
    Asteroids,
    Nebula,
    Planet,
}

impl Terrain {
    pub const ALL: [Self; 3] = [Self::Asteroids, Self::Nebula, Self::Planet];

    pub fn title(self) -> &'static str {
        ["Asteroids", "Nebula", "Planet"][self as usize]
    }
}

/// Some terrain. Where there is no table it has no place, and covers the whole battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patch {
    pub kind: Terrain,
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: (i16, i16),
    #[serde(default, skip_serializing_if = "is_default")]
    pub radius: u16,
    /// Only for a planet, and only where there is no table.
    #[serde(default, skip_serializing_if = "is_default")]
    pub held_by: Option<Side>,
}

impl Patch {
    pub fn new(kind: Terrain, Area { at, radius }: Area) -> Self {
        Self { kind, at, radius, held_by: None }
    }

    pub fn area(self) -> Area {
        Area { at: self.at, radius: self.radius }
    }
}

/// A part of where a side may deploy. A side that has any deploys in them, and not along its edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    pub side: Side,
    pub at: (i16, i16),
    #[serde(default)]
    pub radius: u16,
}

impl Zone {
    pub fn area(self) -> Area {
        Area { at: self.at, radius: self.radius }
    }

    /// Those of the `zones` that are that side's.
    pub fn areas_of(zones: &[Self], side: Side) -> impl Iterator<Item = Area> + Clone {
        zones.iter().filter(move |zone| zone.side == side).map(|zone| zone.area())
    }
}

pub(super) fn check(
    terrain: &[Patch],
    zones: &[Zone],
    table: Option<(u16, u16)>,
) -> Result<(), SetupError> {
    const TERRAIN: List = List { field: "terrain", noun: "patch of terrain" };
    const ZONES: List = List { field: "zones", noun: "zone" };
    SetupError::unless_at_most(terrain.len(), ("a battle", MOST_PATCHES, "patches of terrain"))
        .map_err(|error| error.at("terrain"))?;
    SetupError::unless_at_most(zones.len(), ("a battle", MOST_PATCHES, "zones"))
        .map_err(|error| error.at("zones"))?;
    for (place, patch) in terrain.iter().enumerate() {
        let can_be_held = table.is_none() && patch.kind == Terrain::Planet;
        SetupError::unless_at("held_by", patch.held_by.is_none() || can_be_held, || {
            Problem::HeldTerrain
        })
        .and_then(|()| patch.area().check(table))
        .map_err(|error| error.in_entry(TERRAIN, place))?;
    }
    let has_room = table.is_some() || zones.is_empty();
    SetupError::unless_at("zones", has_room, || Problem::NeedsTable("deployment zones"))?;
    zones.iter().enumerate().try_for_each(|(place, zone)| {
        zone.area().check(table).map_err(|error| error.in_entry(ZONES, place))
    })
}

impl<R: ShipRules> Scenario<R> {
    /// Adds terrain of that kind between the fleets, the same for both. Deploy after this.
    pub fn scatter(&mut self, kind: Terrain, rng: &mut impl Rng) {
        let Some((width, height)) = R::table_size(&self.setting) else {
            return self.terrain.push(Patch::new(kind, Area::default()));
        };
        let (last_column, last_row) = (width as i16 - 1, height as i16 - 1);
        let radius = match kind {
            Terrain::Asteroids | Terrain::Planet => height.min(width) / 10,
            Terrain::Nebula => height.min(width) / 6,
        };
        if kind == Terrain::Planet {
            let at = (last_column / 2, last_row / 2);
            return self.terrain.push(Patch::new(kind, Area { at, radius }));
        }
        for _ in 0..if kind == Terrain::Asteroids { 3 } else { 1 } {
            let column = rng.random_range(last_column / 3..=last_column * 4 / 9);
            let row = rng.random_range(last_row / 8..=last_row - last_row / 8);
            let pair = [(column, row), (last_column - column, last_row - row)];
            self.terrain.extend(pair.map(|at| Patch::new(kind, Area { at, radius })));
        }
    }
}
