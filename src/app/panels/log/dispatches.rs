//! A war's news since the player last looked, in the order in which it happened.

use bevy_egui::egui::{Key, Panel, Ui};

use super::Opened;
use crate::{
    app::{
        battle::ShownLog,
        rulebook::RulesWindow,
        theme,
        widgets::{self, muted},
    },
    game::{Explained, LineKind, Report, capitalised},
};

/// Each round that is reported, with its news and the place of each line in the log.
pub struct Dispatches<'a>(Vec<(u16, Vec<(usize, &'a Report)>)>);

impl<'a> Dispatches<'a> {
    /// There are some once a round has ended, or something has been decided in this one.
    pub fn unread(shown: &'a ShownLog) -> Option<Self> {
        let (old, new) = shown.log.lines().split_at_checked(shown.old)?;
        let round_of = |line: &Report| match line.kind {
            LineKind::Round(round) => Some(round),
            _ => None,
        };
        let (heading, round) = old
            .iter()
            .enumerate()
            .rev()
            .find_map(|(place, line)| Some((place, round_of(line)?)))?;
        // A round that has ended is reported whole.
        let first = if new.iter().any(|line| round_of(line).is_some()) {
            heading + 1
        } else {
            new.iter().find(|line| line.kind == LineKind::News && line.side.is_none())?;
            old.len()
        };
        let mut rounds = vec![(round, Vec::new())];
        for (place, line) in shown.log.lines().iter().enumerate().skip(first) {
            rounds.extend(round_of(line).map(|round| (round, Vec::new())));
            rounds.last_mut()?.1.extend((line.kind == LineKind::News).then_some((place, line)));
        }
        Some(Self(rounds))
    }

    /// Nothing has happened, so there is nothing to stop and read.
    pub fn is_quiet(&self) -> bool {
        self.0.iter().all(|(_, news)| news.is_empty())
    }

    /// Returns whether the player has finished with them.
    pub fn show<R: Explained>(
        &self,
        ui: &mut Ui,
        opened: &mut Opened,
        rules: &mut RulesWindow,
    ) -> bool {
        let mut rounds = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.y = 5.0;
            for (place, (round, news)) in self.0.iter().enumerate() {
                let part = match place + 1 < self.0.len() {
                    true => "in brief",
                    false if news.is_empty() => continue,
                    false => "so far",
                };
                let heading = format!("{} {round} {part}", capitalised(R::ROUND));
                widgets::sheet_title(ui, widgets::strong(heading).color(theme::GOLD));
                news.is_empty().then(|| ui.label(muted(R::QUIET_ROUND)));
                news.iter().for_each(|&line| opened.line(ui, line, theme::TEXT, rules));
                ui.separator();
            }
        };
        if self.is_quiet() {
            ui.scope(rounds);
            return false;
        }
        let is_read = widgets::foot(ui, Panel::bottom("read").show_separator_line(false), |ui| {
            widgets::confirm(ui, "Go on", Ok(()))
        });
        // Each is read from its top, and leaves the sheet where it was.
        let last = self.0.iter().flat_map(|(_, news)| news).last().map(|line| line.0);
        ui.push_id(last, |ui| widgets::body(ui, &mut rounds));
        is_read || widgets::pressed(ui, Default::default(), Key::Escape)
    }
}
