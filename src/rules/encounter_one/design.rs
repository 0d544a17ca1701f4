//! Ship classes: a list of items, each of which adds 1 Mass and 1 Hull box.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    geometry::{Arc, Arcs},
    problem::RuleProblem,
    tables::Tables,
};
use crate::game::hit_count;
use crate::game::{List, Measure, SetupError};

pub const MOST_ITEMS: usize = 60;
pub const MOST_TURNS: usize = 5;
pub const MOST_SHIELDS: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    pub name: String,
    /// See [`crate::content::silhouette`].
    #[serde(default)]
    pub silhouette: std::sync::Arc<str>,
    /// Acc/Dec, with every Drive working.
    #[serde(default)]
    pub acceleration: u8,
    #[serde(default)]
    pub turns: u8,
    /// How many of each.
    #[serde(default)]
    pub items: Vec<(u8, Item)>,
    /// A class with fighters is a flight, and has nothing else.
    #[serde(default)]
    pub fighters: u8,
}

/// A number is a strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Item {
    Beam(u8, Arc),
    Turret(u8, Arcs),
    Bolt(Arc),
    Dart(Arc),
    Shield(u8),
    PointDefence,
    Drive,
    Reactor,
    Bridge,
    Hangar,
    Probe,
    Cargo,
}

/// In the order in which an attack is resolved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Weapon {
    Beam,
    Bolt,
    Dart,
    Fighters,
}

impl Weapon {
    pub const ALL: [Self; 4] = [Self::Beam, Self::Bolt, Self::Dart, Self::Fighters];

    pub fn plural(self) -> &'static str {
        ["Beams", "Bolts", "Darts", "fighters"][self as usize]
    }

    /// Its row in the chart's missile tables, if it is a missile.
    pub fn missile_row(self) -> Option<u16> {
        match self {
            Weapon::Bolt => Some(0),
            Weapon::Dart => Some(1),
            Weapon::Beam | Weapon::Fighters => None,
        }
    }
}

impl Item {
    /// What it fires, how much that adds to a volley, and where it bears.
    pub fn weapon(self) -> Option<(Weapon, u16, Arcs)> {
        match self {
            Item::Beam(strength, arc) => Some((Weapon::Beam, strength.into(), arc.into())),
            Item::Turret(strength, arcs) => Some((Weapon::Beam, strength.into(), arcs)),
            Item::Bolt(arc) => Some((Weapon::Bolt, 1, arc.into())),
            Item::Dart(arc) => Some((Weapon::Dart, 1, arc.into())),
            _ => None,
        }
    }

    /// Without its arcs.
    pub fn name(self) -> String {
        match self {
            Item::Beam(strength, _) => format!("Beam {strength}"),
            Item::Turret(strength, _) => format!("Turret {strength}"),
            Item::Shield(strength) => format!("Shield {strength}"),
            Item::Bolt(_) => "Bolt".to_owned(),
            Item::Dart(_) => "Dart".to_owned(),
            Item::PointDefence => "Point defence".to_owned(),
            one_word => format!("{one_word:?}"),
        }
    }

    /// Without its strength or its arc.
    pub(super) fn kind(self) -> Measure {
        match self {
            Item::Beam(..) => ["Beam", "Beams"],
            Item::Turret(..) => ["Turret", "Turrets"],
            Item::Bolt(_) | Item::Dart(_) => ["launcher", "launchers"],
            Item::Shield(_) => ["Shield", "Shields"],
            Item::PointDefence => ["point defence mount", "point defence mounts"],
            Item::Drive => ["Drive", "Drives"],
            Item::Reactor => ["Reactor", "Reactors"],
            Item::Bridge => ["Bridge", "Bridges"],
            Item::Hangar => ["Hangar", "Hangars"],
            Item::Probe => ["Probe", "Probes"],
            Item::Cargo => ["Cargo hold", "Cargo holds"],
        }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Item::Beam(_, arc) => write!(f, "{arc} {}", self.name()),
            Item::Bolt(arc) | Item::Dart(arc) => write!(f, "{arc} {} launcher", self.name()),
            Item::PointDefence => f.write_str("point defence mount"),
            _ => f.write_str(&self.name()),
        }
    }
}

