//! The client: a place at a table on some server.

#[cfg(desktop)]
pub mod bot;
mod checking;
mod guest;
mod line;
mod remote;
mod request;

use crate::{Error, campaign::with_game, content::Document, game::Controller, host::Host};
pub use checking::Checked;
pub use guest::{Guest, SharedGuest};
pub use remote::Remote;
pub use request::Request;

/// The same save, with those players.
pub fn reseated(save: &str, players: &[Controller]) -> Result<String, Error> {
    let save = Document::new("The battle", save);
    with_game!(save.as_save()?.ruleset, R => Ok(Host::<R>::of_save(&save, players)?.0.save_text()))
}
