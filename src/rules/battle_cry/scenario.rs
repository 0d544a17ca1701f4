//! A battle as its file describes it. [`super::roster`] turns that into one that can be played.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use super::{
    BattleCry,
    armament::Mounts,
    command::Commander,
    damage::Layers,
    design::{Class, Flagship, Heirloom},
    map::Cell,
    numbers::Points,
    tables::{self, Tables, WeaponKind, WeaponRow},
};
use crate::game::{self, counted, house_rules, is_default, named, parts};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// With every class that it uses.
    pub scenario: Scenario,
    pub tables: Tables,
    #[serde(default)]
    pub mounts: Mounts,
    #[serde(skip)]
    pub(super) surveys: super::survey::RecentSurveys,
}

pub type Scenario = game::Scenario<BattleCry>;

house_rules! {
    checks: tables::Checks => tables,
    command: tables::Command => tables,
    fire: tables::Fire => tables,
    stances: tables::Stances => tables,
    hull: tables::Hull => tables,
    heirlooms: tables::Heirlooms => tables,
    options: tables::OptionNumbers => tables,
    building: tables::Building => tables,
    victory: tables::Victory => tables,
    terrain: tables::TerrainNumbers => tables;
    row_by_row weapons: BTreeMap<WeaponKind, WeaponRow> => tables
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub alternating_activation: bool,
    pub great_rescheme: bool,
    pub four_salvos: bool,
    pub early_lances: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SideEntry {
    pub name: String,
    pub squadrons: Vec<SquadronEntry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SquadronEntry {
    pub name: String,
    /// Squadrons of one side with the same player share a seat.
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
    /// Aboard the first ship.
    pub commander: Commander,
    pub ships: Vec<ShipEntry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShipEntry {
    pub name: String,
    pub class: String,
    /// In the front of its deployment zone, if it is left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<Cell>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub flagship: Option<Flagship>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub heirlooms: Vec<Heirloom>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wear: Wear,
}

impl ShipEntry {
    /// An ordinary ship, untouched.
    pub fn new(name: &str, class: &Class, at: Option<Cell>) -> Self {
        Self {
            name: name.to_owned(),
            class: class.name.clone(),
            at,
            hidden: false,
            flagship: None,
            heirlooms: Vec::new(),
            wear: Wear::default(),
        }
    }
}

/// What a ship has lost and spent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wear {
    pub shields: Points,
    pub armor: Points,
    pub hp: u8,
    pub salvos: u8,
}

impl Wear {
    pub fn between(before: Layers, after: Layers) -> Self {
        Self {
            shields: before.shields.less(after.shields),
            armor: before.armor.less(after.armor),
            hp: before.hp - after.hp,
            salvos: 0,
        }
    }
}

impl fmt::Display for Wear {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Wear { shields, armor, hp, salvos } = *self;
        let losses = [
            (shields > Points::ZERO).then(|| format!("−{shields} shields")),
            (armor > Points::ZERO).then(|| format!("−{armor} armor")),
            (hp > 0).then(|| format!("−{hp} HP")),
            (salvos > 0).then(|| counted(salvos, "salvo fired", "salvos fired")),
        ];
        let losses: Vec<String> = losses.into_iter().flatten().collect();
        f.write_str(&if losses.is_empty() { "untouched".to_owned() } else { losses.join(", ") })
    }
}

parts!(BattleCry, squadrons: SquadronEntry);
named!(ShipEntry);
