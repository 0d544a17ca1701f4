//! What the map and the roster draw, derived from the campaign's components.

use bevy::prelude::*;

use super::components::{ActsSecond, Assignment, Hull, Location, Unavailable};
use crate::{
    app::{
        battle::{
            Battle,
            steps::{Resolve, StepSystems},
        },
        table::units::{Activity, Members, Strength, TurnOrder},
        widgets::Gauge,
    },
    campaign::{StarCruiser, state::Duty},
};

pub fn plugin(app: &mut App) {
    let systems = (turn_order, strength, activity);
    app.add_systems(Resolve::of::<StarCruiser>(), systems.in_set(StepSystems::Present));
}

fn turn_order(
    battle: Res<Battle<StarCruiser>>,
    mut forces: Query<(&Location, Has<ActsSecond>, &mut TurnOrder), Changed<Location>>,
) {
    for (location, second, mut order) in &mut forces {
        *order =
            TurnOrder { place: second.into(), roll: battle.view().roster.place_name(location.0) };
    }
}

fn strength(mut forces: Query<(&Members, &mut Strength), Changed<Members>>, hulls: Query<&Hull>) {
    for (members, mut strength) in &mut forces {
        let total = |boxes: fn(&Hull) -> u8| {
            hulls.iter_many(members.iter()).map(|hull| f32::from(boxes(hull))).sum::<f32>()
        };
        strength.ships = Gauge::new(members.len() as f32, members.len() as f32);
        strength.size = Gauge::new(total(|hull| hull.left), total(|hull| hull.full));
    }
}

fn activity(
    mut forces: Query<(&Assignment, Option<&Unavailable>, &mut Activity), Changed<Assignment>>,
) {
    for (assignment, unavailable, mut activity) in &mut forces {
        *activity = match (unavailable, &assignment.duty) {
            (Some(Unavailable::MakingForPort), _) => Activity::Acting("to port"),
            (Some(Unavailable::LaidUp), _) => Activity::Acting("laid up"),
            (Some(Unavailable::Held), _) => Activity::Acting("held"),
            (_, Duty::Patrol(_)) => Activity::Acting("patrol"),
            (_, Duty::Repair) => Activity::Acting("repair"),
            _ if assignment.acted => Activity::Done,
            (_, Duty::Bound(_)) => Activity::Acting("en route"),
            (_, Duty::Idle | Duty::Assault(_)) => Activity::Waiting,
        };
    }
}
