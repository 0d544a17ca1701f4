//! The whole game with no window and nothing drawn, for tests and benchmarks.

use std::time::Duration;

use bevy::{
    app::PluginsState,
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

/// It is on the main menu, and silent. Each update is a tenth of a second to it.
pub fn game(user_files: UserFiles) -> App {
    let nothing = WgpuSettings { backends: None, ..default() };
    let renderer = RenderPlugin { render_creation: nothing.into(), ..default() };
    // Sprites cannot be despawned without the plugin that a real renderer would bring.
    let engine = app::engine().set(renderer).add(SyncWorldPlugin);
    let mut game = app::assemble(
        engine.disable::<WinitPlugin>().disable::<LogPlugin>(),
        None,
        Storage { user_files },
    );
    game.add_message::<RequestRedraw>();
    game.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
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
