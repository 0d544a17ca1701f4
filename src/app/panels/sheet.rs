//! The parts of a record sheet that every rule system has.

use bevy_egui::egui::{Key, Modifiers, RichText, Sense, Ui, vec2};

use super::pictures;
use crate::app::{
    table::units::ShipDataItem,
    widgets::{self, muted},
};

pub fn heading(ui: &mut Ui, ship: &ShipDataItem) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(52.0, 28.0), Sense::hover());
        pictures::hull(
            ui.painter(),
            &ship.ship.look,
            ship.allegiance.0,
            rect.center(),
            rect.width(),
            0.0,
        );
        ui.label(widgets::of_side(ship.allegiance.0, ""));
        widgets::sheet_title(ui, RichText::new(&ship.ship.name).heading());
    });
}

/// `notes` follow its class.
pub fn facts(ui: &mut Ui, ship: &ShipDataItem, notes: Vec<String>, statline: &str) {
    let facts: Vec<_> = [ship.kind()].into_iter().chain(notes).collect();
    ui.label(muted(format!("{}\n{statline}", facts.join(" · "))).size(12.0));
}

/// Whether orders go to one ship or its whole squadron. Returns the choice if it has changed.
pub fn scope(ui: &mut Ui, together: bool) -> Option<bool> {
    let mut switched = widgets::pressed(ui, Modifiers::NONE, Key::G);
    ui.add_space(2.0);
    widgets::cells(
        ui,
        &[("This ship", false), ("Whole squadron (G)", true)],
        |ui, &(label, choice)| {
            switched |=
                ui.add(widgets::choice(label, together == choice)).clicked() && together != choice;
        },
    );
    switched.then_some(!together)
}
