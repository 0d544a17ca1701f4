//! Beams, missiles and fighters, and the shields and point defence that meet them.

use bevy::prelude::*;

use super::{
    components::{InFlight, LaunchedBy},
    equipment::{ShipEquipment, follow_hidden_sheets},
};
use crate::{
    app::{
        battle::steps::{Resolve, Step, StepSystems, Steps},
        table::cues::{ShipFired, ShipHit, ShotLook},
    },
    game::Phase,
    rules::encounter_one::{EncounterOne, design::Weapon, events::Event, state::Strike},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Resolve::of::<EncounterOne>(),
        firing.in_set(StepSystems::Phase(Phase::Firing)),
    );
}

fn firing(
    mut steps: Steps<EncounterOne>,
    mut equipment: ShipEquipment,
    in_flight: Query<(Entity, &InFlight)>,
) {
    let Some((events, mut step)) = steps.take(Phase::Firing) else { return };
    track_missiles(&mut step, &in_flight);
    for event in &events {
        match *event {
            Event::SystemUsed { ship, .. } => equipment.update(&mut step, ship),
            Event::BeamsFired(ref volley) | Event::Strafed(ref volley) => {
                step.show(shot(volley.aim.strike, volley.hits.max(3), volley.hits))
            }
            Event::MissilesFired { ref aim, percent, ref rolls } => {
                let locked_on = rolls.iter().filter(|&&roll| roll <= percent).count();
                step.show(shot(aim.strike, aim.strike.size, locked_on as u16));
            }
            Event::Met { inbound, stopped: 1.., .. } => step.show(interception(inbound.strike)),
            _ => {}
        }
    }
    follow_hidden_sheets(&mut step, &events);
}

/// Despawns those that have arrived or been stopped, and spawns those that have locked on.
fn track_missiles(step: &mut Step<EncounterOne>, in_flight: &Query<(Entity, &InFlight)>) {
    let mut launched: Vec<_> = step.view.inbound.iter().map(|inbound| inbound.strike).collect();
    for (entity, missile) in in_flight {
        match launched.iter().position(|&strike| strike == missile.0) {
            Some(place) => drop(launched.swap_remove(place)),
            None => step.commands.entity(entity).despawn(),
        }
    }
    for strike in launched {
        step.commands.spawn((InFlight(strike), LaunchedBy(step.index.ship(strike.ship))));
    }
}

fn shot(Strike { ship, target, weapon, .. }: Strike, rounds: u16, hits: u16) -> ShipFired {
    let look = match weapon {
        Weapon::Beam => ShotLook::Beam,
        Weapon::Bolt => ShotLook::Plasma,
        Weapon::Dart => ShotLook::Missile,
        Weapon::Fighters => ShotLook::Lance,
    };
    ShipFired { ship, target, look, rounds, hits }
}

fn interception(Strike { ship, target, weapon, .. }: Strike) -> ShipHit {
    match weapon {
        Weapon::Fighters => {
            ShipHit { ship, on_shields: false, text: "Hit by point defence".to_owned() }
        }
        _ => ShipHit { ship: target, on_shields: true, text: "Intercepted".to_owned() },
    }
}
