//! The panel on the right: a record sheet, a hint, a war's dispatches, or a lesson's what-ifs.

use bevy_egui::egui::{Align2, Frame, Id, LayerId, Margin, Rect, Ui, UiBuilder, vec2};

use super::panels::{Folds, GAP, Panels};
use crate::app::{
    panels::{
        hint::HintCard,
        log::{Dispatches, Opened},
    },
    tabletop::Tabletop,
    widgets::{self, Floats},
};

/// The area that the record sheet leaves for the buttons of the table and of a folded roster.
const BUTTONS_AREA: f32 = 9000.0;

pub fn frame() -> Frame {
    Floats::frame(Margin::symmetric(10, 8))
}

impl<R: Tabletop> Panels<'_, R> {
    /// Keeps the other panels and the camera out of the right of the window, and returns that part.
    pub fn take_right(&mut self) -> Rect {
        let room =
            self.clear.with_min_x(self.clear.right() - if self.wide { 336.0 } else { 290.0 });
        self.clear.max.x = room.left() - GAP;
        room
    }

    /// A sheet is shown while there is an order to give, or a selection to read.
    /// Returns whether the player has finished with the dispatches.
    pub fn right_panel(
        &mut self,
        hint: &mut Option<HintCard<R>>,
        (dispatches, opened): (Option<&Dispatches>, &mut Opened),
        folds: &mut Folds,
    ) -> bool {
        let focus = self.controls.focus();
        let now = (self.battle.revision(), focus);
        folds.sheet.take_if(|folded| *folded != now || hint.is_some());
        let is_empty = focus.selected().is_none() && self.context.turn.is_none() && !self.editing;
        // In play its place is kept for the next sheet or roll, so that nothing else moves.
        if is_empty && self.timeline.is_some() {
            return false;
        }
        let mut room = self.take_right();
        if self.is_playing() {
            let still_to_come = ["prompt", "last lines"].map(|name| self.floats.last_area_of(name));
            let area = self.floats.area_left() - still_to_come.iter().sum::<f32>() - BUTTONS_AREA;
            room.set_height(room.height().min(area / room.width()));
        }
        let Self { floats, lesson, controls, context, .. } = self;
        let mut is_read = false;
        match lesson.as_mut().filter(|lesson| !lesson.is_guided()) {
            Some(lesson) => floats.fitting("what if", room, frame(), |ui| lesson.what_if(ui)),
            None if is_empty => {}
            None if folds.sheet.is_some() => {
                folds.sheet = folds.sheet.filter(|_| !self.folded_sheet(room))
            }
            None => floats.fitting("sheet", room, frame(), |ui| {
                match hint.as_mut().map(|hint| hint.show(ui, context)) {
                    None => {
                        if let Some(dispatches) = dispatches {
                            is_read = dispatches.show::<R>(ui, opened, context.rules);
                        }
                        if dispatches.is_none_or(Dispatches::is_quiet) {
                            controls.sheet(ui, context);
                        }
                    }
                    Some(finished) => drop(hint.take_if(|_| finished)),
                }
                if widgets::fold_button(ui, room.right_top() + vec2(-11.0, 14.0)) {
                    folds.sheet = Some(now);
                }
            }),
        }
        is_read
    }

    /// Returns whether it should be unfolded.
    fn folded_sheet(&mut self, room: Rect) -> bool {
        let Self { floats, controls, context, .. } = self;
        floats.show("folded sheet", (Align2::RIGHT_TOP, room.right_top()), Frame::NONE, |ui| {
            // Unseen, it still takes its keys and opens its dialogs.
            let unseen = UiBuilder::new().max_rect(room).invisible();
            controls
                .sheet(&mut Ui::new(ui.ctx().clone(), Id::new("unseen sheet"), unseen), context);
            let click = ui.input(|input| {
                input.pointer.interact_pos().filter(|_| input.pointer.primary_clicked())
            });
            let on_table = click.is_some_and(|at| {
                ui.ctx().layer_id_at(at).is_none_or(|layer| layer == LayerId::background())
            });
            ui.add(widgets::choice("Record sheet", false)).clicked()
                || on_table && context.turn.is_some()
        })
    }
}
