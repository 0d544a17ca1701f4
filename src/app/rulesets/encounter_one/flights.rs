//! Launching and recovering flights, in their squadron's move.

use bevy_egui::egui::{Button, Key, Ui};

use super::ControlContext;
use crate::{
    app::widgets::{self, muted},
    game::ShipId,
    rules::encounter_one::{design::Item, hangars, orders::Order, refusal::Refusal},
};

/// Adds a button for the first of the squadron's flights that can be launched.
pub fn launch_button(ui: &mut Ui, ship: ShipId, context: &mut ControlContext) {
    let view = context.view;
    // At a shared table the Hangars are hidden, and the host has the last word.
    let can_launch = |&flight: &ShipId| match hangars::check_launch(view, flight) {
        Err(Refusal::NoHangar) => context.shared,
        checked => checked.is_ok(),
    };
    let Some(flight) = view.roster.squadron(view.spec(ship).squadron).ships().find(can_launch)
    else {
        return;
    };
    let label = format!("Launch {} (B)", view.spec(flight).name);
    if widgets::action(ui, Button::new(label), Ok(()), Some(Key::B)) {
        context.give(Order::Launch(flight));
    }
}

/// Adds a button for each ship of a flight's squadron that may have a Hangar.
pub fn recovery_buttons(ui: &mut Ui, flight: ShipId, context: &mut ControlContext) {
    let view = context.view;
    let may_carry = |&ship: &ShipId| view.hides(ship) || view.sheet(ship).count(Item::Hangar) > 0;
    let carriers: Vec<_> = view.members(view.spec(flight).squadron).filter(may_carry).collect();
    if carriers.is_empty() {
        return;
    }
    widgets::caption(ui, "In place of its move");
    for carrier in carriers {
        let allowed = match hangars::check_recovery(view, flight, carrier) {
            Err(Refusal::NoHangar) if view.hides(carrier) => Ok(()),
            checked => checked.map_err(|refusal| refusal.to_string()),
        };
        let button = Button::new(format!("Land on {}", view.spec(carrier).name));
        if widgets::wide(ui, |ui| widgets::action(ui, button, allowed, None)) {
            context.give(Order::Recover { flight, carrier });
        }
    }
    context.rules.link(ui, "Hangars");
}

/// On a record sheet: the flights that a ship carries, or the ship that carries a flight.
pub fn aboard(ui: &mut Ui, ship: ShipId, context: &ControlContext) {
    let view = context.view;
    let flights: Vec<_> = hangars::aboard(view, ship).map(|flight| context.name(flight)).collect();
    if let Some(carrier) = hangars::carrier_of(view, ship) {
        ui.label(muted(format!("Aboard {}.", context.name(carrier))).size(12.0));
    } else if !flights.is_empty() {
        ui.label(muted(format!("In its Hangars: {}.", flights.join(", "))).size(12.0));
    }
}
