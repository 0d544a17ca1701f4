//! Hits, which go through shields, armor and hull, and can slow a ship or destroy it.

use bevy::prelude::*;

use super::components::{Armor, Hull, Shields, Speed, Status};
use crate::{
    app::{
        battle::steps::{Resolve, StepSystems, Steps},
        table::cues::{ShipExploded, ShipHit},
    },
    game::Phase,
    rules::battle_cry::{BattleCry, events::Event, numbers::Points, scenario::Wear},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Resolve::of::<BattleCry>(), damage.in_set(StepSystems::Phase(Phase::Damage)));
}

fn damage(
    mut steps: Steps<BattleCry>,
    mut ships: Query<(&mut Shields, &mut Armor, &mut Hull, &mut Speed, &mut Status)>,
) {
    let Some((events, mut step)) = steps.take(Phase::Damage) else { return };
    for event in &events {
        match *event {
            Event::Damaged { shot, before, after, .. } => {
                step.update_ship(&mut ships, shot.target);
                let lost = Wear::between(before, after);
                let on_hull = lost.armor != Points::ZERO || lost.hp > 0;
                let on_shields = lost.shields != Points::ZERO || !on_hull;
                step.show(ShipHit {
                    ship: shot.target,
                    on_shields,
                    on_hull,
                    text: lost.to_string(),
                });
            }
            Event::Destroyed { ship } => {
                step.update_ship(&mut ships, ship);
                step.show(ShipExploded(ship));
            }
            _ => {}
        }
    }
}
