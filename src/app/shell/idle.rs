//! The window draws only while something happens, so that a waiting game leaves the CPU at rest.

use std::time::Duration;

use bevy::{
    prelude::*,
    window::RequestRedraw,
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

/// A change takes a few frames to pass from the panels, through the battle, to the screen.
const SETTLING_FRAMES: u8 = 4;

pub fn plugin(app: &mut App) {
    let on_demand = UpdateMode::reactive_low_power(Duration::from_secs(600));
    app.insert_resource(WinitSettings { focused_mode: on_demand, unfocused_mode: on_demand });
    app.init_resource::<Redraw>();
    // The first frame after a rest must not swallow an animation whole.
    app.insert_resource(Time::<Virtual>::from_max_delta(Duration::from_millis(80)));
    app.add_systems(
        PreUpdate,
        notice_input.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
    app.add_systems(Last, ask_for_frame);
}

#[derive(Resource, Default)]
pub struct Redraw(u8);

impl Redraw {
    pub fn request(&mut self) {
        self.0 = SETTLING_FRAMES;
    }

    pub fn is_at_rest(&self) -> bool {
        self.0 == 0
    }
}

pub fn keep_drawing(mut redraw: ResMut<Redraw>) {
    redraw.request();
}

/// bevy_egui reports the modifier keys every frame, which egui takes for input and repaints for.
fn notice_input(
    mut input: Single<&mut EguiInput>,
    mut last: Local<egui::Modifiers>,
    mut redraw: ResMut<Redraw>,
) {
    input.events.retain(|event| match *event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *last, now) != now,
        _ => true,
    });
    if !input.events.is_empty() {
        redraw.request();
    }
}

fn ask_for_frame(mut redraw: ResMut<Redraw>, mut requests: MessageWriter<RequestRedraw>) {
    if redraw.0 > 0 {
        redraw.0 -= 1;
        requests.write(RequestRedraw);
    }
}
