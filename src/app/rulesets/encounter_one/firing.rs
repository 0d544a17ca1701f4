//! Beams, missiles and fighters, and the shields and point defence that meet them.

use bevy::prelude::*;

use super::{
    components::{HullBoxes, InFlight, LaunchedBy, Progress, Status},
    equipment::{ShipEquipment, follow_hidden_sheets},
};
use crate::{
    app::{
        battle::steps::{Resolve, Step, StepSystems, Steps},
        table::cues::{PointDefenceFired, Rounds, ShipFired, ShotLook},
    },
    game::Phase,
    rules::encounter_one::{
        EncounterOne, design::Weapon, events::Event, firing::locks, state::Strike,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Resolve::of::<EncounterOne>(),
        firing.in_set(StepSystems::Phase(Phase::Firing)),
    );
}

fn firing(
    mut steps: Steps<EncounterOne>,
    mut flights: Query<(&mut HullBoxes, &mut Status, &mut Progress)>,
    mut equipment: ShipEquipment,
    in_flight: Query<(Entity, &InFlight)>,
) {
    let Some((events, mut step)) = steps.take(Phase::Firing) else { return };
    track_missiles(&mut step, &in_flight);
    for event in &events {
        match *event {
            Event::SystemUsed { ship, .. } => equipment.update(&mut step, ship),
            Event::BeamsFired(ref volley) | Event::Strafed(ref volley) => {
                let shielded = volley.shields.last().is_some_and(|test| test.strength.is_some());
                let stopped = if volley.hits == 0 { 3 } else { 0 };
                let rounds = if shielded {
                    Rounds { shielded: stopped, ..default() }
                } else {
                    Rounds { misses: stopped, ..default() }
                };
                step.show(shot(volley.aim.strike, Rounds { hits: volley.hits, ..rounds }))
            }
            Event::MissilesFired { ref aim, percent, ref rolls } => {
                let inbound = locks(rolls, percent) as u16;
                step.show(shot(
                    aim.strike,
                    Rounds {
                        inbound,
                        misses: aim.strike.size.saturating_sub(inbound),
                        ..default()
                    },
                ));
            }
            Event::Met { inbound, stopped, ref rolls } if !rolls.is_empty() => {
                let Strike { ship: attacker, target: ship, .. } = inbound.strike;
                step.show(PointDefenceFired { ship, attacker, stopped });
            }
            Event::FightersLost { ship, .. } | Event::Destroyed { ship } => {
                step.update_ship(&mut flights, ship)
            }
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

fn shot(Strike { ship, target, weapon, .. }: Strike, rounds: Rounds) -> ShipFired {
    let look = match weapon {
        Weapon::Beam => ShotLook::Beam,
        Weapon::Bolt => ShotLook::Plasma,
        Weapon::Dart => ShotLook::Missile,
        Weapon::Fighters => ShotLook::Pulse,
    };
    ShipFired { ship, target, look, rounds }
}
