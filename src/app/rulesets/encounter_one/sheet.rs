//! The record sheet, and a seat's standing orders.

use bevy_egui::egui::{Button, CollapsingHeader, RichText, Sense, Ui, vec2};

use super::{
    ControlContext,
    components::{Drives, EquipmentSheetItem, Flight, ShipSheetItem},
    flights,
};
use crate::{
    app::{
        panels, theme,
        widgets::{self, Gauge, muted},
    },
    game::{ShipId, capitalised, counted},
    rules::encounter_one::{
        design::Item,
        geometry::{Arc, Arcs},
        orders::Order,
    },
};

pub fn statline(ship: &ShipSheetItem) -> String {
    if let Some(Flight { speed, range }) = ship.flight {
        return format!("Moves {speed} M · attacks within {range} M");
    }
    let mut line = format!("Mass {} · Speed {}", ship.mass.0, ship.course.speed);
    if !ship.hidden {
        let Drives { acceleration, turns } = ship.drives;
        line += &format!(" · Acc/Dec {acceleration} · Turns {turns}");
    }
    line.extend(ship.factor.as_target.map(|factor| format!(" · TF\u{a0}{factor}")));
    line.extend(ship.factor.computer.map(|factor| format!(" · Computer TF {factor}")));
    line
}

/// Returns the slot of a weapon that was clicked. `lit` is one that has been. A `brief` sheet leaves room for an
/// order, and shows other equipment only once it is lost.
pub fn record(
    ui: &mut Ui,
    context: &ControlContext,
    id: ShipId,
    lit: Option<u8>,
    brief: bool,
) -> Option<u8> {
    let ship = context.sheets.ship(id)?;
    panels::sheet::heading(ui, &context.ships[&id]);
    panels::sheet::facts(ui, &context.ships[&id], Vec::new(), &statline(&ship));
    let boxes = if ship.flight.is_some() { "Fighters" } else { "Hull" };
    widgets::pips(ui, boxes, Gauge::new(ship.hull.left, ship.hull.full), theme::HULL);
    if ship.hidden {
        let hits = counted(ship.hull.hits_taken, "hit", "hits");
        let note = format!(
            "Its sheet is hidden. It has taken {hits}, so it has at least this much Hull. Each system is shown as it was when it was last used."
        );
        ui.label(muted(note).size(12.0));
    }
    flights::aboard(ui, id, context);
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        ui.spacing_mut().button_padding = vec2(5.0, 2.0);
        let (weapons, others): (Vec<_>, Vec<_>) =
            context.sheets.equipment(id).partition(|mount| mount.weapon().is_some());
        for mount in &weapons {
            let slot = Some(mount.equipment.slot);
            if system(ui, mount, Sense::click(), lit == slot) && mount.condition.working {
                clicked = slot;
            }
        }
        for mount in others.iter().filter(|mount| !brief || !mount.condition.working) {
            system(ui, mount, Sense::hover(), false);
        }
    });
    clicked
}

/// A box on the sheet, which is crossed off when the system is lost.
fn system(ui: &mut Ui, mount: &EquipmentSheetItem, sense: Sense, lit: bool) -> bool {
    let arcs = mount.weapon().map(|(_, arcs)| arcs).or(mount.shield.map(|shield| shield.0.into()));
    let arcs: Vec<Arc> = arcs.into_iter().flat_map(Arcs::iter).collect();
    let arrows: String = arcs.iter().map(|&arc| ['↑', '→', '↓', '←'][arc as usize]).collect();
    let name = format!("{} {arrows}", mount.equipment.item.name());
    let (lost, spent) = (!mount.condition.working, mount.condition.used && mount.shield.is_none());
    let ink = if lit {
        theme::SPACE
    } else if !lost && !spent {
        theme::TEXT
    } else {
        theme::MUTED
    };
    let fill = if lit {
        theme::BLUE
    } else if lost {
        theme::SPACE
    } else {
        theme::CARD
    };
    let button = Button::new(RichText::new(name.trim_end()).size(11.5).color(ink))
        .fill(fill)
        .corner_radius(3)
        .sense(sense);
    let response = ui.add(button);
    if lost {
        let rect = response.rect.shrink(2.0);
        ui.painter().line_segment([rect.left_bottom(), rect.right_top()], (1.5, theme::GOLD));
    }
    let note = match (lost, spent) {
        (true, _) => "Destroyed.".to_owned(),
        (_, true) => match mount.equipment.item {
            Item::Probe => "Spent.",
            Item::Hangar => "Used this round.",
            _ => "Fired this round.",
        }
        .to_owned(),
        _ => capitalised(&arcs.iter().map(Arc::to_string).collect::<Vec<_>>().join(", ")),
    };
    if note.is_empty() { response } else { response.on_hover_text(note) }.clicked()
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
