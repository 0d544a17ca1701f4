//! The order of play: every squadron, and its ships.

use std::sync::Arc;

use bevy::prelude::{Query, RelationshipTarget, Without};
use bevy_egui::egui::{
    Color32, Galley, Id, Label, Rect, Response, RichText, Sense, Stroke, StrokeKind, Ui, Vec2, vec2,
};

use crate::{
    app::{
        table::{
            scenery,
            units::{
                Activity, Focus, InFormation, ShipData, ShipDataItem, SquadronDataItem, Squadrons,
                WingDataItem,
            },
        },
        tabletop::Tabletop,
        theme,
        widgets::{self, Gauge, muted},
    },
    game::{Fate, Side, Unit, View, counted},
};

const PADDING: Vec2 = vec2(5.0, 1.5);
/// With more ships than this, a squadron is one line until it is opened or selected.
const MOST_LISTED: usize = 14;
const BAR_WIDTH: f32 = 30.0;

/// The objective, if there is one, and how it stands, and any terrain.
fn briefing<R: Tabletop>(ui: &mut Ui, view: &View<R>) {
    let lineup = R::lineup(view);
    if let Some(mission) = &lineup.mission {
        widgets::caption(ui, "Objective");
        ui.label(RichText::new(mission.briefing(lineup, R::HAS_TABLE)).size(13.0));
        let progress = mission
            .progress(|ship| R::progress(view, ship))
            .or(lineup.score_in_words(R::standing(view)));
        progress.map(|progress| ui.label(muted(progress).color(theme::GOLD)));
    }
    if !lineup.terrain.is_empty() {
        ui.horizontal_wrapped(|ui| {
            for (kind, effect) in R::terrain(view) {
                ui.label(muted(kind.title()).color(scenery::colour_of(kind))).on_hover_text(effect);
            }
        });
    }
}

pub fn show<R: Tabletop>(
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
        super::ambush::list::<R>(ui, view);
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
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().interact_size.y = 0.0;
            ui.label(muted(&data.squadron.led_by).size(11.0));
            // A sum stays on one line.
            ui.add(Label::new(muted(&data.turn_order.roll).size(11.0)).extend());
        });
    }
    always_open || opened
}

fn dotted(parts: [&str; 2]) -> String {
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" · ")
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

        Self {
            unit: Unit::Squadron(data.squadron.id),
            side,
            // It has no heading above it to say whose it is.
            name: format!("{} {}", theme::side_mark(side), data.squadron.name),
            detail: dotted([&count, &data.turn_order.roll]),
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
            Activity::Out(Fate::Aboard) => "aboard",
            Activity::Out(Fate::Disabled) => "disabled",
            Activity::Out(_) => "destroyed",
        }
    }

    fn is_wing(&self) -> bool {
        matches!(self.unit, Unit::Squadron(_))
    }

    /// Its name, and then its state: beside the name where both fit, and otherwise below it.
    fn words(&self, ui: &Ui, width: f32) -> [(Vec2, Arc<Galley>); 2] {
        let colour = theme::side_colour(self.side);
        let ink = match self.activity {
            _ if self.is_wing() && self.activity.on_table() => colour,
            Activity::Done | Activity::Out(_) => theme::MUTED,
            Activity::Waiting | Activity::Acting(_) => theme::TEXT,
        };
        let name = ui.painter().layout(self.name.clone(), theme::regular(13.0), ink, width);
        let (detail, room) = match self.is_wing() {
            true => (dotted([&self.detail, self.state()]), width + BAR_WIDTH),
            false => (self.state().to_owned(), width),
        };
        let ink = if matches!(self.activity, Activity::Acting(_)) { colour } else { theme::MUTED };
        let detail = ui.painter().layout(detail, theme::regular(11.0), ink, room);
        let left = width - detail.size().x;
        let fits = detail.is_empty() || !self.is_wing() && name.size().x + 3.0 <= left;
        let at = if fits { vec2(left, 2.0) } else { vec2(0.0, name.size().y - 1.0) };
        [(Vec2::ZERO, name), (at, detail)]
    }

    fn show(&self, ui: &mut Ui, focus: Focus) -> Response {
        let (selected, width) = (focus.selected(), ui.available_width());
        let words = self.words(ui, width - 2.0 * PADDING.x - BAR_WIDTH - 3.0);
        let height = words.iter().map(|(at, words)| at.y + words.size().y).fold(0.0, f32::max);
        let (rect, response) =
            ui.allocate_exact_size(vec2(width, height + 2.0 * PADDING.y), Sense::CLICK);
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
        let painter = ui.painter();
        let edge = match Some(self.unit) {
            unit if unit == selected => Some(theme::TEXT),
            unit if unit == focus.target.map(Unit::Ship) => Some(theme::GOLD),
            _ => response.hovered().then_some(theme::LINE),
        };
        edge.map(|edge| {
            painter.rect(rect, 5.0, theme::CARD, Stroke::new(1.0, edge), StrokeKind::Inside)
        });
        let bars =
            self.bars.iter().filter(|(gauge, _)| gauge.full > 0.0 && self.activity.on_table());
        let top = rect.right_top()
            + vec2(-PADDING.x - BAR_WIDTH, 10.0 - 2.0 * bars.clone().count() as f32);
        for (place, (gauge, colour)) in bars.enumerate() {
            let track =
                Rect::from_min_size(top + vec2(0.0, 4.0 * place as f32), vec2(BAR_WIDTH, 3.0));
            widgets::bar(painter, track, gauge.share(), *colour);
        }
        for (at, words) in words {
            painter.galley(rect.min + PADDING + at, words, theme::TEXT);
        }
        response.on_hover_text(format!("{}\n{}", self.name, self.detail))
    }
}
