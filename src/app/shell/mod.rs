//! What the game needs of its machine: a display, files, art, and rest.

pub mod art;
pub mod frame_timing;
pub mod idle;
pub mod preflight;
mod screen_text;
pub mod screenshot;
pub mod storage;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((art::plugin, idle::plugin, screen_text::plugin));
}
