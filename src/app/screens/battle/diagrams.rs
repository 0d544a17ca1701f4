//! Where diagrams go: below a lesson or a replay, and beside a roll in play.

use bevy::prelude::{Rect, Vec2};
use bevy_egui::egui::{self, Align2, Frame, Margin, Ui, vec2};

use super::{
    panels::{GAP, Panels},
    right_panel,
};
use crate::{
    app::{
        battle::{
            ShownLog,
            explainer::{Depth, Explainer},
        },
        diagram::{self, Style},
        table::{framing::Framing, pace::Pace, throw::Throw},
        tabletop::{ControlContext, Tabletop},
        theme,
        widgets::{self, Floats},
    },
    game::{Unit, diagram::Mark},
};

/// What a diagram draws among the ships, and how far it has come, from 0 to 1.
#[derive(Default)]
pub struct Marks(pub Vec<Mark>, pub f32);

impl Marks {
    /// The part of the table that shows them, with their trails: the `usual`, or the two ships that they
    /// join, if those can be shown much larger in `clear`.
    pub fn scene<R: Tabletop>(
        &self,
        context: &ControlContext<R>,
        (counter, clear): (f32, egui::Rect),
        usual: Option<Rect>,
    ) -> Option<Rect> {
        let (mut ships, mut spots) = (Vec::new(), Vec::new());
        for mark in &self.0 {
            match *mark {
                Mark::Range { ends: [Unit::Ship(one), Unit::Ship(other)], .. }
                | Mark::Arrow { ends: [Unit::Ship(one), Unit::Ship(other)], .. } => {
                    ships.extend(
                        [one, other]
                            .iter()
                            .filter_map(|ship| Some(context.ships.get(ship)?.position.at)),
                    );
                }
                Mark::Trail { spots: ref trail, .. } => {
                    spots.extend(trail.iter().filter_map(|&spot| R::spot(context.view, spot)))
                }
                _ => {}
            }
        }
        let joined =
            ships.into_iter().map(|at| Rect::from_center_half_size(at, Vec2::splat(1.3 * counter)));
        let (usual, zoom) = (usual?, |scene| Framing::fitting(scene, clear).zoom);
        let joined = joined.reduce(|all, ship| all.union(ship));
        let scene = joined.filter(|&joined| zoom(joined) > 1.7 * zoom(usual)).unwrap_or(usual);
        Some(spots.into_iter().fold(scene, |scene, spot| scene.union_point(spot)))
    }
}

impl<R: Tabletop> Panels<'_, R> {
    /// The diagram of a lesson's step, or of the last thing that was done. Its text is `em` high.
    pub fn diagram(
        &mut self,
        explainer: &mut Explainer<R>,
        (log, pace): (&ShownLog, &Pace),
        em: f32,
    ) -> Marks {
        let event = self.timeline.as_ref().and_then(|timeline| timeline.explained_event());
        let waiting = self.battle.paused
            || self.timeline.as_ref().is_some_and(|timeline| !timeline.is_playing());
        let subject =
            event.or(log.last_deed().map(|deed| deed.1)).filter(|_| self.lesson.is_none());
        explainer.turn_to(
            self.battle,
            subject,
            if event.is_some() || waiting { Depth::EveryStage } else { Depth::LastStage },
        );
        let Self { floats, lesson, context, clear, .. } = self;
        let (diagram, age) = match lesson {
            Some(lesson) => (lesson.slide().diagram.clone(), lesson.age),
            None => (explainer.diagram().cloned().unwrap_or_default(), explainer.age),
        };
        let age = if pace.unanimated { f32::MAX } else { age };
        let (style, frame) = (
            Style { em, age, tables: &context.rules.tables },
            Floats::frame(Margin::symmetric(10, 6)).fill(theme::PANEL),
        );
        // Its place is kept while there is nothing to show, so that the camera keeps still.
        let mut top = clear.bottom() - (diagram::USUAL_HEIGHT * em + frame.total_margin().sum().y);
        if !diagram.parts.is_empty() {
            let room = clear.width() - frame.total_margin().sum().x;
            floats.show("diagram", (Align2::CENTER_BOTTOM, clear.center_bottom()), frame, |ui| {
                let dice = diagram::row(ui, &diagram, room, style);
                lesson.iter_mut().for_each(|lesson| lesson.turn_dice(ui, &dice));
            });
            top = top.min(floats.last().top());
        }
        if explainer.stages.len() > 1 {
            let corner = (Align2::CENTER_BOTTOM, floats.last().center_top() - vec2(0.0, 3.0));
            floats.show("stages", corner, Frame::NONE, |ui| {
                ui.horizontal(|ui| stage_buttons(ui, explainer))
            });
        }
        clear.max.y = top - GAP;
        Marks(diagram.marks, (age / diagram::SECONDS).min(1.0))
    }

    /// The working of the roll that is on the table, where the record sheet would be.
    pub fn working(
        &mut self,
        explainer: &mut Explainer<R>,
        log: &ShownLog,
        (throw, pace): (&Throw, &Pace),
    ) -> bool {
        // In a great battle the rolls come too fast to read.
        let readable = self.context.turn.is_none()
            && throw.is_on_table()
            && pace.is_watched()
            && R::tempo(self.context.view) <= 1.0;
        let rolled =
            log.log.lines().iter().rposition(|line| line.roll.is_some()).filter(|_| readable);
        explainer.turn_to(self.battle, rolled.and_then(|line| log.log.origin(line)), Depth::Glance);
        let Some(diagram) = explainer.diagram().filter(|diagram| !diagram.parts.is_empty()) else {
            return false;
        };
        let room = self.take_right();
        let style =
            Style { em: 13.0, age: 3.0 * explainer.age, tables: &self.context.rules.tables };
        let frame = right_panel::frame();
        self.floats.show("working", (Align2::LEFT_TOP, room.min), frame, |ui| {
            ui.set_width(room.width() - frame.total_margin().sum().x);
            diagram::column(ui, diagram, 3, style);
        });
        true
    }
}

fn stage_buttons<R: Tabletop>(ui: &mut Ui, explainer: &mut Explainer<R>) {
    (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding) = (3.0, vec2(8.0, 1.0));
    for stage in 0..explainer.stages.len() {
        if ui.add(widgets::choice(&(stage + 1).to_string(), stage == explainer.stage)).clicked() {
            (explainer.stage, explainer.age, explainer.running) = (stage, 0.0, false);
        }
    }
}
