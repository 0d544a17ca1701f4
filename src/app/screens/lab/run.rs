//! One variant's battles, played behind the screen.

use std::{
    io,
    sync::{Arc, Mutex, PoisonError},
};

use bevy::tasks::{Task, available_parallelism, futures::check_ready};
use web_time::Instant;

use crate::{
    Error,
    app::battle::computer_task::spawn,
    disk::Scratch,
    game::{Side, Tactics, in_slices},
    lab::{Batches, BattleSheet, Estimate, Record, Share, Study, Tally},
};

/// A point is added to the trend each time that the number of battles has grown by this much.
const TREND_GROWTH: f64 = 1.05;

/// What is known so far.
#[derive(Clone)]
pub struct Findings {
    pub tally: Tally,
    /// The first side's win rate after each of some numbers of battles.
    pub trend: Vec<(u64, Estimate)>,
    /// The first battle that each side won, and the first draw.
    pub examples: [Option<u64>; 3],
    pub seconds: f64,
}

impl Findings {
    fn add(&mut self, records: &[Record], tally: &Tally) {
        let (mut battles, mut wins) = (self.tally.battles, self.tally.wins[0]);
        for record in records {
            let winner = record.verdict.winner;
            self.examples[winner.map_or(2, Side::index)].get_or_insert(record.battle);
            (battles, wins) = (battles + 1, wins + u64::from(winner == Some(Side::First)));
            if self
                .trend
                .last()
                .is_none_or(|&(last, _)| battles as f64 >= last as f64 * TREND_GROWTH)
            {
                self.trend.push((battles, Estimate::of(wins, battles)));
            }
        }
        self.tally.clone_from(tally);
    }
}

pub struct Run<R: Tactics> {
    pub study: Arc<Study<R>>,
    pub wanted: u64,
    pub findings: Findings,
    /// The rows of its CSV.
    rows: Scratch,
    /// What the task has found, which the screen takes in each frame.
    latest: Arc<Mutex<Findings>>,
    task: Option<Task<Result<(), Error>>>,
}

impl<R: Tactics> Run<R> {
    pub fn begin(study: Study<R>, variant: char, wanted: u64) -> Result<Self, Error> {
        let rows = Scratch::new().map_err(unkept)?;
        let mut sheet = BattleSheet::new(rows.clone());
        let findings = Findings {
            tally: study.blank().clone(),
            trend: Vec::new(),
            examples: [None; 3],
            seconds: 0.0,
        };
        let (study, latest) = (Arc::new(study), Arc::new(Mutex::new(findings.clone())));
        let (found, began) = (latest.clone(), Instant::now());
        let progress = move |records: &[Record], tally: &Tally| {
            let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
            sheet.add(variant, records).map_err(unkept)?;
            found.add(records, tally);
            found.seconds = began.elapsed().as_secs_f64();
            Ok(())
        };
        let task = Some(spawn(play(study.clone(), wanted, progress)));
        Ok(Self { study, wanted, findings, rows, latest, task })
    }

    /// Takes in what has been found since the last frame.
    pub fn catch_up(&mut self) -> Result<(), Error> {
        let ended = self.task.as_mut().and_then(check_ready).inspect(|_| self.task = None);
        let latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if latest.tally.battles != self.findings.tally.battles {
            self.findings = latest.clone();
        }
        ended.unwrap_or(Ok(()))
    }

    pub fn is_running(&self) -> bool {
        self.task.is_some()
    }

    /// A batch that is cancelled is not counted.
    pub fn cancel(&mut self) {
        self.task = None;
    }

    pub fn write_rows(&self, out: &mut impl io::Write) -> io::Result<()> {
        self.rows.copy_to(out)
    }
}

/// Gives each core a share of each batch, and `progress` its records in order and the tally so far.
async fn play<R: Tactics>(
    study: Arc<Study<R>>,
    wanted: u64,
    mut progress: impl FnMut(&[Record], &Tally) -> Result<(), Error>,
) -> Result<(), Error> {
    let (cores, mut tally) = (available_parallelism(), study.blank().clone());
    let mut shares: Vec<_> = (0..cores).map(|_| Share::new(study.clone())).collect();
    for batch in Batches::new(0..wanted, cores) {
        let start = |(place, mut share): (usize, Share<R>)| {
            share.take(&batch, place, cores);
            spawn(async move { (in_slices(&mut share).await, share) })
        };
        let (tasks, mut records): (Vec<_>, _) =
            (shares.drain(..).enumerate().map(start).collect(), Vec::new());
        for task in tasks {
            let (played, mut share) = task.await;
            records.extend(played?);
            share.add_to(&mut tally);
            shares.push(share);
        }
        progress(&records, &tally)?;
    }
    Ok(())
}

fn unkept(cause: impl std::fmt::Display) -> Error {
    Error::new("cannot keep the results in a temporary file", cause)
}
