//! The page's own audio, which rests between sounds as Bevy's does not.

use super::Sound;
use crate::page;

pub struct Speaker;

impl Speaker {
    pub fn start() -> Self {
        Self
    }

    pub fn play(&self, Sound { name, source, volume, speed, delay }: Sound) {
        page::play_sound(name, &source.0, volume, speed, delay);
    }
}
