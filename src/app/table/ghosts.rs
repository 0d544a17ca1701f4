//! Faint ships, where a planned move would put them.

use bevy::prelude::*;

use super::{
    counters::Counter,
    hulls::{Condition, Hulls},
    in_world, layer,
    units::{Allegiance, Ship, UnitIndex},
};
use crate::{app::screen::Screen, game::ShipId};

#[derive(Component)]
pub struct GhostHull(ShipId);

pub struct Ghost {
    pub ship: ShipId,
    pub at: Vec2,
    pub heading: f32,
}

#[derive(Resource, Default)]
pub struct Ghosts(pub Vec<Ghost>);

pub fn draw(
    mut commands: Commands,
    mut ghosts: ResMut<Ghosts>,
    mut hulls: Hulls,
    index: Res<UnitIndex>,
    ships: Query<(&Ship, &Allegiance, &Counter)>,
    drawn: Query<(Entity, &GhostHull)>,
) {
    let mut spare: Vec<_> = drawn.iter().collect();
    for ghost in ghosts.0.drain(..) {
        let Ok((ship, side, counter)) = ships.get(index.ship(ghost.ship)) else { continue };
        let entity = match spare.iter().position(|(_, hull)| hull.0 == ghost.ship) {
            Some(place) => spare.swap_remove(place).0,
            None => commands
                .spawn((
                    GhostHull(ghost.ship),
                    hulls.of(&ship.look, side.0),
                    DespawnOnExit(Screen::Battle),
                ))
                .id(),
        };
        let place = in_world(ghost.at, ghost.heading, layer::GHOSTS)
            .with_scale(Vec2::splat(counter.width).extend(1.0));
        commands
            .entity(entity)
            .insert((place, Condition { damage: 0.0, thrust: 0.0, opacity: 0.3 }.tag(0.0)));
    }
    spare.into_iter().for_each(|(entity, _)| commands.entity(entity).despawn());
}
