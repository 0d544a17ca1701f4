//! Volleys and counter-volleys, one engagement at a time.

use bevy::prelude::*;

use super::components::EngagedWith;
use crate::{
    app::{
        battle::steps::{Resolve, StepSystems, Steps},
        table::cues::{ShotLook, WingFired},
    },
    game::{Phase, Side},
    rules::fleet_combat::{FleetCombat, events::Event, figures::Weapon},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Resolve::of::<FleetCombat>(), firing.in_set(StepSystems::Phase(Phase::Firing)));
}

fn firing(mut steps: Steps<FleetCombat>, mut pairings: Query<&mut EngagedWith>) {
    let Some((events, mut step)) = steps.take(Phase::Firing) else { return };
    step.update_all_squadrons(&mut pairings);
    for event in &events {
        let Event::Fired(volley) = event else { continue };
        let look = match (volley.weapon, step.view.wing(volley.wing).side) {
            (Weapon::Second, _) => ShotLook::Missile,
            (_, Side::First) => ShotLook::Beam,
            (_, Side::Second) => ShotLook::Pulse,
        };
        let share_on_target = volley.accuracy.of(&step.view.tables().volleys, 100) as f32 / 100.0;
        step.show(WingFired { wing: volley.wing, target: volley.target, look, share_on_target });
    }
}
