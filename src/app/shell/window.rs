//! The one window, and the sizes that it may have.

use bevy::{
    prelude::*,
    window::{OnMonitor, WindowResizeConstraints},
};

/// In points. Every screen is laid out to fit it.
pub const LEAST_WINDOW: Vec2 = Vec2::new(1100.0, 640.0);
/// A dense screen may have fewer points than that, so in a smaller window everything shrinks.
pub const LEAST_SCALE: f32 = 0.5;
pub const USUAL_WINDOW: Vec2 = Vec2::new(1600.0, 900.0);

pub fn plugin(app: &mut App) {
    // Bevy despawns a window with the monitor that it is on, as when a lid is closed.
    app.add_observer(|linked: On<Insert, OnMonitor>, mut commands: Commands| {
        commands.entity(linked.entity).try_remove::<OnMonitor>();
    });
}

pub fn maximised() -> Window {
    let least = LEAST_WINDOW * LEAST_SCALE;
    let mut window = Window {
        title: "Starboard".to_owned(),
        // The desktop entry finds the window by it.
        name: Some("starboard".to_owned()),
        resolution: USUAL_WINDOW.as_uvec2().into(),
        resize_constraints: WindowResizeConstraints {
            min_width: least.x,
            min_height: least.y,
            ..default()
        },
        canvas: Some("#table".to_owned()),
        fit_canvas_to_parent: true,
        ..default()
    };
    window.set_maximized(true);
    window
}
