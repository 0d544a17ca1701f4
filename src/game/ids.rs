//! Stable ids. Each counts from 0 in the order that the scenario lists things.

use serde::{Deserialize, Serialize};

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub u16);

        impl $name {
            pub fn index(self) -> usize {
                usize::from(self.0)
            }
        }
    };
}

id!(
    /// A ship, for the whole battle: a lost ship keeps its id.
    ShipId
);
id!(
    /// The ships under one commander.
    SquadronId
);
id!(
    /// One player's place at the table.
    Seat
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Side {
    First,
    Second,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::First, Side::Second];

    pub fn index(self) -> usize {
        self as usize
    }

    pub fn enemy(self) -> Side {
        match self {
            Side::First => Side::Second,
            Side::Second => Side::First,
        }
    }
}

/// A ship, or a squadron or wing as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unit {
    Ship(ShipId),
    Squadron(SquadronId),
}

impl From<ShipId> for Unit {
    fn from(ship: ShipId) -> Self {
        Unit::Ship(ship)
    }
}

impl From<SquadronId> for Unit {
    fn from(squadron: SquadronId) -> Self {
        Unit::Squadron(squadron)
    }
}

/// Whether nothing comes twice.
pub fn are_distinct<T: Ord>(items: impl Iterator<Item = T> + Clone) -> bool {
    let rising = |earlier: &T, later: &T| earlier < later;
    // Most orders name things in rising order, which needs no list.
    items.clone().is_sorted_by(rising) || {
        let mut sorted: smallvec::SmallVec<[T; 16]> = items.collect();
        sorted.sort_unstable();
        sorted.is_sorted_by(rising)
    }
}
