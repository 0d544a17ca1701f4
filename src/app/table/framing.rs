//! From the table's units to the screen's, and back.

use bevy::prelude::{FloatExt, Rect, Vec2};
use bevy_egui::egui::{self, Pos2};

/// Which part of the table is where on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    /// The point of the screen at which the table's origin lies.
    pub(super) origin: Pos2,
    /// Points of the screen to one unit of the table.
    pub zoom: f32,
}

impl Default for Framing {
    fn default() -> Self {
        Self { origin: Pos2::ZERO, zoom: 1.0 }
    }
}

impl Framing {
    /// All of `bounds`, as large as fits in `area`.
    pub fn fitting(bounds: Rect, area: egui::Rect) -> Self {
        let zoom = (area.width() / bounds.width()).min(area.height() / bounds.height()).max(1e-3);
        Self::centred(bounds.center(), zoom, area)
    }

    pub(super) fn centred(on: Vec2, zoom: f32, area: egui::Rect) -> Self {
        Self { origin: area.center() - egui::vec2(on.x, on.y) * zoom, zoom }
    }

    /// That share of the way, or all of it once the rest would not show.
    pub(super) fn towards(self, goal: Self, share: f32) -> Self {
        let there =
            self.origin.distance(goal.origin) < 1.0 && (self.zoom / goal.zoom - 1.0).abs() < 0.002;
        if there || share == 1.0 {
            return goal;
        }
        Self {
            origin: self.origin.lerp(goal.origin, share),
            zoom: self.zoom.lerp(goal.zoom, share),
        }
    }

    pub fn to_screen(self, at: Vec2) -> Pos2 {
        self.origin + egui::vec2(at.x, at.y) * self.zoom
    }

    pub fn to_table(self, point: Pos2) -> Vec2 {
        Vec2::new(point.x - self.origin.x, point.y - self.origin.y) / self.zoom
    }
}
