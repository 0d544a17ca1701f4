//! What an order or a referee's edit changes at once, before any phase runs.

use bevy::prelude::*;

use super::components::{EngagedWith, Orders};
use crate::{
    app::battle::steps::{Resolve, StepSystems, Steps},
    rules::fleet_combat::{FleetCombat, events::Event},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Resolve::of::<FleetCombat>(), orders.in_set(StepSystems::Order));
}

fn orders(mut steps: Steps<FleetCombat>, mut wings: Query<(&mut Orders, &mut EngagedWith)>) {
    let Some((events, mut step)) = steps.take_order() else { return };
    if events.iter().any(|event| matches!(event, Event::Divided { .. } | Event::Edited(..))) {
        step.respawn_units();
    } else {
        step.update_all_squadrons(&mut wings);
    }
}
