//! A lesson's log, which shows all its working, beside its dice.

use bevy_egui::egui::{Frame, Margin, Panel, ScrollArea, Ui};

use super::{dice_tray, sentence, working};
use crate::{
    app::{rulebook::RulesWindow, theme, widgets},
    game::{LineKind, Report},
};

const MOST_LINES: usize = 120;

#[derive(Default)]
pub struct Strip {
    /// The line of the last roll, and when it appeared.
    last_roll: (Option<usize>, f32),
    /// The line under the pointer, whose dice the tray shows.
    pointed_at: Option<usize>,
}

impl Strip {
    pub fn dice(&mut self, ui: &mut Ui, lines: &[Report], now: f32) {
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
    }

    pub fn log(&mut self, ui: &mut Ui, lines: &[Report], rules: &mut RulesWindow) {
        self.pointed_at = None;
        let shown = lines.iter().enumerate().skip(lines.len().saturating_sub(MOST_LINES));
        let list = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (place, line) in shown.filter(|(_, line)| line.kind != LineKind::Summary) {
                let ink = if place + 1 == lines.len() { theme::TEXT } else { theme::MUTED };
                if sentence(ui, line, ink).hovered() {
                    self.pointed_at = Some(place);
                }
                working(ui, line, rules);
            }
        };
        Frame::new().inner_margin(Margin { left: 14, ..Margin::ZERO }).show(ui, |ui| {
            widgets::caption(ui, "Log");
            ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, list);
        });
    }
}
