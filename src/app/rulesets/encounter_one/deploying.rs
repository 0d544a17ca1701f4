//! Placing ships in their side's zones, before the first round.

use bevy::prelude::Vec2;
use bevy_egui::egui::{Key, Modifiers, Ui};

use super::{ControlContext, place, point, radians};
use crate::{
    app::{
        table::{ghosts::Ghost, surface::Surface},
        theme,
        widgets::{self, muted},
    },
    game::ShipId,
    rules::encounter_one::{deployment::Berth, geometry::Point, orders::Order},
};

/// The selected ship, or all its squadron, if they are the player's to place.
fn chosen(context: &ControlContext, ship: Option<ShipId>, together: bool) -> Vec<Berth> {
    let view = context.view;
    let is_ours = |&ship: &ShipId| {
        Some(view.spec(ship).seat) == context.turn
            && view.ship(ship).in_action()
            && view.may_redeploy(ship)
    };
    let Some(leader) = ship.filter(is_ours) else { return Vec::new() };
    let others = view
        .members(view.spec(leader).squadron)
        .filter(|&ship| together && ship != leader && is_ours(&ship));
    let berth = |ship| Berth { ship, at: view.ship(ship).at, heading: view.ship(ship).heading };
    [leader].into_iter().chain(others).map(berth).collect()
}

pub fn prompt(
    ui: &mut Ui,
    ship: Option<ShipId>,
    together: bool,
    context: &mut ControlContext,
) -> String {
    if widgets::action(ui, widgets::filled("Done (Space)", theme::BLUE), Ok(()), Some(Key::Space)) {
        context.give(Order::EndDeployment);
    }
    for (key, steps) in [(Key::Q, -1), (Key::E, 1)] {
        if widgets::pressed(ui, Modifiers::NONE, key) {
            turn(context, ship, together, steps);
        }
    }
    "deploy. Click a ship, and then a place in your zones. Q and E turn it.".to_owned()
}

fn turn(context: &mut ControlContext, ship: Option<ShipId>, together: bool, steps: i8) {
    let mut berths = chosen(context, ship, together);
    berths.iter_mut().for_each(|berth| berth.heading = berth.heading.turned(steps));
    let order = Order::Deploy(berths);
    if context.check(&order).is_ok() {
        context.give(order);
    }
}

pub fn sheet(ui: &mut Ui, ship: ShipId, together: bool, context: &mut ControlContext) {
    let Some(berth) = chosen(context, Some(ship), false).pop() else { return };
    widgets::caption(ui, &format!("Heading · now {}°", berth.heading.degrees()));
    widgets::cells(ui, &[("Port (Q)", -1), ("Starboard (E)", 1)], |ui, &(label, steps)| {
        if ui.add(widgets::choice(label, false)).clicked() {
            turn(context, Some(ship), together, steps);
        }
    });
    ui.label(muted(format!("It starts at speed {}.", context.view.ship(ship).speed)).size(12.0));
    context.rules.link(ui, "Deployment zones");
}

/// A squadron keeps its shape, with the selected ship under the pointer.
pub fn table(
    surface: &Surface,
    ship: Option<ShipId>,
    together: bool,
    context: &mut ControlContext,
) {
    let mut berths = chosen(context, ship, together);
    let pointer: Option<Vec2> = surface.pointer.filter(|_| surface.hovered.is_none());
    let (Some(pointer), Some(&Berth { at: from, .. })) = (pointer, berths.first()) else { return };
    let to = point(pointer);
    for Berth { at, .. } in &mut berths {
        *at = Point(to.0.saturating_add(at.0 - from.0), to.1.saturating_add(at.1 - from.1));
    }
    let (leader, order) = (Order::Deploy(berths[..1].to_vec()), Order::Deploy(berths.clone()));
    if context.check(&leader).is_err() {
        return;
    }
    let ghost = |berth: &Berth| Ghost {
        ship: berth.ship,
        at: place(berth.at),
        heading: radians(berth.heading),
    };
    surface.ghosts.borrow_mut().extend(berths.iter().map(ghost));
    match context.check(&order) {
        Ok(()) if surface.clicked => context.give(order),
        Ok(()) => {}
        Err(refusal) => {
            let lines = [refusal, "G places one ship at a time.".to_owned()];
            surface.tip(pointer, "The squadron does not fit here", &lines, theme::LOSS);
        }
    }
}
