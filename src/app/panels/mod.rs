//! The egui panels and dialogs that every rule system shares.

pub mod coach;
mod dice_tray;
pub mod epilogue;
mod focus;
pub mod game_menu;
pub mod help;
pub mod hint;
pub mod lesson;
pub mod log;
pub mod notice;
pub mod odds;
pub mod pictures;
pub mod players;
pub mod plot;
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

use super::screens::{Screen, ScreenSystems};

pub fn plugin(app: &mut App) {
    app.init_resource::<notice::Notice>();
    let over_any_screen =
        (help::show.run_if(resource_exists::<help::Help>), notice::show, focus::ring);
    app.add_systems(
        EguiPrimaryContextPass,
        over_any_screen.chain().after(ScreenSystems).run_if(not(in_state(Screen::Loading))),
    );
}
