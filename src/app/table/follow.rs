//! Pointing the camera at what is happening.

use bevy::prelude::*;

use super::{
    camera::TableCamera,
    cues::{ShipFired, ShipMoved, WingFired},
    pace::Pace,
    units::{Formation, Position, UnitIndex},
};
use crate::app::shell::settings::Settings;

/// A great battle has many shots a second, and the camera must not dart after each.
const LEAST_SECONDS_APART: f32 = 0.6;

pub fn plugin(app: &mut App) {
    app.init_resource::<Action>();
    app.add_observer(note_move).add_observer(note_shot).add_observer(note_volley);
}

/// The last of each kind in this frame.
#[derive(Resource, Default)]
pub struct Action {
    fire: Option<Rect>,
    destination: Option<Vec2>,
}

fn note_move(moved: On<ShipMoved>, mut action: ResMut<Action>) {
    action.destination = moved.path.last().copied();
}

fn note_shot(
    shot: On<ShipFired>,
    mut action: ResMut<Action>,
    pace: Res<Pace>,
    index: Res<UnitIndex>,
    ships: Query<&Position>,
) {
    let ends = ships.get_many([shot.ship, shot.target].map(|ship| index.ship(ship)));
    if let Some([from, to]) = ends.ok().filter(|_| !pace.by_person) {
        action.fire = Some(Rect::from_corners(from.at, to.at));
    }
}

fn note_volley(
    volley: On<WingFired>,
    mut action: ResMut<Action>,
    index: Res<UnitIndex>,
    wings: Query<&Formation>,
) {
    let area = |wing: &Formation| Rect::from_center_half_size(wing.at, Vec2::splat(wing.radius));
    if let Ok([from, to]) =
        wings.get_many([volley.wing, volley.target].map(|wing| index.squadron(wing)))
    {
        action.fire = Some(area(from).union(area(to)));
    }
}

pub fn turn_camera(
    mut action: ResMut<Action>,
    mut camera: ResMut<TableCamera>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut last_turned: Local<f32>,
) {
    let Action { fire, destination } = std::mem::take(&mut *action);
    if !settings.follows() || time.elapsed_secs() < *last_turned + LEAST_SECONDS_APART {
        return;
    }
    match (fire, destination) {
        (Some(fire), _) => camera.watch(fire),
        (None, Some(end)) => camera.reveal(end),
        (None, None) => return,
    }
    *last_turned = time.elapsed_secs();
}
