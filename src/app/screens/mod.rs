//! The screens, and the way between them.

mod battle;
mod campaign_draft;
pub mod draft;

pub mod lab;
mod learn;
mod load;
mod menu;
pub mod online;
mod open_file;
mod preview;
pub mod printing;
mod quick_battle;
pub mod set_up;
mod skirmish;
mod title_battle;
pub mod workshop;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Context, ScrollArea, Ui, UiBuilder},
};

use super::{
    battle::{Opening, opening},
    screen::{Screen, ScreenSystems},
    shell::{idle::keep_drawing, notice::Notice, victories::Victories},
    theme,
    widgets::{self, Scrolling},
};
use crate::content::Synopsis;

/// What a screen needs to go elsewhere, or to say why it cannot.
#[derive(SystemParam)]
pub struct Navigation<'w, 's> {
    commands: Commands<'w, 's>,
    next: ResMut<'w, NextState<Screen>>,
    notice: ResMut<'w, Notice>,
}

pub fn plugin(app: &mut App) {
    app.add_plugins((
        menu::plugin,
        title_battle::plugin,
        set_up::plugin,
        load::plugin,
        online::plugin,
        learn::plugin,
        lab::plugin,
        quick_battle::plugin,
        battle::plugin,
        workshop::plugin,
        open_file::plugin,
    ));
    app.add_systems(Update, keep_drawing.run_if(state_changed::<Screen>));
    app.add_systems(
        Last,
        (keep_drawing, opening::open_battle).chain().run_if(resource_exists::<Opening>),
    );
    app.configure_sets(
        EguiPrimaryContextPass,
        ScreenSystems.run_if(not(resource_exists::<Opening>)),
    );
}

/// A card of at most this size, in the middle of the stars.
pub fn page(ctx: &Context, size: egui::Vec2, contents: impl FnOnce(&mut Ui)) {
    let window = ctx.viewport_rect();
    let rect = egui::Rect::from_center_size(
        window.center(),
        size.min(window.size() - egui::vec2(32.0, 32.0)),
    );
    widgets::screen(ctx).scope_builder(UiBuilder::new().max_rect(rect), |ui| {
        theme::card().fill(theme::PANEL.gamma_multiply(0.95)).show(ui, |ui| {
            ui.set_min_size(ui.available_size());
            contents(ui);
        });
    });
}

/// The scenarios under their rule systems, each with the best opponent beaten in it, and the place of the one that was clicked.
fn scenario_list<'a>(
    ui: &mut Ui,
    synopses: impl Iterator<Item = &'a Synopsis>,
    chosen: usize,
    victories: &Victories,
) -> Option<usize> {
    let (mut ruleset, mut clicked) = (None, None);
    ScrollArea::vertical().reaching(ui, |ui| {
        for (place, synopsis) in synopses.enumerate() {
            if ruleset.replace(synopsis.ruleset) != Some(synopsis.ruleset) {
                widgets::caption(ui, synopsis.ruleset.title());
            }
            let mut button = widgets::choice(&synopsis.title, place == chosen);
            if let Some(best) = victories.beaten(synopsis.ruleset, &synopsis.title).last() {
                let ink = if place == chosen { theme::SPACE } else { theme::GOLD };
                button =
                    button.right_text(widgets::muted(format!("★ {}", best.title())).color(ink));
            }
            if widgets::wide(ui, |ui| ui.add(button.truncate())).clicked() {
                clicked = Some(place);
            }
        }
    });
    clicked
}
