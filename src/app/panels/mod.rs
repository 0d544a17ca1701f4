//! The egui panels and dialogs that every rule system shares.

pub mod ambush;
pub mod clicker;
pub mod coach;
mod dice_tray;
pub mod fairness;
mod focus;
pub mod game_menu;
mod glossary;
pub mod help;
pub mod hint;
pub mod invitation;
pub mod lesson;
pub mod links;
pub mod log;
pub mod odds;
pub mod people;
pub mod pictures;
pub mod players;
pub mod plot;
pub mod referee;

pub mod results;
pub mod roster;
pub mod save;
pub mod sheet;
pub mod timeline;
pub mod top_bar;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{
    screen::{Screen, ScreenSystems},
    shell::notice,
};

pub fn plugin(app: &mut App) {
    let over_any_screen = (
        help::show.run_if(resource_exists::<help::Help>),
        notice::show,
        focus::ring,
        glossary::explain,
    );
    app.add_systems(
        EguiPrimaryContextPass,
        over_any_screen.chain().after(ScreenSystems).run_if(not(in_state(Screen::Loading))),
    );
}
