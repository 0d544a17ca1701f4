//! The events that a rule system triggers, for the effects, the camera and the sound to observe.

use bevy::prelude::*;

use crate::game::{ShipId, ShownRoll, SquadronId};

/// Something for the table to show.
pub trait Cue: for<'a> Event<Trigger<'a>: Default> {
    /// How long it takes to see, for which the next step waits.
    fn seconds(&self) -> f32;
}

#[derive(Event)]
pub struct DiceRolled(pub ShownRoll);

/// Ships have come out of hiding, or have arrived.
#[derive(Event)]
pub struct ShipsEntered;

#[derive(Event)]
pub struct ShipMoved {
    pub ship: ShipId,
    /// The last point is its new position.
    pub path: Vec<Vec2>,
}

#[derive(Event)]
pub struct ShipFired {
    pub ship: ShipId,
    pub target: ShipId,
    pub look: ShotLook,
    pub rounds: Rounds,
}

/// What became of a volley's rounds.
#[derive(Clone, Copy, Default)]
pub struct Rounds {
    pub hits: u16,
    pub misses: u16,
    pub shielded: u16,
    pub shot_down: u16,
    /// They have locked on, and must yet pass point defence.
    pub inbound: u16,
}

#[derive(Event)]
pub struct PointDefenceFired {
    pub ship: ShipId,
    pub attacker: ShipId,
    pub stopped: u8,
}

#[derive(Event)]
pub struct ShipHit {
    pub ship: ShipId,
    pub on_shields: bool,
    /// Or on its armor.
    pub on_hull: bool,
    pub text: String,
}

#[derive(Event)]
pub struct ShipExploded(pub ShipId);

/// Words that rise from a ship.
#[derive(Event)]
pub struct ShipCallout(pub ShipId, pub String);

/// The wings of the next engagement fly out to meet.
#[derive(Event)]
pub struct WingsClosed;

#[derive(Event)]
pub struct WingFlew {
    pub wing: SquadronId,
    /// The last point is its place.
    pub path: Vec<Vec2>,
    /// At each point of the path. With none, it flies level.
    pub attitudes: Vec<Attitude>,
    pub text: String,
}

#[derive(Clone, Copy, Default)]
pub struct Attitude {
    /// From −1, deep below the table, to 1.
    pub height: f32,
    /// In radians.
    pub roll: f32,
}

#[derive(Event)]
pub struct WingFired {
    pub wing: SquadronId,
    pub target: SquadronId,
    pub look: ShotLook,
    pub share_on_target: f32,
}

#[derive(Event)]
pub struct WingShipHit {
    pub wing: SquadronId,
    pub ship: ShipId,
    pub destroyed: bool,
}

/// Words that rise from a wing.
#[derive(Event)]
pub struct WingCallout(pub SquadronId, pub String);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShotLook {
    Beam,
    LongBeam,
    HeavyBeam,
    Lance,
    Pulse,
    Shell,
    Plasma,
    Missile,
}

impl ShipFired {
    /// The dice land before the weapon fires.
    pub const LEAD_SECONDS: f32 = 0.45;
}

impl Cue for ShipFired {
    fn seconds(&self) -> f32 {
        Self::LEAD_SECONDS + if self.look == ShotLook::Missile { 0.9 } else { 0.6 }
    }
}

macro_rules! durations {
    ($($cue:ty: $seconds:literal,)*) => {
        $(impl Cue for $cue {
            fn seconds(&self) -> f32 {
                $seconds
            }
        })*
    };
}

durations! {
    DiceRolled: 0.6,
    ShipsEntered: 1.0,
    ShipMoved: 0.45,
    PointDefenceFired: 0.9,
    ShipHit: 0.5,
    ShipExploded: 1.1,
    ShipCallout: 0.4,
    WingsClosed: 1.0,
    WingFlew: 1.6,
    WingFired: 1.0,
    WingShipHit: 0.7,
    WingCallout: 0.7,
}
