//! Wings fly their patterns, or try to withdraw.

use bevy::prelude::*;

use super::{
    View,
    components::{EngagedWith, Patterns, Status},
    flight, layout,
};
use crate::{
    app::{
        battle::steps::{Resolve, StepSystems, Steps},
        table::cues::{WingCallout, WingFlew, WingsClosed},
    },
    game::Phase,
    rules::fleet_combat::{
        FleetCombat,
        events::Event,
        maneuver::{Grade, Test},
        state::{Beat, Stage},
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Resolve::of::<FleetCombat>(),
        movement.in_set(StepSystems::Phase(Phase::Movement)),
    );
}

fn movement(
    mut steps: Steps<FleetCombat>,
    mut wings: Query<(&mut Patterns, &mut Status)>,
    mut pairings: Query<&mut EngagedWith>,
) {
    let Some((events, mut step)) = steps.take(Phase::Movement) else { return };
    step.update_all_squadrons(&mut pairings);
    for event in &events {
        match *event {
            Event::Flown(ref test) => {
                step.update_squadron(&mut wings, test.wing);
                step.show(flown(step.view, test));
            }
            Event::Earned { wing, .. } => step.update_squadron(&mut wings, wing),
            Event::Withdrew { wing } => {
                step.update_squadron(&mut wings, wing);
                let path = layout::escape(step.view, wing);
                step.show(WingFlew {
                    wing,
                    path,
                    attitudes: Vec::new(),
                    text: "Withdraws".to_owned(),
                });
            }
            Event::Guessed(guess) if guess.read => {
                step.show(WingCallout(guess.wing, format!("Reads the enemy: {}", guess.attack)))
            }
            Event::Collided { wing, .. } => step.show(WingCallout(wing, "Collision".to_owned())),
            Event::Caught { wing, .. } => step.show(WingCallout(wing, "Caught".to_owned())),
            Event::StageBegan(Stage::Fighting(_, Beat::Volleys)) => step.show(WingsClosed),
            _ => {}
        }
    }
}

fn flown(view: &View, test: &Test) -> WingFlew {
    let pattern = view.roster.pattern(test.pattern);
    let figure = (test.grade == Grade::Success).then_some(pattern.figure);
    let [home, foe] = [test.wing, test.foe].map(|wing| layout::formation(view, wing).at);
    let (path, attitudes) = flight::course(figure, home, foe);
    WingFlew {
        wing: test.wing,
        path,
        attitudes,
        text: pattern.title() + ["", " fails", " fails dramatically"][test.grade as usize],
    }
}
