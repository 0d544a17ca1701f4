//! What each player has rolled, beside what it could expect.

use std::{collections::BTreeMap, fmt};

use super::{D10, Explained, Pool, Record, Side, counted};
use super::{Lineup, Seat};

#[derive(Debug, Default)]
pub struct Luck {
    /// By seat, and by whether the dice were real.
    rolls: BTreeMap<(Seat, bool), Rolls>,
    /// The seats that are throwing real dice as events are counted.
    real: Vec<Seat>,
}

#[derive(Debug, Default)]
pub struct Rolls {
    /// By a die's sides: how often each face came up, from 1.
    pub faces: BTreeMap<u8, Vec<u32>>,
    /// By what they were for.
    pub trials: BTreeMap<&'static str, Trials>,
}

/// Rolls that either succeed or fail.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trials {
    pub rolled: u32,
    pub successes: u32,
    pub expected: f64,
    variance: f64,
}

impl Trials {
    fn add(&mut self, more: Self) {
        self.rolled += more.rolled;
        self.successes += more.successes;
        self.expected += more.expected;
        self.variance += more.variance;
    }

    /// Fair dice come within this many successes of the expected number about 19 times in 20.
    pub fn usual_spread(self) -> f64 {
        2.0 * self.variance.sqrt()
    }
}

impl fmt::Display for Trials {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let successes = counted(self.successes, "success", "successes");
        write!(f, "{successes}, where {:.1} were to be expected", self.expected)
    }
}

impl Luck {
    pub fn of<R: Explained>(record: &Record<R>) -> Self {
        let mut luck = Self::default();
        for (step, number) in record.steps().iter().zip(0..) {
            luck.real = record.real_dice_at(number);
            step.events.iter().for_each(|event| R::tally(record.view(), event, &mut luck));
        }
        luck
    }

    /// The game's dice and then the real ones, of those that it has had any of.
    pub fn of_seat(&self, seat: Seat) -> impl Iterator<Item = (bool, &Rolls)> {
        self.rolls.range((seat, false)..=(seat, true)).map(|(&(_, real), rolls)| (real, rolls))
    }

    /// Those of all its players, by what they were for.
    pub fn trials_of(&self, side: Side, lineup: &Lineup) -> BTreeMap<&'static str, Trials> {
        let mut all = BTreeMap::<_, Trials>::new();
        let rolls = lineup.seats_of(side).flat_map(|seat| self.of_seat(seat));
        for (purpose, trials) in rolls.flat_map(|(_, rolls)| &rolls.trials) {
            all.entry(*purpose).or_default().add(*trials);
        }
        all
    }

    fn rolls_of(&mut self, seat: Seat) -> &mut Rolls {
        self.rolls.entry((seat, self.real.contains(&seat))).or_default()
    }

    pub fn die(&mut self, seat: Seat, sides: u8, face: u8) {
        let counts =
            self.rolls_of(seat).faces.entry(sides).or_insert_with(|| vec![0; sides.into()]);
        if let Some(count) = counts.get_mut(usize::from(face).wrapping_sub(1)) {
            *count += 1;
        }
    }

    pub fn trial(&mut self, seat: Seat, purpose: &'static str, chance: f64, succeeded: bool) {
        let trial = Trials {
            rolled: 1,
            successes: succeeded.into(),
            expected: chance,
            variance: chance * (1.0 - chance),
        };
        self.rolls_of(seat).trials.entry(purpose).or_default().add(trial);
    }

    /// A die that is a trial by itself.
    pub fn test(
        &mut self,
        seat: Seat,
        purpose: &'static str,
        (sides, face): (u8, u8),
        succeeds: impl Fn(u8) -> bool,
    ) {
        self.die(seat, sides, face);
        let chance = (1..=sides).filter(|&face| succeeds(face)).count() as f64 / f64::from(sides);
        self.trial(seat, purpose, chance, succeeds(face));
    }

    pub fn pool(
        &mut self,
        seat: Seat,
        purpose: &'static str,
        pool: Pool,
        succeeds: impl Fn(u8) -> bool,
    ) {
        pool.faces().for_each(|face| self.test(seat, purpose, (D10, face), &succeeds));
    }
}
