//! Pointing the camera at what is happening.

use bevy::prelude::*;

use super::camera::Lens;
use crate::app::{
    battle::{
        components::{Formation, Position},
        cue::{Cue, Pace, WingCue},
        units::UnitIndex,
    },
    shell::settings::Settings,
};

/// A great battle has many shots a second, and the camera must not dart after each.
const LEAST_SECONDS_APART: f32 = 0.6;

pub fn watch(
    mut cues: MessageReader<Cue>,
    mut lens: ResMut<Lens>,
    (index, pace, settings, time): (Res<UnitIndex>, Res<Pace>, Res<Settings>, Res<Time<Real>>),
    (ships, wings): (Query<&Position>, Query<&Formation>),
    mut last_turned: Local<f32>,
) {
    let ship =
        |id| Some(Rect::from_center_size(ships.get(*index.ships.get(id)?).ok()?.at, Vec2::ZERO));
    let wing = |id| {
        let wing = wings.get(*index.squadrons.get(id)?).ok()?;
        Some(Rect::from_center_half_size(wing.at, Vec2::splat(wing.radius)))
    };
    let (mut fire, mut course) = (None, None);
    for cue in cues.read() {
        let ends = match cue {
            Cue::Shot { ship: from, target, .. } if !pace.bidden => ship(from).zip(ship(target)),
            Cue::Wing(from, WingCue::Fires { target, .. }) => wing(from).zip(wing(target)),
            Cue::Flight { path, .. } => {
                course = path.last().copied();
                None
            }
            _ => None,
        };
        fire = ends.map(|(from, to)| from.union(to)).or(fire);
    }
    if !settings.follows() || time.elapsed_secs() < *last_turned + LEAST_SECONDS_APART {
        return;
    }
    match (fire, course) {
        (Some(fire), _) => lens.watch(fire),
        (None, Some(end)) => lens.reveal(end),
        (None, None) => return,
    }
    *last_turned = time.elapsed_secs();
}
