//! What can be wrong with a set-up, an edit or a calculator's question, by these rules.

use super::{map::Cell, scenario::Wear, tables::WeaponKind};
use crate::game::D10;

#[derive(Debug, thiserror::Error)]
pub enum RuleProblem {
    #[error("`deployment_depth` must be at least 1, and at most half the map's columns")]
    DeploymentDepth,
    #[error("`rows` must be at least 1")]
    NoRows,
    #[error("{0} is inside a planet")]
    InPlanet(Cell),
    #[error("{0} is off the map")]
    OffMap(Cell),
    #[error("it starts with no HP")]
    NoHp,
    #[error("its wear ({0}) is more than it has to lose")]
    TooWorn(Wear),
    #[error("no engines are built for speed {speed}")]
    NoEngines { speed: u8 },
    #[error("its {0:?} has no dice")]
    NoDice(WeaponKind),
    #[error("missiles come with {built} salvos, not {salvos}")]
    SalvoCount { built: String, salvos: u8 },
    #[error("all its missiles must have the same number of salvos")]
    MixedSalvos,
    #[error("only missiles have salvos, and {0:?} is not one")]
    NotAMissile(WeaponKind),
    #[error("a class cannot list {0:?}: it comes with a flagship or an option")]
    NotForSale(WeaponKind),
    #[error("the weapon table has no {0:?}")]
    NotInTable(WeaponKind),
    #[error("a {weapon:?} needs a hull of speed {fastest} or less")]
    TooFast { weapon: WeaponKind, fastest: u8 },
    #[error("its class has no {0:?} to add dice to")]
    NoWeaponToRaise(WeaponKind),
    #[error("a flagship has {allowed} points to spend, not {spent}")]
    FlagshipPoints { allowed: u8, spent: u32 },
    #[error("a volley has at most {most} dice, not {dice}")]
    VolleyDice { most: u16, dice: usize },
    #[error("a target number is from 1 to {D10}, not {0}")]
    TargetNumber(u8),
    #[error("{layer}: {cause}")]
    LayerPoints { layer: &'static str, cause: String },
}
