//! What is left on the table of a destroyed ship: its own drawing, in pieces.

use bevy::prelude::*;

use super::{
    counters::Counter,
    tinted,
    units::{Activity, Ship},
};
use crate::{
    app::{
        shell::art::{Art, DRAWING_SIZE},
        theme,
    },
    game::Fate,
};

/// For each piece: where along the hull it begins and ends, how far aside it drifts, and its turn.
const PIECES: [([f32; 2], f32, f32); 3] =
    [([0.15, 0.42], -0.08, 0.45), ([0.42, 0.62], 0.1, -0.3), ([0.62, 1.0], -0.06, -0.6)];

#[derive(Component)]
pub struct Wrecked;

pub fn break_up(
    mut commands: Commands,
    art: Res<Art>,
    ships: Query<(Entity, &Ship, &Activity), (With<Counter>, Without<Wrecked>)>,
) {
    for (entity, ship, _) in ships.iter().filter(|ship| *ship.2 == Activity::Out(Fate::Destroyed)) {
        commands.entity(entity).insert(Wrecked);
        for ([from, to], aside, turn) in PIECES {
            let side = DRAWING_SIZE as f32;
            let colour = theme::for_sprites(theme::MUTED).with_alpha(0.35);
            let piece =
                tinted(&art.ship(&ship.silhouette), colour, Vec2::new(to - from, 1.0) * 0.8);
            let piece =
                Sprite { rect: Some(Rect::new(from * side, 0.0, to * side, side)), ..piece };
            let place = Transform::from_xyz((from.midpoint(to) - 0.55) * 1.05, aside, 0.0);
            commands.spawn((
                piece,
                place.with_rotation(Quat::from_rotation_z(turn)),
                ChildOf(entity),
            ));
        }
    }
}
