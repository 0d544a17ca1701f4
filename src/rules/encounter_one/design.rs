//! Ship classes: a list of items, each of which adds 1 Mass and 1 Hull box.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    geometry::{Arc, Arcs},
    tables::{Points, Tables},
};
use crate::game::SetupError;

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

    pub fn points(self, prices: &Points) -> u32 {
        let (price, times) = match self {
            Item::Beam(strength, _) => (prices.beam_per_strength, strength),
            Item::Turret(strength, _) => (prices.turret_per_strength, strength),
            Item::Shield(strength) => (prices.shield_per_strength, strength),
            Item::Bolt(_) => (prices.bolt, 1),
            Item::Dart(_) => (prices.dart, 1),
            Item::PointDefence => (prices.point_defence, 1),
            Item::Drive => (prices.drive, 1),
            Item::Reactor => (prices.reactor, 1),
            Item::Bridge => (prices.bridge, 1),
            Item::Hangar | Item::Probe | Item::Cargo => (prices.other, 1),
        };
        u32::from(price) * u32::from(times)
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

    pub fn points(&self, prices: &Points) -> u32 {
        let fighters = u32::from(self.fighters) * u32::from(prices.fighter);
        self.each_item().map(|item| item.points(prices)).sum::<u32>() + fighters
    }

    pub fn check(&self, tables: &Tables, strongest_shield: u16) -> Result<(), SetupError> {
        let count =
            |wanted: &dyn Fn(Item) -> bool| self.each_item().filter(|&item| wanted(item)).count();
        let largest_flight = tables.fighters.largest_flight;
        let fault = if self.fighters > largest_flight {
            format!("a flight has at most {largest_flight} fighters")
        } else if self.fighters > 0 {
            return SetupError::unless(self.items.is_empty(), || {
                format!("class \"{}\": a flight has no items", self.name)
            });
        } else if count(&|_| true) > MOST_ITEMS {
            format!("a ship has at most {MOST_ITEMS} items")
        } else if count(&|item| item == Item::Bridge) == 0
            || count(&|item| item == Item::Reactor) == 0
        {
            "a ship needs a Bridge and a Reactor".to_owned()
        } else if count(&|item| item == Item::Drive) == 0
            && (self.acceleration, self.turns) != (0, 0)
        {
            "it needs a Drive for its acceleration and turns".to_owned()
        } else if usize::from(self.turns) > MOST_TURNS {
            format!("a ship has at most {MOST_TURNS} turns")
        } else if count(&|item| matches!(item, Item::Shield(_))) > MOST_SHIELDS {
            format!("a ship has at most {MOST_SHIELDS} shields")
        } else if count(
            &|item| matches!(item, Item::Shield(strength) if !(1..=strongest_shield).contains(&strength.into())),
        ) > 0
        {
            format!("a shield's strength is from 1 to {strongest_shield}")
        } else if count(&|item| {
            item.weapon()
                .is_some_and(|(_, strength, arcs)| strength == 0 || arcs.iter().count() == 0)
        }) > 0
        {
            "a beam needs a strength and an arc".to_owned()
        } else {
            return Ok(());
        };
        Err(SetupError(format!("class \"{}\": {fault}", self.name)))
    }
}
