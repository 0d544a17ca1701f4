//! What every drawing is made with.

use std::sync::Arc;

use bevy_egui::egui::{Align, Align2, Color32, Galley, Painter, Pos2, Rect, text::LayoutJob, vec2};

use crate::{
    app::{theme, widgets::dice},
    game::DieLook,
};

/// Widths of dice, in ems.
pub const DIE: f32 = 2.3;
const SMALLEST_WITH_A_FACE: f32 = 1.7;

pub struct Pen {
    pub painter: Painter,
    pub em: f32,
    /// How far the diagram is built, from 0 to 1.
    pub progress: f32,
    pub dice: Vec<ShownDie>,
}

#[derive(Clone, Copy)]
pub struct ShownDie {
    pub rect: Rect,
    pub face: u8,
}

impl Pen {
    /// How far that one of so many things has come in, from 0 to 1.
    pub fn arrival(&self, place: usize, of: usize) -> f32 {
        (self.progress * of as f32 - place as f32).clamp(0.0, 1.0)
    }

    pub fn width_of(&self, text: &str) -> f32 {
        self.painter.layout_no_wrap(text.to_owned(), theme::bold(self.em), theme::TEXT).size().x
            + 1.0
    }

    pub fn heading(&self, text: &str, width: f32) -> Arc<Galley> {
        self.painter.layout(text.to_owned(), theme::bold(self.em), theme::TEXT, width)
    }

    pub fn text(&self, at: Pos2, anchor: Align2, text: impl ToString, ink: Color32) -> Rect {
        self.painter.text(at, anchor, text, theme::regular(self.em), ink)
    }

    pub fn strong(&self, at: Pos2, anchor: Align2, text: impl ToString, ink: Color32) -> Rect {
        self.painter.text(at, anchor, text, theme::bold(self.em), ink)
    }

    /// Centred below that point, on as many lines as it needs.
    pub fn paragraph(&self, top: Pos2, width: f32, text: &str, ink: Color32) {
        let job = LayoutJob::simple(text.to_owned(), theme::bold(self.em), ink, width);
        self.painter.galley(
            top,
            self.painter.layout_job(LayoutJob { halign: Align::Center, ..job }),
            ink,
        );
    }

    /// `size` is in ems. It has no face yet if it is still to land, and none if it is too small to read.
    pub fn die(&mut self, centre: Pos2, size: f32, landed: Option<(u8, DieLook)>) {
        let mut shapes = dice::die(&self.painter, centre, (size * self.em, self.em), 0.0, landed);
        shapes.truncate(if size < SMALLEST_WITH_A_FACE { 1 } else { 2 });
        self.painter.extend(shapes);
        let rect = Rect::from_center_size(centre, vec2(size, size) * self.em);
        self.dice.extend(landed.map(|(face, _)| ShownDie { rect, face }));
    }
}
