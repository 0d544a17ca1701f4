//! One variant's battles, played behind the screen.

use std::{
    fs::File,
    io::{self, Seek},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver},
    },
    thread::{self, JoinHandle},
    time::Instant,
};

use bevy::platform::cell::SyncCell;

use crate::{
    Error,
    game::{Side, Tactics},
    lab::{AnyStudy, BattleSheet, Estimate, Record, Study, Tally},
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
    /// The rows of its CSV, on disk so that memory does not grow.
    rows: File,
    news: SyncCell<Receiver<Findings>>,
    cancelled: Arc<AtomicBool>,
    thread: Option<JoinHandle<Result<Findings, Error>>>,
}

impl<R: Tactics> Run<R> {
    pub fn begin(study: Study<R>, variant: char, wanted: u64) -> Result<Self, Error> {
        let unkept = |cause: &dyn std::fmt::Display| {
            Error::new("cannot keep the results in a temporary file", cause)
        };
        let rows = tempfile::tempfile().map_err(|cause| unkept(&cause))?;
        let mut sheet = BattleSheet::new(rows.try_clone().map_err(|cause| unkept(&cause))?);
        let findings = Findings {
            tally: study.blank().clone(),
            trend: Vec::new(),
            examples: [None; 3],
            seconds: 0.0,
        };
        let (study, cancelled, (sender, news)) =
            (Arc::new(study), Arc::<AtomicBool>::default(), mpsc::sync_channel(1));
        let (playing, stop, mut found, began) =
            (study.clone(), cancelled.clone(), findings.clone(), Instant::now());
        let thread = thread::spawn(move || {
            let mut progress = |records: &[Record], tally: &Tally| {
                sheet.add(variant, records).map_err(|cause| unkept(&cause))?;
                found.add(records, tally);
                found.seconds = began.elapsed().as_secs_f64();
                // News that the screen has no room for is overtaken by the next.
                sender.try_send(found.clone()).ok();
                Ok(())
            };
            playing.run(0..wanted, &stop, &mut progress)?;
            Ok(found)
        });
        Ok(Self {
            study,
            wanted,
            findings,
            rows,
            news: SyncCell::new(news),
            cancelled,
            thread: Some(thread),
        })
    }

    /// Takes in what has been found since the last frame.
    pub fn catch_up(&mut self) -> Result<(), Error> {
        if let Some(thread) = self.thread.take_if(|thread| thread.is_finished()) {
            self.findings =
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        } else if self.is_running()
            && let Ok(findings) = self.news.get().try_recv()
        {
            self.findings = findings;
        }
        Ok(())
    }

    pub fn is_running(&self) -> bool {
        self.thread.is_some()
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn write_rows(&self, out: &mut impl io::Write) -> io::Result<()> {
        (&self.rows).rewind()?;
        io::copy(&mut &self.rows, out).map(drop)
    }
}

impl<R: Tactics> Drop for Run<R> {
    fn drop(&mut self) {
        self.cancel();
    }
}
