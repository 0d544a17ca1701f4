//! Commanders, and which of their nine skills applies.

use serde::{Deserialize, Serialize};

use super::{events::Check, rule::Rule, state::State};
use crate::game::{Dice, Roll, ShipId, SquadronId};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Commander {
    pub name: String,
    #[serde(default)]
    pub ship: ShipSkills,
    #[serde(default)]
    pub squadron: GroupSkills,
    #[serde(default)]
    pub fleet: GroupSkills,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ShipSkills {
    pub helmsman: u8,
    pub gunnery: u8,
    pub leadership: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GroupSkills {
    pub maneuver: u8,
    pub formation: u8,
    pub command: u8,
}

/// A commander's, apart from any squadron.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Skills {
    pub ship: ShipSkills,
    pub squadron: GroupSkills,
    pub fleet: GroupSkills,
}

impl GroupSkills {
    fn or_higher(self, other: Self) -> Self {
        Self {
            maneuver: self.maneuver.max(other.maneuver),
            formation: self.formation.max(other.formation),
            command: self.command.max(other.command),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill {
    pub name: Rule,
    pub rating: u8,
}

impl Skill {
    pub(super) fn check<D: Dice>(
        self,
        state: &State,
        roll: Roll,
        dice: &mut D,
    ) -> Result<Check, D::Error> {
        let target = state.tables().checks.target;
        dice.explain(roll, || format!("{}, TN {target}", self.name));
        Ok(Check { skill: self.name, roll: dice.pool(roll, self.rating.into())?, target })
    }
}

impl Check {
    pub fn successes(self) -> u16 {
        self.roll.successes(self.target)
    }
}

/// The skills that a squadron has now, given its size and whether its commander is with it.
/// A fleet stays one, whatever it loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SkillsInForce {
    pub lone_ship: Option<ShipId>,
    pub speed: Skill,
    pub command: Skill,
}

/// The commander's skills for a ship and for a group, or none if their ship is out of action.
#[inline(always)]
fn ratings(state: &State, squadron: SquadronId) -> (ShipSkills, GroupSkills) {
    let spec = state.roster.squadron(squadron);
    if !state.ship(spec.commanders_ship()).in_action() {
        Default::default()
    } else if spec.ships().len() >= state.tables().checks.fleet_size.into() {
        (spec.commander.ship, spec.commander.fleet.or_higher(spec.commander.squadron))
    } else {
        (spec.commander.ship, spec.commander.squadron)
    }
}

#[inline(always)]
pub fn skills(state: &State, squadron: SquadronId) -> SkillsInForce {
    let ((ship, group), size) = (ratings(state, squadron), state.squadron(squadron).size);
    let lone_ship = if size == 1 { state.members(squadron).next() } else { None };
    let skill = |name, rating| Skill { name, rating };
    let (speed, command) = match lone_ship {
        Some(_) => (skill(Rule::Helmsman, ship.helmsman), skill(Rule::Leadership, ship.leadership)),
        None => (skill(Rule::Maneuver, group.maneuver), skill(Rule::Command, group.command)),
    };
    SkillsInForce { lone_ship, speed, command }
}

/// The skill that adds dice to this ship's weapons.
pub fn weapon_skill(state: &State, ship: ShipId) -> Skill {
    let squadron = state.spec(ship).squadron;
    let (ShipSkills { gunnery, .. }, GroupSkills { formation, .. }) = ratings(state, squadron);
    if state.roster.squadron(squadron).commanders_ship() == ship && gunnery >= formation {
        Skill { name: Rule::Gunnery, rating: gunnery }
    } else {
        Skill { name: Rule::Formation, rating: formation }
    }
}

/// The best bonus among the side's command ships near the commander.
pub(super) fn command_ship_bonus(state: &State, squadron: SquadronId) -> u8 {
    let spec = state.roster.squadron(squadron);
    let commander = state.ship(spec.commanders_ship());
    let near = |ship| state.ship(ship).at.distance(commander.at) <= state.tables().command.range;
    (state.fleet(spec.side))
        .filter(|&ship| commander.in_action() && near(ship))
        .map(|ship| state.spec(ship).command)
        .max()
        .unwrap_or(0)
}
