//! The battle in sentences, beside its dice.

use bevy_egui::egui::{
    Align, Color32, Frame, Layout, Margin, Panel, Response, RichText, ScrollArea, TextFormat, Ui,
    text::LayoutJob,
};

use super::dice_tray;
use crate::{
    app::{rulebook::RulesWindow, theme, widgets},
    game::Report,
};

/// Lines are laid out this many at a time, so that a long battle costs no more than a short one.
const PAGE: usize = 120;

#[derive(Default)]
pub struct DiceAndLog {
    /// The line of the last roll, and when it appeared.
    last_roll: (Option<usize>, f32),
    earlier_pages: usize,
    /// The line under the pointer, whose dice the tray shows.
    pointed_at: Option<usize>,
}

impl DiceAndLog {
    pub fn show(&mut self, ui: &mut Ui, lines: &[Report], rules: &mut RulesWindow, now: f32) {
        let newest = lines.iter().rposition(|line| line.roll.is_some());
        if newest != self.last_roll.0 {
            self.last_roll = (newest, now);
        }
        let roll_at = |line: Option<usize>| lines.get(line?)?.roll.as_ref();
        let tray = Panel::left("dice").exact_size(ui.available_width() * 0.36).resizable(false);
        tray.frame(Frame::new().inner_margin(Margin { right: 14, ..Margin::ZERO })).show(
            ui,
            |ui| {
                dice_tray::show(
                    ui,
                    roll_at(self.pointed_at).or(roll_at(newest)),
                    now - self.last_roll.1,
                );
            },
        );
        Frame::new()
            .inner_margin(Margin { left: 14, ..Margin::ZERO })
            .show(ui, |ui| self.log(ui, lines, rules));
    }

    /// The last line. Returns whether the player asks for the rest.
    pub fn latest(&self, ui: &mut Ui, lines: &[Report], rules: &mut RulesWindow) -> bool {
        let row = ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            let wanted = ui.link("Log").clicked();
            ui.vertical(|ui| lines.last().map(|line| sentence(ui, line, theme::TEXT, rules)));
            wanted
        });
        row.inner
    }

    pub fn log(&mut self, ui: &mut Ui, lines: &[Report], rules: &mut RulesWindow) {
        widgets::caption(ui, "Log");
        self.pointed_at = None;
        let first = lines.len().saturating_sub(PAGE * (self.earlier_pages + 1));
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            if first > 0 && ui.link("Show earlier lines").clicked() {
                self.earlier_pages += 1;
            }
            for (index, line) in lines.iter().enumerate().skip(first) {
                let ink = if index + 1 == lines.len() { theme::TEXT } else { theme::MUTED };
                if sentence(ui, line, ink, rules).hovered() {
                    self.pointed_at = Some(index);
                }
            }
        });
    }
}

pub fn sentence(ui: &mut Ui, line: &Report, ink: Color32, rules: &mut RulesWindow) -> Response {
    let Some(side) = line.side else {
        return ui.label(RichText::new(&line.text).font(theme::bold(13.0)));
    };
    let format = |colour| TextFormat::simple(theme::regular(13.0), colour);
    let mut job = LayoutJob::default();
    job.append(&format!("{} ", theme::side_mark(side)), 0.0, format(theme::side_colour(side)));
    rules.cited(ui, job, &line.text, &line.citations, &format(ink))
}
