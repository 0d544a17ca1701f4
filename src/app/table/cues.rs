//! The events that a rule system triggers, for the effects, the camera and the sound to observe.

use bevy::prelude::*;

use crate::game::{ShipId, SquadronId};

/// Something for the table to show.
pub trait Cue: for<'a> Event<Trigger<'a>: Default> {
    /// How long it takes to see, for which the next step waits.
    fn seconds(&self) -> f32;
}

#[derive(Event)]
pub struct DiceRolled;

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
    pub rounds: u16,
    pub hits: u16,
}

#[derive(Event)]
pub struct ShipHit {
    pub ship: ShipId,
    pub on_shields: bool,
    pub text: String,
}

#[derive(Event)]
pub struct ShipExploded(pub ShipId);

/// Words that rise from a ship.
#[derive(Event)]
pub struct ShipCallout(pub ShipId, pub String);

#[derive(Event)]
pub struct WingFlew {
    pub wing: SquadronId,
    /// The last point is its place.
    pub path: Vec<Vec2>,
    pub text: String,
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
    HeavyBeam,
    Lance,
    Plasma,
    Missile,
}

impl Cue for ShipFired {
    fn seconds(&self) -> f32 {
        if self.look == ShotLook::Missile { 0.9 } else { 0.7 }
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
    DiceRolled: 0.45,
    ShipMoved: 0.45,
    ShipHit: 0.4,
    ShipExploded: 0.7,
    ShipCallout: 0.4,
    WingFlew: 1.1,
    WingFired: 0.7,
    WingShipHit: 0.7,
    WingCallout: 0.7,
}
