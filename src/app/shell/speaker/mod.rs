//! Plays sounds.

#[cfg_attr(browser, path = "browser.rs")]
#[cfg_attr(desktop, path = "desktop.rs")]
mod platform;

use bevy::{audio::AudioLoader, prelude::*};

pub use platform::Speaker;

pub fn plugin(app: &mut App) {
    app.init_asset::<AudioSource>().init_asset_loader::<AudioLoader>();
}

pub struct Sound<'a> {
    #[cfg_attr(desktop, expect(dead_code, reason = "a page keeps its decoded sounds by name"))]
    pub name: &'a str,
    pub source: &'a AudioSource,
    pub volume: f32,
    pub speed: f32,
    /// In seconds.
    pub delay: f32,
}
