//! The battle lab: one scenario or position, played many times on all cores.
//!
//! Battle `i` depends only on the seed and `i`, and a tally holds only whole numbers, so no result
//! depends on how the battles were shared between threads or machines.

mod batches;
mod changes;
mod export;
mod forecast;

pub mod outline;
mod tally;

#[cfg(test)]
mod tests;

use std::{
    ops::Range,
    path::Path,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering},
    },
};

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub use batches::{Batches, Share};
pub use changes::{Change, opening, tree};
pub use export::BattleSheet;
pub use forecast::{Effort, Forecast, Score};

pub use tally::{Estimate, Record, Tally};

use crate::{
    Error,
    ai::{self, Trial},
    game::{
        Controller, History, Input, RandomSeed, Seat, SeededDice, Status, Tactics, save::save_as,
    },
};

/// A thread takes at most this many battles at a time, so that all finish a batch together.
const SHARE: usize = 4;

/// A scenario or a position, with a computer in every seat.
pub struct Study<R: Tactics> {
    start: History<R>,
    seed: u64,
    rows: tally::Rows,
    blank: Tally,
}

/// What one thread keeps from batch to batch.
struct Worker<R: Tactics> {
    /// Its own copy, or the threads would contend for the counts of what states share.
    start: R::State,
    trial: Trial<R>,
    dice: SeededDice,
    dealt: Vec<u64>,
    tally: Tally,
}

impl<R: Tactics> Study<R> {
    /// `players` names a computer player for each side, or for each seat.
    pub fn new(mut start: History<R>, players: &[Controller], seed: u64) -> Result<Self, Error> {
        let lineup = R::lineup(start.state()).clone();
        let fault = |cause: &dyn std::fmt::Display| Error::new(&lineup.title, cause);
        if R::standing(start.state()).verdict.is_some() {
            return Err(fault(&"this battle is over, so there is nothing left to play"));
        }
        for (seat, player) in
            lineup.seats().zip(lineup.assign(players).map_err(|cause| fault(&cause))?)
        {
            start.set_controller(seat, player);
        }
        let (blank, rows) = Tally::blank::<R>(start.state());
        Ok(Self { start, seed, rows, blank })
    }

    pub fn blank(&self) -> &Tally {
        &self.blank
    }

    /// The dice of that battle. For a scenario, they are those of `run` with this as its seed.
    fn seed_of(&self, battle: u64) -> u64 {
        xxh3_64_with_seed(&battle.to_le_bytes(), self.seed)
    }

    fn seats_with_real_dice(&self) -> impl Iterator<Item = Seat> {
        R::lineup(self.start.state()).seats().filter(|&seat| self.start.has_real_dice(seat))
    }

    /// That battle with its own dice, before the computer has played it.
    pub fn start_of(&self, number: u64) -> Result<History<R>, Error> {
        let mut history = self.start.clone();
        let ready = |history: &mut History<R>| {
            history.reseed(self.seed_of(number))?;
            self.seats_with_real_dice()
                .try_for_each(|seat| history.give(seat, Input::RealDice(false)))
        };
        ready(&mut history).map_err(|cause| refused(number, &cause))?;
        Ok(history)
    }

    /// That battle with its whole history.
    pub fn battle(&self, number: u64) -> Result<History<R>, Error> {
        let mut history = self.start_of(number)?;
        ai::play_on(&mut history).map_err(|cause| refused(number, &cause))?;
        Ok(history)
    }

    /// How many inputs [`Self::battle`] has had when the computer takes over.
    fn inputs(&self) -> usize {
        match self.start.entries().len() {
            0 => 0,
            entries => entries + 1 + self.seats_with_real_dice().count(),
        }
    }

    fn worker(&self) -> Box<Worker<R>> {
        let start = self.start.fresh_state();
        Box::new(Worker {
            trial: Trial::new(start.clone()),
            dice: SeededDice::new(0),
            start,
            dealt: vec![0; self.rows.ships()],
            tally: self.blank.clone(),
        })
    }

