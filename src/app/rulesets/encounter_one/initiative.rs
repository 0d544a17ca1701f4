//! Rounds and stages, and whose go it is in each.

use bevy::prelude::*;

use super::{
    components::{GoesFirst, Progress, Status, TacticalFactor},
    equipment::{ShipEquipment, follow_hidden_sheets},
};
use crate::{
    app::battle::steps::{Resolve, StepSystems, Steps},
    game::Phase,
    rules::encounter_one::{EncounterOne, events::Event},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Resolve::of::<EncounterOne>(),
        initiative.in_set(StepSystems::Phase(Phase::Initiative)),
    );
}

fn initiative(
    mut steps: Steps<EncounterOne>,
    mut squadrons: Query<&mut GoesFirst>,
    mut ships: Query<(&mut Progress, &mut Status, &mut TacticalFactor)>,
    mut equipment: ShipEquipment,
) {
    let Some((events, mut step)) = steps.take(Phase::Initiative) else { return };
    // A change of turn changes who is awaited on both sides.
    step.update_all_ships(&mut ships);
    for event in &events {
        match *event {
            Event::RoundBegan { .. } => {
                for ship in step.view.roster.ship_ids() {
                    equipment.update(&mut step, ship);
                }
            }
            Event::StageBegan { .. } => step.update_all_squadrons(&mut squadrons),
            Event::Aligned { ship, .. } => equipment.update(&mut step, ship),
            _ => {}
        }
    }
    follow_hidden_sheets(&mut step, &events);
}
