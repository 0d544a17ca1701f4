//! The whole game with no window and nothing drawn, for tests and benchmarks.

use std::time::Duration;

use bevy::{
    app::{PluginGroupBuilder, PluginsState},
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings, sync_world::SyncWorldPlugin},
    time::TimeUpdateStrategy,
    window::RequestRedraw,
    winit::WinitPlugin,
};

use crate::{
    app::{
        self,
        screen::Screen,
        shell::{settings::Settings, storage::Storage},
    },
    workshop::user_files::UserFiles,
};

/// How long each update is to it.
pub const FRAME_MILLISECONDS: u64 = 100;

/// It is on the main menu, and silent.
pub fn game(user_files: UserFiles) -> App {
    let nothing = WgpuSettings { backends: None, ..default() };
    let renderer = RenderPlugin { render_creation: nothing.into(), ..default() };
    // Sprites cannot be despawned without the plugin that a real renderer would bring.
    on(app::engine().set(renderer).add(SyncWorldPlugin), user_files)
}

pub fn set_pace(game: &mut App, milliseconds: u64) {
    game.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(milliseconds)));
}

/// As [`game`], with that engine's renderer.
pub fn on(engine: PluginGroupBuilder, user_files: UserFiles) -> App {
    let mut game = app::assemble(
        engine.disable::<WinitPlugin>().disable::<LogPlugin>(),
        None,
        Storage { user_files },
    );
    game.add_message::<RequestRedraw>();
    set_pace(&mut game, FRAME_MILLISECONDS);
    game.insert_resource(Settings { volume: 0, ..default() });
    while game.plugins_state() == PluginsState::Adding {
        std::thread::yield_now();
    }
    game.finish();
    game.cleanup();
    while game.world().resource::<State<Screen>>().get() == &Screen::Loading {
        game.update();
    }
    game
}