    fn has_admiral(&self) -> bool {
        self.start.terms().controllers.contains(&Controller::Admiral)
    }

    fn begin(&self, number: u64, worker: &mut Worker<R>) {
        let (Worker { start, trial, dice, dealt, .. }, seed) = (worker, self.seed_of(number));
        trial.state.clone_from(start);
        (trial.random_seed, *dice) =
            (RandomSeed { seed, inputs: self.inputs() }, SeededDice::new(seed));
        dealt.fill(0);
    }

    /// Plays on the battle that the worker has begun, to its end or until `pauses` says to stop.
    /// That is asked before each decision, and given the work done so far.
    fn play(
        &self,
        number: u64,
        worker: &mut Worker<R>,
        mut pauses: impl FnMut(u64) -> bool,
    ) -> Result<Option<Record>, Error> {
        let Worker { trial, dice, dealt, tally, .. } = worker;
        let mut watch = |state: &_, event: &_| R::credit_damage(state, event, dealt);
        let mut status = trial.settle(dice, &mut watch);
        while let Status::Awaiting(seat) = status {
            if pauses(trial.work()) {
                return Ok(None);
            }
            status = trial
                .play(self.player(seat), dice, &mut watch)
                .map_err(|cause| refused(number, &cause))?;
        }
        let record = tally.count::<R>(&trial.state, dealt, &self.rows);
        Ok(record.map(|record| Record { battle: number, seed: self.seed_of(number), ..record }))
    }

    fn player(&self, seat: Seat) -> (Seat, Controller) {
        (seat, self.start.controller(seat))
    }
}

/// After each batch, is given its records in order, and the tally so far.
pub type OnProgress<'a> = &'a mut dyn FnMut(&[Record], &Tally) -> Result<(), Error>;

/// A study of whatever rule system.
pub trait AnyStudy: Send + Sync {
    /// Plays the battles on the current pool of threads. A batch that is cancelled is not counted.
    fn run(
        &self,
        battles: Range<u64>,
        cancelled: &AtomicBool,
        progress: OnProgress,
    ) -> Result<Tally, Error>;

    fn save(&self, battle: u64, path: &Path) -> Result<(), Error>;
}

impl<R: Tactics> AnyStudy for Study<R> {
    fn run(
        &self,
        battles: Range<u64>,
        cancelled: &AtomicBool,
        progress: OnProgress,
    ) -> Result<Tally, Error> {
        let threads = rayon::current_num_threads();
        let workers: Vec<Mutex<Option<Box<Worker<R>>>>> =
            (0..threads).map(|_| Mutex::default()).collect();
        let mut tally = self.blank.clone();
        for batch in Batches::new(battles, threads) {
            let play = |offset: usize| {
                // Each thread makes its own, so that no two write to the same line of the cache.
                let mut worker =
                    lock(&workers[rayon::current_thread_index().unwrap_or(0) % threads]);
                let worker = worker.get_or_insert_with(|| self.worker());
                let number = batch.start + offset as u64;
                self.begin(number, worker);
                self.play(number, worker, |_| cancelled.load(Ordering::Relaxed))
            };
            let records: Option<Vec<_>> = (0..(batch.end - batch.start) as usize)
                .into_par_iter()
                .with_max_len(SHARE)
                .map(play)
                .collect::<Result<_, _>>()?;
            let Some(records) = records else { break };
            for worker in &workers {
                lock(worker).iter_mut().for_each(|worker| tally.take_from(&mut worker.tally));
            }
            progress(&records, &tally)?;
        }
        Ok(tally)
    }

    fn save(&self, battle: u64, path: &Path) -> Result<(), Error> {
        save_as(&self.battle(battle)?, path).map_err(|cause| Error::unsaved(path, cause))
    }
}

fn refused(battle: u64, cause: &impl std::fmt::Display) -> Error {
    Error::new(format!("in battle {battle} the computer's order was refused"), cause)
}

/// A panic on another thread is passed on by rayon, so a poisoned lock needs no handling of its own.
fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
