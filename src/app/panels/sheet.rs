//! The parts of a record sheet that every rule system has.

use bevy_egui::egui::{Key, Label, Modifiers, RichText, Sense, Ui, vec2};

use super::pictures;
use crate::app::{
    table::units::ShipDataItem,
    theme,
    widgets::{self, muted},
};

/// `notes` follow its class.
pub fn heading(ui: &mut Ui, ship: &ShipDataItem, notes: Vec<String>, statline: &str) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(40.0, 26.0), Sense::hover());
        let colour = theme::side_colour(ship.allegiance.0);
        pictures::draw(
            ui.painter(),
            &ship.ship.silhouette,
            rect.center(),
            rect.width(),
            0.0,
            colour,
        );
        ui.label(widgets::of_side(ship.allegiance.0, ""));
        ui.add(Label::new(RichText::new(&ship.ship.name).heading()).truncate());
    });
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
