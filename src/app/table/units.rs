//! What the table and the roster need to draw a squadron or a ship, in any rule system.
//!
//! A rule system keeps its own typed components on the same entities, and derives these from them.

use std::collections::BTreeMap;

use bevy::{ecs::query::QueryData, prelude::*};
use bevy_egui::egui::Color32;

use crate::{
    app::{art::Look, theme, widgets::Gauge},
    game::{Fate, Seat, ShipId, Side, SquadronId, Unit},
};

/// The entities, by the rules' ids.
#[derive(Resource, Default)]
pub struct UnitIndex {
    pub ships: BTreeMap<ShipId, Entity>,
    pub squadrons: BTreeMap<SquadronId, Entity>,
}

impl UnitIndex {
    /// No query matches the entity of a ship that is not on the table.
    pub fn ship(&self, id: ShipId) -> Entity {
        self.ships.get(&id).copied().unwrap_or(Entity::PLACEHOLDER)
    }

    /// Despawns every squadron, and with it its ships and all that they carry.
    pub fn clear(&mut self, commands: &mut Commands) {
        for squadron in std::mem::take(self).squadrons.into_values() {
            commands.entity(squadron).despawn();
        }
    }

    /// As [`Self::ship`].
    pub fn squadron(&self, id: SquadronId) -> Entity {
        self.squadrons.get(&id).copied().unwrap_or(Entity::PLACEHOLDER)
    }
}

#[derive(Component, Clone, Debug, PartialEq)]
#[require(TurnOrder, Members)]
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
#[require(Bars, Insignia, Activity, Badges, Throttle)]
pub struct Ship {
    pub id: ShipId,
    pub name: String,
    pub class: String,
    pub look: Look,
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

/// The bars under a counter. One whose `full` is 0 is not drawn.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Bars {
    pub shields: Gauge,
    pub armor: Gauge,
    pub hull: Gauge,
}

impl Bars {
    /// From the outermost, each with its colour.
    pub fn layers(&self) -> [(Gauge, Color32); 3] {
        [(self.shields, theme::SHIELDS), (self.armor, theme::ARMOR), (self.hull, theme::HULL)]
    }
}

/// How hard its engines burn, from 0 to 1.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Throttle(pub f32);

/// The marks beside a ship.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Insignia {
    pub flag: Option<Flag>,
    pub star: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flag {
    Fleet,
    Squadron,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub enum Activity {
    #[default]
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
            Activity::Out(
                Fate::Destroyed | Fate::Withdrawn | Fate::Removed | Fate::Expected | Fate::Aboard
            )
        )
    }
}

/// Words for the counter, such as a stance or "crippled".
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Badges(pub Vec<String>);

/// Where a wing flies. Its ships' positions are their stations in it, one apart.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Strength, Activity, Badges)]
pub struct Formation {
    pub at: Vec2,
    pub heading: f32,
    /// From one station to the next, in the table's units.
    pub spacing: f32,
    /// With a radius of 0, the rule system draws the counter itself.
    pub radius: f32,
    /// It has closed with the enemy, and the camera should watch.
    pub fighting: bool,
}

impl Formation {
    /// Where that station is on the table.
    pub fn station(self, station: Vec2) -> Vec2 {
        self.at + Vec2::from_angle(self.heading).rotate(station) * self.spacing
    }
}

/// What a wing has left.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Strength {
    pub ships: Gauge,
    pub size: Gauge,
}

/// Marks a ship that is drawn as part of its wing, and has no counter of its own.
#[derive(Component, Debug, PartialEq)]
pub struct InFormation;

#[derive(QueryData)]
pub struct ShipData {
    pub entity: Entity,
    pub ship: &'static Ship,
    pub allegiance: &'static Allegiance,
    pub position: &'static Position,
    pub bars: &'static Bars,
    pub insignia: &'static Insignia,
    pub activity: &'static Activity,
    pub badges: &'static Badges,
}

impl ShipDataItem<'_, '_> {
    /// As in "Heavy Cavalry flagship".
    pub fn kind(&self) -> String {
        let flagship = self.insignia.flag == Some(Flag::Fleet);
        format!("{}{}", self.ship.class, if flagship { " flagship" } else { "" })
    }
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

/// What is selected.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Focus {
    pub ship: Option<ShipId>,
    pub target: Option<ShipId>,
    pub wing: Option<SquadronId>,
}

impl Focus {
    pub fn selected(self) -> Option<Unit> {
        self.ship.map(Unit::Ship).or(self.wing.map(Unit::Squadron))
    }
}

/// The ships with counters of their own.
pub type Ships<'a> = BTreeMap<ShipId, ShipDataItem<'a, 'a>>;
pub type Squadrons<'a> = BTreeMap<SquadronId, SquadronDataItem<'a, 'a>>;

/// For [`Squadron::led_by`], with the round in which a reinforcement arrives.
pub fn arriving(leaders: String, arrives: Option<u16>) -> String {
    arrives.map_or(leaders.clone(), |round| format!("From round {round} · {leaders}"))
}
