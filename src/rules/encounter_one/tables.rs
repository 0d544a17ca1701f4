//! The numbers outside the Fire Chart, as read from `assets/encounter-one/tables.ron`.

use std::{fmt, num::NonZeroU8};

use serde::{Deserialize, Serialize};

use super::{
    design::{Class, Item, Weapon},
    geometry::Arc,
};
use crate::game::Source;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub movement: Movement,
    pub missiles: Missiles,
    pub fighters: Fighters,
    pub damage: Damage,
    pub points: Points,
    pub rulings: Rulings,
    #[serde(default)]
    pub terrain: Terrain,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Movement {
    pub source: Source,
    pub sharpest_turn_steps: u8,
    pub largest_squadron: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Missiles {
    pub source: Source,
    pub bolt: Missile,
    pub dart: Missile,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Missile {
    pub tactical_factor: u8,
    pub hits: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fighters {
    pub source: Source,
    pub largest_flight: u8,
    pub speed: u16,
    pub range: u16,
    pub strength: u8,
    pub point_defence_percent: u8,
    pub mass: u8,
    pub tactical_factor: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Damage {
    pub source: Source,
    /// The red and the black die of each printed cell.
    pub printed: Vec<(u8, u8)>,
    /// A row for each face of the red die, and a column for each of the black.
    pub rows: [[Location; 10]; 10],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Points {
    pub source: Source,
    pub bridge: u8,
    pub reactor: u8,
    pub drive: u8,
    pub beam_per_strength: u8,
    pub turret_per_strength: u8,
    pub bolt: u8,
    pub dart: u8,
    pub shield_per_strength: u8,
    pub point_defence: u8,
    pub other: u8,
    pub fighter: u8,
    pub computer_per_factor: u8,
    #[serde(default)]
    pub surcharges: Surcharges,
}

/// What is worth more than its items alone would say. A table that has none prices only the items.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Surcharges {
    /// In hundredths of a point, times the square of a shield's strength.
    pub shield_squared: u8,
    /// For every pair that can be made of a ship's items of that kind.
    pub turret_pair: u8,
    pub bolt_pair: u8,
    pub dart_pair: u8,
    pub shield_pair: u8,
    /// In percent, for each point of Acc/Dec.
    pub per_acceleration: u8,
    /// In percent, for each Turn.
    pub per_turn: u8,
    /// In percent of the points by which a design differs from the nearest standard class.
    pub new_design: u8,
    /// In percent of the rest of its price.
    pub new_design_at_most: u8,
    /// The built-in classes, which a battle keeps so that its prices never change.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub standards: std::sync::Arc<[Class]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rulings {
    pub source: Source,
    pub mass_per_computer_factor: NonZeroU8,
    /// The Tactical Factor that a computer starts from, and the least that its Mass brings it to.
    #[serde(default = "usual_computer_factors")]
    pub computer_factors: (u8, u8),
    pub automatic_defence_percent: u8,
    pub withdrawn_percent: u8,
    #[serde(default = "usual_probe_range")]
    pub probe_range: u16,
}

fn usual_probe_range() -> u16 {
    120
}

fn usual_computer_factors() -> (u8, u8) {
    (14, 2)
}

impl Rulings {
    /// What the computer of a ship of that Mass takes off the factor that it starts from.
    pub fn computer(&self, mass: u8) -> u8 {
        let (most, least) = self.computer_factors;
        (mass / self.mass_per_computer_factor).min(most.saturating_sub(least))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    pub source: Source,
    pub asteroid_factor: u8,
    pub safe_speed: u8,
    pub speed_per_hit: NonZeroU8,
    pub nebula_factor: u8,
}

/// For saves that were made without this table, and so have no terrain.
impl Default for Terrain {
    fn default() -> Self {
        Self {
            source: Source::Ruling,
            asteroid_factor: 0,
            safe_speed: u8::MAX,
            speed_per_hit: NonZeroU8::MAX,
            nebula_factor: 0,
        }
    }
}

impl Terrain {
    /// For a move through asteroids at that speed.
    #[inline]
    pub fn asteroid_hits(&self, speed: u16) -> u16 {
        speed.saturating_sub(self.safe_speed.into()) / u16::from(self.speed_per_hit.get())
    }

    /// The greatest that costs no hit.
    pub fn fastest_safe_speed(&self) -> u16 {
        u16::from(self.safe_speed) + u16::from(self.speed_per_hit.get()) - 1
    }
}

/// A cell of the Damage Allocation Table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Location {
    Hull,
    Bridge,
    Reactor,
    Drive,
    Shield,
    PointDefence,
    Probe,
    Hangar,
    Cargo,
    Turret,
    Beam,
    Bolt,
    Dart,
    ForeBeam,
    ForeBolt,
    ForeDart,
}

impl Location {
    pub fn holds(self, item: Item) -> bool {
        use Location as At;
        matches!(
            (self, item),
            (At::Bridge, Item::Bridge)
                | (At::Reactor, Item::Reactor)
                | (At::Drive, Item::Drive)
                | (At::Shield, Item::Shield(_))
                | (At::PointDefence, Item::PointDefence)
                | (At::Probe, Item::Probe)
                | (At::Hangar, Item::Hangar)
                | (At::Cargo, Item::Cargo)
                | (At::Turret, Item::Turret(..))
                | (At::Beam, Item::Beam(..))
                | (At::Bolt, Item::Bolt(_))
                | (At::Dart, Item::Dart(_))
                | (At::ForeBeam, Item::Beam(_, Arc::Fore))
                | (At::ForeBolt, Item::Bolt(Arc::Fore))
                | (At::ForeDart, Item::Dart(Arc::Fore))
        )
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Location::PointDefence => f.write_str("Point defence"),
            Location::ForeBeam => f.write_str("Fore Beam"),
            Location::ForeBolt => f.write_str("Fore Bolt"),
            Location::ForeDart => f.write_str("Fore Dart"),
            one_word => write!(f, "{one_word:?}"),
        }
    }
}

impl Missiles {
    pub fn of(&self, weapon: Weapon) -> Option<Missile> {
        match weapon {
            Weapon::Bolt => Some(self.bolt),
            Weapon::Dart => Some(self.dart),
            Weapon::Beam | Weapon::Fighters => None,
        }
    }
}
