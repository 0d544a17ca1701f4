//! Dice for comparing plans or positions.

use std::convert::Infallible;

use crate::game::{Dice, Roll, Unit};

/// Dice that give each unit the same rolls for the same purpose in the same round, whatever else
/// has been rolled. Plans then differ by their merits far more than by their luck.
pub(super) struct MatchedDice {
    pub number: u64,
    pub round: u16,
    /// How many dice each stream has given.
    drawn: [u16; 256],
}

impl MatchedDice {
    pub fn new(number: u64, round: u16) -> Self {
        Self { number, round, drawn: [0; 256] }
    }

    fn below(&mut self, roll: Roll, count: u16) -> u16 {
        let unit = match roll.by {
            Some(Unit::Ship(ship)) => ship.index() * 3,
            Some(Unit::Squadron(squadron)) => squadron.index() * 3 + 1,
            None => roll.seat.index() * 3 + 2,
        };
        let stream = (unit + roll.purpose.len() * 37) % self.drawn.len();
        self.drawn[stream] = self.drawn[stream].wrapping_add(1);
        let key =
            u64::from(self.round) << 32 | (stream as u64) << 16 | u64::from(self.drawn[stream]);
        let bits = xxhash_rust::xxh3::xxh3_64(&(self.number << 48 | key).to_le_bytes());
        (((bits >> 32) * u64::from(count)) >> 32) as u16
    }
}

impl Dice for MatchedDice {
    type Error = Infallible;

    fn die(&mut self, roll: Roll, sides: u8) -> Result<u8, Infallible> {
        Ok(self.below(roll, sides.into()) as u8 + 1)
    }

    fn lot(&mut self, roll: Roll, count: u16) -> Result<u16, Infallible> {
        Ok(self.below(roll, count))
    }
}
