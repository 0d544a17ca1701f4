use std::path::PathBuf;

use crate::{Error, content::lesson::LessonFile, game::Controller};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in scenario's id, a scenario file, or a save
    #[arg(value_name = "SCENARIO|SAVE")]
    pub battle: String,
    /// The dice for a scenario [default: a new seed each time]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Who plays each side, or each seat [default: people, or as saved]
    #[arg(long, value_name = "A,B", value_delimiter = ',', ignore_case = true)]
    pub seats: Vec<Controller>,
    /// Open a save in the replay viewer
    #[arg(long)]
    pub replay: bool,
    /// Save a picture of the battle as a PNG, and quit
    #[arg(long, value_name = "FILE")]
    pub screenshot: Option<PathBuf>,
}

/// What the window opens on.
pub enum Launch {
    Menu,
    Battle(Args),
    Lesson(Box<LessonFile>),
}

/// Opens the window, and returns when it closes.
pub type OpenWindow = fn(Launch) -> Result<(), Error>;
