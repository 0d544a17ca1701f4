//! The scenario's table, on which ships are dragged to their places and terrain is painted.

use bevy_egui::egui::{
    Align2, CursorIcon, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};

use super::{
    brush::{Brush, Tool},
    pictures,
};
use crate::{
    app::{
        table::framing::Framing,
        tabletop::{Buildable, Pick},
        theme,
    },
    game::{FleetParts, GroupParts, Named, Scenario, ShipParts, Side, find_class},
};
use crate::{
    game::{Area, Trigger},
    workshop::fleets,
};

/// Smaller hexes than this are not drawn one by one.
const SMALLEST_HEX: f32 = 5.0;

pub fn show<R: Buildable>(
    ui: &mut Ui,
    scenario: &mut Scenario<R>,
    height: f32,
    (picked, brush): (&mut Option<Pick>, &mut Brush),
) {
    let Some((board, zones)) = R::ground(scenario) else { return };
    let top = ui.cursor().top();
    let table_size = R::table_size(&scenario.setting);
    table_size.into_iter().for_each(|size| brush.buttons(ui, size));
    let (size, painting) =
        (vec2(ui.available_width(), height - (ui.cursor().top() - top)), brush.tool != Tool::Ships);
    let (area, response) = ui
        .allocate_exact_size(size, if painting { Sense::click_and_drag() } else { Sense::hover() });
    let (painter, framing) =
        (ui.painter_at(area), Framing::fitting(board.bounds, area.shrink(12.0)));
    let table = Rect::from_two_pos(
        framing.to_screen(board.bounds.min),
        framing.to_screen(board.bounds.max),
    );
    painter.rect(table, 4.0, theme::SPACE, Stroke::new(1.0, theme::LINE), StrokeKind::Outside);
    for &hex in board.hexes().iter().filter(|_| framing.zoom >= SMALLEST_HEX) {
        painter.circle_filled(framing.to_screen(hex), 1.2, theme::LINE);
    }
    for (zone, side) in zones.iter().zip(Side::BOTH).filter(|(zone, _)| !zone.is_empty()) {
        let corners: Vec<_> = zone.iter().map(|&hex| framing.to_screen(hex)).collect();
        let zone = Rect::from_points(&corners).expand(framing.zoom / 2.0);
        painter.rect_filled(zone, 4.0, theme::side_colour(side).gamma_multiply(0.07));
    }
    pictures::scenery(&painter, framing, brush.scenery(&board, scenario));
    if let Some(point) = response.hover_pos().filter(|_| painting).map(|at| framing.to_table(at)) {
        for line in board.edge(&[brush.area(&board, point)]) {
            painter.line_segment(line.map(|at| framing.to_screen(at)), (1.0, theme::TEXT));
        }
    }
    if let Some(at) = response.interact_pointer_pos().filter(|_| painting) {
        brush.paint(&board, scenario, framing.to_table(at), response.clicked());
    }
    if response.clicked() || response.drag_stopped() {
        brush.move_ships_aside(&board, scenario);
    }
    let sense = if painting { Sense::hover() } else { Sense::click_and_drag() };
    let mut number = 0;
    fleets::change_triggers(scenario, |trigger| {
        let Trigger::Reached { at, radius, .. } = trigger else { return };
        let (centre, place) =
            (framing.to_screen(board.point(*at)), Area { at: *at, radius: *radius });
        for line in board.edge(&[place]) {
            painter.line_segment(line.map(|at| framing.to_screen(at)), (1.0, theme::GOLD));
        }
        painter.text(centre, Align2::CENTER_CENTER, "⚑", theme::bold(18.0), theme::GOLD);
        number += 1;
        let flag =
            ui.interact(Rect::from_pos(centre).expand(12.0), ui.id().with(("flag", number)), sense);
        let to = flag
            .interact_pointer_pos()
            .filter(|_| flag.dragged())
            .map(|to| board.at(framing.to_table(to)));
        *at = to
            .filter(|&at| table_size.is_some_and(|size| Area { at, radius: 0 }.is_on(size)))
            .unwrap_or(*at);
    });
    let (width, mut dragged) = ((board.counter * framing.zoom * 1.2).max(12.0), None);
    for (fleet, side) in scenario.sides.iter().zip(Side::BOTH) {
        for (group, number) in fleet.groups().iter().zip(0..) {
            for (ship, place) in group.ships().iter().zip(0..) {
                let Some((at, heading)) = R::place(group, ship, side) else { continue };
                let (pick, centre) =
                    (Pick { side, group: number, ship: Some(place) }, framing.to_screen(at));
                let rect = Rect::from_center_size(centre, vec2(width, width) * 0.8);
                let response =
                    ui.interact(rect, ui.id().with(pick), sense).on_hover_cursor(CursorIcon::Grab);
                response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, ship.name()));
                if response.clicked() || response.drag_started() {
                    *picked = Some(pick);
                }
                dragged = dragged.or(response
                    .interact_pointer_pos()
                    .filter(|_| response.dragged())
                    .map(|to| (pick, to)));
                let is_absent = group.entrance().hidden
                    || group.entrance().when.is_some()
                    || R::is_hidden(ship);
                if is_absent {
                    painter.circle(
                        centre,
                        width * 0.55,
                        theme::SPACE.gamma_multiply(0.8),
                        (1.0, theme::GOLD),
                    );
                }
                if let Some(look) = find_class(&scenario.classes, ship.class()).map(R::look) {
                    pictures::hull(&painter, &look, side, centre, width * look.length(), heading);
                }
                if *picked == Some(pick) || response.hovered() {
                    painter.circle_stroke(centre, width * 0.55, Stroke::new(1.0, theme::TEXT));
                    let above = (centre - vec2(0.0, width * 0.6))
                        .max(painter.clip_rect().min + vec2(0.0, 14.0));
                    painter.text(
                        above,
                        Align2::CENTER_BOTTOM,
                        ship.name(),
                        theme::regular(12.0),
                        theme::TEXT,
                    );
                }
            }
        }
    }
    if let Some((pick, to)) = dragged {
        R::put_down(scenario, pick, Some(framing.to_table(to)));
    }
}
