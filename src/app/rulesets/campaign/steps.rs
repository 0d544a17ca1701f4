//! Taking the campaign's steps.
//!
//! A step of any phase can bring a task force into sight, take one out of it, or move ships
//! between two. So each has the same effect here: the few entities on the map are spawned afresh.

use bevy::prelude::*;

use crate::{
    app::battle::steps::{PHASES, Resolve, Step, StepSystems, Steps},
    campaign::{StarCruiser, events::Event},
};

pub fn plugin(app: &mut App) {
    let order = |mut steps: Steps<StarCruiser>| follow(steps.take_order());
    app.add_systems(Resolve::of::<StarCruiser>(), order.in_set(StepSystems::Order));
    for phase in PHASES {
        let system = move |mut steps: Steps<StarCruiser>| follow(steps.take(phase));
        app.add_systems(Resolve::of::<StarCruiser>(), system.in_set(StepSystems::Phase(phase)));
    }
}

fn follow(taken: Option<(Vec<Event>, Step<StarCruiser>)>) {
    // A battle changes nothing on the map until it is concluded.
    if let Some((events, mut step)) = taken
        && events.iter().any(|event| !matches!(event, Event::Table(_)))
    {
        step.respawn_units();
    }
}
