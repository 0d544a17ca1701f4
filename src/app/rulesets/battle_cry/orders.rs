//! What an order or a referee's edit changes at once, before any phase runs.

use bevy::prelude::*;

use super::components::{
    Armor, HexPosition, ReactionFire, Readiness, Shields, Speed, Stance, TurnStage,
};
use crate::{
    app::{
        battle::steps::{Resolve, StepSystems, Steps},
        table::cues::ShipExploded,
    },
    rules::battle_cry::{BattleCry, events::Event, state::Course},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Resolve::of::<BattleCry>(), orders.in_set(StepSystems::Order));
}

fn orders(
    mut steps: Steps<BattleCry>,
    mut ships: Query<(
        &mut HexPosition,
        &mut TurnStage,
        &mut Speed,
        &mut Stance,
        &mut ReactionFire,
    )>,
    mut defences: Query<(&mut Shields, &mut Armor)>,
    mut weapons: Query<&mut Readiness>,
) {
    let Some((events, mut step)) = steps.take_order() else { return };
    for event in &events {
        match *event {
            Event::Deployed { ship, .. }
            | Event::PolicySet { ship, .. }
            | Event::CourseSet { course: Course { ship, .. }, .. } => {
                step.update_ship(&mut ships, ship)
            }
            Event::Readied { ship, .. } | Event::StanceTaken { ship, .. } => {
                step.update_ship(&mut ships, ship);
                step.update_mounts(&mut weapons, ship);
            }
            Event::TurnEnded { squadron } => {
                for ship in step.view.roster.squadron(squadron).ships() {
                    step.update_ship(&mut ships, ship);
                }
            }
            Event::Restored { ship, .. } => step.update_ship(&mut defences, ship),
            Event::Edited(..) => step.respawn_units(),
            Event::Destroyed { ship } => step.show(ShipExploded(ship)),
            _ => {}
        }
    }
}
