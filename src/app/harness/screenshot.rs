//! `play --screenshot`: a picture of the battle, and then the window closes.

use std::{
    io::Cursor,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver},
};

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use image::{DynamicImage, ImageFormat, ImageResult};

use crate::{
    Error,
    app::{screen::Screen, shell::idle::keep_drawing, table::sky::Backdrop},
    disk,
};

/// By then the panels have found their sizes and faded in.
const SETTLED_AT_FRAME: u32 = 20;

/// The receiver tells whether the picture was written.
pub fn request(app: &mut App, path: PathBuf) -> Receiver<Result<(), Error>> {
    let (sender, written) = mpsc::channel();
    app.add_observer(move |captured: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| {
        let subject = format!("cannot write {}", path.display());
        let picture =
            captured.image.clone().try_into_dynamic().map_err(|cause| Error::new(&subject, cause));
        let saved = picture.and_then(|picture| {
            write(&picture, &path).map_err(|cause| Error::new(&subject, cause))
        });
        sender.send(saved).ok();
        exit.write(AppExit::Success);
    });
    let take = |mut commands: Commands, backdrop: Res<Backdrop>, mut frame: Local<u32>| {
        *frame += u32::from(backdrop.is_painted());
        if *frame == SETTLED_AT_FRAME {
            commands.spawn(Screenshot::primary_window());
        }
    };
    app.add_systems(Update, (take, keep_drawing).run_if(in_state(Screen::Battle)));
    written
}

fn write(picture: &DynamicImage, path: &Path) -> ImageResult<()> {
    let mut bytes = Cursor::new(Vec::new());
    picture.to_rgb8().write_to(&mut bytes, ImageFormat::from_path(path)?)?;
    Ok(disk::write(path, bytes.get_ref())?)
}
