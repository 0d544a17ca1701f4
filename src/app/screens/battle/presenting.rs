//! The battle screen in presentation mode: a caption, the table, and no other control than a clicker.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Key, Label, Margin, Modifiers, TextFormat, Ui, text::LayoutJob};

use super::{
    Mode, Session,
    panels::{GAP, Panels},
};
use crate::{
    app::{
        battle::ShownLog,
        panels::{clicker::Turn, timeline::Timeline, top_bar::Pressed},
        screen::Screen,
        shell::presenting::{Presenting, SMALLEST_TEXT},
        tabletop::Tabletop,
        theme,
        widgets::{self, Floats},
    },
    game::capitalised,
};

impl<R: Tabletop> Panels<'_, R> {
    /// A lesson's caption, or else the last line of the log.
    pub fn caption(&mut self, log: &ShownLog) {
        let round = format!("{} {}", capitalised(R::ROUND), R::round(self.context.view).max(1));
        let (place, text) = match &self.lesson {
            Some(lesson) => (lesson.progress(), &lesson.slide().caption),
            None => (
                round,
                log.last_deed().map_or(&R::lineup(self.context.view).title, |(line, _)| &line.text),
            ),
        };
        let mut job = LayoutJob::default();
        job.append(&place, 0.0, TextFormat::simple(theme::regular(SMALLEST_TEXT), theme::MUTED));
        job.append(text, 8.0, TextFormat::simple(theme::regular(SMALLEST_TEXT + 1.0), theme::TEXT));
        let (clear, frame) =
            (&mut self.clear, Floats::frame(Margin::symmetric(10, 4)).fill(theme::PANEL));
        self.floats.show("presented caption", (Align2::LEFT_TOP, clear.min), frame, |ui| {
            ui.set_width(clear.width() - frame.total_margin().sum().x);
            ui.add(Label::new(job).wrap());
        });
        // A battle's lines are one or two rows long, and the camera should not follow that.
        let least = if self.lesson.is_some() { 0.0 } else { clear.top() + 3.0 * SMALLEST_TEXT };
        clear.min.y = (self.floats.last().bottom() + GAP / 2.0).max(least);
    }
}

pub fn key_to_leave(ui: &Ui) -> Option<Pressed> {
    [Key::Escape, Key::F11]
        .into_iter()
        .any(|key| widgets::pressed(ui, Modifiers::NONE, key))
        .then_some(Pressed::Present)
}

/// A battle between computer players plays on until the clicker is used, and then an order at a time.
pub fn follow_clicker<R: Tabletop>(
    mut session: Session<R>,
    log: Res<ShownLog>,
    presenting: Option<Res<Presenting>>,
) {
    let (battle, screen, presentation) = session.parts();
    let (lines, turn) = (log.log.lines().len(), screen.actions.turn.take());
    let is_live =
        presenting.is_some() && battle.people().next().is_none() && !battle.situation().is_over();
    match (&mut presentation.mode, turn) {
        (Mode::Lesson(lesson), Some(turn)) => lesson.turn(turn),
        (Mode::Replay(timeline), Some(turn)) => {
            let is_past_the_end = !timeline.turn(turn) && turn == Turn::On;
            if is_past_the_end && is_live && timeline.way_out == Screen::Battle {
                battle.stop_watching();
                screen.switch(presentation, Mode::Play);
                screen.lines_wanted = Some(lines + 1);
            }
        }
        (Mode::Play, Some(Turn::On)) if is_live => screen.lines_wanted = Some(lines + 1),
        (Mode::Play, Some(Turn::Back)) if presenting.is_some() => {
            let timeline = Timeline::begin(battle, Screen::Battle).near_the_end(battle);
            screen.switch(presentation, Mode::Replay(timeline));
        }
        _ => {}
    }
    screen.lines_wanted.take_if(|_| presenting.is_none());
    if presenting.is_some() {
        battle.paused = screen.lines_wanted.is_some_and(|wanted| lines >= wanted);
    }
}
