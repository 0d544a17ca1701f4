//! What is shown while the log is closed: the summary of the round that has ended, and the last lines.

use bevy_egui::egui::Ui;

use super::{Opened, sentence};
use crate::{
    app::{
        battle::ShownLog,
        rulebook::RulesWindow,
        theme,
        widgets::{self, muted},
    },
    game::{LineKind, Side, capitalised},
};

const MOST_SUMMED_UP: usize = 7;

#[derive(Default)]
pub struct Brief {
    pub opened: Opened,
    /// By side: the round whose summary it has finished with.
    read: [Option<u16>; 2],
    /// By side: the last round whose summary has been on the screen in its own turn.
    shown: [Option<u16>; 2],
}

impl Brief {
    pub fn note_shown(&mut self, shown: &ShownLog, reader: Side) {
        self.shown[reader.index()] = shown.log.last_summary().map(|(round, _)| round);
    }

    /// One that has had no room yet, as when a round opens with an attack to weigh, waits for its turn.
    pub fn mark_read(&mut self, reader: Side) {
        self.read[reader.index()] = self.shown[reader.index()];
    }

    /// `noun` is what the rules call a round. Returns whether the player asks for the whole log.
    pub fn summary(&mut self, ui: &mut Ui, shown: &ShownLog, reader: Side, noun: &str) -> bool {
        let unread =
            shown.log.last_summary().filter(|&(round, _)| self.read[reader.index()] != Some(round));
        let Some((round, lines)) = unread else { return false };
        let more = lines.len().saturating_sub(MOST_SUMMED_UP);
        let heading = ui.horizontal(|ui| {
            ui.label(
                widgets::strong(format!("{} {round} in brief", capitalised(noun)))
                    .color(theme::GOLD),
            );
            if ui.link(muted("Hide").color(theme::BLUE)).clicked() {
                self.note_shown(shown, reader);
                self.mark_read(reader);
            }
            more > 0
                && ui.link(muted(format!("{more} more, in the log")).color(theme::BLUE)).clicked()
        });
        // What is told of neither side, such as a battle's end or a capture, matters most.
        // So does the line before it, which is its cause.
        let is_of_neither = |place: usize| lines.get(place).is_some_and(|line| line.side.is_none());
        let mut chosen: Vec<_> = lines.iter().enumerate().collect();
        chosen.sort_by_key(|&(place, _)| (!is_of_neither(place), !is_of_neither(place + 1)));
        chosen.truncate(MOST_SUMMED_UP);
        chosen.sort_by_key(|&(place, _)| place);
        chosen.iter().for_each(|(_, line)| drop(sentence(ui, line, theme::TEXT)));
        ui.add_space(4.0);
        ui.label(widgets::strong("Latest").color(theme::GOLD));
        heading.inner
    }

    /// The `most` that are new, or else the last, and `with_news` any news before them. Returns
    /// whether the player asks for the whole log.
    pub fn latest(
        &mut self,
        ui: &mut Ui,
        shown: &ShownLog,
        (most, with_news): (usize, bool),
        rules: &mut RulesWindow,
    ) -> bool {
        let lines = shown.log.lines();
        let told =
            lines.iter().enumerate().rev().filter(|(_, line)| line.kind != LineKind::Summary);
        let new = told.clone().take_while(|&(place, _)| place >= shown.old).count();
        // News that has yet to be summed up stays in sight, though other lines follow it.
        let this_round = told
            .clone()
            .take(new)
            .take_while(|(_, line)| !matches!(line.kind, LineKind::Round(_) | LineKind::Verdict));
        let news = this_round
            .skip(most)
            .filter(|(_, line)| with_news && line.kind == LineKind::News)
            .take(MOST_SUMMED_UP);
        let last: Vec<_> = told.take(new.clamp(1, most)).chain(news).collect();
        let row = ui.horizontal_top(|ui| {
            let wanted = ui
                .link(if new > most { format!("Log, {new} new") } else { "Log".to_owned() })
                .clicked();
            ui.vertical(|ui| {
                for &(place, line) in last.iter().rev() {
                    let ink = if place == last[0].0 || line.kind == LineKind::News {
                        theme::TEXT
                    } else {
                        theme::MUTED
                    };
                    self.opened.line(ui, (place, line), ink, rules);
                }
            });
            wanted
        });
        row.inner
    }
}
