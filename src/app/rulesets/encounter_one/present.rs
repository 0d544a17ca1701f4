//! What the table draws, derived from Encounter One's components.

use bevy::prelude::*;

use super::{
    components::{
        Course, Flagship, Flight, GoesFirst, HullBoxes, NamedModifiers, Progress, ShieldArcs,
        Status,
    },
    place, radians,
};
use crate::{
    app::{
        battle::steps::{Resolve, StepSystems},
        table::units::{Activity, Badges, Bars, Flag, Insignia, Position, Throttle, TurnOrder},
        widgets::Gauge,
    },
    game::Fate,
    rules::encounter_one::{EncounterOne, state::Stage},
};

/// The speed at which a ship's flames are longest.
const FULL_BURN: f32 = 36.0;

pub fn plugin(app: &mut App) {
    let systems = (turn_order, position, throttle, bars, insignia, activity, badges);
    app.add_systems(Resolve::of::<EncounterOne>(), systems.in_set(StepSystems::Present));
}

/// The roster keeps its order, since the sides alternate.
fn turn_order(mut squadrons: Query<(&GoesFirst, &mut TurnOrder), Changed<GoesFirst>>) {
    for (first, mut order) in &mut squadrons {
        order.roll = if first.0 { "goes first" } else { "" }.to_owned();
    }
}

fn position(mut ships: Query<(&Course, &mut Position), Changed<Course>>) {
    for (course, mut position) in &mut ships {
        *position = Position { at: place(course.at), heading: Some(radians(course.heading)) };
    }
}

fn throttle(mut ships: Query<(&Course, &mut Throttle), Changed<Course>>) {
    for (course, mut throttle) in &mut ships {
        throttle.0 = (f32::from(course.speed) / FULL_BURN).min(1.0);
    }
}

fn bars(
    mut ships: Query<
        (&ShieldArcs, &HullBoxes, &mut Bars),
        Or<(Changed<ShieldArcs>, Changed<HullBoxes>)>,
    >,
) {
    for (shields, hull, mut bars) in &mut ships {
        let working: u16 = shields.working.iter().flatten().copied().map(u16::from).sum();
        bars.shields = Gauge::new(working, shields.full_strength);
        bars.hull = Gauge::new(hull.left, hull.full);
    }
}

fn insignia(mut flagships: Query<&mut Insignia, Added<Flagship>>) {
    for mut insignia in &mut flagships {
        insignia.flag = Some(Flag::Fleet);
    }
}

fn activity(
    mut ships: Query<(&Status, &Progress, &mut Activity), Or<(Changed<Status>, Changed<Progress>)>>,
) {
    for (&Status(fate), progress, mut activity) in &mut ships {
        *activity = match progress.stage {
            _ if fate != Fate::InAction => Activity::Out(fate),
            _ if progress.done => Activity::Done,
            Stage::Moves if progress.awaited => Activity::Acting("to move"),
            Stage::Attacks if progress.awaited => Activity::Acting("to fire"),
            _ => Activity::Waiting,
        };
    }
}

fn badges(
    mut ships: Query<
        (&Status, &NamedModifiers, &HullBoxes, Has<Flight>, &mut Badges),
        Or<(Changed<Status>, Changed<NamedModifiers>, Changed<HullBoxes>)>,
    >,
) {
    for (status, modifiers, hull, flight, mut badges) in &mut ships {
        let thinned = (flight && hull.left < hull.full)
            .then(|| format!("{} of {} left", hull.left, hull.full));
        let disabled = (status.0 == Fate::Disabled).then(|| "disabled".to_owned());
        let modifiers = modifiers.0.iter().map(|(_, modifier)| modifier.to_string());
        badges.0 = disabled.into_iter().chain(thinned).chain(modifiers).collect();
    }
}
