//! The whole log, by rounds, for every unit or for one.

use std::collections::BTreeSet;

use bevy_egui::egui::{Align, Button, Frame, Margin, ScrollArea, Ui, style::ScrollAnimation};

use super::{Opened, sentence};
use crate::{
    app::{
        battle::ShownLog,
        rulebook::RulesWindow,
        theme,
        widgets::{self, muted},
    },
    game::{Explained, LineKind, Report, Unit, View},
};

/// Lines are laid out this many at a time, so that a long battle costs no more than a short one.
const PAGE: usize = 120;
/// Earlier rounds show only their summaries, until they are opened.
const ROUNDS_OPEN: u16 = 2;

#[derive(Default)]
pub struct TallLog {
    only: Option<Unit>,
    pub opened: Opened,
    /// The rounds that the player has opened or closed.
    toggled: BTreeSet<u16>,
    earlier_pages: usize,
    /// How many lines were old when it last went to its end.
    followed: Option<usize>,
}

impl TallLog {
    pub fn show<R: Explained>(
        &mut self,
        ui: &mut Ui,
        view: &View<R>,
        shown: &ShownLog,
        rules: &mut RulesWindow,
    ) {
        ui.horizontal(|ui| self.filter::<R>(ui, view));
        let (lines, now) = (shown.log.lines(), R::round(view));
        let listed = self.listed(lines, now);
        let first = listed.len().saturating_sub(PAGE * (self.earlier_pages + 1));
        let first_new = listed.iter().copied().find(|&place| place >= shown.old);
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            if first > 0 && ui.link("Show earlier lines").clicked() {
                self.earlier_pages += 1;
            }
            let mut summing_up = false;
            for &place in &listed[first..] {
                let is_summary = lines[place].kind == LineKind::Summary;
                if !std::mem::replace(&mut summing_up, is_summary) && is_summary {
                    widgets::caption(ui, "In brief");
                }
                if first_new == Some(place) {
                    ui.label(muted("New since the last order").color(theme::GOLD));
                }
                self.line(ui, (place, &lines[place]), place >= shown.old, now, rules);
            }
            // An order brings it back to the present.
            if self.followed.replace(shown.old) != Some(shown.old) {
                ui.scroll_to_cursor_animation(Some(Align::BOTTOM), ScrollAnimation::none());
            }
        });
    }

    fn filter<R: Explained>(&mut self, ui: &mut Ui, view: &View<R>) {
        ui.label(widgets::strong("Log"));
        let units = R::units(view);
        let name_of = |wanted| {
            units.iter().find(|(unit, _)| Some(*unit) == wanted).map(|(_, name)| name.clone())
        };
        self.only.take_if(|only| name_of(Some(*only)).is_none());
        let all = || [None].into_iter().chain(units.iter().map(|&(unit, _)| Some(unit)));
        let name = |unit| name_of(unit).unwrap_or("All ships".to_owned());
        if let Some(only) = widgets::drop_down(ui, "log's filter", self.only, all, name) {
            (self.only, self.followed) = (only, None);
        }
    }

    fn is_open(&self, round: u16, now: u16) -> bool {
        (self.only.is_some() || round + ROUNDS_OPEN > now) != self.toggled.contains(&round)
    }

    /// The places of the lines to show.
    fn listed(&self, lines: &[Report], now: u16) -> Vec<usize> {
        let mut open = true;
        let is_listed = |&place: &usize| {
            let line = &lines[place];
            let wanted = self.only.is_none_or(|only| line.units.contains(&only));
            match line.kind {
                LineKind::Round(round) => {
                    open = self.is_open(round, now);
                    true
                }
                LineKind::Verdict | LineKind::Story => true,
                LineKind::Summary => wanted,
                LineKind::Plain | LineKind::News => wanted && open,
            }
        };
        (0..lines.len()).filter(is_listed).collect()
    }

    fn line(
        &mut self,
        ui: &mut Ui,
        (place, line): (usize, &Report),
        new: bool,
        now: u16,
        rules: &mut RulesWindow,
    ) {
        match line.kind {
            LineKind::Round(round) => {
                let arrow = if self.is_open(round, now) { '⏷' } else { '⏵' };
                let heading =
                    Button::new(widgets::strong(format!("{arrow} {}", line.text))).frame(false);
                ui.add_space(4.0);
                if ui.add(heading).clicked() && !self.toggled.remove(&round) {
                    self.toggled.insert(round);
                }
            }
            LineKind::Summary => {
                let card = Frame::new()
                    .fill(theme::CARD)
                    .corner_radius(4)
                    .inner_margin(Margin::symmetric(6, 2));
                card.show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    sentence(ui, line, theme::TEXT)
                });
            }
            _ => self.opened.line(
                ui,
                (place, line),
                if new { theme::TEXT } else { theme::MUTED },
                rules,
            ),
        }
    }
}
