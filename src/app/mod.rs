//! The game's window, on Bevy.
//!
//! `battle` runs the rules as an ECS game, and `table`, `panels` and `screens` show it. They serve
//! every rule system, through the `tabletop` traits that each folder of `rulesets` implements.

// A Bevy query's type says all that its system touches, and so is long.
#![allow(clippy::type_complexity)]

mod art;
mod battle;
mod diagram;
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

use std::process;

use bevy::{
    app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin},
    asset::AssetEventSystems,
    audio::AudioPlugin,
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
    tasks::available_parallelism,
};
use bevy_egui::{EguiPlugin, EguiPostUpdateSet};

pub use battle::Opening;
pub use harness::{
    frame_timing::{frame_times, frame_times_with_no_window},
    order_timing::order_times,
};
use screen::Screen;
pub use screens::printing::printed_hull;
use shell::{quitting, storage::Storage};

use crate::{Error, cli::Launch, content::Document, workshop::user_files::UserFiles};

/// Opens the window, or draws with none, and returns when that is over.
pub fn run(launch: Launch) -> Result<(), Error> {
    let mut table = None;
    let (opening, screenshot) = match launch {
        Launch::Slides { lesson, steps, captions, each } => {
            return harness::slides::draw(lesson, steps, captions, each);
        }
        Launch::Film { save, rounds, progress, gif } => {
            return harness::film::shoot(save, rounds, progress).map(|bytes| *gif = bytes);
        }
        Launch::Menu => (None, None),
        Launch::Table(link, name) => {
            table = Some(screens::online::Join { link, name });
            (None, None)
        }
        Launch::Lesson(file) => (Some(Opening::of_lesson(&file)?), None),
        Launch::Battle(args) => {
            if let Some(picture) = &args.screenshot {
                Error::unless_spared(&args.battle, picture)?;
            }
            let battle = Opening::of(&Document::find(&args.battle)?, args.seed, &args.seats)?;
            (Some(if args.replay { battle.replaying() } else { battle }), args.screenshot)
        }
    };
    let mut app = build(opening, Storage { user_files: UserFiles::of_user()? })?;
    table.into_iter().for_each(|table| _ = app.insert_resource(table));
    let picture = screenshot.map(|path| harness::screenshot::request(&mut app, path));
    let exit = app.run();
    picture.and_then(|written| written.try_recv().ok()).transpose()?;
    match exit {
        AppExit::Success => Ok(()),
        AppExit::Error(code) if code.get() == quitting::INTERRUPTED => {
            process::exit(code.get().into())
        }
        AppExit::Error(_) => {
            Err(Error::new("the game stopped", "its window failed, as shown above"))
        }
    }
}

fn build(opening: Option<Opening>, storage: Storage) -> Result<App, Error> {
    let _tried = shell::preflight::check()?;
    // An idle window draws no more frames, so the first must be complete.
    let renderer = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    let mut app = assemble(engine().set(renderer), opening, storage);
    quitting::take_over(&mut app)?;
    Ok(app)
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
    // `shell::speaker` and `shell::quitting` do their work.
    engine.disable::<AudioPlugin>().disable::<TerminalCtrlCHandlerPlugin>()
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
