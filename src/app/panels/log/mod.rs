//! The battle in sentences, each with its working a click away.

mod brief;
mod dispatches;
mod tall;

use bevy_egui::egui::{
    Color32, CursorIcon, Label, Response, Sense, TextFormat, Ui, text::LayoutJob,
};

use super::dice_tray;
use crate::{
    app::{rulebook::RulesWindow, theme},
    game::{LineKind, Report},
};
pub use brief::Brief;
pub use dispatches::Dispatches;
pub use tall::TallLog;

fn job(line: &Report, ink: Color32) -> LayoutJob {
    let (mut job, format) =
        (LayoutJob::default(), |colour| TextFormat::simple(theme::regular(13.0), colour));
    match line.side {
        Some(side) => {
            job.append(
                &format!("{} ", theme::side_mark(side)),
                0.0,
                format(theme::side_colour(side)),
            );
            job.append(&line.text, 0.0, format(ink));
        }
        None => job.append(&line.text, 0.0, TextFormat::simple(theme::bold(13.0), ink)),
    }
    job
}

pub fn sentence(ui: &mut Ui, line: &Report, ink: Color32) -> Response {
    ui.add(Label::new(job(line, ink)).wrap())
}

fn working(ui: &mut Ui, line: &Report, rules: &mut RulesWindow) {
    if let Some(working) = &line.working {
        rules.small_print(ui, &format!("{working}."), line.citations.iter().cloned());
    }
}

/// Lines are named by their place in the log.
#[derive(Default)]
pub struct Opened {
    /// The one whose working is on show.
    line: Option<usize>,
    /// The one that the player wants explained.
    pub to_explain: Option<usize>,
}

impl Opened {
    /// A sentence that a click opens, to show its working, its dice and the way to its diagram.
    fn line(
        &mut self,
        ui: &mut Ui,
        (place, line): (usize, &Report),
        ink: Color32,
        rules: &mut RulesWindow,
    ) {
        if matches!(line.kind, LineKind::Round(_)) {
            return drop(sentence(ui, line, ink));
        }
        let (mut job, open) = (job(line, ink), self.line == Some(place));
        job.append(
            if open { "\u{a0}⏷" } else { "\u{a0}⏵" },
            0.0,
            TextFormat::simple(theme::regular(11.0), theme::BLUE),
        );
        let response = ui
            .add(Label::new(job).wrap().sense(Sense::CLICK))
            .on_hover_cursor(CursorIcon::PointingHand);
        if response.clicked() {
            self.line = (!open).then_some(place);
        }
        if open {
            ui.indent("working", |ui| {
                working(ui, line, rules);
                line.roll.iter().for_each(|roll| dice_tray::show(ui, roll));
                if ui.link("Explain this").clicked() {
                    (self.line, self.to_explain) = (None, Some(place));
                }
            });
        }
    }
}
