//! A server's dice, which no player can predict, and which all can check once the battle is over.

use std::convert::Infallible;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Dice, Roll, Seat, SeededDice};

/// The server's secret, until the battle is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DiceSeed(#[serde(with = "hex")] pub [u8; 32]);

impl DiceSeed {
    /// What the server shows before any seat has given its number.
    pub fn hash(self) -> String {
        hex::encode(Sha256::digest(self.0))
    }
}

/// What the seed and the seats' numbers come to.
#[derive(Clone, Copy, Debug)]
pub(super) struct DiceKey([u8; 32]);

impl DiceKey {
    pub fn of(seed: DiceSeed) -> Self {
        // The prefix keeps it apart from the hash that everyone is shown.
        Self(Sha256::new().chain_update("dice").chain_update(seed.0).finalize().into())
    }

    pub fn mixed_with(self, seat: Seat, number: u64) -> Self {
        let hash = Sha256::new().chain_update(self.0).chain_update(seat.0.to_le_bytes());
        Self(hash.chain_update(number.to_le_bytes()).finalize().into())
    }
}

/// The dice that a battle has now.
pub(super) enum Generator {
    Seeded(SeededDice),
    Hosted(Box<ChaCha20Rng>),
}

impl Generator {
    /// After that many of the key's 32-bit words have been used.
    pub fn hosted(key: DiceKey, drawn: u64) -> Self {
        let mut stream = ChaCha20Rng::from_seed(key.0);
        stream.set_word_pos(drawn.into());
        Self::Hosted(Box::new(stream))
    }
}

impl Dice for Generator {
    type Error = Infallible;

    fn die(&mut self, roll: Roll, sides: u8) -> Result<u8, Infallible> {
        match self {
            Self::Seeded(dice) => dice.die(roll, sides),
            Self::Hosted(stream) => Ok(stream.random_range(1..=sides)),
        }
    }

    fn lot(&mut self, roll: Roll, count: u16) -> Result<u16, Infallible> {
        match self {
            Self::Seeded(dice) => dice.lot(roll, count),
            Self::Hosted(stream) => Ok(stream.random_range(0..count)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faces(key: DiceKey, drawn: u64) -> Vec<u8> {
        let (mut dice, roll) =
            (Generator::hosted(key, drawn), Roll { seat: Seat(0), by: None, purpose: "a test" });
        (0..12).map(|_| dice.die(roll, 10).unwrap()).collect()
    }

    /// The faces were worked out apart from this code, by the method in `docs/developers/protocol.md`.
    #[test]
    fn the_dice_are_pinned_and_depend_on_every_seats_number() {
        let key = DiceKey::of(DiceSeed([7; 32]));
        let mixed = faces(key.mixed_with(Seat(1), 5), 0);
        assert_eq!(mixed, [8, 6, 3, 9, 6, 9, 6, 3, 9, 1, 6, 1]);
        assert_eq!(faces(key.mixed_with(Seat(1), 5), 2)[..10], mixed[2..]);
        for other in [key, key.mixed_with(Seat(0), 5), key.mixed_with(Seat(1), 6)] {
            assert_ne!(faces(other, 0), mixed);
        }
    }
}
