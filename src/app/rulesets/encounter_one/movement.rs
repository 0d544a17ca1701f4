//! Ships fly the courses that have been set, and may leave the table.

use bevy::prelude::*;

use super::{
    components::{Course, HullBoxes, Progress, Status, TacticalFactor},
    waypoints,
};
use crate::{
    app::{
        battle::steps::{Resolve, StepSystems, Steps},
        table::cues::{ShipCallout, ShipExploded, ShipMoved},
    },
    game::Phase,
    rules::encounter_one::{EncounterOne, events::Event},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Resolve::of::<EncounterOne>(),
        movement.in_set(StepSystems::Phase(Phase::Movement)),
    );
}

fn movement(
    mut steps: Steps<EncounterOne>,
    mut ships: Query<(&mut Course, &mut TacticalFactor, &mut Status)>,
    mut progress: Query<&mut Progress>,
    mut hulls: Query<&mut HullBoxes>,
) {
    let Some((events, mut step)) = steps.take(Phase::Movement) else { return };
    step.update_all_ships(&mut progress);
    for event in &events {
        match *event {
            Event::Moved(ref course) => {
                step.update_ship(&mut ships, course.ship);
                step.show(ShipMoved { ship: course.ship, path: waypoints(course).collect() });
            }
            Event::Withdrew { ship, .. } => step.update_ship(&mut ships, ship),
            Event::StruckRocks { ship, .. } => step.show(ShipCallout(ship, "Asteroids".to_owned())),
            Event::Crashed { ship } => {
                step.update_ship(&mut ships, ship);
                step.show(ShipExploded(ship));
            }
            Event::LostAboard { flight, .. } => {
                step.update_ship(&mut ships, flight);
                step.update_ship(&mut hulls, flight);
            }
            _ => {}
        }
    }
}
