//! Starts the game in a window, on what its command line names.

use std::process;

use bevy::prelude::*;

use super::{
    battle::Opening,
    harness, screens,
    shell::{self, quitting, storage::Storage},
};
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

pub fn build(opening: Option<Opening>, storage: Storage) -> Result<App, Error> {
    let _tried = shell::preflight::check()?;
    let mut app = super::windowed(opening, storage);
    #[cfg(target_os = "linux")]
    app.add_plugins(shell::surface_check::SurfaceCheck);
    quitting::take_over(&mut app)?;
    Ok(app)
}
