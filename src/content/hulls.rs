//! What a ship's hull is drawn from: a faction's style, and a few figures.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Faction {
    Navy,
    Jardin,
    Reaver,
    Concord,
    Tithe,
}

impl Faction {
    pub const ALL: [Self; 5] = [Self::Navy, Self::Jardin, Self::Reaver, Self::Concord, Self::Tithe];

    /// Whose style a silhouette is in. A player's own picture counts as the Navy's.
    pub fn of(silhouette: &str) -> Self {
        let named = NAMED.iter().find(|named| named.0 == silhouette).map(|named| named.1);
        named
            .or(Self::ALL.into_iter().find(|faction| faction.key() == silhouette))
            .unwrap_or(Self::Navy)
    }

    pub fn title(self) -> &'static str {
        ["Navy", "Jardin", "Reavers", "Concord", "Tithe"][self as usize]
    }

    /// As a silhouette, which draws a hull in this style from the class's own figures.
    pub fn key(self) -> &'static str {
        ["navy", "jardin", "reaver", "concord", "tithe"][self as usize]
    }
}

/// What can be seen of a class from outside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Figures {
    /// From 1 to 10.
    pub size: u8,
    pub guns: u8,
    pub launchers: u8,
    /// Fixed weapons that point ahead.
    pub lances: u8,
    /// From 0 to 3.
    pub armor: u8,
    /// From 1 to 4.
    pub engines: u8,
    /// Holds and hangars.
    pub bays: u8,
    /// It is a flight of small craft.
    pub flight: bool,
}

const fn figures([size, guns, launchers, lances, armor, engines, bays]: [u8; 7]) -> Figures {
    Figures { size, guns, launchers, lances, armor, engines, bays, flight: false }
}

/// The silhouettes that are the same whatever the class's figures.
pub const NAMED: &[(&str, Faction, Figures)] = &[
    ("destroyer", Faction::Navy, figures([2, 1, 1, 0, 0, 1, 0])),
    ("dragoon", Faction::Navy, figures([3, 1, 2, 0, 1, 3, 0])),
    ("cruiser", Faction::Navy, figures([5, 3, 2, 0, 1, 3, 0])),
    ("command", Faction::Navy, figures([6, 1, 3, 0, 1, 2, 2])),
    ("cavalry", Faction::Navy, figures([4, 1, 0, 1, 1, 3, 0])),
    ("heavy-cavalry", Faction::Navy, figures([7, 4, 0, 2, 3, 4, 0])),
    ("monitor", Faction::Navy, figures([6, 2, 4, 1, 3, 1, 0])),
    ("fast-battleship", Faction::Navy, figures([8, 5, 2, 0, 2, 4, 0])),
    ("battleship", Faction::Navy, figures([10, 7, 3, 0, 3, 2, 0])),
    ("freighter", Faction::Navy, figures([6, 0, 0, 0, 0, 2, 5])),
    ("flight", Faction::Navy, Figures { flight: true, ..figures([2, 0, 0, 0, 0, 1, 0]) }),
    ("jardin-warden", Faction::Jardin, figures([4, 1, 0, 2, 0, 1, 0])),
    ("jardin-cruiser", Faction::Jardin, figures([6, 3, 1, 0, 1, 1, 0])),
    ("jardin-battleship", Faction::Jardin, figures([10, 6, 3, 0, 3, 3, 0])),
    ("corsair", Faction::Reaver, figures([7, 4, 2, 1, 2, 3, 0])),
    ("spark", Faction::Concord, figures([1, 0, 0, 0, 0, 1, 0])),
    ("taper", Faction::Concord, figures([2, 1, 0, 1, 0, 1, 0])),
    ("rushlight", Faction::Concord, figures([3, 1, 1, 0, 0, 2, 0])),
    ("torch", Faction::Concord, figures([4, 2, 0, 1, 1, 2, 0])),
    ("cresset", Faction::Concord, figures([5, 3, 0, 0, 2, 2, 0])),
    ("beacon", Faction::Concord, figures([6, 3, 2, 1, 2, 3, 0])),
    ("pharos", Faction::Concord, figures([8, 4, 3, 2, 2, 3, 0])),
    ("daystar", Faction::Concord, figures([10, 7, 0, 0, 3, 4, 0])),
    ("thorn", Faction::Tithe, figures([1, 0, 0, 0, 0, 1, 0])),
    ("sickle", Faction::Tithe, figures([2, 1, 0, 0, 1, 1, 0])),
    ("flail", Faction::Tithe, figures([3, 1, 2, 0, 0, 2, 0])),
    ("harrow", Faction::Tithe, figures([4, 2, 0, 2, 1, 2, 0])),
    ("scythe", Faction::Tithe, figures([5, 3, 0, 0, 2, 2, 0])),
    ("thresher", Faction::Tithe, figures([7, 3, 3, 0, 2, 3, 0])),
    ("reaper", Faction::Tithe, figures([8, 5, 0, 2, 2, 3, 0])),
    ("millstone", Faction::Tithe, figures([10, 7, 0, 0, 3, 4, 2])),
];
