//! Damage is spread over a wing's ships, and its figures follow what is left of them.

use bevy::prelude::*;

use super::components::{
    Defense, EngagedWith, Handling, Leaderless, Offense, Size, Skills, Status, WingSize,
};
use crate::{
    app::{
        battle::steps::{Resolve, StepSystems, Steps},
        table::cues::{WingCallout, WingShipHit},
    },
    game::Phase,
    rules::fleet_combat::{FleetCombat, events::Event},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Resolve::of::<FleetCombat>(), damage.in_set(StepSystems::Phase(Phase::Damage)));
}

fn damage(
    mut steps: Steps<FleetCombat>,
    mut ships: Query<&mut Size>,
    mut figures: Query<(&mut WingSize, &mut Offense, &mut Defense, &mut Handling, &mut Skills)>,
    mut wings: Query<(&mut Status, &mut Leaderless)>,
    mut pairings: Query<&mut EngagedWith>,
) {
    let Some((events, mut step)) = steps.take(Phase::Damage) else { return };
    step.update_all_squadrons(&mut pairings);
    for event in &events {
        match *event {
            Event::Spread { wing, damage, .. } | Event::Assigned { wing, damage, .. } => {
                step.show(WingCallout(wing, format!("{damage} damage")))
            }
            Event::ShipHit { wing, ship, .. } => {
                step.update_ship(&mut ships, ship);
                step.show(WingShipHit { wing, ship, destroyed: step.view.left(ship) == 0 });
            }
            Event::Recalculated { wing, .. } => step.update_squadron(&mut figures, wing),
            Event::CommandShipLost { wing, .. }
            | Event::KeyShipLost { wing, .. }
            | Event::WingDestroyed { wing } => step.update_squadron(&mut wings, wing),
            _ => {}
        }
    }
}
