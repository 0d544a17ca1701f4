//! What the game needs of its machine: a window, keys, sound, files, art, and rest.

pub mod art;
pub mod browser;
pub mod exporting;
pub mod idle;
mod keys;
pub mod known_tables;
pub mod network;
pub mod notice;
pub mod preflight;
pub mod presenting;
pub mod quitting;
pub mod screen_text;
pub mod settings;
pub mod speaker;
pub mod storage;
pub mod victories;
pub mod window;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.init_resource::<notice::Notice>();
    app.add_plugins((window::plugin, keys::plugin, speaker::plugin, browser::plugin));
    app.add_plugins((art::plugin, idle::plugin, screen_text::plugin, settings::plugin));
    app.add_plugins((presenting::plugin, exporting::plugin, network::plugin));
}
