//! What an order or a referee's edit changes at once, before any phase runs.

use bevy::prelude::*;

use super::{
    components::Progress,
    equipment::{ShipEquipment, follow_hidden_sheets},
};
use crate::{
    app::{
        battle::steps::{Resolve, StepSystems, Steps},
        table::cues::ShipExploded,
    },
    rules::encounter_one::{EncounterOne, events::Event},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Resolve::of::<EncounterOne>(), orders.in_set(StepSystems::Order));
}

fn orders(
    mut steps: Steps<EncounterOne>,
    mut progress: Query<&mut Progress>,
    mut equipment: ShipEquipment,
) {
    let Some((events, mut step)) = steps.take_order() else { return };
    step.update_all_ships(&mut progress);
    for event in &events {
        match *event {
            Event::Aligned { ship, .. } | Event::SystemUsed { ship, .. } => {
                equipment.update(&mut step, ship)
            }
            Event::Edited(..) => step.respawn_units(),
            Event::Destroyed { ship } if !step.view.spec(ship).flight => {
                step.show(ShipExploded(ship))
            }
            _ => {}
        }
    }
    follow_hidden_sheets(&mut step, &events);
}
