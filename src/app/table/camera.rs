//! Pan and zoom, by the player and after the action.

use bevy::{core_pipeline::tonemapping::Tonemapping, prelude::*};
use bevy_egui::{
    EguiZoomFactor,
    egui::{self, Key, Response, Ui, pos2},
};

use super::{board::Board, framing::Framing};
use crate::app::{shell::settings::Settings, theme, widgets};

/// The most that a counter can be magnified to, in points.
const LARGEST_COUNTER: f32 = 180.0;
/// The camera closes in on counters that are smaller than the first, until they are the second.
const SMALL_COUNTER: f32 = 42.0;
const CLOSE_COUNTER: f32 = 64.0;
const LINGERING_SECONDS: f32 = 2.0;
const GLIDING_RATE: f32 = 6.0;
const KEY_PAN_SPEED: f32 = 700.0;

pub const ARROWS: [(Key, Vec2); 4] = [
    (Key::ArrowLeft, Vec2::NEG_X),
    (Key::ArrowRight, Vec2::X),
    (Key::ArrowUp, Vec2::NEG_Y),
    (Key::ArrowDown, Vec2::Y),
];

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(theme::for_sprites(theme::SPACE)))
        .init_resource::<TableCamera>();
    app.add_systems(Startup, |mut commands: Commands| {
        commands.spawn((Camera2d, Msaa::Off, Tonemapping::None));
    });
    app.add_systems(Update, aim_camera);
}

#[derive(Resource, Default)]
pub struct TableCamera {
    /// What this frame is drawn with, so that sprites and overlays never part.
    pub shown: Framing,
    next: Framing,
    hold: Hold,
    /// Where it is gliding to.
    goal: Option<Framing>,
    /// What it should bring into view, and whether it may close in on that.
    subject: Option<(Rect, bool)>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Hold {
    /// The whole board stays in view.
    #[default]
    Whole,
    /// It has closed in on the action, and stays for this many seconds.
    Close(f32),
    /// The player has panned or zoomed.
    Steered,
}

impl TableCamera {
    pub fn is_steered(&self) -> bool {
        self.hold == Hold::Steered
    }

    /// Shows the whole board.
    pub fn reset(&mut self) {
        (self.hold, self.goal, self.subject) = default();
    }

    /// For a table that nobody steers.
    pub fn fix(&mut self, framing: Framing) {
        self.next = framing;
    }

    /// Pans to this point, if it is out of view.
    pub fn reveal(&mut self, at: Vec2) {
        self.subject = Some((Rect::from_center_size(at, Vec2::ZERO), false));
    }

    /// Pans to this part of the table, and closes in if its counters are small.
    pub fn watch(&mut self, action: Rect) {
        self.subject = Some((action, true));
    }

    /// Goes back from the action, unless the player has chosen the view.
    pub fn stand_back(&mut self) {
        if let Hold::Close(seconds) = &mut self.hold {
            *seconds = 0.0;
        }
    }

    /// Takes drags, scrolling, pinches and keys on the table's `area`.
    pub fn steer(
        &mut self,
        ui: &Ui,
        area: &Response,
        board: &Board,
        settings: &Settings,
        may_drag: bool,
    ) {
        let whole =
            Framing::fitting(board.bounds.inflate(board.counter * 0.5), area.rect.shrink(6.0));
        let seconds = ui.input(|input| input.stable_dt.min(0.1));
        let (pan, zoom) = gesture(ui, area, settings, may_drag, seconds);
        if pan != egui::Vec2::ZERO || zoom != 1.0 {
            (self.hold, self.goal, self.subject) = (Hold::Steered, None, None);
            let (next, pivot) = (&mut self.next, area.hover_pos().unwrap_or(area.rect.center()));
            let zoom =
                (next.zoom * zoom).min(LARGEST_COUNTER / board.counter).max(whole.zoom * 0.25);
            *next =
                Framing { origin: pivot + (next.origin - pivot) * (zoom / next.zoom) + pan, zoom };
        }
        if let Some((subject, closely)) = self.subject.take() {
            self.turn_to(subject.inflate(board.counter * 1.5), closely, area.rect, board, whole);
        }
        match &mut self.hold {
            Hold::Whole => self.next = whole,
            Hold::Close(left) if *left > 0.0 => *left -= seconds,
            Hold::Close(_) if self.next == whole => self.hold = Hold::Whole,
            Hold::Close(_) => self.goal = Some(whole),
            Hold::Steered => {}
        }
        if let Some(goal) = self.goal {
            let share =
                if settings.reduced_motion { 1.0 } else { 1.0 - (-GLIDING_RATE * seconds).exp() };
            self.next = self.next.towards(goal, share);
            self.goal.take_if(|goal| *goal == self.next);
        } else {
            // The middle of the view stays over the board, so the board cannot be lost.
            let middle = self.next.to_table(area.rect.center());
            let strayed =
                (middle - middle.clamp(board.bounds.min, board.bounds.max)) * self.next.zoom;
            self.next.origin += egui::vec2(strayed.x, strayed.y);
        }
        if self.next != self.shown || matches!(self.hold, Hold::Close(_)) {
            ui.ctx().request_repaint();
        }
    }

