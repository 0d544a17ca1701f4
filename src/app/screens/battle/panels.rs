//! The panels that float over the table, and where each goes.

use bevy::prelude::{Query, Without};
use bevy_egui::egui::{
    Align2, Button, Context, Frame, Key, Margin, Modifiers, Pos2, Rect, Ui, vec2,
};

use super::{
    Mode,
    actions::Actions,
    prompt::{self, Asked},
};
use crate::game::{LineKind, Report};
use crate::{
    app::{
        battle::{Battle, ShownLog},
        panels::{
            coach,
            lesson::LessonPanel,
            log::{Brief, Dispatches, TallLog},
            referee::typed_dice::TypedDice,
            roster,
            timeline::Timeline,
            top_bar::{self, Pressed, Watched},
        },
        table::units::{Focus, InFormation, ShipData},
        tabletop::{ControlContext, Controls, Tabletop},
        theme,
        widgets::{self, Floats},
    },
    game::Side,
};
use bevy_egui::egui::RichText;

/// Between panels, and around them.
pub const GAP: f32 = 8.0;
/// From this width of window on, the panels are roomier.
const WIDE: f32 = 1500.0;
const WIDEST_BANNER: f32 = 980.0;
const FOOT_HEIGHT: f32 = 150.0;
const BRIEF_HEIGHT: f32 = 56.0;
/// With less room than this, the roster folds itself away.
const SHORTEST_ROSTER: f32 = 130.0;

/// Which panels the player has folded or opened.
#[derive(Default)]
pub struct Folds {
    /// Unless the player has chosen, it is open while there is room for it.
    roster_open: Option<bool>,
    /// The record sheet opens again at the next decision, selection or click on the table.
    pub sheet: Option<(u64, Focus)>,
    log_open: bool,
    pub chart_open: bool,
    /// How many lines of story have been put away, once the log has been looked at.
    story_read: Option<usize>,
}

/// The log in each of its sizes.
#[derive(Default)]
pub struct Logs {
    pub brief: Brief,
    tall: TallLog,
}

impl Logs {
    /// The line that the player has asked to have explained.
    pub fn take_request(&mut self) -> Option<usize> {
        self.brief.opened.to_explain.take().or(self.tall.opened.to_explain.take())
    }
}

/// What the panels share in one frame.
pub struct Panels<'a, R: Tabletop> {
    pub battle: &'a Battle<R>,
    pub context: ControlContext<'a, R>,
    pub controls: &'a mut dyn Controls<R>,
    pub lesson: Option<&'a mut LessonPanel<R>>,
    pub timeline: Option<&'a mut Timeline>,
    pub editing: bool,
    pub wide: bool,
    pub floats: Floats,
    /// What the panels so far leave of the window.
    pub clear: Rect,
    /// Where the table's own buttons go.
    pub corner: Pos2,
}

impl<'a, R: Tabletop> Panels<'a, R> {
    pub fn new(
        ctx: &Context,
        battle: &'a Battle<R>,
        context: ControlContext<'a, R>,
        controls: &'a mut R::Controls,
        mode: &'a mut Mode<R>,
    ) -> Self {
        let window = ctx.viewport_rect();
        let play = Self {
            battle,
            context,
            controls,
            lesson: None,
            timeline: None,
            editing: false,
            wide: window.width() >= WIDE,
            floats: Floats::new(ctx),
            clear: window.shrink(GAP),
            corner: window.max,
        };
        match mode {
            Mode::Play => play,
            Mode::Edit(editor) => Self { controls: &mut **editor, editing: true, ..play },
            Mode::Replay(timeline) => Self { timeline: Some(timeline), ..play },
            Mode::Lesson(lesson) => Self { lesson: Some(lesson), ..play },
        }
    }

    pub fn top_bar(&mut self) -> Option<Pressed> {
        let watched = match &self.timeline {
            Some(timeline) => Some(Watched::Replay { way_out: timeline.way_out }),
            None => self.lesson.is_some().then_some(Watched::Lesson),
        };
        let (corner, frame) =
            ((Align2::RIGHT_TOP, self.clear.right_top()), Floats::frame(Margin::symmetric(4, 2)));
        let pressed = self
            .floats
            .show("buttons", corner, frame, |ui| top_bar::buttons(ui, self.battle, watched));
        let room = self.floats.last().left() - self.clear.left() - 36.0;
        let chips = self.controls.chips(&self.context);
        let audience = self.battle.audience();
        let (corner, frame) =
            ((Align2::LEFT_TOP, self.clear.left_top()), Floats::frame(Margin::symmetric(12, 2)));
        self.floats.show("title", corner, frame, |ui| {
            top_bar::title::<R>(ui, self.context.view, audience, &chips, room)
        });
        self.clear.min.y = self.floats.last().bottom() + GAP;
        pressed
    }

