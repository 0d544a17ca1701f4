//! Speed checks, moves, Special Orders, and the roll-offs that interrupt a move.

use bevy::prelude::*;

use super::{
    components::{HexPosition, Speed, Status, TurnStage},
    layout,
};
use crate::{
    app::{
        battle::steps::{Resolve, StepSystems, Steps},
        table::cues::{ShipCallout, ShipMoved},
    },
    game::Phase,
    rules::battle_cry::{BattleCry, events::Event},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Resolve::of::<BattleCry>(),
        movement.in_set(StepSystems::Phase(Phase::Movement)),
    );
}

fn movement(
    mut steps: Steps<BattleCry>,
    mut ships: Query<(&mut HexPosition, &mut Speed, &mut TurnStage, &mut Status)>,
) {
    let Some((events, mut step)) = steps.take(Phase::Movement) else { return };
    for event in &events {
        match *event {
            Event::SpeedDeclared { squadron, .. } => {
                for ship in step.view.roster.squadron(squadron).ships() {
                    step.update_ship(&mut ships, ship);
                }
            }
            Event::Moved { ship, to, hexes, ref way, .. } => {
                step.update_ship(&mut ships, ship);
                if hexes > 0 {
                    step.show(ShipMoved {
                        ship,
                        path: way.iter().copied().chain([to]).map(layout::centre).collect(),
                    });
                }
            }
            Event::Withdrew { ship } => step.update_ship(&mut ships, ship),
            Event::SpecialOrderTested { ship, passed, .. } => {
                step.update_ship(&mut ships, ship);
                let result = if passed { "Order passed" } else { "Order failed" };
                step.show(ShipCallout(ship, result.to_owned()));
            }
            Event::RolledOff { ship, won, .. } => {
                step.show(ShipCallout(ship, if won { "Reacts" } else { "Too slow" }.to_owned()))
            }
            _ => {}
        }
    }
}
