//! Keeping a ship's equipment up to date, which the systems of several phases do.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::components::{Condition, Shield, ShieldArcs, mount_equipment};
use crate::{
    app::battle::{components::Mounts, steps::Step},
    game::ShipId,
    rules::encounter_one::EncounterOne,
};

#[derive(SystemParam)]
pub struct ShipEquipment<'w, 's> {
    arcs: Query<'w, 's, &'static mut ShieldArcs>,
    conditions: Query<'w, 's, &'static mut Condition>,
    shields: Query<'w, 's, &'static mut Shield>,
}

impl ShipEquipment<'_, '_> {
    pub fn update(&mut self, step: &mut Step<EncounterOne>, ship: ShipId) {
        step.update_ship(&mut self.arcs, ship);
        if !step.view.hides(ship) {
            step.update_mounts(&mut self.conditions, ship);
            step.update_mounts(&mut self.shields, ship);
        } else if let Some(&entity) = step.index.ships.get(&ship).filter(|_| !step.is_respawning())
        {
            // Equipment that comes to light joins a hidden sheet, and moves the rest to other slots.
            mount_equipment(
                step.view,
                ship,
                step.commands.entity(entity).despawn_related::<Mounts>(),
            );
        }
    }
}
