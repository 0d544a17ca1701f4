//! What each side has rolled, beside what it could expect.

use std::{collections::BTreeMap, fmt};

use super::{D10, Explained, Pool, Record, Side, counted};

#[derive(Debug, Default)]
pub struct Luck {
    sides: [SideLuck; 2],
}

#[derive(Debug, Default)]
pub struct SideLuck {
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
        record.events().for_each(|event| R::tally(record.view(), event, &mut luck));
        luck
    }

    pub fn side(&self, side: Side) -> &SideLuck {
        &self.sides[side.index()]
    }

    pub fn die(&mut self, side: Side, sides: u8, face: u8) {
        let counts =
            self.sides[side.index()].faces.entry(sides).or_insert_with(|| vec![0; sides.into()]);
        if let Some(count) = counts.get_mut(usize::from(face).wrapping_sub(1)) {
            *count += 1;
        }
    }

    pub fn trial(&mut self, side: Side, purpose: &'static str, chance: f64, succeeded: bool) {
        let trials = self.sides[side.index()].trials.entry(purpose).or_default();
        trials.rolled += 1;
        trials.successes += u32::from(succeeded);
        trials.expected += chance;
        trials.variance += chance * (1.0 - chance);
    }

    /// A die that is a trial by itself.
    pub fn test(
        &mut self,
        side: Side,
        purpose: &'static str,
        (sides, face): (u8, u8),
        succeeds: impl Fn(u8) -> bool,
    ) {
        self.die(side, sides, face);
        let chance = (1..=sides).filter(|&face| succeeds(face)).count() as f64 / f64::from(sides);
        self.trial(side, purpose, chance, succeeds(face));
    }

    pub fn pool(
        &mut self,
        side: Side,
        purpose: &'static str,
        pool: Pool,
        succeeds: impl Fn(u8) -> bool,
    ) {
        pool.faces().for_each(|face| self.test(side, purpose, (D10, face), &succeeds));
    }
}
