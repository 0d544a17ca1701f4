//! Every number in the rules, as read from `assets/battle-cry/tables.ron`, which explains each.

use std::{collections::BTreeMap, fmt, num::NonZeroU8};

use serde::{Deserialize, Serialize};

use super::numbers::{Points, Ratio};
use crate::game::Source;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub checks: Checks,
    pub command: Command,
    pub fire: Fire,
    pub weapons: BTreeMap<WeaponKind, WeaponRow>,
    pub stances: Stances,
    pub hull: Hull,
    pub heirlooms: Heirlooms,
    pub options: OptionNumbers,
    pub building: Building,
    pub victory: Victory,
    #[serde(default)]
    pub terrain: TerrainNumbers,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TerrainNumbers {
    pub source: Source,
    pub asteroid_speed: NonZeroU8,
    pub asteroid_dice: u8,
    pub nebula_range: u16,
}

/// For a save that was made with no such table.
impl Default for TerrainNumbers {
    fn default() -> Self {
        let asteroid_speed = NonZeroU8::MIN.saturating_add(1);
        Self { source: Source::Ruling, asteroid_speed, asteroid_dice: 2, nebula_range: 4 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Checks {
    pub source: Source,
    pub target: u8,
    pub rounds_per_initiative: NonZeroU8,
    pub fleet_size: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Command {
    pub source: Source,
    pub range: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fire {
    pub source: Source,
    pub highest_raised_target: u8,
    pub full_ecm_range: u16,
}

impl Fire {
    pub fn ecm_lost_at(&self, range: u16) -> u16 {
        self.full_ecm_range.saturating_sub(range)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum WeaponKind {
    Laser,
    ErLaser,
    FortCannon,
    Lance,
    Antimatter,
    Missile,
    SpinalCannon,
    EarlyLance,
    RayBeam,
    HiVector,
    QfVector,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WeaponRow {
    pub source: Source,
    pub name: String,
    /// The least and the greatest.
    pub range: (u8, u8),
    pub counter: Option<Counter>,
    pub target: TargetNumber,
    pub hit: Hit,
    #[serde(default)]
    pub spot_range: Option<u8>,
    #[serde(default)]
    pub recharge_rounds: u8,
    #[serde(default)]
    pub fastest_hull: Option<u8>,
    #[serde(default)]
    pub epitaph_range: u8,
}

/// The defense that takes dice from a weapon's pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Counter {
    Ecm,
    AntiAir,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TargetNumber {
    Fixed(u8),
    /// Falls by one for each hex that the ship has moved this turn.
    Charge {
        base: u8,
        least: u8,
    },
    /// The first step whose Space the target reaches.
    BySpace {
        steps: Vec<(u32, u8)>,
        otherwise: u8,
    },
    PlusInit {
        base: u8,
        most: Option<u8>,
    },
}

/// What a success does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hit {
    pub per_success: u8,
    pub armor: Points,
    #[serde(default)]
    pub hp_through_armor: u8,
    #[serde(default)]
    pub ignores_shields: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stance {
    #[default]
    Steady,
    FullAttack,
    FullDefense,
    Rebubble,
    /// The heirloom: every stance's benefit, and no drawback.
    Zohar,
}

impl Stance {
    pub const ALL: [Stance; 5] =
        [Stance::Steady, Stance::FullAttack, Stance::FullDefense, Stance::Rebubble, Stance::Zohar];

    /// Whether it restores shields. Such a stance cannot be taken back, and is not kept.
    pub fn rebubbles(self) -> bool {
        matches!(self, Stance::Rebubble | Stance::Zohar)
    }
}

impl fmt::Display for Stance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Stance::Steady => "none",
            Stance::FullAttack => "Full Attack",
            Stance::FullDefense => "Full Defense",
            Stance::Rebubble => "Rebubble",
            Stance::Zohar => "the Zohar",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stances {
    pub source: Source,
    pub shield_loss: Points,
    pub full_attack_pool: Ratio,
    pub full_attack_shield_loss: Points,
    pub full_defense_pool: Ratio,
    pub full_defense_shield_loss: Points,
    pub rebubble_at_once: Ratio,
}

impl Stances {
    pub fn pool(&self, stance: Stance, base: u16) -> u16 {
        match stance {
            Stance::FullAttack | Stance::Zohar => self.full_attack_pool.of(base),
            Stance::FullDefense => self.full_defense_pool.of(base),
            Stance::Steady | Stance::Rebubble => base,
        }
    }

    /// The shields that one hit removes.
    pub fn shield_loss(&self, stance: Stance) -> Points {
        match stance {
            Stance::FullAttack => self.full_attack_shield_loss,
            Stance::FullDefense | Stance::Zohar => self.full_defense_shield_loss,
            Stance::Steady | Stance::Rebubble => self.shield_loss,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hull {
    pub source: Source,
    pub degraded_at: Ratio,
    pub degraded_pool: Ratio,
    pub crippled_at: Ratio,
    pub crippled_pool: Ratio,
    pub crippled_speed: Ratio,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Heirlooms {
    pub source: Source,
    pub overthruster_speed: u8,
    pub polyalloy_armor: Points,
    pub crystal_shields: Points,
    pub flux_saves_up_to: u8,
    pub song_die: NonZeroU8,
    pub holocron_command: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OptionNumbers {
    pub source: Source,
    pub spotter_range: u16,
    pub spot_pool: Ratio,
    pub ship_of_the_wall_space: u32,
    pub salvos: u8,
    pub full_attack_salvos: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Building {
    pub source: Source,
    pub armor: Part,
    pub shield: Part,
    pub anti_air: Part,
    pub two_hp: Part,
    pub command: Part,
    pub weapons: BTreeMap<WeaponKind, Part>,
    /// By the salvos that they hold.
    pub missiles: BTreeMap<u8, Part>,
    pub usual_salvos: u8,
    pub spinal_cannon: Part,
    pub spinal_dice: u8,
    pub ecm_hundredths: u16,
    /// By speed, from 0.
    pub engine_hundredths: Vec<u16>,
    pub flagship_points: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub space: u8,
    pub cost: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Victory {
    pub source: Source,
    pub withdrawn_percent: u8,
}
