//! The client: a place at a table on some server.

pub mod bot;
mod guest;
mod line;
mod remote;

use crate::{Error, campaign::with_game, content::Document, game::Controller, host::Host};
pub use guest::{Guest, SharedGuest};
pub use line::{glance, open_table};
pub use remote::Remote;

/// The same save, with those players.
pub fn reseated(save: &str, players: &[Controller]) -> Result<String, Error> {
    let save = Document::new("The battle", save);
    with_game!(save.as_save()?.ruleset, R => Ok(Host::<R>::of_save(&save, players)?.0.save_text()))
}
