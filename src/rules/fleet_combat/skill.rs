//! The Fleet skill roll: two d10s, which twins bring lower.

use std::{fmt, sync::LazyLock};

use serde::{Deserialize, Serialize};

use crate::game::{D10, Dice, Roll};

/// Faces run from 1 to 10, and a 10 is the digit 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SkillRoll {
    tens: u8,
    ones: u8,
    /// After twins: how many further dice showed the twin, and the face that ended the run.
    run: Option<(u8, u8)>,
}

impl SkillRoll {
    #[inline]
    pub fn roll<D: Dice>(dice: &mut D, roll: Roll) -> Result<Self, D::Error> {
        dice.handful(roll, D10, 2)?;
        let (tens, ones) = (dice.die(roll, D10)?, dice.die(roll, D10)?);
        let (mut repeats, mut run) = (0_u8, None);
        while tens == ones && run.is_none() {
            dice.explain(roll, || "after twins, a further die to subtract".to_owned());
            match dice.die(roll, D10)? {
                twin if twin == tens => repeats = repeats.saturating_add(1),
                last => run = Some((repeats, last)),
            }
        }
        Ok(Self { tens, ones, run })
    }

    fn percentile(self) -> i32 {
        match i32::from(self.tens % D10 * D10 + self.ones % D10) {
            0 => 100,
            percentile => percentile,
        }
    }

    fn further(self) -> impl Iterator<Item = u8> {
        let faces = move |(repeats, last): (u8, u8)| {
            std::iter::repeat_n(self.tens, repeats.into()).chain([last])
        };
        self.run.into_iter().flat_map(faces)
    }

    pub fn total(self) -> i32 {
        self.percentile() - self.run.map_or(0, |_| self.further().map(i32::from).sum())
    }

    /// How many of these rising limits it exceeds.
    pub fn band(self, limits: [i32; 2]) -> usize {
        let total = self.total();
        limits.iter().filter(|&&limit| total > limit).count()
    }

    /// The two digits, and then what twins took off.
    pub fn faces(self) -> impl Iterator<Item = u8> {
        [self.tens % D10, self.ones % D10].into_iter().chain(self.further())
    }
}

/// As in "54", or "66 − 6 − 2 for twins = 58".
impl fmt::Display for SkillRoll {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.percentile())?;
        self.further().try_for_each(|face| write!(f, " − {face}"))?;
        self.run.map_or(Ok(()), |_| write!(f, " for twins = {}", self.total()))
    }
}

/// A longer run of twins is less likely than an `f64` can tell from never.
const LONGEST_RUN: u8 = 20;
const LOWEST_TOTAL: i32 = 100 - 10 * (LONGEST_RUN as i32 + 1);

/// The chance of each result of [`SkillRoll::band`].
pub fn bands(limits: [i32; 2]) -> [f64; 3] {
    let [low, middle] = limits.map(chance);
    [low, middle - low, 1.0 - middle]
}

/// The chance that a skill roll comes to `target` or less.
fn chance(target: i32) -> f64 {
    static UP_TO: LazyLock<Vec<f64>> = LazyLock::new(|| {
        let mut chances = vec![0.0; (100 - LOWEST_TOTAL) as usize];
        for (roll, chance) in every_roll() {
            chances[(roll.total() - LOWEST_TOTAL) as usize] += chance;
        }
        let running = |sum: &mut f64, chance| {
            *sum += chance;
            Some(sum.min(1.0))
        };
        chances.into_iter().scan(0.0, running).collect()
    });
    usize::try_from(target - LOWEST_TOTAL).map_or(0.0, |at| UP_TO.get(at).copied().unwrap_or(1.0))
}

fn every_roll() -> Vec<(SkillRoll, f64)> {
    let mut rolls = Vec::new();
    for tens in 1..=D10 {
        for other in (1..=D10).filter(|&other| other != tens) {
            rolls.push((SkillRoll { tens, ones: other, run: None }, 0.01));
            let mut chance = 0.001;
            for repeats in 0..=LONGEST_RUN {
                rolls.push((SkillRoll { tens, ones: tens, run: Some((repeats, other)) }, chance));
                chance /= 10.0;
            }
        }
    }
    rolls
}
