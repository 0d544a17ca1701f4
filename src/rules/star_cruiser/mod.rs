//! Star Cruiser's strategic rules, by Duran Goodyear and Kevin Clark: its map, its numbers and its
//! tests. They have no combat of their own, so `campaign` joins them to the tabletop systems.

pub mod calc;
pub mod map;
#[cfg(test)]
mod tests;

use std::{fmt, num::NonZeroU8};

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::game::{D10, RulesTable, SetupError, Source, Sum, TableCell};

const TRANSIT: &str = "Transit points";
pub const SPEEDS: std::ops::RangeInclusive<f64> = 0.5..=10.0;

#[derive(Debug, thiserror::Error)]
#[error("the `speed` must be from {} to {}", SPEEDS.start(), SPEEDS.end())]
struct SpeedOutOfRange;

pub fn check_speed(speed: f64) -> Result<(), SetupError> {
    SetupError::unless_at("speed", SPEEDS.contains(&speed), || SpeedOutOfRange)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub transit: Transit,
    pub links: Links,
    pub initiative: Initiative,
    pub recon: Recon,
    pub repair: Repair,
    pub assault: Assault,
    /// Old saves lack these two.
    #[serde(default)]
    pub mines: Mines,
    #[serde(default)]
    pub building: Building,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
pub enum Rule {
    Die,
    FleetTactics,
    LastEngagement,
    Transit,
    Mines,
    CrewQuality,
    ShortHanded,
    Sensor,
    Signature,
    Orbit,
    Fortified,
    Numbers,
    AntiAir,
    Tie,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Rule::Die => "die",
            Rule::FleetTactics => "Fleet Tactics",
            Rule::LastEngagement => "last engagement",
            Rule::Transit => "transit points",
            Rule::Mines => "mines",
            Rule::CrewQuality => "crew quality",
            Rule::ShortHanded => "short-handed",
            Rule::Sensor => "sensor",
            Rule::Signature => "signature",
            Rule::Orbit => "orbit secured",
            Rule::Fortified => "fortified",
            Rule::Numbers => "numbers",
            Rule::AntiAir => "anti-air",
            Rule::Tie => "last week’s tie",
        })
    }
}

/// A d10's face and then its modifiers. Before it is rolled, the face is given as 0.
pub type Test = Sum<Rule>;

fn faces() -> impl Iterator<Item = i32> + Clone {
    1..=D10.into()
}

