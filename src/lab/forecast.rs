//! How a scenario tends to go, from as many battles as are needed.

use std::{sync::Arc, task::Poll};

use super::{Share, Study, Tally};
use crate::{
    Error,
    game::{
        Controller, GameId, History, Side, Tactics, Terms, chance::percent, counted, in_slices,
    },
};

/// Battles are played this many at a time.
const HANDFUL: u64 = 4;

/// How far to go: to that many battles, or to that many events of the rules if they are large.
#[derive(Clone, Copy)]
pub struct Effort {
    pub battles: u64,
    pub events: u64,
}

/// How the first side has done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// From 0 to 1. A draw counts as half.
    pub share: f64,
    pub battles: u64,
}

impl Score {
    pub fn of(self, side: Side) -> f64 {
        [self.share, 1.0 - self.share][side.index()]
    }

    /// As in "Blue 62%, Amber 38%, over 400 battles".
    pub fn in_words(self, sides: [&str; 2], game: GameId) -> String {
        let (one, many) = (game.contest(), &format!("{}s", game.contest()));
        let [first, second] =
            Side::BOTH.map(|side| format!("{} {}", sides[side.index()], percent(self.of(side))));
        format!("{first}, {second}, over {}", counted(self.battles as i64, one, many))
    }
}

/// The lab's battles from seed 0, on one thread. More can be played at any time.
pub struct Forecast<R: Tactics> {
    share: Share<R>,
    tally: Tally,
}

impl<R: Tactics> Forecast<R> {
    pub fn between_cadets(setup: R::Setup) -> Result<Self, Error> {
        Self::between(setup, [Controller::Cadet; 2])
    }

    pub fn between(setup: R::Setup, players: [Controller; 2]) -> Result<Self, Error> {
        let refused = |cause| Error::new("the battle cannot start", cause);
        let seats = R::lineup(&R::start(&setup).map_err(refused)?).by_seat(players);
        let start = History::new(setup, Terms::new(0, false, seats.clone())).map_err(refused)?;
        let study = Arc::new(Study::new(start, &seats, 0)?);
        Ok(Self { tally: study.blank().clone(), share: Share::new(study) })
    }

    pub fn has_made(&self, effort: Effort) -> bool {
        self.tally.battles >= effort.battles || self.share.work() >= effort.events
    }

    /// Plays on until it has made that effort in all.
    pub async fn play(&mut self, effort: Effort) -> Result<Score, Error> {
        while !self.has_made(effort) {
            self.share.take(&(self.tally.battles..self.tally.battles + HANDFUL), 0, 1);
            in_slices(&mut self.share).await?;
            self.share.add_to(&mut self.tally);
            let_others_run().await;
        }
        let Tally { battles, wins, .. } = self.tally;
        let halves = 2 * wins[0] + self.tally.draws();
        Ok(Score { share: halves as f64 / (2 * battles).max(1) as f64, battles })
    }
}

/// A handful of small battles takes less than a slice, so the slice is ended here.
async fn let_others_run() {
    let mut waited = false;
    let mut once =
        move || if std::mem::replace(&mut waited, true) { Poll::Ready(()) } else { Poll::Pending };
    in_slices(&mut once).await;
}
