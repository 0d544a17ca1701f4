//! A battle as its file describes it. [`super::roster`] turns that into one that can be played.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    EncounterOne,
    chart::{Chart, ShieldCell, Table},
    design::{Class, Item},
    geometry::Heading,
    tables::{self, Tables},
};
use crate::game::Edge;
use crate::game::{self, Modifier, Side, counted, house_rules, is_default, named, parts};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// With every class that it uses.
    pub scenario: Scenario,
    pub tables: Tables,
    pub chart: Chart,
}

pub type Scenario = game::Scenario<EncounterOne>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub ships_tactical_factor: bool,
    pub no_missile_factor: bool,
    pub tactical_computers: bool,
    pub hidden_sheets: bool,
    /// The people at the screen see hidden sheets all the same, and the computer does not.
    #[serde(skip_serializing_if = "is_default")]
    pub open_table: bool,
}

house_rules! {
    movement: tables::Movement => tables,
    missiles: tables::Missiles => tables,
    fighters: tables::Fighters => tables,
    damage: tables::Damage => tables,
    points: tables::Points => tables,
    rulings: tables::Rulings => tables,
    terrain: tables::Terrain => tables,
    beam_range: Table<u8> => chart,
    mass: Table<u8> => chart,
    tactics: Table<u8> => chart,
    shields: Table<ShieldCell> => chart,
    missile_range: Table<u8> => chart,
    lock_on: Table<u8> => chart,
    point_defence: Table<u8> => chart,
    speed_change: Table<u8> => chart,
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
    /// The rules give a commander no skills, so this is only a name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub commander: String,
    /// Away from the edge that it comes by, or else towards the enemy, if it is left out.
    #[serde(default)]
    pub heading: Option<Heading>,
    #[serde(default = "usual_speed")]
    pub speed: u8,
    pub ships: Vec<ShipEntry>,
}

pub fn usual_speed() -> u8 {
    20
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShipEntry {
    pub name: String,
    pub class: String,
    /// In M, right and down from the top left corner. In its side's line, if it is left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<(u16, u16)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub flagship: bool,
    /// A flight that starts in the first free Hangar of its squadron, and needs no place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aboard: bool,
    /// Goes without, when the option gives the others Tactical Computers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub no_computer: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub factors: Vec<Modifier>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wear: Wear,
}

/// What a ship has lost.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wear {
    pub hull: u8,
    pub items: Vec<Item>,
    pub fighters: u8,
}

impl fmt::Display for Wear {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let losses = [
            (self.hull.into(), "Hull box", "Hull boxes"),
            (self.items.len() as i64, "system", "systems"),
            (self.fighters.into(), "fighter", "fighters"),
        ];
        let losses = losses
            .into_iter()
            .filter(|loss| loss.0 > 0)
            .map(|(count, one, many)| counted(count, one, many));
        match losses.collect::<Vec<_>>().join(" and ") {
            none if none.is_empty() => f.write_str("untouched"),
            losses => write!(f, "lost {losses}"),
        }
    }
}

impl SquadronEntry {
    pub fn course(&self, side: Side) -> Heading {
        let steps = match self.arrives_by.unwrap_or(Edge::of(side)) {
            Edge::Left => 0,
            Edge::Top => 6,
            Edge::Right => 12,
            Edge::Bottom => -6,
        };
        self.heading.unwrap_or(Heading::default().turned(steps))
    }
}

parts!(EncounterOne, squadrons: SquadronEntry);
named!(ShipEntry);
