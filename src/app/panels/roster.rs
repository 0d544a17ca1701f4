//! The order of play: every squadron, and its ships.

use bevy::prelude::{Query, RelationshipTarget, Without};
use bevy_egui::egui::{
    Align2, Color32, Id, Rect, Response, RichText, Sense, Stroke, StrokeKind, Ui, pos2, vec2,
};

use crate::{
    app::{
        table::units::{
            Activity, Focus, InFormation, ShipData, ShipDataItem, SquadronDataItem, Squadrons,
            WingDataItem,
        },
        theme,
        widgets::{self, Gauge, muted},
    },
    game::{Fate, Ruleset, Side, Unit, View, counted},
};

const LINE_HEIGHT: f32 = 20.0;
/// With more ships than this, a squadron is one line until it is opened or selected.
const MOST_LISTED: usize = 14;
const BAR_WIDTH: f32 = 34.0;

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
    ui.spacing_mut().item_spacing.y = 1.0;
    briefing::<R>(ui, view);
    widgets::caption(ui, "Order of play");
    widgets::body(ui, |ui| {
        for data in squadrons {
            let rows = match &data.wing {
                Some(wing) => vec![Row::of_wing(data, wing)],
                None => {
                    let members: Vec<_> = ships.iter_many(data.members.iter()).collect();
                    let selected = members.iter().any(|ship| focus.ship == Some(ship.ship.id));
                    let open =
                        heading(ui, data, &members, selected || ships.count() <= MOST_LISTED);
                    members.iter().filter(|_| open).map(Row::of_ship).collect()
                }
            };
            for row in rows {
                if row.show(ui, focus).clicked() {
                    clicked = Some(row.unit);
                }
            }
        }
    });
    clicked
}

/// Returns whether the squadron's ships should be listed under it.
fn heading(
    ui: &mut Ui,
    data: &SquadronDataItem,
    members: &[ShipDataItem],
    always_open: bool,
) -> bool {
    let id = ui.id().with(data.squadron.id);
    let opened = ui.data(|memory| memory.get_temp(id)).unwrap_or(false);
    let name = widgets::of_side(data.allegiance.0, &data.squadron.name).font(theme::bold(13.0));
    let left = members.iter().filter(|ship| ship.activity.in_action()).count();
    let count = if always_open {
        String::new()
    } else {
        format!("{left} {}", if opened { '⏷' } else { '⏵' })
    };
    ui.add_space(3.0);
    let line = ui.scope(|ui| widgets::row(ui, name, muted(count).size(11.0))).response.rect;
    if !always_open && ui.interact(line, id, Sense::CLICK).clicked() {
        ui.data_mut(|memory| memory.insert_temp(id, !opened));
    }
    if always_open || opened {
        widgets::row(
            ui,
            muted(&data.squadron.led_by).size(11.0),
            muted(&data.turn_order.roll).size(11.0),
        );
    }
    always_open || opened
}

struct Row {
    unit: Unit,
    side: Side,
    name: String,
    /// A wing's is its second line, and a ship's is shown when it is pointed at.
    detail: String,
    /// An unidentified contact's are empty.
    bars: Vec<(Gauge, Color32)>,
    activity: Activity,
}

impl Row {
    fn of_ship(ship: &ShipDataItem) -> Self {
        Self {
            unit: Unit::Ship(ship.ship.id),
            side: ship.allegiance.0,
            name: ship.ship.name.clone(),
            detail: ship.kind(),
            bars: ship.bars.layers().into(),
            activity: *ship.activity,
        }
    }

    fn of_wing(data: &SquadronDataItem, wing: &WingDataItem) -> Self {
        let (ships, side) = (wing.strength.ships, data.allegiance.0);
        let count = match ships.full as i64 {
            0 => String::new(),
            full if ships.left == ships.full => counted(full, "ship", "ships"),
            full => format!("{} of {}", ships.left, counted(full, "ship", "ships")),
        };
        let parts = [count.as_str(), &data.turn_order.roll];
        Self {
            unit: Unit::Squadron(data.squadron.id),
            side,
            // It has no heading above it to say whose it is.
            name: format!("{} {}", theme::side_mark(side), data.squadron.name),
            detail: Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" · "),
            bars: vec![(wing.strength.size, theme::HULL)],
            activity: *wing.activity,
        }
    }

    fn state(&self) -> &'static str {
        match self.activity {
            Activity::Waiting => "",
            Activity::Acting(progress) => progress,
            Activity::Done => "done",
            Activity::Out(Fate::Withdrawn) => "left",
            Activity::Out(Fate::Removed) => "removed",
            Activity::Out(Fate::Expected) => "to come",
            Activity::Out(Fate::Disabled) => "disabled",
            Activity::Out(_) => "destroyed",
        }
    }

    fn show(&self, ui: &mut Ui, focus: Focus) -> Response {
        let (is_wing, selected) = (matches!(self.unit, Unit::Squadron(_)), focus.selected());
        let size = vec2(ui.available_width(), LINE_HEIGHT + if is_wing { 13.0 } else { 0.0 });
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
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
        let (painter, colour) = (ui.painter(), theme::side_colour(self.side));
        let edge = match Some(self.unit) {
            unit if unit == selected => Some(theme::TEXT),
            unit if unit == focus.target.map(Unit::Ship) => Some(theme::GOLD),
            _ => response.hovered().then_some(theme::LINE),
        };
        edge.map(|edge| {
            painter.rect(rect, 5.0, theme::CARD, Stroke::new(1.0, edge), StrokeKind::Inside)
        });
        let inner = rect.shrink2(vec2(6.0, 2.0));
        let bars: Vec<_> = self
            .bars
            .iter()
            .filter(|(gauge, _)| gauge.full > 0.0 && self.activity.on_table())
            .collect();
        let left = inner.right() - if bars.is_empty() { 0.0 } else { BAR_WIDTH + 4.0 };
        for (place, (gauge, colour)) in bars.iter().enumerate() {
            let y = rect.top() + LINE_HEIGHT / 2.0 + 4.0 * (place as f32 - bars.len() as f32 / 2.0);
            widgets::bar(
                painter,
                Rect::from_min_size(pos2(left + 4.0, y), vec2(BAR_WIDTH, 3.0)),
                gauge.share(),
                *colour,
            );
        }
        let (acting, idle) = (
            matches!(self.activity, Activity::Acting(_)),
            !self.activity.in_action() || self.activity == Activity::Done,
        );
        let corner = pos2(if is_wing { inner.right() } else { left }, inner.bottom() - 1.0);
        let state = painter.text(
            corner,
            Align2::RIGHT_BOTTOM,
            self.state(),
            theme::regular(11.0),
            if acting { colour } else { theme::MUTED },
        );
        let ink = match () {
            () if is_wing && self.activity.on_table() => colour,
            () if idle => theme::MUTED,
            () => theme::TEXT,
        };
        let room = |right: f32| right - inner.left() - 3.0;
        let name = widgets::fitted(
            painter,
            &self.name,
            theme::regular(13.0),
            ink,
            room(if is_wing { left } else { state.left() }),
        );
        painter.galley(inner.left_top(), name, ink);
        if is_wing {
            let detail = widgets::fitted(
                painter,
                &self.detail,
                theme::regular(11.0),
                theme::MUTED,
                room(state.left()),
            );
            painter.galley(
                inner.left_bottom() - vec2(0.0, detail.size().y + 1.0),
                detail,
                theme::MUTED,
            );
        }
        response.on_hover_text(format!("{}\n{}", self.name, self.detail))
    }
}
