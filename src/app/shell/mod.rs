//! What the game needs of its machine: a display, files, art, and rest.

pub mod art;
pub mod frame_timing;
pub mod headless;
pub mod idle;
pub mod order_timing;
pub mod preflight;
pub mod screen_text;
pub mod screenshot;
pub mod settings;
pub mod storage;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((art::plugin, idle::plugin, screen_text::plugin, settings::plugin));
}
