//! What an order or a referee's edit changes at once, before any phase runs.

use bevy::prelude::*;

use super::{
    components::{Course, Progress, Status, TacticalFactor},
    equipment::{ShipEquipment, follow_hidden_sheets},
};
use crate::{
    app::{
        battle::steps::{Resolve, StepSystems, Steps},
        table::cues::ShipExploded,
    },
    rules::encounter_one::{EncounterOne, deployment::Berth, events::Event},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Resolve::of::<EncounterOne>(), orders.in_set(StepSystems::Order));
}

fn orders(
    mut steps: Steps<EncounterOne>,
    mut progress: Query<&mut Progress>,
    mut ships: Query<(&mut Course, &mut Status, &mut TacticalFactor)>,
    mut equipment: ShipEquipment,
) {
    let Some((events, mut step)) = steps.take_order() else { return };
    step.update_all_ships(&mut progress);
    for event in &events {
        match *event {
            Event::Aligned { ship, .. } | Event::SystemUsed { ship, .. } => {
                equipment.update(&mut step, ship)
            }
            Event::Deployed(Berth { ship, .. }) => step.update_ship(&mut ships, ship),
            Event::Recovered { flight, .. } => step.update_ship(&mut ships, flight),
            // A flight appears where it has not been, and an opened sheet changes a ship's name and look.
            Event::Edited(..) | Event::Launched { .. } | Event::Probed { .. } => {
                step.respawn_units()
            }
            Event::Destroyed { ship } if !step.view.spec(ship).flight => {
                step.show(ShipExploded(ship))
            }
            _ => {}
        }
    }
    follow_hidden_sheets(&mut step, &events);
}
