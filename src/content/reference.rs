//! A game on one page, and what its letters stand for.

use serde::Deserialize;

use super::Document;
use crate::{Error, game::GameId};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reference {
    /// Each has a heading, and then its lines.
    pub parts: Vec<(String, Vec<String>)>,
    /// Each term, as it is written on the screen, and its meaning.
    pub glossary: Vec<(String, String)>,
}

impl Reference {
    pub fn of(game: GameId) -> Result<Self, Error> {
        Document::asset(&format!("{}/reference.ron", game.key()))?.parse()
    }
}
