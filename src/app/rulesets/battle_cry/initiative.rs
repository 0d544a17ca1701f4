//! Rounds and turns: who acts next, and what a ship regains when its turn begins.

use bevy::prelude::*;

use super::components::{Armor, Initiative, Readiness, Shields, Speed, Stance, Status, TurnStage};
use crate::{
    app::battle::steps::{Resolve, StepSystems, Steps},
    game::Phase,
    rules::battle_cry::{BattleCry, events::Event},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Resolve::of::<BattleCry>(),
        initiative.in_set(StepSystems::Phase(Phase::Initiative)),
    );
}

fn initiative(
    mut steps: Steps<BattleCry>,
    mut squadrons: Query<&mut Initiative>,
    mut ships: Query<(&mut TurnStage, &mut Status, &mut Speed, &mut Stance)>,
    mut defences: Query<(&mut Shields, &mut Armor)>,
    mut weapons: Query<&mut Readiness>,
) {
    let Some((events, step)) = steps.take(Phase::Initiative) else { return };
    for event in &events {
        match *event {
            Event::RoundBegan { .. } => {
                step.update_all_squadrons(&mut squadrons);
                step.update_all_ships(&mut ships);
                step.view.roster.ship_ids().for_each(|ship| step.update_mounts(&mut weapons, ship));
            }
            Event::Arrived { squadron } | Event::TurnEnded { squadron } => {
                for ship in step.view.roster.squadron(squadron).ships() {
                    step.update_ship(&mut ships, ship);
                }
            }
            Event::Readied { ship, .. } | Event::StanceTaken { ship, .. } => {
                step.update_ship(&mut ships, ship);
                step.update_mounts(&mut weapons, ship);
            }
            Event::Restored { ship, .. } => step.update_ship(&mut defences, ship),
            _ => {}
        }
    }
}
