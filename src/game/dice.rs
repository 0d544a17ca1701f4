//! Dice are passed to the rules, so that the same rules run on seeded and on scripted rolls.

use std::convert::Infallible;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

use super::{Seat, Unit};

pub const D10: u8 = 10;
pub const D100: u8 = 100;

/// Whose roll this is, and what it is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll {
    pub seat: Seat,
    pub by: Option<Unit>,
    /// Lessons script their dice by this.
    pub purpose: &'static str,
}

pub trait Dice {
    /// Why a die could not be had. A step that meets this is abandoned and changes nothing.
    type Error;

    /// One die, from 1 to `sides`.
    fn die(&mut self, roll: Roll, sides: u8) -> Result<u8, Self::Error>;

    /// One of `count` things, from 0, where there may be more than any die has sides.
    fn lot(&mut self, roll: Roll, count: u16) -> Result<u16, Self::Error>;

    /// Says that the next `count` dice are thrown together, so that a player is asked for them once.
    fn handful(&mut self, _: Roll, _sides: u8, _count: u16) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Says what hangs on the next dice of that roll, for a player who must throw them.
    fn explain(&mut self, _: Roll, _detail: impl FnOnce() -> String) {}

    fn pool(&mut self, roll: Roll, count: u16) -> Result<Pool, Self::Error> {
        self.handful(roll, D10, count)?;
        let mut pool = Pool::default();
        for _ in 0..count {
            pool.add(self.die(roll, D10)?);
        }
        Ok(pool)
    }
}

/// A named generator, so that a seed gives the same battle on every machine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SeededDice(Xoshiro256PlusPlus);

impl SeededDice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// No seed gives the one state that never changes, in which a tie would be rerolled for ever.
    pub fn is_stuck(&self) -> bool {
        let mut next = self.clone();
        next.0.random::<u64>();
        next == *self
    }
}

impl Dice for SeededDice {
    type Error = Infallible;

    fn die(&mut self, _: Roll, sides: u8) -> Result<u8, Infallible> {
        Ok(self.0.random_range(1..=sides))
    }

    fn lot(&mut self, _: Roll, count: u16) -> Result<u16, Infallible> {
        Ok(self.0.random_range(0..count))
    }
}

/// Dice that show the given faces in turn.
#[cfg(test)]
pub struct ScriptedDice(pub std::collections::VecDeque<u8>);

#[cfg(test)]
impl Dice for ScriptedDice {
    /// The roll for which the script had no possible face.
    type Error = Roll;

    fn die(&mut self, roll: Roll, sides: u8) -> Result<u8, Roll> {
        self.0.pop_front().filter(|face| (1..=sides).contains(face)).ok_or(roll)
    }

    /// Always the first, so that a script holds only dice.
    fn lot(&mut self, _: Roll, _: u16) -> Result<u16, Roll> {
        Ok(0)
    }
}

/// A handful of rolled d10s, kept as a count of each face so that any number fits in an event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<u8>", try_from = "Vec<u8>")]
pub struct Pool([u16; D10 as usize]);

impl Pool {
    pub fn add(&mut self, face: u8) {
        let count = &mut self.0[usize::from(face - 1)];
        *count = count.saturating_add(1);
    }

    /// The faces, highest first.
    pub fn faces(self) -> impl Iterator<Item = u8> {
        (1..=D10)
            .rev()
            .flat_map(move |face| std::iter::repeat_n(face, self.0[usize::from(face - 1)].into()))
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// How many dice show `target` or more.
    pub fn successes(self, target: u8) -> u16 {
        self.0.iter().skip(target.saturating_sub(1).into()).sum()
    }
}

impl From<Pool> for Vec<u8> {
    fn from(pool: Pool) -> Self {
        pool.faces().collect()
    }
}

impl TryFrom<Vec<u8>> for Pool {
    type Error = String;

    fn try_from(faces: Vec<u8>) -> Result<Self, String> {
        let mut pool = Pool::default();
        for face in faces {
            if !(1..=D10).contains(&face) {
                return Err(format!("a d10 cannot show {face}"));
            }
            pool.add(face);
        }
        Ok(pool)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROLL: Roll = Roll { seat: Seat(0), by: None, purpose: "a test" };

    /// If this fails after a change of `rand`, old seeds and saves no longer verify.
    #[test]
    fn the_generator_is_pinned() {
        let mut dice = SeededDice::new(1);
        let faces: Vec<u8> = (0..12).map(|_| dice.die(ROLL, D10).unwrap()).collect();
        assert_eq!(faces, [9, 8, 2, 8, 2, 6, 10, 6, 1, 2, 10, 4]);
    }

    #[test]
    fn a_pool_counts_faces_at_or_over_the_target() {
        let pool = Pool::try_from(vec![5, 6, 10, 1, 6]).unwrap();
        assert_eq!([1, 6, 7, 11].map(|target| pool.successes(target)), [5, 3, 1, 0]);
        assert_eq!(Vec::from(pool), [10, 6, 6, 5, 1]);
        assert!(Pool::try_from(vec![0]).is_err());
    }
}
