//! The Tactical Factor: how hard a target is to hit.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{design::Weapon, edit::Stat, geometry::Point, movement::Course, state::State};
use crate::game::{Accumulator, ShipId};

/// Saves store these by name: add new ones, but never rename one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(clap::ValueEnum))]
pub enum Rule {
    SpeedChange,
    TargetTurns,
    OwnTurns,
    ShipsFactor,
    Flight,
    Missile,
    Situation,
    Computer,
    AtLeastZero,
    Asteroids,
    Nebula,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Rule::SpeedChange => "target’s speed change",
            Rule::TargetTurns => "target’s turns",
            Rule::OwnTurns => "half own turns",
            Rule::ShipsFactor => "Ship’s Tactical Factor",
            Rule::Flight => "fighters",
            Rule::Missile => "missile",
            Rule::Situation => "situation",
            Rule::Computer => "Tactical Computer",
            Rule::AtLeastZero => "never below 0",
            Rule::Asteroids => "asteroids",
            Rule::Nebula => "nebula",
        })
    }
}

/// What a move does to spoil an enemy's aim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Evasion {
    pub speed_change: u16,
    pub turns: u8,
}

#[inline]
fn for_speed_change(state: &State, change: u16) -> u8 {
    let table = &state.chart().speed_change;
    table.cell(0_u16, table.column(change))
}

/// The optional Ship's Tactical Factor, from what its Drives can still do.
pub fn ships_factor(state: &State, ship: ShipId) -> u8 {
    let sheet = state.sheet(ship);
    let from_drives =
        || for_speed_change(state, sheet.acceleration().into()).saturating_add(sheet.turns());
    sheet.announced_factor.unwrap_or_else(from_drives)
}

/// The factor that a move earns.
#[inline]
pub fn earned<S: Accumulator<Rule>>(state: &State, evasion: Evasion) -> S {
    let mut factor = S::from_term(Rule::SpeedChange, for_speed_change(state, evasion.speed_change));
    factor.add_term(Rule::TargetTurns, evasion.turns);
    factor
}

/// What the target itself adds, as things stand.
#[inline]
pub fn as_target<S: Accumulator<Rule>>(state: &State, target: ShipId) -> S {
    let ship = state.ship(target);
    as_target_at(state, target, ship.at, ship.last_move)
}

/// What a ship itself adds, once it has flown that course.
pub fn as_target_after<S: Accumulator<Rule>>(state: &State, course: &Course) -> S {
    as_target_at(state, course.ship, course.to, course.evasion)
}

#[inline(always)]
fn as_target_at<S: Accumulator<Rule>>(
    state: &State,
    target: ShipId,
    at: Point,
    evasion: Evasion,
) -> S {
    let mut factor = if state.spec(target).flight {
        S::from_term(Rule::Flight, state.tables().fighters.tactical_factor)
    } else if state.roster.options.ships_tactical_factor {
        S::from_term(Rule::ShipsFactor, ships_factor(state, target))
    } else {
        earned(state, evasion)
    };
    add_situation(state, target, &mut factor);
    add_cover(state, at, &mut factor);
    factor
}

/// For a target at that point.
#[inline]
pub fn add_cover(state: &State, at: Point, factor: &mut impl Accumulator<Rule>) {
    if state.ground().asteroids.contains(at) {
        factor.add_term(Rule::Asteroids, state.tables().terrain.asteroid_factor);
    }
}

/// For a shot between those points.
#[inline]
pub fn add_haze(state: &State, from: Point, to: Point, factor: &mut impl Accumulator<Rule>) {
    if state.ground().nebulae.meets(from, to) {
        factor.add_term(Rule::Nebula, state.tables().terrain.nebula_factor);
    }
}

#[inline]
fn add_situation(state: &State, target: ShipId, factor: &mut impl Accumulator<Rule>) {
    let named = state.ship(target).factors.on(Stat::TacticalFactor);
    factor.add_modifiers(Rule::Situation, named, i32::MIN);
}

/// If the ship has a Tactical Computer: the factor that its shots have, whoever has moved how.
#[inline]
pub fn computed(state: &State, ship: ShipId) -> Option<u8> {
    let (grade, (most, least)) =
        (state.spec(ship).computer, state.tables().rulings.computer_factors);
    (grade > 0).then(|| most.saturating_sub(grade).max(least))
}

/// What a move with that evasion adds to the ship's own shots.
pub fn as_shooter(state: &State, ship: ShipId, evasion: Evasion) -> u8 {
    if state.roster.options.ships_tactical_factor || computed(state, ship).is_some() {
        0
    } else {
        evasion.turns.div_ceil(2)
    }
}

#[inline]
pub fn of_shot<S: Accumulator<Rule>>(
    state: &State,
    ship: ShipId,
    target: ShipId,
    weapon: Weapon,
) -> S {
    let mut factor: S = match computed(state, ship) {
        None => as_target(state, target),
        Some(own) => {
            let mut factor = S::from_term(Rule::Computer, own);
            add_situation(state, target, &mut factor);
            add_cover(state, state.ship(target).at, &mut factor);
            factor
        }
    };
    add_haze(state, state.ship(ship).at, state.ship(target).at, &mut factor);
    factor.add_term(Rule::OwnTurns, as_shooter(state, ship, state.ship(ship).last_move));
    if let Some(missile) =
        state.tables().missiles.of(weapon).filter(|_| !state.roster.options.no_missile_factor)
    {
        factor.add_term(Rule::Missile, missile.tactical_factor);
    }
    factor.bring_to(Rule::AtLeastZero, factor.so_far().max(0));
    factor
}
