//! A fleet as a card for each squadron or wing, between which its ships can be dragged.

use bevy_egui::egui::{
    Align2, CursorIcon, Frame, Painter, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};

use super::palette;
use super::pictures;
use crate::workshop::files::Design;
use crate::{
    app::{
        tabletop::{Buildable, Pick},
        theme,
        widgets::{self, muted},
    },
    game::{FleetParts, GroupParts, Named, Scenario, ShipParts, Side, counted, figure, find_class},
    workshop::fleets,
};

/// As in "6 ships · 1204 ducats".
pub fn strength<'a, R: Buildable>(
    setup: &R::Setup,
    ships: impl IntoIterator<Item = &'a R::Ship>,
) -> String {
    let ships: Vec<_> = ships.into_iter().collect();
    let count: u32 = ships.iter().map(|ship| u32::from(ship.count())).sum();
    format!(
        "{} · {} {}",
        counted(count, "ship", "ships"),
        figure(fleets::cost::<R>(setup, ships).round()),
        R::CURRENCY
    )
}

/// Clears a selection that undo or a removal has made invalid.
pub fn refresh<R: Buildable>(setup: &R::Setup, picked: &mut Option<Pick>) {
    *picked = picked.and_then(|pick| {
        let group = R::scenario(setup).sides[pick.side.index()].groups().get(pick.group)?;
        Some(Pick { ship: pick.ship.filter(|&ship| ship < group.ships().len()), ..pick })
    });
}

pub fn show<R: Buildable>(
    ui: &mut Ui,
    setup: &mut R::Setup,
    side: Side,
    picked: &mut Option<Pick>,
) {
    let (scenario, mut dropped) = (R::scenario(setup), None);
    for (place, group) in scenario.sides[side.index()].groups().iter().enumerate() {
        let here = Pick { side, group: place, ship: None };
        let selected = picked.is_some_and(|pick| Pick { ship: None, ..pick } == here);
        let edge = Stroke::new(1.0, if selected { theme::side_colour(side) } else { theme::LINE });
        let card =
            Frame::new().fill(theme::PANEL).stroke(edge).corner_radius(8).inner_margin(8).show(
                ui,
                |ui| {
                    let entrance = group.entrance().in_words(scenario.side_names());
                    if widgets::option(ui, false, group.name(), strength::<R>(setup, group.ships()))
                        .clicked()
                    {
                        *picked = Some(here);
                    }
                    entrance.map(|words| ui.label(muted(words).color(theme::GOLD)));
                    ui.horizontal_wrapped(|ui| {
                        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
                        for (ship, number) in group.ships().iter().zip(0..) {
                            tile::<R>(ui, setup, ship, Pick { ship: Some(number), ..here }, picked);
                        }
                        group.ships().is_empty().then(|| {
                            ui.label(muted("Click a class to add a ship, or drag one here."))
                        });
                    });
                },
            );
        dropped = dropped.or(card.response.dnd_release_payload::<Pick>().map(|from| (*from, here)));
    }
    let scenario = R::scenario_mut(setup);
    if let Some((from, to)) = dropped.filter(|&(from, to)| Pick { ship: None, ..from } != to) {
        *picked = transfer::<R>(scenario, from, to);
    }
    if ui.add(widgets::choice(&format!("Add a {}", R::GROUP), false)).clicked() {
        let group = fleets::add_group::<R>(&mut scenario.sides[side.index()]);
        *picked = Some(Pick { side, group, ship: None });
    }
}

fn transfer<R: Buildable>(scenario: &mut Scenario<R>, from: Pick, to: Pick) -> Option<Pick> {
    if from.side != to.side {
        R::put_down(scenario, from, None);
    }
    let fleets = &mut scenario.sides;
    let ship = fleets[from.side.index()].groups_mut()[from.group].ships_mut().remove(from.ship?);
    let ships = fleets[to.side.index()].groups_mut()[to.group].ships_mut();
    ships.push(ship);
    let landed = Pick { ship: Some(ships.len() - 1), ..to };
    R::deploy(scenario);
    Some(landed)
}

fn tile<R: Buildable>(
    ui: &mut Ui,
    setup: &R::Setup,
    ship: &R::Ship,
    pick: Pick,
    picked: &mut Option<Pick>,
) {
    let scenario = R::scenario(setup);
    // It grows for a long name, as far as its card allows.
    let wanted = |text, font| {
        widgets::fitted(ui.painter(), text, font, theme::TEXT, f32::INFINITY).size().x + 10.0
    };
    let width =
        wanted(ship.name(), theme::bold(12.0)).max(wanted(ship.class(), theme::regular(11.0)));
    let size = vec2(width.min(ui.max_rect().width()).max(104.0), 76.0);
    let (rect, mut response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    if let Some(class) = find_class(&scenario.classes, ship.class()) {
        let name = if ship.name().is_empty() {
            ship.class().to_owned()
        } else {
            format!("{}, {}", ship.name(), ship.class())
        };
        response = response
            .on_hover_ui(|ui| palette::about(ui, &name, &Design::<R>::of(class.clone()), setup));
    }
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, ship.name()));
    response.dnd_set_drag_payload(pick);
    if response.clicked() || response.drag_started() {
        *picked = Some(pick);
    }
    if !ui.is_rect_visible(rect) {
        return;
    }
    let look = find_class(&scenario.classes, ship.class()).map(R::look);
    let picture = |painter: &Painter, centre| {
        look.iter().for_each(|look| {
            pictures::hull(painter, look, pick.side, centre, 50.0 * look.length(), 0.0)
        })
    };
    let painter = ui.painter_at(rect);
    let edge = if *picked == Some(pick) {
        theme::TEXT
    } else if response.hovered() {
        theme::MUTED
    } else {
        theme::CARD
    };
    painter.rect(rect, 6.0, theme::CARD, Stroke::new(1.0, edge), StrokeKind::Inside);
    picture(&painter, rect.center_top() + vec2(0.0, 23.0));
    if R::is_hidden(ship) {
        painter.text(
            rect.left_top() + vec2(4.0, 2.0),
            Align2::LEFT_TOP,
            "hidden",
            theme::regular(10.0),
            theme::GOLD,
        );
    }
    if ship.is_damaged() {
        let corner = rect.right_top() + vec2(-4.0, 2.0);
        painter.text(corner, Align2::RIGHT_TOP, "worn", theme::regular(10.0), theme::GOLD);
    }
    let name = if ship.name().is_empty() {
        format!("× {}", ship.count())
    } else {
        ship.name().to_owned()
    };
    let lines = [
        (name.as_str(), 44.0, theme::bold(12.0), theme::TEXT),
        (ship.class(), 59.0, theme::regular(11.0), theme::MUTED),
    ];
    for (text, down, font, ink) in lines {
        let line = widgets::fitted(&painter, text, font, ink, rect.width() - 8.0);
        painter.galley(rect.center_top() + vec2(-line.size().x / 2.0, down), line, ink);
    }
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        picture(&ui.ctx().debug_painter(), pointer);
    }
}
