//! Pan and zoom, by the player and after the action.

use bevy::{core_pipeline::tonemapping::Tonemapping, prelude::*};
use bevy_egui::{
    EguiZoomFactor,
    egui::{self, Key, Response, Ui, pos2},
};

use super::{board::Board, framing::Framing};
use crate::app::{shell::settings::Settings, theme, widgets};

/// The most that the player can magnify a counter to, in points.
const LARGEST_COUNTER: f32 = 300.0;
/// The most that the camera does by itself, as a share of the clear part of the window's height.
const CLOSE_COUNTER: f32 = 0.21;
/// The camera keeps still while it could do no better than this.
const WORTH_ZOOMING: f32 = 1.25;
const LINGERING_SECONDS: f32 = 2.0;
/// In points. A pointer that has moved less than this since a click is waiting to click again.
const RESTING_POINTER: f32 = 24.0;
const GLIDING_RATE: f32 = 5.0;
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
    app.add_systems(Update, aim_camera.before(super::TableSystems));
}

#[derive(Resource, Default)]
pub struct TableCamera {
    /// What this frame is drawn with, so that hulls and overlays stay together.
    pub shown: Framing,
    /// A diagram is on show, which leaves less of the window, and whose marks ships must not hide.
    pub explaining: bool,
    /// It jumps where it would glide, as in a film that must be small.
    pub cuts: bool,
    next: Framing,
    hold: Hold,
    /// Where it is gliding to.
    goal: Option<Framing>,
    /// What it should bring into view, and whether it may close in on that.
    subject: Option<(Rect, bool)>,
    /// Where the player has just clicked. What is there must stay there, for a second click to confirm.
    clicked_at: Option<egui::Pos2>,
    middle: Vec2,
}

/// What the camera has to frame, and where.
pub struct Stage<'a> {
    pub board: &'a Board,
    /// The part of the table that the present decision is about.
    pub scene: Option<Rect>,
    /// The part of the window that the panels leave clear.
    pub clear: egui::Rect,
    pub explaining: bool,
}

