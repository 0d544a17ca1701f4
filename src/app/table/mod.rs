//! The tabletop. Bevy draws the sky, the hulls and the effects, and egui paints words and overlays on top.

pub mod areas;
pub mod board;
pub mod camera;
pub mod counters;
pub mod cues;
pub mod effects;
mod follow;
pub mod formations;
pub mod framing;
pub mod ghosts;
mod glide;
mod glow;
mod hulls;
pub mod labels;
pub mod marks;
mod materials;
pub mod pace;
pub mod scenery;
pub mod sky;
pub mod sound;
mod spacing;
pub mod surface;
pub mod throw;
pub mod units;

use bevy::prelude::*;

/// Draws the entities as the battle has left them.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct TableSystems;

pub fn plugin(app: &mut App) {
    app.add_plugins((glow::plugin, hulls::plugin, sky::plugin, scenery::plugin, camera::plugin));
    app.add_plugins((effects::plugin, formations::plugin, throw::plugin));
    app.add_plugins((follow::plugin, sound::plugin)).init_resource::<ghosts::Ghosts>();
    app.add_systems(Update, pace::set_speed);

    let frame = (
        (counters::add, counters::place, counters::draw).chain(),
        follow::turn_camera,
        (formations::add, formations::place, formations::draw).chain(),
        ghosts::draw,
        effects::animate,
        throw::age,
    );
    app.add_systems(
        Update,
        frame.chain().in_set(TableSystems).run_if(resource_exists::<board::Board>),
    );
}

/// How far in front of the board each kind of thing lies.
mod layer {
    pub const SKY: f32 = -20.0;
    pub const STARS: f32 = -10.0;
    pub const TERRAIN: f32 = -5.0;
    pub const WRECKS: f32 = 0.0;
    pub const GHOSTS: f32 = 1.5;
    pub const SHIPS: f32 = 2.0;
    pub const EFFECTS: f32 = 5.0;
}

/// The table's y runs down the screen, and the world's runs up.
fn in_world(at: Vec2, heading: f32, layer: f32) -> Transform {
    Transform::from_xyz(at.x, -at.y, layer).with_rotation(Quat::from_rotation_z(-heading))
}
