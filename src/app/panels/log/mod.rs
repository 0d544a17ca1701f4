//! The battle in sentences, each with its working a click away.

mod brief;
mod strip;
mod tall;

use bevy_egui::egui::{
    Color32, CursorIcon, Label, Response, Sense, TextFormat, Ui, text::LayoutJob,
};

use super::dice_tray;
use crate::{
    app::{rulebook::RulesWindow, theme},
    game::Report,
};
pub use brief::Brief;
pub use strip::Strip;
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

/// The line whose working is on show, by its place in the log.
#[derive(Default)]
struct Opened(Option<usize>);

impl Opened {
    /// A sentence that a click opens, to show its working and its dice.
    fn line(
        &mut self,
        ui: &mut Ui,
        (place, line): (usize, &Report),
        ink: Color32,
        rules: &mut RulesWindow,
    ) {
        if line.working.is_none() && line.roll.is_none() {
            return drop(sentence(ui, line, ink));
        }
        let (mut job, open) = (job(line, ink), self.0 == Some(place));
        job.append(
            if open { " ⏷" } else { " ⏵" },
            0.0,
            TextFormat::simple(theme::regular(11.0), theme::BLUE),
        );
        let response = ui
            .add(Label::new(job).wrap().sense(Sense::CLICK))
            .on_hover_cursor(CursorIcon::PointingHand);
        if response.clicked() {
            self.0 = (!open).then_some(place);
        }
        if open {
            ui.indent("working", |ui| {
                working(ui, line, rules);
                line.roll.iter().for_each(|roll| dice_tray::show(ui, Some(roll), f32::MAX));
            });
        }
    }
}
