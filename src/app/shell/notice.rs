//! A message over any screen.

use std::{io, path::PathBuf};

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Area, Id, Label, Order, Stroke},
};

use super::idle::Redraw;
use crate::app::theme;

const NEWS_SECONDS: f32 = 3.0;

#[derive(Resource, Default)]
pub struct Notice {
    text: Option<String>,
    /// A warning has none, and stays until it is dismissed.
    seconds_left: Option<f32>,
}

impl Notice {
    pub fn warn(&mut self, text: impl ToString) {
        *self = Self { text: Some(text.to_string()), seconds_left: None };
    }

    /// Says where a file was written, or why it was not.
    pub fn exported(&mut self, written: io::Result<PathBuf>) {
        self.warn(match written {
            Ok(path) => format!("Saved as {}", path.display()),
            Err(cause) => format!("Nothing was saved: {cause}."),
        });
    }

    pub fn tell(&mut self, text: impl ToString) {
        *self = Self { text: Some(text.to_string()), seconds_left: Some(NEWS_SECONDS) };
    }
}

pub fn show(
    mut contexts: EguiContexts,
    time: Res<Time<Real>>,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
) -> Result {
    let Some(text) = notice.text.clone() else { return Ok(()) };
    let warning = notice.seconds_left.is_none();
    let mut over = false;
    if let Some(left) = &mut notice.seconds_left {
        *left -= time.delta_secs().min(0.2);
        over = *left <= 0.0;
        redraw.request();
    }
    let edge = Stroke::new(1.0, if warning { theme::GOLD } else { theme::LINE });
    let area = Area::new(Id::new(&text))
        .order(Order::Foreground)
        .anchor(Align2::CENTER_TOP, egui::vec2(0.0, 104.0));
    area.interactable(warning).show(contexts.ctx_mut()?, |ui| {
        theme::card().inner_margin(14).stroke(edge).show(ui, |ui| {
            ui.set_max_width(560.0);
            ui.add(Label::new(text).wrap());
            over |= warning && ui.button("Dismiss").clicked();
        });
    });
    if over {
        notice.text = None;
    }
    Ok(())
}
