//! What squadrons and ships are made of, in every rule system.

use bevy::{ecs::query::QueryData, prelude::*};

use crate::game::{Fate, Seat, ShipId, Side, SquadronId};

#[derive(Component, Clone, Debug, PartialEq)]
pub struct Squadron {
    pub id: SquadronId,
    pub seat: Seat,
    pub name: String,
    /// Its commander and player.
    pub led_by: String,
}

/// A squadron's place in the order of play, and the roll that gave it.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct TurnOrder {
    pub place: usize,
    pub roll: String,
}

#[derive(Component, Debug)]
#[relationship(relationship_target = Members)]
pub struct MemberOf(pub Entity);

#[derive(Component, Debug, Default)]
#[relationship_target(relationship = MemberOf, linked_spawn)]
pub struct Members(Vec<Entity>);

#[derive(Component, Clone, Debug, PartialEq)]
pub struct Ship {
    pub id: ShipId,
    pub name: String,
    pub class: String,
    pub silhouette: std::sync::Arc<str>,
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Allegiance(pub Side);

/// In the table's units, with y running down the screen.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Position {
    pub at: Vec2,
    /// In radians from the x axis towards y, where the rules have facing.
    pub heading: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gauge {
    pub left: f32,
    pub full: f32,
}

impl Gauge {
    pub fn new(left: impl Into<f32>, full: impl Into<f32>) -> Self {
        Self { left: left.into(), full: full.into() }
    }

    pub fn share(self) -> f32 {
        if self.full > 0.0 { self.left / self.full } else { 0.0 }
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Shields(pub Gauge);

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Armor(pub Gauge);

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Hull(pub Gauge);

#[derive(Component, Clone, Debug, PartialEq)]
pub struct Weapons(pub Vec<Mount>);

/// What else the ship carries.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Systems(pub Vec<Mount>);

#[derive(Clone, Debug, PartialEq)]
pub struct Mount {
    pub name: String,
    /// Its strength, reach and ammunition.
    pub detail: String,
    /// Why it cannot fire, if it cannot.
    pub ready: Result<(), String>,
    /// Crossed off the sheet.
    pub lost: bool,
    /// Its place on the sheet.
    pub slot: u8,
}

/// Marks a command ship: a flagship, a commander's own ship, or one that aids commanders.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct CommandRank {
    pub flagship: bool,
    pub commander_aboard: bool,
    pub bonus: u8,
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    Waiting,
    /// With a word on how far it has got.
    Acting(&'static str),
    Done,
    Out(Fate),
}

impl Activity {
    pub fn in_action(self) -> bool {
        !matches!(self, Activity::Out(_))
    }

    pub fn on_table(self) -> bool {
        !matches!(
            self,
            Activity::Out(Fate::Destroyed | Fate::Withdrawn | Fate::Removed | Fate::Expected)
        )
    }
}

/// Words for the counter, such as a stance or "crippled".
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Badges(pub Vec<String>);

#[derive(Bundle, Clone, Debug, PartialEq)]
pub struct ShipBundle {
    pub ship: Ship,
    pub allegiance: Allegiance,
    pub position: Position,
    pub shields: Shields,
    pub armor: Armor,
    pub hull: Hull,
    pub weapons: Weapons,
    pub systems: Systems,
    pub activity: Activity,
    pub badges: Badges,
}

/// Where a wing flies. Its ships' positions are their stations in it, one apart.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Formation {
    pub at: Vec2,
    pub heading: f32,
    /// From one station to the next, in the table's units.
    pub spacing: f32,
    /// One with none is a mere place, whose counter the rule system draws.
    pub radius: f32,
}

impl Formation {
    /// Where that station is on the table.
    pub fn station(self, station: Vec2) -> Vec2 {
        self.at + Vec2::from_angle(self.heading).rotate(station) * self.spacing
    }
}

#[derive(Component, Clone, Debug, PartialEq)]
pub struct Strength {
    pub ships: Gauge,
    pub size: Gauge,
    pub characteristics: Vec<(&'static str, String)>,
}

/// Marks a ship that is drawn as part of its wing, and has no counter of its own.
#[derive(Component)]
pub struct InFormation;

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct KeyShip {
    pub bonus: u8,
}

/// What a squadron has besides, when it fights as one.
#[derive(Bundle, Clone, Debug, PartialEq)]
pub struct WingBundle {
    pub formation: Formation,
    pub strength: Strength,
    pub activity: Activity,
    pub badges: Badges,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Wing {
    pub bundle: WingBundle,
    pub key_ship: Option<(ShipId, KeyShip)>,
}

/// A squadron's components, and its ships'.
#[derive(Clone, Debug, PartialEq)]
pub struct Force {
    pub squadron: Squadron,
    pub allegiance: Allegiance,
    pub turn_order: TurnOrder,
    pub wing: Option<Wing>,
    pub ships: Vec<(ShipBundle, Option<CommandRank>)>,
}

#[derive(QueryData)]
pub struct ShipData {
    pub entity: Entity,
    pub ship: &'static Ship,
    pub allegiance: &'static Allegiance,
    pub position: &'static Position,
    pub shields: &'static Shields,
    pub armor: &'static Armor,
    pub hull: &'static Hull,
    pub weapons: &'static Weapons,
    pub systems: &'static Systems,
    pub activity: &'static Activity,
    pub badges: &'static Badges,
    pub rank: Option<&'static CommandRank>,
    pub key: Option<&'static KeyShip>,
}

#[derive(QueryData)]
pub struct SquadronData {
    pub squadron: &'static Squadron,
    pub allegiance: &'static Allegiance,
    pub turn_order: &'static TurnOrder,
    pub members: &'static Members,
    pub wing: Option<WingData>,
}

#[derive(QueryData)]
pub struct WingData {
    pub formation: &'static Formation,
    pub strength: &'static Strength,
    pub activity: &'static Activity,
    pub badges: &'static Badges,
}

/// For [`Squadron::led_by`], with the round in which a reinforcement arrives.
pub fn arriving(leaders: String, arrives: Option<u16>) -> String {
    arrives.map_or(leaders.clone(), |round| format!("From round {round} · {leaders}"))
}