/// The chance that two d10s, with these modifiers, give totals of which `holds` is true.
fn chance_of_pair([first, second]: [i32; 2], holds: impl Fn([i32; 2]) -> bool) -> f64 {
    let pairs = faces().flat_map(|one| faces().map(move |other| [one + first, other + second]));
    pairs.filter(|&pair| holds(pair)).count() as f64 / f64::from(D10 * D10)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Transit {
    source: Source,
    halves: [u8; 20],
}

/// Transit points, in halves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Points(u8);

impl Points {
    /// The half is a step in even weeks.
    pub fn steps_in(self, week: u16) -> usize {
        usize::from(self.0 / 2 + self.0 % 2 * u8::from(week.is_multiple_of(2)))
    }

    pub fn exactly(self) -> f64 {
        f64::from(self.0) / 2.0
    }
}

impl Transit {
    pub fn points(&self, speed: f64) -> Points {
        let row = (1..).zip(self.halves).find(|&(halves, _)| f64::from(halves) == speed * 2.0);
        // The curve that gives every printed row.
        Points(row.map_or((16.8 * speed / (speed + 4.62)).round() as u8, |(_, halves)| halves))
    }

    /// That of the nearest row.
    pub fn cell(&self, speed: f64) -> TableCell {
        TableCell {
            table: TRANSIT,
            row: ((speed * 2.0).round() as usize).clamp(1, self.halves.len()) - 1,
            column: 0,
        }
    }

    pub fn as_text(&self) -> RulesTable {
        let row =
            |(speed, halves)| [speed, halves].map(|halves| Points(halves).exactly().to_string());
        RulesTable::new(TRANSIT, self.source, ["Speed", "Points"], (1..).zip(self.halves).map(row))
    }
}

/// For the option of timed crossings.
pub fn weeks_to_cross(light_years: f64, speed: f64) -> u16 {
    ((light_years / (7.0 * speed)).ceil() as u16).max(1)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Links {
    source: Source,
    long_tenths: u8,
    long_cost: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Initiative {
    source: Source,
    last_engagement: u8,
    points_for_one: NonZeroU8,
    mines: u8,
}

/// What a side brings to the roll for initiative.
pub struct Readiness {
    pub fleet_tactics: u8,
    pub won_last: Option<bool>,
    /// Of its fastest task force, and of the enemy's.
    pub fastest: [Points; 2],
    pub mines: bool,
}

impl Initiative {
    pub fn test(&self, die: u8, side: &Readiness) -> Test {
        let mut test = Sum::of(Rule::Die, die);
        let swing = side.won_last.map_or(0, |won| if won { 1 } else { -1 });
        let lead = side.fastest[0].0.saturating_sub(side.fastest[1].0);
        test.add(Rule::FleetTactics, side.fleet_tactics);
        test.add(Rule::LastEngagement, swing * i32::from(self.last_engagement));
        test.add(Rule::Transit, lead / 2 / self.points_for_one);
        test.add(Rule::Mines, self.mines * u8::from(side.mines));
        test
    }

    /// That the first of two wins it, with ties rolled again.
    pub fn chance(modifiers: [i32; 2]) -> f64 {
        chance_of_pair(modifiers, |[own, other]| own > other)
            / chance_of_pair(modifiers, |[own, other]| own != other)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Sensor {
    Low,
    #[default]
    Moderate,
    High,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recon {
    source: Source,
    pub target: u8,
    sensors: [u8; 3],
}

pub struct Scout {
    pub crew_quality: i8,
    pub short_handed: bool,
    pub sensor: Sensor,
}

/// To the nearest one, with halves rounded up.
pub fn average_signature(signatures: impl ExactSizeIterator<Item = u8>) -> u8 {
    let ships = signatures.len().max(1);
    ((2 * signatures.map(usize::from).sum::<usize>() + ships) / (2 * ships)) as u8
}

impl Recon {
    pub fn test(&self, die: u8, scout: &Scout, signature: u8) -> Test {
        let mut test = Sum::of(Rule::Die, die);
        test.add(Rule::CrewQuality, scout.crew_quality);
        test.add(Rule::ShortHanded, -i32::from(scout.short_handed));
        test.add(Rule::Sensor, self.sensors[scout.sensor as usize]);
        test.add(Rule::Signature, -i32::from(signature));
        test
    }

    pub fn succeeds(&self, total: i32) -> bool {
        total >= self.target.into()
    }

    pub fn chance(&self, modifier: i32) -> f64 {
        faces().filter(|die| self.succeeds(die + modifier)).count() as f64 / f64::from(D10)
    }
}

/// The most on a d100 that finds an intruder, for a patrol of that many planets.
pub fn patrol_percent(planets: usize) -> u8 {
    (100 / planets.max(1)) as u8
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Repair {
    source: Source,
    pub points: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mines {
    source: Source,
    /// What it costs to mine a system.
    pub supplies: u8,
}

impl Default for Mines {
    fn default() -> Self {
        Self { source: Source::Ruling, supplies: 5 }
    }
}

/// What a ship of each role costs in build points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Building {
    source: Source,
    pub battleship: NonZeroU8,
    pub cruiser: NonZeroU8,
    pub escort: NonZeroU8,
    pub transport: NonZeroU8,
    pub scout: NonZeroU8,
    /// How many of each type a side can build in one war.
    pub most: NonZeroU8,
}

impl Default for Building {
    fn default() -> Self {
        let [battleship, cruiser, escort, transport, scout, most] =
            [24, 14, 8, 4, 6, 8].map(|number| NonZeroU8::new(number).unwrap_or(NonZeroU8::MIN));
        Self { source: Source::Ruling, battleship, cruiser, escort, transport, scout, most }
    }
}

impl Building {
    pub fn as_text(&self) -> RulesTable {
        let rows = [
            ("Battleship", self.battleship),
            ("Cruiser", self.cruiser),
            ("Escort", self.escort),
            ("Scout", self.scout),
            ("Transport", self.transport),
        ];
        let rows = rows.map(|(role, cost)| [role.to_owned(), cost.to_string()]);
        RulesTable::new("Building costs", self.source, ["Role", "Build points"], rows)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Assault {
    source: Source,
    pub orbit: u8,
    fortified: u8,
    numbers: u8,
    anti_air: u8,
    tie: u8,
    pub troops_a_ship: u16,
}

/// Pairs list the attacker first.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Landing {
    pub troops: [u32; 2],
    pub orbit_secured: bool,
    pub fortified: bool,
    pub anti_air: bool,
    /// Whom the last roll's tie favours.
    pub tie: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decision {
    Taken,
    GoesOn,
    Tied,
    Repulsed,
}

impl Decision {
    pub fn of([attacker, defender]: [i32; 2]) -> Self {
        match () {
            () if attacker == defender => Self::Tied,
            () if attacker >= 2 * defender => Self::Taken,
            () if defender >= 2 * attacker => Self::Repulsed,
            () => Self::GoesOn,
        }
    }

    pub fn chance(self, modifiers: [i32; 2]) -> f64 {
        chance_of_pair(modifiers, |totals| Self::of(totals) == self)
    }
}

impl Assault {
    pub fn tests(&self, dice: [u8; 2], landing: &Landing) -> [Test; 2] {
        [0, 1].map(|place| {
            let mut test = Sum::of(Rule::Die, dice[place]);
            let mut add = |rule, worth: u8, times: u32| {
                test.add(rule, i32::from(worth) * times.min(100) as i32)
            };
            if place == 0 {
                add(Rule::Orbit, self.orbit, landing.orbit_secured.into());
            } else {
                add(Rule::Fortified, self.fortified, landing.fortified.into());
                add(Rule::AntiAir, self.anti_air, landing.anti_air.into());
            }
            let multiple = landing.troops[place] / landing.troops[1 - place].max(1);
            add(Rule::Numbers, self.numbers, multiple.saturating_sub(1));
            add(Rule::Tie, self.tie, (landing.tie == Some(place)).into());
            test
        })
    }
}
