//! Sending a Probe, before its squadron attacks.

use bevy_egui::egui::{Button, Ui};

use super::ControlContext;
use crate::{
    app::widgets,
    game::ShipId,
    rules::encounter_one::{orders::Order, probes, salvo},
};

const MOST_LISTED: usize = 4;

/// Adds a button for each of the nearest hidden ships that the ship's Probe could reach.
pub fn buttons(ui: &mut Ui, ship: ShipId, context: &mut ControlContext) {
    let view = context.view;
    // At a shared table the ship's own sheet is hidden too, and the host has the last word.
    if !view.hides(ship) && view.sheet(ship).unspent_probe().is_none() {
        return;
    }
    let in_reach = salvo::by_nearness(view, ship)
        .filter(|&target| probes::check_target(view, ship, target).is_ok());
    let targets: Vec<_> = in_reach.take(MOST_LISTED).collect();
    if targets.is_empty() {
        return;
    }
    widgets::caption(
        ui,
        if view.hides(ship) { "If it has a Probe" } else { "Its Probe, once a battle" },
    );
    for target in targets {
        let button = Button::new(format!("Show {}’s sheet", view.spec(target).name));
        if widgets::wide(ui, |ui| widgets::action(ui, button, Ok(()), None)) {
            context.give(Order::Probe { ship, target });
        }
    }
    context.rules.link(ui, "Probes");
}
