//! The parts of a record sheet that every rule system has.

use bevy_egui::egui::{Key, Label, Modifiers, RichText, Sense, Ui, vec2};

use super::pictures;
use crate::app::{
    battle::components::ShipDataItem,
    theme,
    widgets::{self, muted},
};

/// As in "Heavy Cavalry flagship".
pub fn kind(ship: &ShipDataItem) -> String {
    let flagship = ship.rank.is_some_and(|rank| rank.flagship);
    format!("{}{}", ship.ship.class, if flagship { " flagship" } else { "" })
}

pub fn heading(ui: &mut Ui, ship: &ShipDataItem, statline: &str) {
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
    let rank = ship.rank.into_iter().flat_map(|rank| {
        let aboard = rank.commander_aboard.then(|| "commander aboard".to_owned());
        aboard.into_iter().chain((rank.bonus > 0).then(|| format!("command ship +{}", rank.bonus)))
    });
    let facts: Vec<_> = [kind(ship)].into_iter().chain(rank).collect();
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

/// A line for each weapon, which is dimmed and says why if it cannot fire.
pub fn weapons(ui: &mut Ui, ship: &ShipDataItem) {
    for mount in &ship.weapons.0 {
        let ink = if mount.ready.is_ok() { theme::TEXT } else { theme::MUTED };
        widgets::row(ui, RichText::new(&mount.name).color(ink), muted(&mount.detail));
        if let Err(why) = &mount.ready {
            ui.label(muted(why).size(12.0));
        }
    }
}
