//! The order of play: every squadron, and its ships.

use bevy::ecs::relationship::RelationshipTarget;
use bevy::prelude::Query;
use bevy_egui::egui::{Align2, Id, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

use super::sheet;
use crate::{
    app::{
        battle::components::{Activity, ShipData, ShipDataItem, SquadronData},
        tabletop::Focus,
        theme,
        widgets::{self, muted},
    },
    game::{Fate, ShipId},
};

/// Returns the ship that was clicked.
pub fn show(
    ui: &mut Ui,
    squadrons: &Query<SquadronData>,
    ships: &Query<ShipData>,
    focus: Focus,
) -> Option<ShipId> {
    let mut squadrons: Vec<_> = squadrons.iter().collect();
    squadrons.sort_by_key(|data| (data.turn_order.place, data.squadron.id));
    let mut clicked = None;
    widgets::caption(ui, "Order of play");
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        for data in squadrons {
            ui.add_space(6.0);
            widgets::row(
                ui,
                widgets::of_side(data.allegiance.0, &data.squadron.name),
                muted(&data.turn_order.roll),
            );
            widgets::row(ui, muted(&data.squadron.led_by).size(12.0), "");
            for ship in ships.iter_many(data.members.iter()) {
                if card(ui, &ship, focus) {
                    clicked = Some(ship.ship.id);
                }
            }
        }
    });
    clicked
}

fn card(ui: &mut Ui, ship: &ShipDataItem, focus: Focus) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 44.0), Sense::click());
    if Some(ship.ship.id) == focus.ship {
        let shown = ui.data_mut(|data| {
            data.get_temp_mut_or_default::<Option<ShipId>>(Id::NULL).replace(ship.ship.id)
        });
        if shown != focus.ship {
            response.scroll_to_me(None);
        }
    }
    let edge = match Some(ship.ship.id) {
        id if id == focus.ship => theme::TEXT,
        id if id == focus.target => theme::GOLD,
        _ if response.hovered() => theme::MUTED,
        _ => theme::CARD,
    };
    let (state, ink) = match ship.activity {
        Activity::Waiting => ("", theme::TEXT),
        Activity::Acting(progress) => (*progress, theme::TEXT),
        Activity::Done => ("done", theme::MUTED),
        Activity::Out(Fate::Withdrawn) => ("left", theme::MUTED),
        Activity::Out(Fate::Disabled) => ("disabled", theme::MUTED),
        Activity::Out(_) => ("destroyed", theme::MUTED),
    };
    let painter = ui.painter();
    let fill = if ship.activity.on_table() { theme::CARD } else { theme::PANEL };
    painter.rect(rect, 6.0, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
    let inner = rect.shrink2(vec2(10.0, 6.0));
    let acting = matches!(ship.activity, Activity::Acting(_));
    let state_ink = if acting { theme::side_colour(ship.allegiance.0) } else { theme::MUTED };
    let state = painter.text(
        inner.right_bottom(),
        Align2::RIGHT_BOTTOM,
        state,
        theme::regular(12.0),
        state_ink,
    );
    let hull = Rect::from_min_size(pos2(inner.right() - 50.0, inner.top() + 5.0), vec2(50.0, 5.0));
    widgets::bar(painter, hull, ship.hull.0.share(), theme::HULL);
    let within = |right: f32| painter.with_clip_rect(rect.with_max_x(right - 4.0));
    within(hull.left()).text(
        inner.left_top(),
        Align2::LEFT_TOP,
        &ship.ship.name,
        theme::bold(13.5),
        ink,
    );
    within(state.left()).text(
        inner.left_bottom(),
        Align2::LEFT_BOTTOM,
        sheet::kind(ship),
        theme::regular(12.0),
        theme::MUTED,
    );
    response.clicked()
}