impl Stage<'_> {
    fn whole(&self) -> Framing {
        Framing::fitting(self.board.bounds.inflate(self.board.counter * 0.5), self.clear)
    }

    fn closest_on(&self, subject: Rect) -> Framing {
        let zoom = Framing::fitting(subject, self.clear).zoom;
        let closest = if self.explaining { 1.6 * CLOSE_COUNTER } else { CLOSE_COUNTER };
        let zoom = zoom.min(closest * self.clear.height() / self.board.counter);
        Framing::centred(subject.center(), zoom, self.clear)
    }

    fn shows(&self, framing: Framing, subject: Rect) -> bool {
        let room = self.clear.expand(0.3 * self.board.counter * framing.zoom + 1.0);
        [subject.min, subject.max].iter().all(|&corner| room.contains(framing.to_screen(corner)))
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Hold {
    /// It has shown nothing yet, so it will not glide.
    #[default]
    Opening,
    /// It keeps the scene in view.
    Scene,
    /// It has closed in on the action, and stays for this many seconds.
    Close(f32),
    /// The player has panned or zoomed.
    Steered,
}

impl TableCamera {
    pub fn is_steered(&self) -> bool {
        self.hold == Hold::Steered
    }

    /// For a new battle.
    pub fn reset(&mut self) {
        (self.hold, self.goal, self.subject, self.clicked_at, self.explaining) = default();
    }

    /// Takes the camera back from the player.
    pub fn release(&mut self) {
        self.hold = Hold::Close(0.0);
    }

    /// The point of the table in the middle of the window.
    pub fn middle(&self) -> Vec2 {
        self.middle
    }

    /// For a table that nobody steers.
    pub fn fix(&mut self, framing: Framing) {
        self.next = framing;
    }

    /// Pans to this point, if it is out of view.
    pub fn reveal(&mut self, at: Vec2) {
        self.subject = Some((Rect::from_center_size(at, Vec2::ZERO), false));
    }

    /// Pans to this part of the table, and closes in on it.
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
        stage: &Stage,
        settings: &Settings,
        may_drag: bool,
    ) {
        let seconds = ui.input(|input| input.stable_dt.min(0.1));
        self.explaining = stage.explaining;
        let (pan, zoom) = gesture(ui, area, settings, may_drag, seconds);
        if pan != egui::Vec2::ZERO || zoom != 1.0 {
            (self.hold, self.goal, self.subject) = (Hold::Steered, None, None);
            let (next, pivot) = (&mut self.next, area.hover_pos().unwrap_or(stage.clear.center()));
            let zoom = (next.zoom * zoom)
                .min(LARGEST_COUNTER / stage.board.counter)
                .max(stage.whole().zoom * 0.25);
            *next =
                Framing { origin: pivot + (next.origin - pivot) * (zoom / next.zoom) + pan, zoom };
        }
        self.note_click(ui, area);
        if let Some((subject, closely)) = self.subject.take() {
            self.clicked_at = None;
            self.turn_to(
                subject.inflate(stage.board.counter * if closely { 1.3 } else { 0.5 }),
                closely,
                stage,
            );
        }
        let scene = stage.scene.filter(|_| settings.follows());
        let home = scene.map_or(stage.whole(), |scene| stage.closest_on(scene));
        match &mut self.hold {
            _ if self.clicked_at.is_some() => self.goal = None,
            Hold::Close(left) if *left > 0.0 => *left -= seconds,
            Hold::Close(_) => (self.hold, self.goal) = (Hold::Scene, Some(home)),
            Hold::Opening => (self.hold, self.next) = (Hold::Scene, home),
            Hold::Scene => match scene {
                Some(scene) => self.frame(scene, stage),
                None => (self.next, self.goal) = (home, None),
            },
            Hold::Steered => {}
        }
        if let Some(goal) = self.goal {
            let share = if settings.reduced_motion || self.cuts {
                1.0
            } else {
                1.0 - (-GLIDING_RATE * seconds).exp()
            };
            self.next = self.next.towards(goal, share);
            self.goal.take_if(|goal| *goal == self.next);
        } else if self.is_steered() {
            // The middle of the view stays over the board, so the board cannot be lost.
            let (middle, bounds) = (self.next.to_table(stage.clear.center()), stage.board.bounds);
            let strayed = (middle - middle.clamp(bounds.min, bounds.max)) * self.next.zoom;
            self.next.origin += egui::vec2(strayed.x, strayed.y);
        }
        let is_lingering = matches!(self.hold, Hold::Close(_)) && self.clicked_at.is_none();
        if self.next != self.shown || is_lingering {
            ui.ctx().request_repaint();
        }
    }

    fn note_click(&mut self, ui: &Ui, area: &Response) {
        let (pointer, has_typed) = ui.input(|input| {
            (
                input.pointer.latest_pos(),
                input.events.iter().any(|event| matches!(event, egui::Event::Key { .. })),
            )
        });
        self.clicked_at.take_if(|at| {
            has_typed || pointer.is_some_and(|now| now.distance(*at) > RESTING_POINTER)
        });
        self.clicked_at =
            area.interact_pointer_pos().filter(|_| area.clicked()).or(self.clicked_at);
    }

    /// Glides to the subject, unless it is shown well enough already.
    fn frame(&mut self, subject: Rect, stage: &Stage) {
        let (now, best) = (self.goal.unwrap_or(self.next), stage.closest_on(subject));
        if !stage.shows(now, subject) || now.zoom * WORTH_ZOOMING < best.zoom {
            self.goal = Some(best);
        }
    }

    fn turn_to(&mut self, subject: Rect, closely: bool, stage: &Stage) {
        if closely {
            self.frame(subject, stage);
            self.hold = Hold::Close(LINGERING_SECONDS);
        } else if !stage.shows(self.goal.unwrap_or(self.next), subject)
            && self.hold != Hold::Opening
        {
            self.goal = Some(Framing::centred(subject.center(), self.next.zoom, stage.clear));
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
        pan += ui
            .input(|input| input.multi_touch())
            .map_or(egui::Vec2::ZERO, |fingers| fingers.translation_delta);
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
    camera.middle = camera.shown.to_table(pos2(middle.x, middle.y));
    *transform = super::in_world(camera.middle, 0.0, 0.0)
        .with_scale(Vec2::splat((camera.shown.zoom * zoom_factor).recip()).extend(1.0));
}
