//! How long the rules wait while the table shows a step.

use bevy::prelude::*;

use crate::app::shell::settings::{Animation, Settings};

/// Holds the next step back until the last has been seen.
#[derive(Resource, Default)]
pub struct Pace {
    wait: f32,
    /// What was left of the frame in which the wait ended, so that brief steps can share a frame.
    spare: f32,
    /// Run to the next decision with no waiting.
    pub skipping: bool,
    /// The current order is a person's, who knows where to look.
    pub by_person: bool,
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

pub fn set_speed(settings: Res<Settings>, mut time: ResMut<Time<Virtual>>, mut pace: ResMut<Pace>) {
    time.set_relative_speed(match settings.animation {
        Animation::Normal => 1.0,
        Animation::Fast => 2.0,
        Animation::Fastest | Animation::Off => 4.0,
    });
    pace.unanimated = settings.animation == Animation::Off;
}
