//! The egui panels and dialogs that every rule system shares.

pub mod coach;
mod dice_tray;
pub mod game_menu;
pub mod hint;
pub mod lesson;
pub mod log;
pub mod notice;
pub mod odds;
pub mod players;
pub mod results;
pub mod roster;
pub mod rules;
pub mod rules_table;
pub mod save;
pub mod sheet;
pub mod timeline;
pub mod top_bar;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::screens::ScreenSystems;

pub fn plugin(app: &mut App) {
    app.init_resource::<notice::Notice>();
    app.add_systems(EguiPrimaryContextPass, notice::show.after(ScreenSystems));
}
