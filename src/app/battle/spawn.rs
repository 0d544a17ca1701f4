//! Spawning a battle's entities from a view.

use bevy::prelude::*;

use super::{Battle, ShownLog};
use crate::app::{
    table::{
        pace::Pace,
        units::{Allegiance, InFormation, MemberOf, UnitIndex},
    },
    tabletop::{Force, Member, Tabletop},
};

pub fn despawn_units(mut commands: Commands, mut index: ResMut<UnitIndex>) {
    index.clear(&mut commands);
}

/// Replaces every squadron and ship with those in the view.
pub fn respawn_units<R: Tabletop>(
    mut commands: Commands,
    mut index: ResMut<UnitIndex>,
    battle: Res<Battle<R>>,
) {
    index.clear(&mut commands);
    for Force { squadron, side, formation, ships } in R::forces(battle.view()) {
        let id = squadron.id;
        let mut entity = commands.spawn((squadron, Allegiance(side)));
        if let Some(formation) = formation {
            entity.insert(formation);
        }
        R::equip_squadron(battle.view(), id, &mut entity);
        let squadron = entity.id();
        index.squadrons.insert(id, squadron);
        for Member { ship, position, .. } in ships {
            let ship_id = ship.id;
            let mut entity = commands.spawn((ship, position, Allegiance(side), MemberOf(squadron)));
            entity.insert_if(InFormation, || formation.is_some());
            R::equip_ship(battle.view(), id, ship_id, &mut entity);
            index.ships.insert(ship_id, entity.id());
        }
    }
}

/// After a load, an undo or a hand-over, no events lead from the entities to the view.
pub fn restart_if_stale<R: Tabletop>(mut commands: Commands, mut battle: ResMut<Battle<R>>) {
    if battle.take_stale() {
        commands.run_system_cached(restart::<R>);
    }
}

/// Builds the entities and the log afresh.
pub fn restart<R: Tabletop>(
    mut commands: Commands,
    battle: Res<Battle<R>>,
    mut log: ResMut<ShownLog>,
    mut pace: ResMut<Pace>,
) {
    commands.run_system_cached(respawn_units::<R>);
    *log = battle.log();
    pace.restart();
}
