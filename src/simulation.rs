//! The battle lab, for other programs.

use std::{num::NonZeroUsize, path::Path, sync::atomic::AtomicBool, time::Instant};

use serde::Serialize;

use crate::{
    Error,
    api::computer_players,
    campaign::with_game,
    content::{Document, Playable},
    game::{History, Side},
    lab::{self, AnyStudy, Change, Estimate, Record, Study, Tally},
};

/// More than any machine has cores, and few enough to start.
const MOST_THREADS: usize = 1024;

/// Many battles of one scenario, or from the position of one save.
///
/// ```
/// let scenario = &starboard::scenarios()?[0];
/// let mut simulation = starboard::Simulation::new(&scenario.id, 100);
/// simulation.players = vec!["cadet".into(), "random".into()];
/// let results = simulation.run()?;
/// assert!(results.wins[0] > results.wins[1]);
/// # Ok::<(), starboard::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Simulation {
    /// A built-in scenario's id, or the path of a scenario or a save.
    pub battle: String,
    pub battles: u64,
    /// The number of the first battle. Each depends only on its number and the seed.
    pub first: u64,
    pub seed: u64,
    /// A computer player for each side, or for each seat.
    pub players: Vec<String>,
    /// Changes to a scenario, such as `scenario.options.early_lances=true`.
    pub changes: Vec<String>,
    /// One for each core, if it is `None`.
    pub threads: Option<NonZeroUsize>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Results {
    pub battles: u64,
    /// By side.
    pub wins: [u64; 2],
    pub draws: u64,
    pub win_rates: [Estimate; 2],
    /// How many were won by a fleet's loss or by an objective, and not judged on points.
    pub decisive: u64,
    pub mean_rounds: f64,
    /// How many battles ended in each round, from 0.
    pub lengths: Vec<u64>,
    pub ships: Vec<ShipResults>,
    pub seconds: f64,
}

/// One ship, or all of a side's nameless ships of one class.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ShipResults {
    pub side: usize,
    pub name: String,
    pub count: u32,
    /// The chance that it is neither destroyed nor disabled.
    pub survival: f64,
    /// The mean for one ship in one battle.
    pub damage: f64,
}

impl Results {
    pub(crate) fn of(tally: &Tally, began: Instant) -> Self {
        let battles = tally.battles;
        let ships = tally.ships.iter().map(|row| ShipResults {
            side: row.side.index(),
            name: row.name.clone(),
            count: row.ships,
            survival: row.survival(battles),
            damage: row.mean_damage(battles),
        });
        Self {
            battles,
            wins: tally.wins,
            draws: tally.draws(),
            win_rates: Side::BOTH.map(|side| tally.win_rate(side)),
            decisive: tally.decisive,
            mean_rounds: tally.mean_rounds(),
            lengths: tally.lengths.clone(),
            ships: ships.collect(),
            seconds: began.elapsed().as_secs_f64(),
        }
    }
}

impl Simulation {
    /// Cadet against cadet, with seed 0, on all cores.
    pub fn new(battle: &str, battles: u64) -> Self {
        let (battle, players) = (battle.to_owned(), vec!["cadet".to_owned(); 2]);
        Self { battle, battles, first: 0, seed: 0, players, changes: Vec::new(), threads: None }
    }

    pub fn run(&self) -> Result<Results, Error> {
        Ok(self.prepare()?.run(&mut |_| Ok(()))?.1)
    }

    /// Writes the battle of that number as a save.
    pub fn save_battle(&self, number: u64, path: &Path) -> Result<(), Error> {
        Error::unless_spared(&self.battle, path)?;
        self.prepare()?.study.save(number, path)
    }

    /// Finds every mistake that can be found before a battle is played.
    pub(crate) fn prepare(&self) -> Result<Prepared, Error> {
        let (document, players) = (Document::find(&self.battle)?, computer_players(&self.players)?);
        let end = self.first.checked_add(self.battles).filter(|_| self.battles > 0);
        let end = end.ok_or_else(|| {
            Error::new(
                "the number of battles",
                "it must be at least 1, and the last battle's number must fit in 64 bits",
            )
        })?;
        let threads = self.threads.map_or(0, usize::from);
        if threads > MOST_THREADS {
            return Err(Error::new(
                "the number of threads",
                format!("it can be at most {MOST_THREADS}"),
            ));
        }
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .map_err(|cause| Error::new("cannot start the threads", cause))?;
        let game =
            if document.is_save() { document.as_save()?.ruleset } else { document.game()? };
        let study: Box<dyn AnyStudy> = with_game!(game, R => {
            Box::new(Study::new(self.start::<R>(&document)?, &players, self.seed)?)
        });
        Ok(Prepared { study, pool, battles: self.first..end })
    }

    fn start<R: Playable>(&self, document: &Document) -> Result<History<R>, Error> {
        let changes: Vec<Change> =
            self.changes.iter().map(|text| text.parse()).collect::<Result<_, _>>()?;
        if !document.is_save() {
            return lab::opening::<R>(&R::setup_in(document)?, &changes)
                .map_err(|cause| document.error(cause));
        }
        if !changes.is_empty() {
            return Err(
                document.error("a save's set-up cannot be changed, since its battle has begun")
            );
        }
        Ok(document.as_save()?.load::<R>().map_err(|cause| document.error(cause))?.history)
    }
}

pub(crate) struct Prepared {
    study: Box<dyn AnyStudy>,
    pool: rayon::ThreadPool,
    battles: std::ops::Range<u64>,
}

impl Prepared {
    pub fn run(
        &self,
        progress: &mut (dyn FnMut(&[Record]) -> Result<(), Error> + Send),
    ) -> Result<(Tally, Results), Error> {
        let (began, never) = (Instant::now(), AtomicBool::new(false));
        let tally = self.pool.install(|| {
            self.study.run(self.battles.clone(), &never, &mut |records, _| progress(records))
        })?;
        let results = Results::of(&tally, began);
        Ok((tally, results))
    }
}
