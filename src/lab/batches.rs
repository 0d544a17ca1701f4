//! A study's battles in batches, and one worker's share of a batch as a job.

use std::{ops::Range, sync::Arc, task::Poll, time::Duration};

use web_time::Instant;

use super::{Record, Study, Tally, Worker};
use crate::{
    Error,
    game::{Job, Tactics},
};

/// Batches grow until they take about this long, which is how often progress is heard of.
const BATCH_TIME: Duration = Duration::from_millis(60);
const LARGEST_BATCH: u64 = 8192;
/// A slice ends at the first decision after the rules have applied this many events.
const EVENTS_A_SLICE: u64 = 20_000;

/// Each batch is timed from when it is taken until the next is.
pub struct Batches {
    left: Range<u64>,
    workers: u64,
    size: u64,
    began: Option<Instant>,
}

impl Batches {
    pub fn new(battles: Range<u64>, workers: usize) -> Self {
        Self { left: battles, workers: workers as u64, size: workers as u64, began: None }
    }
}

impl Iterator for Batches {
    type Item = Range<u64>;

    fn next(&mut self) -> Option<Range<u64>> {
        let last = self.began.replace(Instant::now());
        // A batch of slow battles still needs a few for each worker, or cores would stand idle.
        if last.is_some_and(|began| began.elapsed() < BATCH_TIME || self.size < 4 * self.workers) {
            self.size = (self.size * 2).min(LARGEST_BATCH);
        }
        let batch = self.left.start..self.left.start.saturating_add(self.size).min(self.left.end);
        self.left.start = batch.end;
        (!batch.is_empty()).then_some(batch)
    }
}

/// One worker's battles. It can be given more once it has finished them.
pub struct Share<R: Tactics> {
    study: Arc<Study<R>>,
    worker: Box<Worker<R>>,
    battles: Range<u64>,
    /// Whether the first of them has begun.
    begun: bool,
    records: Vec<Record>,
}

impl<R: Tactics> Share<R> {
    pub fn new(study: Arc<Study<R>>) -> Self {
        Self { worker: study.worker(), study, battles: 0..0, begun: false, records: Vec::new() }
    }

    /// Takes the part at that place, of a batch that is cut into that many.
    pub fn take(&mut self, batch: &Range<u64>, place: usize, parts: usize) {
        let cut =
            |place: usize| batch.start + (batch.end - batch.start) * place as u64 / parts as u64;
        self.battles = cut(place)..cut(place + 1);
    }

    /// How many events its battles have applied.
    pub fn work(&self) -> u64 {
        self.worker.trial.work()
    }

    /// Moves what it has counted into that tally.
    pub fn add_to(&mut self, tally: &mut Tally) {
        tally.take_from(&mut self.worker.tally);
    }
}

impl<R: Tactics> Job for Share<R> {
    type Output = Result<Vec<Record>, Error>;

    fn resume(&mut self) -> Poll<Self::Output> {
        let until = self.worker.trial.work() + EVENTS_A_SLICE;
        while !self.battles.is_empty() {
            let number = self.battles.start;
            if !std::mem::replace(&mut self.begun, true) {
                self.study.begin(number, &mut self.worker);
            }
            // An admiral's trials are not counted in the work, so each of its decisions is a slice.
            let (mut decisions, slow) = (0, self.study.has_admiral());
            let pauses = |work| {
                decisions += 1;
                work >= until || slow && decisions > 1
            };
            let Some(record) = self.study.play(number, &mut self.worker, pauses)? else {
                return Poll::Pending;
            };
            self.records.push(record);
            (self.battles.start, self.begun) = (number + 1, false);
        }
        Poll::Ready(Ok(std::mem::take(&mut self.records)))
    }
}
