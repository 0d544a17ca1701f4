//! Aligning shields.

use bevy_egui::egui::{Button, Key, Ui};

use super::{COUNTER_WIDTH, ControlContext, overlays, place, point};
use crate::{
    app::{table::surface::Surface, theme, widgets},
    game::{Seat, ShipId, capitalised},
    rules::encounter_one::{
        geometry::Arc,
        orders::Order,
        shields::{self, Alignment},
    },
};

/// How far from a ship a click picks one of its arcs.
const REACH: f32 = COUNTER_WIDTH * 2.6;

pub fn prompt(ui: &mut Ui, seat: Seat, context: &mut ControlContext) -> String {
    if widgets::action(ui, widgets::filled("Done (Space)", theme::BLUE), Ok(()), Some(Key::Space)) {
        context.give(Order::EndAlignment);
    }
    let order = Order::Align(shields::facing_nearest(context.view, seat));
    let allowed = context
        .check(&order)
        .map_err(|_| "Every shield already faces the nearest enemy.".to_owned());
    if widgets::action(ui, Button::new("All face the enemy (A)"), allowed, Some(Key::A)) {
        context.give(order);
    }
    "align shields. Click a ship, and then an arc around it.".to_owned()
}

fn is_ours(context: &ControlContext, ship: ShipId) -> bool {
    let view = context.view;
    Some(view.spec(ship).seat) == context.turn
        && view.ship(ship).in_action()
        && view.sheet(ship).shields().next().is_some()
}

pub fn sheet(ui: &mut Ui, ship: ShipId, context: &mut ControlContext) {
    if !is_ours(context, ship) {
        return;
    }
    let sheet = context.view.sheet(ship);
    widgets::caption(ui, "Align shields, by strength");
    for (slot, strength) in sheet.shields() {
        let cells: Vec<_> = [None].into_iter().chain(Arc::ALL.map(Some)).collect();
        widgets::cells(ui, &cells, |ui, &cell| {
            let Some(arc) = cell else {
                return drop(ui.add(Button::new(format!("St {strength}")).frame(false)));
            };
            let (label, held) = (
                if arc == Arc::Starboard {
                    "Stbd".to_owned()
                } else {
                    capitalised(&arc.to_string())
                },
                sheet.system(slot).arc == arc,
            );
            if ui.add(widgets::choice(&label, held)).clicked() && !held {
                context.give(Order::Align(vec![Alignment { ship, slot, arc }]));
            }
        });
    }
    context.rules.link(ui, "Aligning shields");
}

pub fn table(surface: &Surface, id: ShipId, context: &mut ControlContext) {
    if !is_ours(context, id) {
        return;
    }
    let ship = context.view.ship(id);
    let near = surface
        .pointer
        .filter(|pointer| surface.hovered.is_none() && pointer.distance(place(ship.at)) <= REACH);
    let pointed_at = near.map(|pointer| ship.arc_to(point(pointer)));
    for arc in Arc::ALL {
        let fill = theme::SHIELDS.gamma_multiply(if pointed_at == Some(arc) { 0.2 } else { 0.05 });
        let middle = overlays::sector(
            surface,
            ship.at,
            ship.heading,
            arc,
            [COUNTER_WIDTH * 0.7, REACH],
            fill,
        );
        surface.tag(surface.framing.to_screen(middle), &arc.to_string(), theme::SHIELDS);
    }
    let changes: Vec<_> =
        pointed_at.into_iter().flat_map(|arc| shields::all_to(context.view, id, arc)).collect();
    if surface.clicked && !changes.is_empty() {
        context.give(Order::Align(changes));
    }
}
