//! Pointing the camera at what is happening.

use bevy::prelude::*;

use super::{
    board::Board,
    camera::TableCamera,
    cues::{ShipFired, ShipMoved},
    pace::Pace,
    units::{Position, UnitIndex},
};
use crate::app::shell::settings::Settings;

/// A great battle has many shots a second, and the camera must not dart after each.
const LEAST_SECONDS_APART: f32 = 0.6;
/// In points.
const SMALL_COUNTER: f32 = 44.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Action>();
    app.add_observer(note_move).add_observer(note_shot);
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
    (pace, camera, board): (Res<Pace>, Res<TableCamera>, Res<Board>),
    index: Res<UnitIndex>,
    ships: Query<&Position>,
) {
    let ends = ships.get_many([shot.ship, shot.target].map(|ship| index.ship(ship)));
    // A person has just seen their own shot framed, unless that was from afar.
    let seen = pace.by_person && camera.shown.zoom * board.counter >= SMALL_COUNTER;
    if let Some([from, to]) = ends.ok().filter(|_| !seen) {
        action.fire = Some(Rect::from_corners(from.at, to.at));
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
    if !settings.follows()
        || camera.is_steered()
        || time.elapsed_secs() < *last_turned + LEAST_SECONDS_APART
    {
        return;
    }
    match (fire, destination) {
        (Some(fire), _) => camera.watch(fire),
        (None, Some(end)) => camera.reveal(end),
        (None, None) => return,
    }
    *last_turned = time.elapsed_secs();
}
