//! The battle in sentences.

use bevy_egui::egui::{Label, RichText, ScrollArea, TextFormat, Ui, text::LayoutJob};

use crate::{
    app::{theme, widgets},
    game::Report,
};

/// Lines are laid out this many at a time, so that a long battle costs no more than a short one.
const PAGE: usize = 120;

#[derive(Default)]
pub struct LogPanel {
    earlier_pages: usize,
    /// The line under the pointer, whose dice the tray shows.
    pub pointed_at: Option<usize>,
}

impl LogPanel {
    pub fn show(&mut self, ui: &mut Ui, lines: &[Report]) {
        widgets::caption(ui, "Log");
        self.pointed_at = None;
        let first = lines.len().saturating_sub(PAGE * (self.earlier_pages + 1));
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            if first > 0 && ui.link("Show earlier lines").clicked() {
                self.earlier_pages += 1;
            }
            for (index, line) in lines.iter().enumerate().skip(first) {
                let Some(side) = line.side else {
                    ui.label(RichText::new(&line.text).font(theme::bold(13.0)));
                    continue;
                };
                let ink = if index + 1 == lines.len() { theme::TEXT } else { theme::MUTED };
                let format = |colour| TextFormat::simple(theme::regular(13.0), colour);
                let mut job = LayoutJob::default();
                job.append(
                    &theme::side_mark(side).to_string(),
                    0.0,
                    format(theme::side_colour(side)),
                );
                job.append(&line.text, 5.0, format(ink));
                if ui.add(Label::new(job).wrap()).hovered() {
                    self.pointed_at = Some(index);
                }
            }
        });
    }
}
