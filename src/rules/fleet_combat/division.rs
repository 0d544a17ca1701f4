//! Dividing a fleet into wings, before the battle.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{
    refusal::Refusal,
    scenario::KeyBonus,
    state::{State, Wing},
};
use crate::game::{Refusing, Seat, ShipId};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WingPlan {
    pub name: String,
    /// A place in the fleet's list of commanders.
    pub commander: Option<usize>,
    pub ships: Vec<ShipId>,
    pub command_ship: Option<ShipId>,
    /// Whether its command ship is the fleet's flagship.
    pub flagship: bool,
    pub key_ship: Option<KeyShip>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KeyShip {
    pub ship: ShipId,
    pub key: KeyBonus,
}

/// What its side's other seats and reinforcements leave for a seat to use.
pub struct Allowance {
    pub wings: usize,
    pub key_points: u32,
    /// The best first.
    pub commanders: Vec<usize>,
    /// Whether the flagship is among its ships.
    pub flagship: bool,
}

pub fn allowance(state: &State, seat: Seat) -> Allowance {
    let side = state.roster.lineup.side_of(seat);
    let fleet = state.roster.fleet(side);
    let others = || {
        state
            .wings
            .iter()
            .filter(|wing| wing.side == side && (wing.seat != seat || wing.is_expected()))
            .map(|wing| &*wing.plan)
    };
    let mut commanders: Vec<_> = (0..fleet.commanders.len())
        .filter(|&commander| others().all(|wing| wing.commander != Some(commander)))
        .collect();
    commanders.sort_by_key(|&commander| Reverse(fleet.commanders[commander].command));
    Allowance {
        wings: fleet.wing_limit.saturating_sub(others().count()),
        key_points: fleet.key_points.saturating_sub(key_points(others())),
        commanders,
        flagship: others().all(|wing| !wing.flagship),
    }
}

pub fn key_points<'a>(wings: impl Iterator<Item = &'a WingPlan>) -> u32 {
    wings.filter_map(|wing| wing.key_ship).map(|key| u32::from(key.key.bonus)).sum()
}

pub fn current(state: &State, seat: Seat) -> Vec<WingPlan> {
    formed(state, seat).map(|wing| WingPlan::clone(&wing.plan)).collect()
}

pub(super) fn formed(state: &State, seat: Seat) -> impl Iterator<Item = &Wing> {
    state.wings.iter().filter(move |wing| wing.seat == seat && !wing.is_expected())
}

/// Whether each of the seat's ships is in one of the wings, once, and no other ship is.
pub(super) fn places_each_ship<'a>(
    state: &State,
    seat: Seat,
    wings: impl Iterator<Item = &'a WingPlan>,
) -> bool {
    let mut ships: Vec<_> = wings.flat_map(|wing| wing.ships.iter().copied()).collect();
    ships.sort_unstable();
    state.roster.ships_of(seat).eq(ships)
}

pub fn check(state: &State, seat: Seat, wings: &[WingPlan]) -> Result<(), Refusal> {
    let (allowed, rules) = (allowance(state, seat), &state.tables().wings);
    Refusal::TooManyWings(allowed.wings).unless(wings.len() <= allowed.wings)?;
    Refusal::ShipsLeftOut.unless(places_each_ship(state, seat, wings.iter()))?;
    let fewest = usize::from(rules.fewest_ships).min(state.roster.ships_of(seat).count()).max(1);
    for (place, wing) in wings.iter().enumerate() {
        let (name, earlier) = (wing.name.trim(), &wings[..place]);
        Refusal::TooFewShips(fewest).unless(wing.ships.len() >= fewest)?;
        Refusal::WingName
            .unless(!name.is_empty() && earlier.iter().all(|other| other.name.trim() != name))?;
        let free = |one| {
            allowed.commanders.contains(&one)
                && earlier.iter().all(|other| other.commander != Some(one))
        };
        Refusal::CommanderTaken.unless(wing.commander.is_none_or(free))?;
        let mut ranked = wing.command_ship.into_iter().chain(wing.key_ship.map(|key| key.ship));
        Refusal::NotInWing.unless(ranked.all(|ship| wing.ships.contains(&ship)))?;
        Refusal::Flagship.unless(!wing.flagship || wing.command_ship.is_some())?;
        let bonuses = 1..=rules.largest_key_bonus;
        Refusal::KeyBonus(rules.largest_key_bonus)
            .unless(wing.key_ship.is_none_or(|key| bonuses.contains(&key.key.bonus)))?;
    }
    let flagships = wings.iter().filter(|wing| wing.flagship).count();
    Refusal::Flagship.unless(flagships == usize::from(allowed.flagship))?;
    Refusal::KeyPoints(allowed.key_points).unless(key_points(wings.iter()) <= allowed.key_points)
}

/// As many wings as are allowed, since each has a volley, with ships of like Size together and
/// about the same Size in each. The heavier wings get the better commanders, and the key ships.
pub fn sensible(state: &State, seat: Seat) -> Vec<WingPlan> {
    dealt_out(state, seat, false)
}

/// As [`sensible`], but with small ships among the large, to bring each wing's Maneuverability down.
pub fn mixed(state: &State, seat: Seat) -> Vec<WingPlan> {
    dealt_out(state, seat, true)
}

fn dealt_out(state: &State, seat: Seat, mixed: bool) -> Vec<WingPlan> {
    let (allowed, roster, rules) = (allowance(state, seat), &state.roster, &state.tables().wings);
    let size = |ship: &ShipId| u32::from(roster.ship(*ship).size);
    let mut ships: Vec<_> = roster.ships_of(seat).collect();
    ships.sort_by_key(|ship| (Reverse(size(ship)), roster.ship(*ship).name.is_none()));
    let fewest = usize::from(rules.fewest_ships).clamp(1, ships.len());
    let count = allowed.wings.min(ships.len() / fewest);
    if mixed {
        ships =
            (0..count).flat_map(|first| ships.iter().copied().skip(first).step_by(count)).collect();
    }
    let (mut wings, mut key_points) = (current(state, seat), allowed.key_points);
    while wings.len() < count {
        wings.push(WingPlan { name: fresh_name(&wings), ..WingPlan::default() });
    }
    let mut rest = &ships[..];
    for (index, wing) in wings.iter_mut().enumerate() {
        let to_come = count - index - 1;
        let share = rest.iter().map(size).sum::<u32>().div_ceil(to_come as u32 + 1);
        let mut so_far = 0;
        let within_share = |ship: &&ShipId| {
            so_far += size(ship);
            so_far <= share
        };
        let taken = rest.iter().take_while(within_share).count();
        let members;
        (members, rest) = rest.split_at(taken.clamp(fewest, rest.len() - to_come * fewest));
        let bonus = key_points.min(rules.largest_key_bonus.into());
        key_points -= bonus;
        // Apart from the command ship, so that it can make up for that ship's loss.
        let ship = *members.get(1).unwrap_or(&members[0]);
        let key = KeyBonus { bonus: bonus as u8, maneuverability: false };
        *wing = WingPlan {
            name: std::mem::take(&mut wing.name),
            commander: allowed.commanders.get(index).copied(),
            ships: members.to_vec(),
            command_ship: Some(members[0]),
            flagship: allowed.flagship && index == 0,
            key_ship: (bonus > 0).then_some(KeyShip { ship, key }),
        };
    }
    wings
}

pub fn fresh_name(wings: &[WingPlan]) -> String {
    let mut names = (wings.len() + 1..).map(|number| format!("Wing {number}"));
    names.find(|name| wings.iter().all(|wing| wing.name.trim() != name)).unwrap_or_default()
}
