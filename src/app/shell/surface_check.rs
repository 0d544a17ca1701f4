//! Some drivers can draw, but not on this display. That takes a window to find out, and Bevy panics
//! when it does, so the window is tried first.

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    render::{
        RenderApp,
        renderer::{RenderAdapter, RenderInstance},
    },
    window::{PrimaryWindow, RawHandleWrapper},
    winit::WINIT_WINDOWS,
};

pub struct SurfaceCheck;

impl Plugin for SurfaceCheck {
    fn build(&self, app: &mut App) {
        app.add_systems(PostStartup, check);
    }

    fn finish(&self, app: &mut App) {
        let instance = app.sub_app(RenderApp).world().resource::<RenderInstance>().clone();
        app.insert_resource(instance);
    }
}

fn check(
    window: Single<Entity, With<PrimaryWindow>>,
    (instance, adapter): (Res<RenderInstance>, Res<RenderAdapter>),
    mut commands: Commands,
    _on_main_thread: NonSendMarker,
) {
    let cannot_show = WINIT_WINDOWS.with_borrow(|windows| {
        let surface = instance.create_surface(&**windows.get_window(*window)?).ok()?;
        Some(surface.get_capabilities(&adapter).present_modes.is_empty())
    });
    if cannot_show == Some(true) {
        let driver = adapter.get_info().name;
        eprintln!("The graphics driver, {driver}, cannot draw on this display. Try a newer one.");
        // Bevy sets up no surface for a window that has no handle.
        commands.entity(*window).remove::<RawHandleWrapper>();
        commands.write_message(AppExit::error());
    }
}
