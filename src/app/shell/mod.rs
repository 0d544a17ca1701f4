//! What the game needs of its machine: a window, keys, sound, files, art, and rest.

pub mod art;
#[cfg(desktop)]
pub mod exporting;
pub mod file_picker;
pub mod idle;
mod keys;
pub mod known_tables;
pub mod network;
pub mod notice;
#[cfg(desktop)]
mod own_server;
#[cfg(desktop)]
pub mod preflight;
pub mod presenting;
#[cfg(desktop)]
pub mod quitting;
pub mod screen_text;
pub mod settings;
mod snapshot;
pub mod speaker;
pub mod storage;
#[cfg(target_os = "linux")]
pub mod surface_check;
mod touch;
pub mod victories;
pub mod window;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.init_resource::<notice::Notice>();
    app.add_plugins((window::plugin, keys::plugin, file_picker::plugin));
    app.add_plugins((art::plugin, idle::plugin, screen_text::plugin, settings::plugin));
    #[cfg(desktop)]
    app.add_plugins((exporting::plugin, own_server::plugin));
    app.add_plugins((presenting::plugin, snapshot::plugin, network::plugin, touch::plugin));
}
