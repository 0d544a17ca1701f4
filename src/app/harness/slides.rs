//! A picture of each step of a lesson.

use bevy::prelude::UVec2;
use bevy_egui::egui::Key;
use image::RgbImage;

use super::studio::{Scene, Studio};
use crate::{
    Error,
    app::{
        battle::Opening,
        shell::{presenting::Presenting, settings::Animation},
    },
    content::lesson::LessonFile,
};

/// By then the panels have their sizes, and the camera and the ships their places.
const SETTLING_FRAMES: usize = 14;

/// Gives `each` the picture of each of its so many `steps`.
pub fn draw(
    lesson: &LessonFile,
    steps: usize,
    captions: bool,
    each: &mut dyn FnMut(RgbImage) -> Result<(), Error>,
) -> Result<(), Error> {
    // On paper a picture is small, so its words are larger.
    let (size, lines) =
        if captions { (UVec2::new(1600, 900), 38.0) } else { (UVec2::new(960, 540), 25.0) };
    let scene = Scene {
        size,
        layout: Some(Presenting { lines, captions, diagrams: true }),
        animation: Animation::Off,
    };
    let mut studio = Studio::drawing(&scene, Opening::of_lesson(lesson)?)?;
    if !captions {
        studio.draw_for_a_negative();
    }
    for _ in 0..steps {
        (0..SETTLING_FRAMES).for_each(|frame| studio.advance(frame + 2 >= SETTLING_FRAMES));
        each(studio.shoot()?)?;
        studio.press(Key::PageDown);
    }
    Ok(())
}
