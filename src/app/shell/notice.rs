//! A message over any screen. It keeps off the controls, and goes away by itself.

use std::{io, path::PathBuf};

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Area, Context, Id, Label, LayerId, Order, Pos2, Stroke},
};

use super::idle::Redraw;
use crate::app::theme;

const NEWS_SECONDS: f32 = 3.0;
const WARNING_SECONDS: f32 = 10.0;
/// On top of those, as a slow reader needs.
const SECONDS_A_LETTER: f32 = 0.07;
/// Anything taller that takes clicks is a table or a panel, and no control.
const TALLEST_CONTROL: f32 = 90.0;
/// Between the places that are tried.
const STEP: usize = 24;

#[derive(Resource, Default)]
pub struct Notice {
    text: Option<String>,
    warning: bool,
    seconds_left: f32,
    /// Its top left corner, which it keeps for as long as no control is under it.
    corner: Option<Pos2>,
}

impl Notice {
    fn new(text: String, warning: bool) -> Self {
        let least = if warning { WARNING_SECONDS } else { NEWS_SECONDS };
        Self {
            seconds_left: least + SECONDS_A_LETTER * text.len() as f32,
            text: Some(text),
            warning,
            corner: None,
        }
    }

    pub fn warn(&mut self, text: impl ToString) {
        *self = Self::new(text.to_string(), true);
    }

    /// Says where a file was written, or why it was not.
    pub fn exported(&mut self, written: io::Result<PathBuf>) {
        self.warn(match written {
            Ok(path) if cfg!(browser) => {
                format!("Downloaded as {}", path.file_name().unwrap_or_default().display())
            }
            Ok(path) => format!("Saved as {}", path.display()),
            Err(cause) => format!("Nothing was saved: {cause}."),
        });
    }

    /// For progress, whose words change while it stays where it is.
    pub fn keep_telling(&mut self, text: &str) {
        *self = Self { corner: self.corner, ..Self::new(text.to_owned(), false) };
    }

    pub fn tell(&mut self, text: impl ToString) {
        *self = Self::new(text.to_string(), false);
    }
}

pub fn show(
    mut contexts: EguiContexts,
    time: Res<Time<Real>>,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
) -> Result {
    let Some(text) = notice.text.clone() else { return Ok(()) };
    let (ctx, id, warning) =
        (contexts.ctx_mut()?, Id::new(text.replace(char::is_numeric, "")), notice.warning);
    if let Some(size) = ctx.memory(|memory| memory.area_rect(id)).map(|rect| rect.size()) {
        notice.corner =
            Some(clearest_place(ctx, LayerId::new(Order::Foreground, id), size, notice.corner));
    }
    let edge = Stroke::new(1.0, if warning { theme::GOLD } else { theme::LINE });
    let area = Area::new(id).order(Order::Foreground).fixed_pos(notice.corner.unwrap_or_default());
    let shown = area.interactable(warning).show(ctx, |ui| {
        let card = theme::card().inner_margin(12).stroke(edge).show(ui, |ui| {
            ui.set_max_width(480.0);
            ui.add(Label::new(text).wrap());
            warning && ui.button("Dismiss").clicked()
        });
        card.inner
    });
    // It waits for as long as it is pointed at.
    if !shown.response.contains_pointer() {
        notice.seconds_left -= time.delta_secs().min(0.2);
        redraw.request();
    }
    if shown.inner || notice.seconds_left <= 0.0 {
        notice.text = None;
    }
    Ok(())
}

/// Where it covers the least of any control: where it is, or else nearest to the top of the table.
fn clearest_place(ctx: &Context, own: LayerId, size: egui::Vec2, now: Option<Pos2>) -> Pos2 {
    let controls: Vec<_> = ctx.viewport(|viewport| {
        let widgets = viewport
            .prev_pass
            .widgets
            .layers()
            .filter(|&(&layer, _)| layer != own)
            .flat_map(|(_, widgets)| widgets);
        let controls = widgets
            .filter(|widget| widget.sense.interactive() && widget.rect.height() <= TALLEST_CONTROL);
        controls.map(|widget| widget.interact_rect).collect()
    });
    let covered = |corner: Pos2| {
        let rect = egui::Rect::from_min_size(corner, size);
        controls
            .iter()
            .map(|control| control.intersect(rect))
            .filter(egui::Rect::is_positive)
            .map(|part| part.area())
            .sum::<f32>()
    };
    now.filter(|&corner| covered(corner) == 0.0).unwrap_or_else(|| {
        let room = (ctx.viewport_rect().size() - size).max(egui::Vec2::ZERO);
        let (usual, along) = (egui::pos2(room.x / 2.0, 110.0_f32.min(room.y)), |length: f32| {
            (0..=length as usize).step_by(STEP)
        });
        let places =
            along(room.x).flat_map(|x| along(room.y).map(move |y| egui::pos2(x as f32, y as f32)));
        let best = [usual]
            .into_iter()
            .chain(places)
            .min_by_key(|&corner| (covered(corner) as u32, corner.distance(usual) as u32));
        best.unwrap_or(usual)
    })
}
