//! A battle as its file describes it. [`super::roster`] turns that into one that can be played.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    FleetCombat,
    patterns::{self, Pattern},
    tables::{self, Table, Tables},
};
use crate::game::{self, Named, house_rules, is_default, parts};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// With every class that it uses.
    pub scenario: Scenario,
    pub tables: Tables,
}

/// Its setting is a list of advantages, such as surprise. Each shortens the battle as odds of two
/// to one do.
pub type Scenario = game::Scenario<FleetCombat>;

house_rules! {
    wings: tables::WingRules => tables,
    command: tables::CommandRules => tables,
    maneuvers: tables::ManeuverRules => tables,
    patterns: Table<Pattern> => tables,
    volleys: tables::VolleyRules => tables,
    spread: Table<tables::SpreadRow> => tables,
    fates: Table<tables::FateRow> => tables,
    length: tables::LengthRules => tables,
    rulings: tables::Rulings => tables,
    terrain: tables::TerrainRules => tables,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub massed_fire: bool,
    pub free_targeting: bool,
    /// The Fates table takes no notice of tracked damage.
    pub free_fates: bool,
    /// Nothing is secret, for a game master who runs both sides.
    pub open_table: bool,
    /// Patterns have directions, and an attack that guesses the evasion's does more harm.
    pub reading_the_enemy: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    pub name: String,
    /// See [`crate::content::silhouette`].
    #[serde(default)]
    pub silhouette: Arc<str>,
    pub size: u8,
    pub threshold: u16,
    /// In hundredths of the speed of light.
    pub impulse: u8,
    pub weapon: Armament,
    #[serde(default)]
    pub second_weapon: Option<Armament>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Armament {
    pub name: String,
    pub damage: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SideEntry {
    pub name: String,
    /// The Crew and Command skills of a ship that gives none of its own.
    pub crew: u8,
    pub command: u8,
    /// As many wings as are listed, if it is left out.
    #[serde(default)]
    pub wing_limit: Option<u8>,
    /// What the bonuses of its key ships may add up to: those listed, if it is left out.
    #[serde(default)]
    pub key_points: Option<u8>,
    /// The titles of the patterns that it knows: all of them, if it is left out.
    #[serde(default)]
    pub patterns: Option<Vec<String>>,
    #[serde(default)]
    pub commanders: Vec<Commander>,
    /// A division of the fleet, which its players may change before the battle.
    pub wings: Vec<WingEntry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Commander {
    pub name: String,
    pub command: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WingEntry {
    pub name: String,
    /// Wings of one side with the same player share a seat.
    #[serde(default)]
    pub player: String,
    /// The round in which it arrives, if it is a reinforcement.
    #[serde(default)]
    pub arrives: Option<u16>,
    /// What brings it on, if it is a reinforcement that has no round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrives_when: Option<game::Trigger>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrives_by: Option<game::Edge>,
    /// It lies in wait, or arrives in secret.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    #[serde(default)]
    pub commander: Option<String>,
    pub ships: Vec<ShipEntry>,
}

/// A named ship, or `count` ships that are alike. A rank goes to the first of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShipEntry {
    pub class: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(default = "one")]
    pub count: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub crew: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub command: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rank: Option<Rank>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub key: Option<KeyBonus>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wear: Wear,
}

fn one() -> u16 {
    1
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rank {
    CommandShip,
    /// Which is its own wing's command ship too.
    Flagship,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KeyBonus {
    pub bonus: u8,
    /// Whether it is added to Maneuverability, as well as to Offense.
    #[serde(default)]
    pub maneuverability: bool,
}

/// What a ship has lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wear {
    pub damage: u8,
}

impl fmt::Display for Wear {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.damage {
            0 => f.write_str("untouched"),
            damage => write!(f, "{damage} damage"),
        }
    }
}

impl HouseRules {
    /// A table of patterns with no directions gets ours.
    pub(super) fn lend_directions(&mut self, ours: &Tables) {
        if let Some(own) = &mut self.patterns {
            patterns::lend_directions(&mut own.rows, &ours.patterns.rows);
        }
    }
}

parts!(FleetCombat, wings: WingEntry, count);

impl Named for ShipEntry {
    fn name(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    fn rename(&mut self, name: &str) {
        self.name = (!name.is_empty()).then(|| name.to_owned());
    }
}
