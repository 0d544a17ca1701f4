//! The game's window, on Bevy.
//!
//! `battle` runs the rules as an ECS game, and `table`, `panels` and `screens` show it. They serve
//! every rule system, through the `tabletop` traits that each folder of `rulesets` implements.

// A Bevy query's type says all that its system touches, and so is long.
#![allow(clippy::type_complexity)]

mod art;
mod battle;
#[cfg(browser)]
mod browser;
#[cfg(desktop)]
mod desktop;
mod diagram;
#[cfg(desktop)]
mod harness;
mod panels;
mod rulebook;
mod rulesets;
mod screen;
mod screens;
mod shell;
mod table;
mod tabletop;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;

use bevy::{
    app::PluginGroupBuilder,
    asset::AssetEventSystems,
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
    tasks::available_parallelism,
};
use bevy_egui::{EguiPlugin, EguiPostUpdateSet};

pub use battle::Opening;
#[cfg(browser)]
pub use browser::run;
#[cfg(desktop)]
pub use desktop::run;
#[cfg(desktop)]
pub use harness::{
    frame_timing::{frame_times, frame_times_with_no_window},
    order_timing::order_times,
};
use screen::Screen;
pub use screens::printing::printed_hull;
use shell::storage::Storage;

fn windowed(opening: Option<Opening>, storage: Storage) -> App {
    // An idle window draws no more frames, so the first must be complete.
    let renderer = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    assemble(engine().set(renderer), opening, storage)
}

fn engine() -> PluginGroupBuilder {
    // The workshop closes the window, after asking about any unsaved work.
    let window = WindowPlugin {
        primary_window: Some(shell::window::maximised()),
        close_when_requested: false,
        ..default()
    };
    // The battle lab wants every core, and by default its pool has a quarter of them.
    let mut tasks = TaskPoolPlugin::default();
    let (cores, pools) = (available_parallelism(), &mut tasks.task_pool_options);
    (pools.async_compute.min_threads, pools.async_compute.max_threads) = (cores, cores);
    pools.compute.min_threads = cores.div_ceil(2);
    let engine =
        DefaultPlugins.set(tasks).set(window).set(LogPlugin { level: Level::ERROR, ..default() });
    // `shell::quitting` does its work.
    #[cfg(desktop)]
    let engine = engine.disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
    engine
}

fn assemble(engine: PluginGroupBuilder, opening: Option<Opening>, storage: Storage) -> App {
    let mut app = App::new();
    app.add_plugins((engine, EguiPlugin::default()));
    // Otherwise a newly used glyph reaches the GPU a frame after the text that needs it.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    app.init_state::<Screen>().insert_resource(storage);
    app.add_plugins((shell::plugin, table::plugin, panels::plugin, screens::plugin));
    if let Some(opening) = opening {
        app.insert_resource(opening);
    }
    app
}
