//! The names by which modifiers point to their rules.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Saves store these by name: add new ones, but never rename one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(clap::ValueEnum))]
pub enum Rule {
    Die,
    Helmsman,
    Gunnery,
    Leadership,
    Maneuver,
    Formation,
    Command,
    ShipInit,
    CommandShip,
    BasePool,
    Degraded,
    Crippled,
    FullAttack,
    FullDefense,
    Zohar,
    SpotFire,
    Ecm,
    AntiAir,
    BaseTarget,
    Charge,
    TargetSpace,
    TargetInit,
    AlreadyHit,
    Referee,
    Asteroids,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Rule::Die => "d10",
            Rule::Helmsman => "Helmsman",
            Rule::Gunnery => "Gunnery",
            Rule::Leadership => "Leadership",
            Rule::Maneuver => "Maneuver",
            Rule::Formation => "Formation",
            Rule::Command => "Command",
            Rule::ShipInit => "Init",
            Rule::CommandShip => "command ship",
            Rule::BasePool => "base pool",
            Rule::Degraded => "degraded",
            Rule::Crippled => "crippled",
            Rule::FullAttack => "Full Attack",
            Rule::FullDefense => "Full Defense",
            Rule::Zohar => "Zohar",
            Rule::SpotFire => "spot fire",
            Rule::Ecm => "ECM",
            Rule::Asteroids => "asteroids",
            Rule::AntiAir => "AA",
            Rule::BaseTarget => "base target number",
            Rule::Charge => "hexes moved",
            Rule::TargetSpace => "target's size",
            Rule::TargetInit => "target's Init",
            Rule::AlreadyHit => "earlier hits",
            Rule::Referee => "referee’s modifiers",
        })
    }
}
