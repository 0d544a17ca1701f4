//! What the battle screen can do with a tabletop system, and cannot with the campaign's map.

use bevy::prelude::*;

use crate::{
    Error,
    app::{
        battle::Opening,
        panels::{referee::editor::Editor, results::AfterBattle},
        screens::lab::{AnyExperiment, Experiment},
        tabletop::{Buildable, Controls, Tabletop},
    },
    host::Host,
};

#[derive(Resource)]
pub struct Tools<R: Tabletop> {
    /// Takes the way back from the lab.
    pub experiment: fn(Host<R>, Opening) -> Box<dyn AnyExperiment>,
    pub after_battle: AfterBattle<R>,
}

impl<R: Buildable> Default for Tools<R> {
    fn default() -> Self {
        Self {
            experiment: |position, way_back| Box::new(Experiment::of_position(position, way_back)),
            after_battle: AfterBattle::default(),
        }
    }
}

/// Makes the referee's controls.
#[derive(Resource)]
pub struct MakeEditor<R: Tabletop>(pub fn(&R::Setup) -> Result<Box<dyn Controls<R>>, Error>);

impl<R: Buildable> Default for MakeEditor<R> {
    fn default() -> Self {
        Self(|setup| Ok(Box::new(Editor::<R>::new(setup)?)))
    }
}
