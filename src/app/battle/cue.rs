//! What the table should show, and how long the rules wait while it does.

use bevy::prelude::*;

use crate::game::{ShipId, SquadronId};

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Cue {
    Dice,
    /// The ship flies through these points, the last of which is its new position.
    Flight {
        ship: ShipId,
        path: Vec<Vec2>,
    },
    Shot {
        ship: ShipId,
        target: ShipId,
        look: ShotLook,
        rounds: u16,
        hits: u16,
    },
    Impact {
        ship: ShipId,
        on_shields: bool,
        text: String,
    },
    Explosion {
        ship: ShipId,
    },
    /// Words that rise from a ship.
    Callout {
        ship: ShipId,
        text: String,
    },
    Wing(SquadronId, WingCue),
}

#[derive(Clone, Debug, PartialEq)]
pub enum WingCue {
    /// It flies through these points, the last of which is its place.
    Flies {
        path: Vec<Vec2>,
        text: String,
    },
    Fires {
        target: SquadronId,
        look: ShotLook,
        share_on_target: f32,
    },
    ShipHit {
        ship: ShipId,
        destroyed: bool,
    },
    Says(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShotLook {
    Beam,
    HeavyBeam,
    Lance,
    Plasma,
    Missile,
}

impl Cue {
    pub fn seconds(&self) -> f32 {
        match self {
            Cue::Dice | Cue::Flight { .. } => 0.45,
            Cue::Shot { look: ShotLook::Missile, .. } => 0.9,
            Cue::Shot { .. } | Cue::Explosion { .. } => 0.7,
            Cue::Impact { .. } | Cue::Callout { .. } => 0.4,
            Cue::Wing(_, WingCue::Flies { .. }) => 1.1,
            Cue::Wing(..) => 0.7,
        }
    }
}

/// Holds the next step back until the last has been seen.
#[derive(Resource, Default)]
pub struct Pace {
    wait: f32,
    /// What was left of the frame in which the wait ended, so that brief steps can share a frame.
    spare: f32,
    /// Run to the next decision with no waiting.
    pub skipping: bool,
    /// The current order is a person's, who knows where to look.
    pub bidden: bool,
    /// Never wait.
    pub unanimated: bool,
}

impl Pace {
    pub fn hold(&mut self, seconds: f32) {
        let covered = seconds.min(self.spare);
        self.spare -= covered;
        self.wait = self.wait.max(seconds - covered);
    }

    pub fn pass(&mut self, seconds: f32) {
        self.spare = if self.wait > 0.0 { (seconds - self.wait).max(0.0) } else { 0.0 };
        self.wait = (self.wait - seconds).max(0.0);
    }

    /// Forgets what it was waiting for.
    pub fn restart(&mut self) {
        *self = Self { unanimated: self.unanimated, ..Self::default() };
    }

    pub fn is_watched(&self) -> bool {
        !self.skipping && !self.unanimated
    }

    pub fn is_free(&self) -> bool {
        !self.is_watched() || self.wait == 0.0
    }
}