impl Class {
    pub fn each_item(&self) -> impl Iterator<Item = Item> {
        self.items.iter().flat_map(|&(count, item)| std::iter::repeat_n(item, count.into()))
    }

    pub fn check(&self, tables: &Tables, strongest_shield: u16) -> Result<(), SetupError> {
        self.check_items(tables, strongest_shield)
            .map_err(|error| error.within(List::CLASSES, &self.name))
    }

    fn check_items(&self, tables: &Tables, strongest: u16) -> Result<(), SetupError> {
        let largest_flight = tables.fighters.largest_flight.into();
        SetupError::unless_at_most(self.fighters.into(), ("a flight", largest_flight, "fighters"))?;
        if self.fighters > 0 {
            return SetupError::unless(self.items.is_empty(), || RuleProblem::FlightWithItems);
        }
        SetupError::unless_at_most(self.each_item().count(), ("a ship", MOST_ITEMS, "items"))?;
        let has = |wanted| self.each_item().any(|item| item == wanted);
        SetupError::unless(has(Item::Bridge) && has(Item::Reactor), || {
            RuleProblem::NoBridgeOrReactor
        })?;
        let is_still = (self.acceleration, self.turns) == (0, 0);
        SetupError::unless(has(Item::Drive) || is_still, || RuleProblem::NoDrive)?;
        SetupError::unless_at_most(self.turns.into(), ("a ship", MOST_TURNS, "turns"))?;
        let strength = |item| if let Item::Shield(strength) = item { Some(strength) } else { None };
        check_shields(&Vec::from_iter(self.each_item().filter_map(strength)), strongest)?;
        let mut weapons = self.each_item().filter_map(Item::weapon);
        let can_fire = weapons.all(|(_, strength, arcs)| strength > 0 && arcs.iter().count() > 0);
        SetupError::unless(can_fire, || RuleProblem::UselessBeam)
    }
}

/// Whether one ship can have shields of these strengths.
pub(super) fn check_shields(shields: &[u8], strongest: u16) -> Result<(), SetupError> {
    SetupError::unless_at_most(shields.len(), ("a ship", MOST_SHIELDS, "shields"))?;
    let in_chart = shields.iter().all(|&shield| (1..=strongest).contains(&shield.into()));
    SetupError::unless(in_chart, || RuleProblem::ShieldStrength { strongest })
}

impl Item {
    /// What it does, for the shipyard.
    pub fn rule(self, tables: &Tables) -> String {
        match self {
            Item::Beam(..) => "Fires into one arc. A volley’s strengths add up, and the Fire Chart narrows that by range, Mass, Tactical Factor and shields.".to_owned(),
            Item::Turret(..) => "A beam that can fire into several arcs.".to_owned(),
            Item::Bolt(_) => format!("One missile a round, which ignores shields and does {}. Point defence often stops it.", hit_count(tables.missiles.bolt.hits.into())),
            Item::Dart(_) => format!("One missile a round, which ignores shields and does {}. Point defence seldom stops it.", hit_count(tables.missiles.dart.hits.into())),
            Item::Shield(_) => "Faces one arc, chosen each round, and weakens or stops the beams that come from there.".to_owned(),
            Item::PointDefence => "One shot a round at a missile or a fighter.".to_owned(),
            Item::Drive => "Acc/Dec and Turns fall with the share of Drives that are lost.".to_owned(),
            Item::Reactor | Item::Bridge => format!("A ship with no {self} left is disabled."),
            Item::Hangar => "Carries one flight, and launches or recovers one a round.".to_owned(),
            Item::Probe => "Once a battle, it opens an enemy’s hidden sheet.".to_owned(),
            Item::Cargo => "Adds a Hull box, and can take a hit in place of something that matters.".to_owned(),
        }
    }
}
