//! Pan and zoom.

use bevy::{core_pipeline::tonemapping::Tonemapping, prelude::*};
use bevy_egui::egui::{self, Key, Pos2, Response, Ui, pos2};

use super::board::Board;
use crate::app::theme;

/// The most that a counter can be magnified to, in points.
const LARGEST_COUNTER: f32 = 180.0;
const KEY_PAN_SPEED: f32 = 700.0;

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(theme::for_sprites(theme::SPACE))).init_resource::<Lens>();
    app.add_systems(Startup, |mut commands: Commands| {
        commands.spawn((Camera2d, Msaa::Off, Tonemapping::None));
    });
    app.add_systems(Update, aim_camera);
}

/// Which part of the table is where on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    /// The point of the screen at which the table's origin lies.
    origin: Pos2,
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
        let centre = bounds.center() * zoom;
        Self { origin: area.center() - egui::vec2(centre.x, centre.y), zoom }
    }

    pub fn to_screen(self, at: Vec2) -> Pos2 {
        self.origin + egui::vec2(at.x, at.y) * self.zoom
    }

    pub fn to_table(self, point: Pos2) -> Vec2 {
        Vec2::new(point.x - self.origin.x, point.y - self.origin.y) / self.zoom
    }
}

#[derive(Resource, Default)]
pub struct Lens {
    /// What this frame is drawn with, so that sprites and overlays never part.
    pub shown: Framing,
    next: Framing,
    /// Until the player pans or zooms, the whole board stays in view.
    pub steered: bool,
}

impl Lens {
    /// Takes drags, the wheel, pinches and the arrow keys on the table's `area`.
    pub fn steer(&mut self, ui: &Ui, area: &Response, board: &Board, may_drag: bool) {
        let whole =
            Framing::fitting(board.bounds.inflate(board.counter * 0.5), area.rect.shrink(6.0));
        let mut pan = if may_drag { area.drag_delta() } else { egui::Vec2::ZERO };
        if !ui.ctx().egui_wants_keyboard_input() {
            pan += ui.input(|input| {
                let axis =
                    |more, less| f32::from(input.key_down(more)) - f32::from(input.key_down(less));
                let keys = egui::vec2(
                    axis(Key::ArrowLeft, Key::ArrowRight),
                    axis(Key::ArrowUp, Key::ArrowDown),
                );
                keys * KEY_PAN_SPEED * input.stable_dt.min(0.05)
            });
        }
        let wheel =
            ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 900.0).exp());
        let zooming = area.hover_pos().filter(|_| wheel != 1.0);
        self.steered |= pan != egui::Vec2::ZERO || zooming.is_some();
        if !self.steered {
            self.next = whole;
        }
        let next = &mut self.next;
        if let Some(pointer) = zooming {
            let zoom =
                (next.zoom * wheel).min(LARGEST_COUNTER / board.counter).max(whole.zoom * 0.25);
            *next =
                Framing { origin: pointer + (next.origin - pointer) * (zoom / next.zoom), zoom };
        }
        next.origin += pan;
        // The middle of the view stays over the board, so the board cannot be lost.
        let middle = next.to_table(area.rect.center());
        let strayed = (middle - middle.clamp(board.bounds.min, board.bounds.max)) * next.zoom;
        next.origin += egui::vec2(strayed.x, strayed.y);
        if self.next != self.shown {
            ui.ctx().request_repaint();
        }
    }
}

fn aim_camera(
    mut lens: ResMut<Lens>,
    window: Single<&Window>,
    mut camera: Single<&mut Transform, With<Camera>>,
) {
    lens.shown = lens.next;
    let middle = lens.shown.to_table(pos2(window.width() / 2.0, window.height() / 2.0));
    **camera = super::in_world(middle, 0.0, 0.0)
        .with_scale(Vec2::splat(lens.shown.zoom.recip()).extend(1.0));
}
