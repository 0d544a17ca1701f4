//! Attack and evasive patterns, as data.

use std::{fmt, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

use super::MOST_WINGS;

/// A row of the battle's own table of patterns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PatternId(pub u8);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pattern {
    pub role: Role,
    pub name: String,
    /// For a wing that flies it alone, or with as few others as it allows.
    pub complexity: Complexity,
    pub effect: Effect,
    /// No other pattern may be flown in the same round.
    #[serde(default)]
    pub exclusive: bool,
    /// For reading the enemy. See [`Self::goes`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub direction: Option<Direction>,
    /// How it is drawn on the table.
    pub figure: Figure,
    pub description: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Attack,
    Evasion,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    High,
    Low,
    Wide,
    Straight,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::High, Self::Low, Self::Wide, Self::Straight];
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["high", "low", "wide", "straight"][*self as usize])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Effect {
    /// Added to the wing's attack, or taken from the enemy's.
    Benefit(u8),
    /// A benefit, and more of it for a small wing.
    Nimble { benefit: u8, when_small: u8 },
    /// Every wing gains for each that succeeds, and loses for each dramatic failure. It is a step
    /// easier from each of these numbers of wings.
    Surround { per_success: u8, per_dramatic: u8, easier_from: [u8; 2] },
    /// Each wing that succeeds gains, and each dramatic failure costs one of them that gain.
    Envelop { wings: u8, benefit: u8 },
    /// The wings that succeed and then hit pool their Offense, and raise it to this percentage.
    Pack { fewest_wings: u8, percent: u8 },
    /// Against a wing whose Maneuverability is at least `gap` greater. The cap does not apply.
    Close { gap: u8, attack: u8, evasion: u8 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Complexity {
    Moderate,
    Challenging,
    Difficult,
    Extreme,
}

impl Complexity {
    pub const ALL: [Self; 4] = [Self::Moderate, Self::Challenging, Self::Difficult, Self::Extreme];

    pub fn harder(self) -> Self {
        Self::ALL[(self as usize + 1).min(Self::Extreme as usize)]
    }

    fn easier(self, steps: usize) -> Self {
        Self::ALL[(self as usize).saturating_sub(steps)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Figure {
    Lunge,
    Arc,
    Slalom,
    Loop,
    Orbit,
    Jink,
    Dive,
    FallBack,
    Swoop,
    Sweep,
    Rock,
    Thread,
    Slant,
    Triangle,
    Pounce,
    Rings,
    Break,
    Dash,
    Plunge,
    Feint,
    WingOver,
    Roll,
    Tangle,
    Peel,
    Crest,
    Steps,
    Curl,
}

impl Figure {
    fn direction(self) -> Direction {
        use Figure::*;
        match self {
            Swoop | Slant | Crest | Curl => Direction::High,
            Loop | Dive | Plunge | Feint | WingOver | Peel | Steps => Direction::Low,
            Arc | Sweep | Orbit | Triangle | Pounce | Break | FallBack | Tangle => Direction::Wide,
            Lunge | Rock | Thread | Rings | Dash | Slalom | Roll | Jink => Direction::Straight,
        }
    }
}

/// Gives each pattern that has no direction that of its namesake among `ours`.
pub(super) fn lend_directions(patterns: &mut [Pattern], ours: &[Pattern]) {
    for pattern in patterns.iter_mut().filter(|pattern| pattern.direction.is_none()) {
        let namesake =
            ours.iter().find(|our| (our.role, &our.name) == (pattern.role, &pattern.name));
        pattern.direction = namesake.and_then(|our| our.direction);
    }
}

impl Pattern {
    /// With no direction of its own, it goes the way that its figure is drawn.
    pub fn goes(&self) -> Direction {
        self.direction.unwrap_or(self.figure.direction())
    }

    /// How many wings can fly it together.
    pub fn wings(&self) -> RangeInclusive<usize> {
        match self.effect {
            Effect::Surround { .. } => 1..=MOST_WINGS,
            Effect::Envelop { wings, .. } => wings.into()..=wings.into(),
            Effect::Pack { fewest_wings, .. } => fewest_wings.into()..=MOST_WINGS,
            Effect::Benefit(_) | Effect::Nimble { .. } | Effect::Close { .. } => 1..=1,
        }
    }

    pub fn complexity_for(&self, wings: usize) -> Complexity {
        let Effect::Surround { easier_from, .. } = self.effect else { return self.complexity };
        self.complexity.easier(easier_from.iter().filter(|&&from| wings >= from.into()).count())
    }

    /// The name by which a scenario lists it, since some names are in both tables.
    pub fn title(&self) -> String {
        match self.role {
            Role::Attack => format!("Attack {}", self.name),
            Role::Evasion => format!("Evasive {}", self.name),
        }
    }
}
