use std::path::PathBuf;

use crate::{Error, content::lesson::LessonFile, game::Controller};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in scenario's id, a scenario file, or a save
    #[arg(value_name = "SCENARIO|SAVE")]
    battle: String,
    /// The dice for a scenario [default: a new seed each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Who plays each side, or each seat [default: people, or as saved]
    #[arg(long, value_name = "A,B", value_delimiter = ',', ignore_case = true)]
    seats: Vec<Controller>,
    /// Open a save in the replay viewer
    #[arg(long)]
    replay: bool,
    /// Save a picture of the battle as a PNG, and quit
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
}

/// Opens the window on a battle, or else on the menu.
#[cfg(feature = "gui")]
pub fn open(args: Option<Args>) -> Result<(), Error> {
    let Some(Args { battle, seed, seats, replay, screenshot }) = args else {
        return crate::app::run(None, None);
    };
    screenshot.as_ref().map_or(Ok(()), |picture| Error::unless_spared(&battle, picture))?;
    let battle = crate::app::Opening::of(&crate::content::Document::find(&battle)?, seed, &seats)?;
    crate::app::run(Some(if replay { battle.replaying() } else { battle }), screenshot)
}

#[cfg(feature = "gui")]
pub fn open_lesson(file: &LessonFile) -> Result<(), Error> {
    crate::app::run(Some(crate::app::Opening::of_lesson(file)?), None)
}

#[cfg(not(feature = "gui"))]
pub fn open(_: Option<Args>) -> Result<(), Error> {
    Err(Error::new("cannot open the game", "this program was built without its `gui` feature"))
}

#[cfg(not(feature = "gui"))]
pub fn open_lesson(_: &LessonFile) -> Result<(), Error> {
    open(None)
}
