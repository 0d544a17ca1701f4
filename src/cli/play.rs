use std::{ops::RangeInclusive, path::PathBuf};

use image::RgbImage;

use crate::{
    Error,
    content::{Document, lesson::LessonFile},
    game::Controller,
};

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

/// What the window opens on, or what is drawn with no window.
pub enum Launch<'a> {
    Menu,
    Battle(Args),
    Lesson(Box<LessonFile>),
    /// With the player's name, if they have given one.
    #[cfg(feature = "online")]
    Table(crate::online::Link, Option<String>),
    /// `each` is given the picture of each of the lesson's so many steps.
    Slides {
        lesson: &'a LessonFile,
        steps: usize,
        captions: bool,
        each: &'a mut dyn FnMut(RgbImage) -> Result<(), Error>,
    },
    /// `progress` is told the share that is done.
    Film {
        save: &'a Document,
        rounds: RangeInclusive<u16>,
        progress: &'a mut dyn FnMut(f32),
        gif: &'a mut Vec<u8>,
    },
}

/// Returns when the window has closed, or the drawing is done.
pub type OpenWindow = fn(Launch) -> Result<(), Error>;
