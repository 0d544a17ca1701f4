//! The tabletop. Sprites draw the board, the ships and the effects; egui paints words and
//! overlays on top.

pub mod board;
pub mod camera;
pub mod counters;
pub mod cues;
pub mod effects;
mod follow;
pub mod formations;
pub mod framing;
pub mod ghosts;
pub mod labels;
pub mod pace;
mod sound;
pub mod surface;
pub mod units;
pub mod wing_labels;
mod wrecks;

use bevy::prelude::*;

use super::screen::Screen;

/// Draws the entities as the battle has left them.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct TableSystems;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, pace::set_speed);
    app.add_plugins((camera::plugin, effects::plugin, formations::plugin));
    app.add_plugins((follow::plugin, sound::plugin)).init_resource::<ghosts::Ghosts>();
    app.add_systems(OnExit(Screen::Loading), board::scatter_stars);

    let frame = (
        board::lay.run_if(resource_exists_and_changed::<board::Board>),
        counters::add,
        counters::place,
        counters::draw,
        wrecks::break_up,
        follow::turn_camera,
        (formations::add, formations::place, formations::draw).chain(),
        ghosts::draw,
        effects::animate,
    );
    app.add_systems(
        Update,
        frame.chain().in_set(TableSystems).run_if(resource_exists::<board::Board>),
    );
}

/// How far in front of the board each kind of sprite lies.
mod layer {
    pub const STARS: f32 = -10.0;
    pub const GRID: f32 = 0.0;
    pub const SHIPS: f32 = 2.0;
    pub const EFFECTS: f32 = 5.0;
}

/// The table's y runs down the screen, and the world's runs up.
fn in_world(at: Vec2, heading: f32, layer: f32) -> Transform {
    Transform::from_xyz(at.x, -at.y, layer).with_rotation(Quat::from_rotation_z(-heading))
}

fn tinted(image: &Handle<Image>, color: Color, size: Vec2) -> Sprite {
    Sprite { image: image.clone(), color, custom_size: Some(size), ..default() }
}