    pub fn is_playing(&self) -> bool {
        self.lesson.is_none() && self.timeline.is_none()
    }

    /// The side that the screen speaks to.
    pub fn reader(&self) -> Side {
        R::lineup(self.context.view).side_of(self.context.turn.unwrap_or(self.battle.viewer()))
    }

    pub fn is_at_turning_point(&self) -> bool {
        self.timeline.as_ref().is_some_and(|timeline| timeline.is_at_start_of_excerpt())
    }

    /// Those that the person whose turn it is has yet to read.
    pub fn dispatches<'log>(&self, shown: &'log ShownLog) -> Option<Dispatches<'log>> {
        let is_read_here = self.is_playing() && !self.editing && self.context.turn.is_some();
        (R::HAS_DISPATCHES && is_read_here).then(|| Dispatches::unread(shown)).flatten()
    }

    /// A chart, or else the log in brief.
    pub fn foot(
        &mut self,
        logs: &mut Logs,
        shown: &ShownLog,
        has_dispatches: bool,
        folds: &mut Folds,
    ) {
        // Weighing an attack needs the room, and so does a replay, which can be stepped through.
        let weighing = self.context.turn.is_some() && self.controls.is_weighing(&self.context);
        let playing = self.is_playing();
        let sums_up =
            playing && !weighing && (!R::HAS_DISPATCHES || self.context.people.is_empty());
        let with_news = !weighing && !has_dispatches;
        let (reader, wide) = (self.reader(), self.wide);
        if sums_up && self.context.turn.is_some() {
            logs.brief.note_shown(shown, reader);
        }
        let Self { floats, lesson, controls, context, clear, corner, .. } = self;
        let (lines, frame) = (shown.log.lines(), Floats::frame(Margin::symmetric(12, 4)));
        if folds.chart_open && controls.chart_name(context).is_some() {
            let rect = clear.with_min_y(clear.bottom() - FOOT_HEIGHT);
            clear.max.y = rect.top() - GAP;
            *corner = clear.max;
            return floats.filling("chart", rect, frame, |ui| controls.chart(ui, context));
        }
        *corner = clear.max;
        if folds.log_open {
            return;
        }
        if lesson.is_some() {
            // Its caption says what the last lines would.
            let button =
                |ui: &mut Ui| widgets::action(ui, Button::new("Log (L)"), Ok(()), Some(Key::L));
            folds.log_open = floats.show(
                "log's button",
                (Align2::LEFT_BOTTOM, clear.left_bottom()),
                Frame::NONE,
                button,
            );
            return;
        }
        let width = (clear.width() - 300.0).min(if wide { 640.0 } else { 500.0 });
        let brief = |ui: &mut Ui| {
            ui.set_max_width(width);
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, 14.0);
            let most = match context.turn {
                None if !playing => 1,
                None => 4,
                Some(_) if weighing => 1,
                Some(_) => 2,
            };
            let more = sums_up && logs.brief.summary(ui, shown, reader, R::ROUND);
            logs.brief.latest(ui, shown, (most, with_news), context.rules)
                || more
                || widgets::pressed(ui, Modifiers::NONE, Key::L)
        };
        if !lines.is_empty() {
            folds.log_open =
                floats.show("last lines", (Align2::LEFT_BOTTOM, clear.left_bottom()), frame, brief);
        }
        // The last lines come and go without moving the camera, but a summary must hide no ship.
        clear.max.y -= BRIEF_HEIGHT;
        if context.turn.is_some() && !lines.is_empty() {
            clear.max.y = clear.max.y.min(floats.last().top());
        }
    }

    /// The open log takes the roster's place.
    pub fn roster_or_log(
        &mut self,
        ships: &Query<ShipData, Without<InFormation>>,
        logs: &mut Logs,
        shown: &ShownLog,
        folds: &mut Folds,
    ) {
        let Self { floats, controls, context, clear, .. } = self;
        if folds.log_open {
            let room = clear.with_max_x(clear.left() + if self.wide { 420.0 } else { 320.0 });
            floats.filling("log", room, Floats::frame(Margin::symmetric(10, 6)), |ui| {
                logs.tall.show(ui, context.view, shown, context.rules);
                let closed = widgets::fold_button(ui, room.right_top() + vec2(-14.0, 18.0));
                folds.log_open = !closed && !widgets::pressed(ui, Modifiers::NONE, Key::L);
            });
            return clear.min.x = room.right() + GAP;
        } else if self.lesson.is_some() {
            return;
        }
        let mut room = clear.with_max_x(clear.left() + if self.wide { 232.0 } else { 180.0 });
        if floats.last().intersects(room) {
            room.max.y = floats.last().top() - GAP;
        }
        let still_to_come = ["prompt", "table's buttons"].map(|name| floats.last_area_of(name));
        let affordable = (floats.area_left() - still_to_come.iter().sum::<f32>()) / room.width();
        if folds.roster_open.is_none() {
            room.set_height(room.height().min(affordable));
        }
        if folds.roster_open.unwrap_or(affordable >= SHORTEST_ROSTER) {
            floats.fitting("roster", room, Floats::frame(Margin::symmetric(8, 6)), |ui| {
                let ControlContext { view, squadrons, .. } = *context;
                if let Some(unit) = roster::show::<R>(ui, view, squadrons, ships, controls.focus())
                {
                    controls.pick_unit(unit, context);
                }
                if widgets::fold_button(ui, room.right_top() + vec2(-12.0, 12.0)) {
                    folds.roster_open = Some(false);
                }
            });
        } else if floats.show("folded roster", (Align2::LEFT_TOP, room.min), Frame::NONE, |ui| {
            ui.button("Roster").clicked()
        }) {
            folds.roster_open = Some(true);
        }
        // Its place is kept while it has folded itself, so that nothing else moves.
        let right =
            if folds.roster_open == Some(false) { floats.last().right() } else { room.right() };
        clear.min.x = right + GAP;
    }

    /// Each new line of story, until it is put away.
    pub fn story(&mut self, shown: &ShownLog, folds: &mut Folds) {
        let is_story = |line: &&Report| line.kind == LineKind::Story;
        let lines = shown.log.lines();
        let told: Vec<_> = lines.iter().filter(is_story).collect();
        let read = folds
            .story_read
            .get_or_insert_with(|| lines.iter().take(shown.old).filter(is_story).count());
        *read = told.len().min(*read);
        let Some(line) = told.get(*read).filter(|_| self.is_playing()) else { return };
        let room = self.clear.shrink2(vec2((self.clear.width() - 560.0).max(0.0) / 2.0, 0.0));
        let frame = Floats::frame(Margin::symmetric(14, 10)).stroke((1.0, theme::GOLD));
        let is_read =
            self.floats.fitting("story", room.with_max_y(room.top() + 200.0), frame, |ui| {
                widgets::body(ui, |ui| ui.label(RichText::new(&line.text).size(16.0).italics()));
                ui.add(widgets::choice("Go on", false)).clicked()
            });
        *read += usize::from(is_read);
        self.clear.min.y = self.floats.last().bottom() + GAP;
    }

    /// A lesson's caption, a replay's timeline, or the prompt and any tips. The player `is_reading`
    /// while dispatches cover the sheet.
    pub fn banner(&mut self, typed_dice: &mut TypedDice, is_reading: bool, actions: &mut Actions) {
        let Self { battle, floats, clear, context, .. } = self;
        let column = clear.shrink2(vec2((clear.width() - WIDEST_BANNER).max(0.0) / 2.0, 0.0));
        let (top, frame) = (
            |y: f32, height: f32| column.with_min_y(y).with_max_y(y + height),
            Floats::frame(Margin::symmetric(12, 8)),
        );
        if let Some(lesson) = &mut self.lesson {
            let rect = top(column.top(), 122.0);
            actions.opening = floats.filling("caption", rect, frame, |ui| lesson.caption(ui));
        } else if let Some(timeline) = &mut self.timeline {
            actions.opening = floats.filling("timeline", top(column.top(), 82.0), frame, |ui| {
                timeline.show(ui, battle).map(Ok)
            });
            if let Some((headline, lines)) = timeline.note().and_then(|note| note.split_first()) {
                floats.fitting(
                    "turning point",
                    top(floats.last().bottom() + GAP, 170.0),
                    frame,
                    |ui| {
                        ui.spacing_mut().item_spacing.y = 3.0;
                        ui.label(widgets::strong(headline).color(theme::GOLD));
                        widgets::body(ui, |ui| lines.iter().for_each(|line| drop(ui.label(line))));
                    },
                );
            }
        } else {
            actions.asked = prompt::show(
                floats,
                column,
                battle,
                self.controls,
                typed_dice,
                context,
                (self.editing, is_reading),
            );
            if let Some((_, roll)) = battle.throw() {
                let corner = (Align2::LEFT_TOP, floats.last().left_bottom() + vec2(0.0, GAP));
                floats.show("wanted roll", corner, frame, |ui| {
                    ui.set_max_width(column.width() - 26.0);
                    ui.label(widgets::strong(format!("Roll {roll}")).color(theme::GOLD));
                });
            }
            if coach::has_tip(battle)
                && floats.fitting("tips", top(floats.last().bottom() + GAP, 130.0), frame, |ui| {
                    coach::show(ui, battle)
                })
            {
                actions.asked = Some(Asked::NoMoreTips);
            }
        }
        clear.min.y = floats.last().bottom() + GAP;
    }
}
