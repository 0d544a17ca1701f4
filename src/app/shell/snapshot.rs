//! A picture of the window, at the press of a key.

use std::io::Write;

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use super::{notice::Notice, storage::Storage};
use crate::{app::screen::Screen, sheets::png};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, take_picture.run_if(in_state(Screen::Battle)));
}

fn take_picture(mut contexts: EguiContexts, mut commands: Commands) -> Result {
    if contexts
        .ctx_mut()?
        .input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::F12))
    {
        commands.spawn(Screenshot::primary_window()).observe(save_picture);
    }
    Ok(())
}

fn save_picture(
    captured: On<ScreenshotCaptured>,
    storage: Res<Storage>,
    mut notice: ResMut<Notice>,
) -> Result {
    let bytes = png(&captured.image.clone().try_into_dynamic()?.to_rgb8())?;
    notice.exported(storage.export_with("Table", "png", |file| file.write_all(&bytes)));
    Ok(())
}
