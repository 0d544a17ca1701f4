//! The start of a round: reinforcements, the order of the wings, and their pairing.

use bevy::prelude::*;

use super::components::{EngagedWith, Initiative, Leaderless, Patterns, Status};
use crate::{
    app::battle::steps::{Resolve, StepSystems, Steps},
    game::Phase,
    rules::fleet_combat::{FleetCombat, events::Event},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Resolve::of::<FleetCombat>(),
        initiative.in_set(StepSystems::Phase(Phase::Initiative)),
    );
}

fn initiative(
    mut steps: Steps<FleetCombat>,
    mut wings: Query<(&mut Initiative, &mut Status, &mut Patterns, &mut Leaderless)>,
    mut pairings: Query<&mut EngagedWith>,
) {
    let Some((events, step)) = steps.take(Phase::Initiative) else { return };
    step.update_all_squadrons(&mut pairings);
    for event in &events {
        match *event {
            Event::RoundBegan { .. } => step.update_all_squadrons(&mut wings),
            Event::Arrived { wing }
            | Event::InitiativeRolled { wing, .. }
            | Event::Ranked { wing, .. } => step.update_squadron(&mut wings, wing),
            _ => {}
        }
    }
}
