//! Faint ships, where a planned move would put them.

use bevy::prelude::*;

use super::{
    board::Board,
    in_world, layer, tinted,
    units::{Allegiance, Ship, UnitIndex},
};
use crate::{
    app::{screen::Screen, shell::art::Art, theme},
    game::ShipId,
};

#[derive(Component)]
pub struct GhostSprite;

pub struct Ghost {
    pub ship: ShipId,
    pub at: Vec2,
    pub heading: f32,
}

#[derive(Resource, Default)]
pub struct Ghosts(pub Vec<Ghost>);

/// There are never more than a squadron's, so they are made afresh each frame.
pub fn draw(
    mut commands: Commands,
    mut ghosts: ResMut<Ghosts>,
    (art, board, index): (Res<Art>, Res<Board>, Res<UnitIndex>),
    ships: Query<(&Ship, &Allegiance)>,
    old: Query<Entity, With<GhostSprite>>,
) {
    old.iter().for_each(|sprite| commands.entity(sprite).despawn());
    for ghost in ghosts.0.drain(..) {
        let Ok((ship, side)) = ships.get(index.ship(ghost.ship)) else {
            continue;
        };
        let colour = theme::for_sprites(theme::side_colour(side.0).lerp_to_gamma(theme::TEXT, 0.6))
            .with_alpha(0.45);
        let sprite = tinted(&art.ship(&ship.silhouette), colour, Vec2::splat(board.counter * 0.95));
        let place = in_world(ghost.at, ghost.heading, layer::EFFECTS);
        commands.spawn((GhostSprite, sprite, place, DespawnOnExit(Screen::Battle)));
    }
}
