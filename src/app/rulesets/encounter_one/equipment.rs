//! Keeping a ship's equipment up to date, which the systems of several phases do.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::components::{Condition, Shield, ShieldArcs, read_sheet};
use crate::{
    app::battle::{components::Mounts, steps::Step},
    game::ShipId,
    rules::encounter_one::{EncounterOne, events::Event},
};

#[derive(SystemParam)]
pub struct ShipEquipment<'w, 's> {
    arcs: Query<'w, 's, &'static mut ShieldArcs>,
    conditions: Query<'w, 's, &'static mut Condition>,
    shields: Query<'w, 's, &'static mut Shield>,
}

impl ShipEquipment<'_, '_> {
    pub fn update(&mut self, step: &mut Step<EncounterOne>, ship: ShipId) {
        if !step.view.hides(ship) {
            step.update_ship(&mut self.arcs, ship);
            step.update_mounts(&mut self.conditions, ship);
            step.update_mounts(&mut self.shields, ship);
        }
    }
}

/// Equipment that comes to light joins a hidden sheet, and moves the rest to other slots. So all
/// that is read from such a sheet is made afresh.
pub fn follow_hidden_sheets(step: &mut Step<EncounterOne>, events: &[Event]) {
    for event in events {
        if let Event::SheetSeen { ship, .. } = event
            && let Some(&entity) = step.index.ships.get(ship).filter(|_| !step.is_respawning())
        {
            read_sheet(step.view, *ship, step.commands.entity(entity).despawn_related::<Mounts>());
        }
    }
}
