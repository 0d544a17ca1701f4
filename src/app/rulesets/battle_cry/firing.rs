//! Shots, one weapon at a time.

use bevy::prelude::*;

use super::components::{Readiness, TurnStage};
use crate::{
    app::{
        battle::steps::{Resolve, StepSystems, Steps},
        table::cues::{ShipFired, ShotLook},
    },
    game::Phase,
    rules::battle_cry::{
        BattleCry, events::Event, firing::weapon_of, state::Shot, tables::WeaponKind,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Resolve::of::<BattleCry>(), firing.in_set(StepSystems::Phase(Phase::Firing)));
}

fn firing(
    mut steps: Steps<BattleCry>,
    mut ships: Query<&mut TurnStage>,
    mut weapons: Query<&mut Readiness>,
) {
    let Some((events, mut step)) = steps.take(Phase::Firing) else { return };
    for event in &events {
        let Event::Fired(fired) = event else { continue };
        let Shot { ship, target, .. } = fired.shot;
        step.update_ship(&mut ships, ship);
        step.update_mounts(&mut weapons, ship);
        let look = look(weapon_of(step.view, fired.shot).kind);
        step.show(ShipFired {
            ship,
            target,
            look,
            rounds: fired.roll.successes(1),
            hits: fired.hits,
        });
    }
}

fn look(kind: WeaponKind) -> ShotLook {
    match kind {
        WeaponKind::Laser | WeaponKind::ErLaser | WeaponKind::HiVector | WeaponKind::QfVector => {
            ShotLook::Beam
        }
        WeaponKind::FortCannon | WeaponKind::SpinalCannon | WeaponKind::RayBeam => {
            ShotLook::HeavyBeam
        }
        WeaponKind::Lance | WeaponKind::EarlyLance => ShotLook::Lance,
        WeaponKind::Antimatter => ShotLook::Plasma,
        WeaponKind::Missile => ShotLook::Missile,
    }
}
