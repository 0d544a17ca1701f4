//! Hits, each of which takes a Hull box, a fighter or a piece of equipment.

use bevy::prelude::*;

use super::{
    components::{Drives, HullBoxes, Progress, Status, TacticalFactor},
    equipment::{ShipEquipment, follow_hidden_sheets},
};
use crate::{
    app::{
        battle::steps::{Resolve, StepSystems, Steps},
        table::cues::{ShipCallout, ShipExploded, ShipHit},
    },
    game::{Phase, counted},
    rules::encounter_one::{EncounterOne, events::Event},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Resolve::of::<EncounterOne>(),
        damage.in_set(StepSystems::Phase(Phase::Damage)),
    );
}

fn damage(
    mut steps: Steps<EncounterOne>,
    mut ships: Query<(&mut HullBoxes, &mut Drives, &mut TacticalFactor, &mut Status)>,
    mut progress: Query<&mut Progress>,
    mut equipment: ShipEquipment,
) {
    let Some((events, mut step)) = steps.take(Phase::Damage) else { return };
    for event in &events {
        match *event {
            Event::HitsTaken { ship, hits, .. } => {
                step.update_ship(&mut ships, ship);
                equipment.update(&mut step, ship);
                step.show(ShipHit {
                    ship,
                    on_shields: false,
                    on_hull: true,
                    text: counted(hits, "hit", "hits"),
                });
            }
            Event::Disabled { ship } | Event::Destroyed { ship } => {
                step.update_ship(&mut ships, ship);
                step.update_all_ships(&mut progress);
                if matches!(event, Event::Disabled { .. }) {
                    step.show(ShipCallout(ship, "Disabled".to_owned()));
                } else if !step.view.spec(ship).flight {
                    step.show(ShipExploded(ship));
                }
            }
            Event::FightersLost { ship, .. } | Event::LostAboard { flight: ship, .. } => {
                step.update_ship(&mut ships, ship)
            }
            _ => {}
        }
    }
    follow_hidden_sheets(&mut step, &events);
}
