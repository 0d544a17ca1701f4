//! The battle as an ECS game: entities for squadrons and ships, and a system for each phase.
//! Nothing here needs a window.

pub mod components;
pub mod computer_task;
mod connection;
pub mod explainer;
pub mod opening;
mod playback;
mod seating;
pub mod spawn;
pub mod steps;
mod systems;

#[cfg(test)]
mod tests;

use bevy::prelude::*;

use super::{
    table::{TableSystems, pace::Pace, units::UnitIndex},
    tabletop::Tabletop,
};
use crate::game::{LineKind, Log, Report};
pub use connection::{Battle, Guidance, KEPT_ELSEWHERE, Request};
pub use opening::Opening;
pub use seating::Audience;

/// All that changes the battle in a frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct BattleSystems;

pub fn plugin<R: Tabletop>(app: &mut App) {
    app.init_resource::<UnitIndex>().init_resource::<Pace>().init_resource::<ShownLog>();
    app.add_plugins((steps::plugin::<R>, R::plugin));
    let frame = (
        systems::hear_host::<R>,
        spawn::restart_if_stale::<R>,
        systems::keep_time,
        systems::ask_computer::<R>,
        systems::cover_unprompted::<R>,
        systems::take_request::<R>,
        steps::resolve::<R>,
    );
    app.add_systems(
        Update,
        frame
            .chain()
            .run_if(resource_exists::<Battle<R>>)
            .in_set(BattleSystems)
            .before(TableSystems),
    );
}

/// The battle so far in words, as the viewing seat may know it.
#[derive(Resource, Default)]
pub struct ShownLog {
    pub log: Log,
    /// How many of its lines came before the last order that was given at this screen, or have been read since.
    pub old: usize,
}

impl ShownLog {
    /// The last line that tells of something that was done, and the place of its event.
    pub fn last_deed(&self) -> Option<(&Report, usize)> {
        let lines = self.log.lines();
        let line = lines
            .iter()
            .rposition(|line| !matches!(line.kind, LineKind::Summary | LineKind::Round(_)))?;
        Some((&lines[line], self.log.origin(line)?))
    }
}
