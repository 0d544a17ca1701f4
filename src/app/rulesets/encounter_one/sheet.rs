//! The record sheet, and a seat's standing orders.

use bevy_egui::egui::{Button, CollapsingHeader, RichText, Sense, Ui, vec2};

use super::ControlContext;
use crate::{
    app::{
        battle::components::Mount,
        panels, theme,
        widgets::{self, muted},
    },
    game::{ShipId, Total, counted},
    rules::encounter_one::{orders::Order, state::State, tactics},
};

pub fn statline(view: &State, id: ShipId) -> String {
    let (ship, spec) = (view.ship(id), view.spec(id));
    if spec.flight {
        let fighters = &view.tables().fighters;
        return format!("Moves {} M · attacks within {} M", fighters.speed, fighters.range);
    }
    let mut line = format!("Mass {} · Speed {}", spec.mass, ship.speed);
    if !view.hides(id) {
        line += &format!(" · Acc/Dec {} · Turns {}", ship.sheet.acceleration(), ship.sheet.turns());
    }
    if ship.moved || view.roster.options.ships_tactical_factor {
        line += &format!(" · TF {}", tactics::as_target::<Total>(view, id, ship.last_move).0);
    }
    line.extend(tactics::computed(view, id).map(|factor| format!(" · Computer TF {factor}")));
    line
}

/// Returns the slot of a weapon that was clicked. `lit` is one that has been.
pub fn record(ui: &mut Ui, context: &ControlContext, id: ShipId, lit: Option<u8>) -> Option<u8> {
    let (view, ship) = (context.view, &context.ships[&id]);
    panels::sheet::heading(ui, ship, &statline(view, id));
    widgets::pips(
        ui,
        if view.spec(id).flight { "Fighters" } else { "Hull" },
        ship.hull.0,
        theme::HULL,
    );
    if view.hides(id) {
        let hits = counted(view.ship(id).hits_taken, "hit", "hits");
        let note = format!(
            "Its sheet is hidden. It has taken {hits}, so it has at least this much Hull. Systems appear once they are used."
        );
        ui.label(muted(note).size(12.0));
    }
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        ui.spacing_mut().button_padding = vec2(5.0, 2.0);
        for mount in &ship.weapons.0 {
            if system(ui, mount, Sense::click(), lit == Some(mount.slot)) && !mount.lost {
                clicked = Some(mount.slot);
            }
        }
        for mount in &ship.systems.0 {
            system(ui, mount, Sense::hover(), false);
        }
    });
    clicked
}

/// A box on the sheet, which is crossed off when the system is lost.
fn system(ui: &mut Ui, mount: &Mount, sense: Sense, lit: bool) -> bool {
    let ink = if lit {
        theme::SPACE
    } else if mount.ready.is_ok() {
        theme::TEXT
    } else {
        theme::MUTED
    };
    let fill = if lit {
        theme::BLUE
    } else if mount.lost {
        theme::SPACE
    } else {
        theme::CARD
    };
    let button = Button::new(RichText::new(&mount.name).size(11.5).color(ink))
        .fill(fill)
        .corner_radius(3)
        .sense(sense);
    let response = ui.add(button);
    if mount.lost {
        let rect = response.rect.shrink(2.0);
        ui.painter().line_segment([rect.left_bottom(), rect.right_top()], (1.5, theme::GOLD));
    }
    match mount.ready.as_ref().err().or(Some(&mount.detail)).filter(|note| !note.is_empty()) {
        Some(note) => response.on_hover_text(note).clicked(),
        None => response.clicked(),
    }
}

pub fn standing_orders(ui: &mut Ui, context: &mut ControlContext, prominent: bool) {
    let Some(seat) = context.turn else { return };
    let mut orders = context.view.standing_orders(seat);
    ui.add_space(4.0);
    CollapsingHeader::new("Standing orders")
        .id_salt(prominent)
        .default_open(prominent)
        .show_unindented(ui, |ui| {
            ui.checkbox(&mut orders.shields_face_nearest, "Shields face the nearest enemy");
            ui.checkbox(&mut orders.automatic_defence, "Point defence is automatic");
            ui.label(
                muted("For all your ships, from the next time that you would be asked.").size(12.0),
            );
        });
    if orders != context.view.standing_orders(seat) {
        context.give(Order::SetStandingOrders(orders));
    }
}
