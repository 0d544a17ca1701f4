//! What the benchmark of the server needs.

use std::time::{Duration, Instant};

use super::client::{Guest, Remote};
use crate::{
    Error,
    campaign::with_game,
    content::Document,
    game::{Controller, Job},
    host::Host,
};

/// A save in which cadets have played that many rounds, for people or admirals to go on with.
pub fn save_after(scenario: &str, rounds: u16, by_admirals: bool) -> Result<String, Error> {
    let scenario = Document::find(scenario)?;
    let save = with_game!(scenario.game()?, R => {
        let host = Host::<R>::of_scenario(&scenario, 1, &[Controller::Cadet; 2])?;
        host.playing_while(move |host| rounds > 0 && host.round() <= rounds).finish().0.save_text()
    });
    super::client::reseated(
        &save,
        &[if by_admirals { Controller::Admiral } else { Controller::Human }; 2],
    )
}

/// From connecting until the whole record has been read.
pub fn time_to_join(link: &str) -> Result<Duration, Error> {
    let (link, began) =
        (link.parse().map_err(|cause| Error::new("the link", cause))?, Instant::now());
    let guest = Guest::join(link, "", || {});
    let game = loop {
        let guest = &mut *guest.lock();
        guest.hear(Duration::from_millis(100), |_| {});
        if let Some(game) = guest.seated_at()? {
            break game;
        }
    };
    with_game!(game, R => Remote::<R>::new(&guest).map(|_| began.elapsed()))
}
