//! The first side's score in each try of a position, and the differences between positions.

use crate::game::Side;

/// In halves, so that a draw is 1.
#[derive(Clone, Default)]
pub struct Scores(Vec<u8>);

/// A change in the first side's chance.
#[derive(Clone, Copy, Debug, Default)]
pub struct Swing {
    pub size: f64,
    /// Of the estimate.
    pub variance: f64,
}

/// A swing is believed once it is this many standard errors from nothing.
const CONVINCING: f64 = 3.0;

impl Scores {
    pub fn add(&mut self, winner: Option<Side>) {
        self.0.push(winner.map_or(1, |side| [2, 0][side.index()]));
    }

    pub fn chance(&self) -> f64 {
        self.0.iter().map(|&score| f64::from(score)).sum::<f64>() / (2 * self.0.len()) as f64
    }

    /// Tries with the same number had much the same dice, so it is their differences that count.
    pub fn swing_to(&self, later: &Self) -> Swing {
        let (size, tries) = (later.chance() - self.chance(), self.0.len() as f64);
        let gaps = self
            .0
            .iter()
            .zip(&later.0)
            .map(|(&from, &to)| (f64::from(to) - f64::from(from)) / 2.0 - size);
        Swing { size, variance: gaps.map(|gap| gap * gap).sum::<f64>() / (tries - 1.0) / tries }
    }
}

impl Swing {
    pub fn total(swings: impl Iterator<Item = Self>) -> Self {
        swings.fold(Self::default(), |all, one| Self {
            size: all.size + one.size,
            variance: all.variance + one.variance,
        })
    }

    /// Its size, or nothing if that could be the noise of the tries.
    pub fn if_clear(self) -> f64 {
        if self.size.abs() > CONVINCING * self.variance.sqrt() { self.size } else { 0.0 }
    }
}
