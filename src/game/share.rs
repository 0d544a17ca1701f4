//! Fractions, compared exactly, by which a battle is judged at its round limit.

use std::cmp::Ordering;

use super::{Fate, Side};

#[derive(Clone, Copy, Debug)]
pub struct Share {
    pub part: u64,
    pub whole: u64,
}

impl Share {
    /// How much of a fleet is lost, from each ship's worth and fate.
    pub fn lost(ships: impl Iterator<Item = (u64, Fate)>, withdrawn_percent: u8) -> Self {
        ships.fold(Share { part: 0, whole: 0 }, |Share { part, whole }, (worth, fate)| {
            let percent = match fate {
                Fate::Removed => return Share { part, whole },
                Fate::InAction | Fate::Expected | Fate::Aboard => 0,
                Fate::Withdrawn => withdrawn_percent,
                Fate::Disabled | Fate::Destroyed => 100,
            };
            Share {
                part: part.saturating_add(worth.saturating_mul(percent.into())),
                whole: whole.saturating_add(worth.saturating_mul(100)),
            }
        })
    }

    pub fn percent(self) -> f64 {
        100.0 * self.part as f64 / self.whole.max(1) as f64
    }

    /// Whether they differ by at most that many percentage points.
    pub fn are_within([first, second]: [Share; 2], points: u8) -> bool {
        let gap = first.cross(second).abs_diff(second.cross(first));
        gap * 100 <= u128::from(points) * u128::from(first.whole) * u128::from(second.whole)
    }

    fn cross(self, other: Share) -> u128 {
        u128::from(self.part) * u128::from(other.whole)
    }

    /// The side with the lower share, unless they are level.
    pub fn lower([first, second]: [Share; 2]) -> Option<Side> {
        match first.cross(second).cmp(&second.cross(first)) {
            Ordering::Less => Some(Side::First),
            Ordering::Greater => Some(Side::Second),
            Ordering::Equal => None,
        }
    }
}
