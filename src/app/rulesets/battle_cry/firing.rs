//! Shots, one weapon at a time.

use bevy::prelude::*;

use super::components::{Readiness, TurnStage};
use crate::{
    app::{
        battle::steps::{Resolve, StepSystems, Steps},
        table::cues::{Rounds, ShipFired, ShotLook},
    },
    game::Phase,
    rules::battle_cry::{
        BattleCry, events::Event, firing::weapon_of, rule::Rule, state::Shot, tables::WeaponKind,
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
        let anti_air = fired.dice.terms().iter().find(|term| term.0 == Rule::AntiAir);
        let rounds = Rounds {
            hits: fired.hits,
            misses: fired.roll.successes(1).saturating_sub(fired.hits),
            shot_down: anti_air.map_or(0, |term| term.1.unsigned_abs()),
            ..default()
        };
        step.show(ShipFired { ship, target, look, rounds });
    }
}

fn look(kind: WeaponKind) -> ShotLook {
    match kind {
        WeaponKind::Laser => ShotLook::Beam,
        WeaponKind::ErLaser | WeaponKind::HiVector => ShotLook::LongBeam,
        WeaponKind::QfVector => ShotLook::Pulse,
        WeaponKind::FortCannon => ShotLook::Shell,
        WeaponKind::SpinalCannon | WeaponKind::RayBeam => ShotLook::HeavyBeam,
        WeaponKind::Lance | WeaponKind::EarlyLance => ShotLook::Lance,
        WeaponKind::Antimatter => ShotLook::Plasma,
        WeaponKind::Missile => ShotLook::Missile,
    }
}
