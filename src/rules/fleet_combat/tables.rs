//! Every number in the rules, as `assets/fleet-combat/tables.ron` gives it.

use std::num::{NonZeroU8, NonZeroU16};

use serde::{Deserialize, Serialize};

use super::{
    patterns::{Complexity, Pattern},
    problem::RuleProblem,
};
use crate::game::{D100, SetupError, Source};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub wings: WingRules,
    pub command: CommandRules,
    pub maneuvers: ManeuverRules,
    pub patterns: Table<Pattern>,
    pub volleys: VolleyRules,
    pub spread: Table<SpreadRow>,
    pub fates: Table<FateRow>,
    pub length: LengthRules,
    pub rulings: Rulings,
    #[serde(default)]
    pub terrain: TerrainRules,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table<Row> {
    pub source: Source,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WingRules {
    pub source: Source,
    pub fewest_ships: u8,
    pub damage_per_offense: NonZeroU16,
    pub threshold_per_defense: NonZeroU16,
    pub largest_key_bonus: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CommandRules {
    pub source: Source,
    pub bonus: u8,
    pub loss_penalty: u8,
    pub loss_rounds: u8,
    pub flagship_penalty: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ManeuverRules {
    pub source: Source,
    /// What each complexity takes off the skill, from Moderate.
    pub percent_off: [u8; 4],
    pub dramatic_margin: NonZeroU8,
    /// A wing is small up to this Maneuverability.
    pub small: u8,
    pub off_small_roll: u8,
    pub small_cap: u8,
    pub large_cap: u8,
}

impl ManeuverRules {
    /// Rounded half up.
    pub fn deduction(&self, skill: u8, complexity: Complexity) -> i32 {
        (i32::from(skill) * i32::from(self.percent_off[complexity as usize]) + 50) / 100
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VolleyRules {
    pub source: Source,
    pub ships_per_numbers_bonus: NonZeroU16,
    /// A miss by up to this much is a near one.
    pub near_miss: u8,
    /// What Offense is divided by, on a near miss and on a wide one.
    pub miss_divisors: [NonZeroU8; 2],
}

/// Damage is divided between `ships` ships, and a die of `die` sides more if that is not 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpreadRow {
    pub up_to: u8,
    pub ships: NonZeroU8,
    #[serde(default)]
    pub die: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FateRow {
    pub name: String,
    pub defeat_up_to: u8,
    pub victory_up_to: u8,
    /// The least and the most of the ship that is lost.
    pub percent_lost: (u8, u8),
    pub story: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LengthRules {
    pub source: Source,
    pub hours_per_10_000_ships: u8,
    pub hour_die: NonZeroU8,
    pub minute_die: NonZeroU8,
    pub fewest_minutes: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rulings {
    pub source: Source,
    pub ships_per_massed_volley: NonZeroU16,
    pub quiet_rounds: u8,
    pub drawn_within_percent: u8,
    /// With none, the favoured side goes first whatever it rolls.
    #[serde(default = "usual_first_initiative_bonus")]
    pub first_initiative_bonus: Option<u8>,
    /// What reading the enemy adds to Offense.
    #[serde(default = "usual_reading_percent")]
    pub reading_percent: u8,
}

fn usual_first_initiative_bonus() -> Option<u8> {
    Some(15)
}

fn usual_reading_percent() -> u8 {
    50
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TerrainRules {
    pub source: Source,
    /// For each pattern that a large wing fails among asteroids.
    pub collision_damage: u8,
    pub nebula_penalty: u8,
    pub planet_defense: u8,
}

/// For a save that was made without the table.
impl Default for TerrainRules {
    fn default() -> Self {
        Self { source: Source::Ruling, collision_damage: 4, nebula_penalty: 10, planet_defense: 2 }
    }
}

impl Tables {
    pub(super) fn check(&self) -> Result<(), SetupError> {
        let fates = || self.fates.rows.iter();
        let columns: [(_, Vec<u8>); 3] = [
            ("spread", self.spread.rows.iter().map(|row| row.up_to).collect()),
            ("fates", fates().map(|row| row.defeat_up_to).collect()),
            ("fates", fates().map(|row| row.victory_up_to).collect()),
        ];
        let rises = |tops: &Vec<u8>| {
            tops.is_sorted_by(|a, b| a < b) && tops.last() == Some(&D100) && tops[0] > 0
        };
        for (table, tops) in &columns {
            SetupError::unless_at(table, rises(tops), || RuleProblem::RowsDoNotRise)?;
        }
        // Otherwise a ship's fate could be rerolled for ever.
        let covered =
            |lost| fates().any(|row| (row.percent_lost.0..row.percent_lost.1).contains(&lost));
        SetupError::unless_at("fates", (0..100).all(covered), || RuleProblem::FatesLeaveAGap)?;
        SetupError::unless_at_most(
            self.patterns.rows.len(),
            ("the table", u8::MAX.into(), "patterns"),
        )
        .map_err(|error| error.at("patterns"))
    }
}
