//! Which scenarios the player has won, and against whom. It is kept in `victories.ron`.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::storage::Storage;
use crate::{
    Error,
    content::Document,
    disk,
    game::{Controller, GameId, Lineup, Side, erased},
};

/// From the weakest.
const OPPONENTS: [Controller; 5] = [
    Controller::Random,
    Controller::Careless,
    Controller::Recruit,
    Controller::Cadet,
    Controller::Admiral,
];

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Victories(Vec<Victory>);

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Victory {
    game: GameId,
    /// A save does not know its scenario's file, so the title stands for it.
    title: String,
    against: Controller,
}

impl Victory {
    /// If a person beat a side that the computer alone played. It counts as against that side's weakest player.
    pub fn of(game: GameId, lineup: &Lineup, players: &[Controller], winner: Side) -> Option<Self> {
        let has = |side, player| lineup.seats_of(side).any(|seat| players[seat.index()] == player);
        let against = OPPONENTS.into_iter().find(|&player| has(winner.enemy(), player))?;
        let counts = has(winner, Controller::Human) && !has(winner.enemy(), Controller::Human);
        counts.then(|| Self { game, title: lineup.title.clone(), against })
    }

    /// A file that has a mistake is never written over.
    pub fn keep(self, storage: &Storage) -> Result<(), Error> {
        let (Victories(mut all), path) = (Victories::read(storage)?, path(storage));
        if all.contains(&self) {
            return Ok(());
        }
        all.push(self);
        let text = ron::ser::to_string_pretty(erased(&all), Default::default())
            .map_err(|cause| Error::unsaved(&path, cause))?;
        disk::keep(&path, text.as_bytes()).map_err(|cause| Error::unsaved(&path, cause))
    }
}

impl Victories {
    pub fn read(storage: &Storage) -> Result<Self, Error> {
        let path = path(storage);
        if disk::exists(&path) { Document::open(&path)?.parse() } else { Ok(Self::default()) }
    }

    /// The opponents that have been beaten in it, from the weakest.
    pub fn beaten(&self, game: GameId, title: &str) -> Vec<Controller> {
        let is_beaten = |&against: &Controller| {
            self.0
                .iter()
                .any(|won| (won.game, won.title.as_str(), won.against) == (game, title, against))
        };
        OPPONENTS.into_iter().filter(is_beaten).collect()
    }
}

fn path(storage: &Storage) -> PathBuf {
    storage.user_files.folder.join("victories.ron")
}
