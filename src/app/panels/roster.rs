//! The order of play: every squadron, and its ships.

use bevy::prelude::{Query, RelationshipTarget, Without};
use bevy_egui::egui::{
    Align2, Id, Rect, Response, RichText, ScrollArea, Sense, Stroke, StrokeKind, Ui, pos2, vec2,
};

use crate::{
    app::{
        table::units::{Activity, Focus, InFormation, ShipData, Squadrons},
        theme,
        widgets::{self, Gauge, muted},
    },
    game::{Fate, Ruleset, Side, Unit, View, counted},
};

/// The objective, if there is one, and how it stands.
fn briefing<R: Ruleset>(ui: &mut Ui, view: &View<R>) {
    let lineup = R::lineup(view);
    let Some(mission) = &lineup.mission else { return };
    widgets::caption(ui, "Objective");
    ui.label(RichText::new(mission.briefing(lineup, R::HAS_TABLE)).size(13.0));
    mission
        .progress(|ship| R::progress(view, ship))
        .map(|progress| ui.label(muted(progress).color(theme::GOLD)));
}

pub fn show<R: Ruleset>(
    ui: &mut Ui,
    view: &View<R>,
    squadrons: &Squadrons,
    ships: &Query<ShipData, Without<InFormation>>,
    focus: Focus,
) -> Option<Unit> {
    let mut squadrons: Vec<_> = squadrons.values().collect();
    squadrons.sort_by_key(|data| (data.turn_order.place, data.squadron.id));
    let mut clicked = None;
    briefing::<R>(ui, view);
    widgets::caption(ui, "Order of play");
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        for data in squadrons {
            let side = data.allegiance.0;
            let mut cards = Vec::new();
            if let Some(wing) = &data.wing {
                let (ships, roll) = (wing.strength.ships, &data.turn_order.roll);
                let count = match ships.full as i64 {
                    0 => String::new(),
                    full if ships.left == ships.full => counted(full, "ship", "ships"),
                    full => format!("{} of {}", ships.left, counted(full, "ship", "ships")),
                };
                cards.push(Card {
                    unit: Unit::Squadron(data.squadron.id),
                    side,
                    name: &data.squadron.name,
                    detail: [count, roll.clone()]
                        .into_iter()
                        .filter(|part| !part.is_empty())
                        .collect::<Vec<_>>()
                        .join(" · "),
                    hull: wing.strength.size,
                    activity: *wing.activity,
                });
            } else {
                ui.add_space(6.0);
                widgets::row(
                    ui,
                    widgets::of_side(side, &data.squadron.name),
                    muted(&data.turn_order.roll),
                );
                widgets::row(ui, muted(&data.squadron.led_by).size(12.0), "");
                cards.extend(ships.iter_many(data.members.iter()).map(|ship| Card {
                    unit: Unit::Ship(ship.ship.id),
                    side,
                    name: &ship.ship.name,
                    detail: ship.kind(),
                    hull: ship.bars.hull,
                    activity: *ship.activity,
                }));
            }
            for card in cards {
                if card.show(ui, focus).clicked() {
                    clicked = Some(card.unit);
                }
            }
        }
    });
    clicked
}

struct Card<'a> {
    unit: Unit,
    side: Side,
    name: &'a str,
    detail: String,
    /// An unidentified contact's is empty.
    hull: Gauge,
    activity: Activity,
}

impl Card<'_> {
    fn show(&self, ui: &mut Ui, focus: Focus) -> Response {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 44.0), Sense::CLICK);
        let selected = focus.selected();
        if Some(self.unit) == selected {
            let shown = ui.data_mut(|data| {
                data.get_temp_mut_or_default::<Option<Unit>>(Id::NULL).replace(self.unit)
            });
            if shown != selected {
                response.scroll_to_me(None);
            }
        }
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let edge = match Some(self.unit) {
            unit if unit == selected => theme::TEXT,
            unit if unit == focus.target.map(Unit::Ship) => theme::GOLD,
            _ if response.hovered() => theme::MUTED,
            _ => theme::CARD,
        };
        let (state, ink) = match self.activity {
            Activity::Waiting => ("", theme::TEXT),
            Activity::Acting(progress) => (progress, theme::TEXT),
            Activity::Done => ("done", theme::MUTED),
            Activity::Out(Fate::Withdrawn) => ("left", theme::MUTED),
            Activity::Out(Fate::Removed) => ("removed", theme::MUTED),
            Activity::Out(Fate::Expected) => ("to come", theme::MUTED),
            Activity::Out(Fate::Disabled) => ("disabled", theme::MUTED),
            Activity::Out(_) => ("destroyed", theme::MUTED),
        };
        let (painter, colour) = (ui.painter(), theme::side_colour(self.side));
        let fill = if self.activity.on_table() { theme::CARD } else { theme::PANEL };
        painter.rect(rect, 6.0, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
        let inner = rect.shrink2(vec2(10.0, 6.0));
        let state_ink =
            if matches!(self.activity, Activity::Acting(_)) { colour } else { theme::MUTED };
        let state = painter.text(
            inner.right_bottom(),
            Align2::RIGHT_BOTTOM,
            state,
            theme::regular(12.0),
            state_ink,
        );
        let hull =
            Rect::from_min_size(pos2(inner.right() - 36.0, inner.top() + 5.0), vec2(36.0, 5.0));
        if self.hull.full > 0.0 {
            widgets::bar(painter, hull, self.hull.share(), theme::HULL);
        }
        // A wing has no heading above it to say whose it is.
        let (name, ink) = match self.unit {
            Unit::Squadron(_) => (
                format!("{} {}", theme::side_mark(self.side), self.name),
                if self.activity.on_table() { colour } else { ink },
            ),
            Unit::Ship(_) => (self.name.to_owned(), ink),
        };
        let room = |beside: Rect| beside.left() - inner.left() - 4.0;
        let name = widgets::fitted(painter, &name, theme::bold(13.5), ink, room(hull));
        let detail =
            widgets::fitted(painter, &self.detail, theme::regular(12.0), theme::MUTED, room(state));
        let is_cut = name.elided || detail.elided;
        painter.galley(inner.left_top(), name, ink);
        painter.galley(inner.left_bottom() - vec2(0.0, detail.size().y), detail, theme::MUTED);
        if is_cut {
            response.on_hover_text(format!("{}\n{}", self.name, self.detail))
        } else {
            response
        }
    }
}
