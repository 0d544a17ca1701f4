//! The exact numbers that Battle Cry counts in.

use std::{fmt, num::NonZeroU8};

use serde::{Deserialize, Serialize};

/// Shields and armor, which go in halves. Files write them as decimals, such as `2.5`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "f32", try_from = "f32")]
pub struct Points(u16);

impl Points {
    pub const ZERO: Points = Points(0);

    pub fn whole(points: u8) -> Self {
        Self(u16::from(points) * 2)
    }

    pub fn rounded_up(self) -> u16 {
        self.0.div_ceil(2)
    }

    /// Never below zero.
    pub fn less(self, other: Points) -> Points {
        Self(self.0.saturating_sub(other.0))
    }

    pub fn restored(self, gain: Points, most: Points) -> Points {
        Self(self.0.saturating_add(gain.0)).min(most)
    }

    pub fn scaled(self, ratio: Ratio) -> Points {
        Self(ratio.of(self.0))
    }
}

impl From<Points> for f32 {
    fn from(points: Points) -> f32 {
        f32::from(points.0) / 2.0
    }
}

impl TryFrom<f32> for Points {
    type Error = String;

    fn try_from(points: f32) -> Result<Self, String> {
        if (0.0..=255.0).contains(&points) && (points * 2.0).fract() == 0.0 {
            Ok(Self((points * 2.0) as u16))
        } else {
            Err(format!("{points} is not a whole or half number from 0 to 255"))
        }
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.0 / 2, self.0 % 2) {
            (whole, 0) => write!(f, "{whole}"),
            (0, _) => write!(f, "½"),
            (whole, _) => write!(f, "{whole}½"),
        }
    }
}

/// A numerator and a denominator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ratio(u8, NonZeroU8);

impl Ratio {
    pub const WHOLE: Self = Self(1, NonZeroU8::MIN);

    /// That share of `value`, rounded up, as the rules round everything.
    pub fn of(self, value: impl Into<u16>) -> u16 {
        let share = (u32::from(value.into()) * u32::from(self.0)).div_ceil(self.1.get().into());
        u16::try_from(share).unwrap_or(u16::MAX)
    }

    /// Whether `part` is at most this share of `whole`, with no rounding.
    pub fn covers(self, part: u8, whole: u8) -> bool {
        u16::from(part) * u16::from(self.1.get()) <= u16::from(whole) * u16::from(self.0)
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.1.get() {
            1 => write!(f, "{}", self.0),
            whole => write!(f, "{}/{whole}", self.0),
        }
    }
}

/// A cost in ten-thousandths of a ducat, in which the squared Space multiplier is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cost(pub u64);

impl Cost {
    pub const PER_DUCAT: u64 = 10_000;

    pub fn ducats(self) -> f64 {
        self.0 as f64 / Self::PER_DUCAT as f64
    }
}
