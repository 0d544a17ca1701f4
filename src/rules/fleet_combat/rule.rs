//! The rules that give a sum its terms.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Saves store these by name: add new ones, but never rename one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(clap::ValueEnum))]
pub enum Rule {
    TacticalSkill,
    FleetSkill,
    CommandShip,
    CommandShipLost,
    FlagshipLost,
    Complexity,
    AttackPattern,
    Evasion,
    ClosingIn,
    ClosedOn,
    Weapons,
    Numbers,
    KeyShip,
    Referee,
    FirstInitiative,
    Reading,
    Asteroids,
    Nebula,
    Shields,
    Planet,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Rule::TacticalSkill => "Tactical skill",
            Rule::FleetSkill => "Fleet skill",
            Rule::CommandShip => "command ship",
            Rule::CommandShipLost => "command ship lost",
            Rule::FlagshipLost => "flagship lost",
            Rule::Complexity => "complexity",
            Rule::AttackPattern => "attack pattern",
            Rule::Evasion => "target’s evasion",
            Rule::ClosingIn => "Close Maneuvering",
            Rule::ClosedOn => "target’s Close Maneuvering",
            Rule::Weapons => "weapons",
            Rule::Numbers => "numbers",
            Rule::KeyShip => "key ship",
            Rule::FirstInitiative => "first initiative",
            Rule::Reading => "reading the enemy",
            Rule::Asteroids => "asteroids",
            Rule::Nebula => "nebula",
            Rule::Shields => "shields",
            Rule::Planet => "planet",
            Rule::Referee => "referee’s modifiers",
        })
    }
}