    fn turn_to(
        &mut self,
        subject: Rect,
        closely: bool,
        area: egui::Rect,
        board: &Board,
        whole: Framing,
    ) {
        let heading_for = self.goal.unwrap_or(self.next);
        let in_view = [subject.min, subject.max]
            .iter()
            .all(|&corner| area.contains(heading_for.to_screen(corner)));
        if self.is_steered() {
            self.goal = if in_view {
                self.goal
            } else {
                Some(Framing::centred(subject.center(), self.next.zoom, area))
            };
        } else if closely && whole.zoom * board.counter < SMALL_COUNTER {
            let zoom = Framing::fitting(subject, area.shrink(40.0))
                .zoom
                .min(CLOSE_COUNTER / board.counter);
            if !in_view || heading_for.zoom * 1.3 < zoom {
                self.goal = Some(if zoom > whole.zoom {
                    Framing::centred(subject.center(), zoom, area)
                } else {
                    whole
                });
            }
            self.hold = Hold::Close(LINGERING_SECONDS);
        }
    }
}

/// How far the player pans in this frame, and by what factor they zoom.
fn gesture(
    ui: &Ui,
    area: &Response,
    settings: &Settings,
    may_drag: bool,
    seconds: f32,
) -> (egui::Vec2, f32) {
    let (mut pan, mut zoom) = (if may_drag { area.drag_delta() } else { egui::Vec2::ZERO }, 1.0);
    if area.hovered() {
        let (scrolled, pinched) = ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
        let wheel = if settings.scrolling_pans { 0.0 } else { scrolled.y };
        (pan, zoom) = (pan + scrolled - egui::vec2(0.0, wheel), pinched * (wheel / 900.0).exp());
    }
    for (key, direction) in ARROWS {
        if widgets::is_shortcut(ui, key)
            && ui.input(|input| input.modifiers.shift && input.key_down(key))
        {
            pan -= egui::vec2(direction.x, direction.y) * KEY_PAN_SPEED * seconds;
        }
    }
    for (key, factor) in [(Key::Plus, 1.3_f32), (Key::Equals, 1.3), (Key::Minus, 1.3_f32.recip())] {
        if widgets::is_shortcut(ui, key) {
            zoom *= factor.powi(ui.input(|input| input.num_presses(key)) as i32);
        }
    }
    (pan, zoom)
}

fn aim_camera(
    mut camera: ResMut<TableCamera>,
    window: Single<&Window>,
    eye: Single<(&mut Transform, &EguiZoomFactor), With<Camera>>,
) {
    let (mut transform, &EguiZoomFactor { zoom_factor }) = eye.into_inner();
    camera.shown = camera.next;
    let middle = window.size() / 2.0 / zoom_factor;
    *transform = super::in_world(camera.shown.to_table(pos2(middle.x, middle.y)), 0.0, 0.0)
        .with_scale(Vec2::splat((camera.shown.zoom * zoom_factor).recip()).extend(1.0));
}
