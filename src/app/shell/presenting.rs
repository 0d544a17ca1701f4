//! Presentation mode: the whole screen, with everything large enough for the back row.

use bevy::{prelude::*, window::WindowMode};

/// Nothing that a presentation shows is smaller, in points.
pub const SMALLEST_TEXT: f32 = 11.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, fill_screen);
}

/// It exists while the battle on the table is being presented.
#[derive(Resource, Clone, Copy)]
pub struct Presenting {
    /// How many lines of the smallest text the window is high.
    pub lines: f32,
    pub captions: bool,
    pub diagrams: bool,
}

impl Presenting {
    pub const TO_A_ROOM: Self = Self { lines: 30.0, captions: true, diagrams: true };

    pub fn scale_in(self, window: Vec2) -> f32 {
        window.y.max(1.0) / (self.lines * SMALLEST_TEXT)
    }
}

fn fill_screen(
    presenting: Option<Res<Presenting>>,
    mut window: Single<&mut Window>,
    mut was: Local<bool>,
) {
    if std::mem::replace(&mut *was, presenting.is_some()) != presenting.is_some() {
        window.mode = match presenting {
            Some(_) => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
            None => WindowMode::Windowed,
        };
    }
}
