//! Chasing the wings that fled, which is a new battle between the survivors.

use super::{
    WingId,
    scenario::{Rank, Setup, ShipEntry, SideEntry, Wear, WingEntry},
    state::State,
};
use crate::game::{Fate, Ruleset, Side};

/// The wings in action whose enemy has a wing that withdrew. If both sides have such, the winner's.
pub fn able_wings(state: &State) -> Vec<WingId> {
    let Some(verdict) = state.standing.verdict else { return Vec::new() };
    let first = verdict.winner.unwrap_or(Side::First);
    let able = |side: Side| {
        let fled = state.wings_of(side.enemy()).any(|wing| has_fled(state, wing));
        state.in_action(side).filter(|_| fled).collect::<Vec<_>>()
    };
    [first, first.enemy()].map(able).into_iter().find(|wings| !wings.is_empty()).unwrap_or_default()
}

fn has_fled(state: &State, wing: WingId) -> bool {
    state.wing(wing).fate == Fate::Withdrawn
}

/// Those of the [`able_wings`] that are `sent`, against all the enemy's that withdrew.
pub fn setup(fought: &Setup, state: &State, sent: &[WingId]) -> Option<Setup> {
    let mut pursuers = able_wings(state);
    pursuers.retain(|wing| sent.contains(wing));
    let (chasing, mut next) = (state.wing(*pursuers.first()?).side, fought.clone());
    let scenario = &mut next.scenario;
    scenario.title =
        format!("Pursuit after {}", scenario.title.trim_start_matches("Pursuit after "));
    (scenario.summary, scenario.setting, scenario.story) = Default::default();
    (scenario.first_initiative, scenario.objective) = (None, None);
    for (entry, side) in scenario.sides.iter_mut().zip(Side::BOTH) {
        let joins =
            |wing| if side == chasing { pursuers.contains(&wing) } else { has_fled(state, wing) };
        regroup(entry, state, side, joins);
    }
    super::FleetCombat::start(&next).is_ok().then_some(next)
}

/// Makes the side's entry anew, from what is left of the wings that are `wanted`.
pub fn regroup(entry: &mut SideEntry, state: &State, side: Side, wanted: impl Fn(WingId) -> bool) {
    let wings = state.wings_of(side).filter(|&wing| wanted(wing));
    entry.wings = wings.map(|wing| survivors(state, wing)).collect();
    for commander in &state.roster.fleet(side).commanders {
        let is_new = entry.commanders.iter().all(|listed| listed.name != commander.name);
        entry.commanders.extend(is_new.then(|| commander.clone()));
    }
    gather_stragglers(&mut entry.wings, state.tables().wings.fewest_ships);
    (entry.wing_limit, entry.key_points) = (None, None);
}

fn survivors(state: &State, id: WingId) -> WingEntry {
    let (wing, roster) = (state.wing(id), &state.roster);
    let rank = if wing.plan.flagship { Rank::Flagship } else { Rank::CommandShip };
    let mut ships: Vec<ShipEntry> = Vec::new();
    for &ship in wing.plan.ships.iter().filter(|&&ship| state.left(ship) > 0) {
        let spec = roster.ship(ship);
        let entry = ShipEntry {
            class: roster.class(ship).name.clone(),
            name: spec.name.clone(),
            count: 1,
            crew: Some(spec.crew),
            command: Some(spec.command),
            rank: (wing.plan.command_ship == Some(ship)).then_some(rank),
            key: wing.plan.key_ship.filter(|key| key.ship == ship).map(|key| key.key),
            wear: Wear { damage: state.damage(ship) },
        };
        match ships
            .iter_mut()
            .find(|alike| ShipEntry { count: 1, ..ShipEntry::clone(alike) } == entry)
        {
            Some(alike) => alike.count += 1,
            None => ships.push(entry),
        }
    }
    WingEntry {
        name: wing.plan.name.clone(),
        player: roster.lineup.player(wing.seat).to_owned(),
        arrives: None,
        arrives_when: None,
        arrives_by: None,
        hidden: false,
        commander: wing
            .plan
            .commander
            .map(|one| roster.fleet(wing.side).commanders[one].name.clone()),
        ships,
    }
}

/// Ships too few to start a battle as a wing join another of their player's, and lose their ranks.
fn gather_stragglers(wings: &mut Vec<WingEntry>, fewest: u8) {
    let mut index = 0;
    while index < wings.len() {
        let too_few =
            wings[index].ships.iter().map(|entry| entry.count).sum::<u16>() < fewest.into();
        let host = (0..wings.len())
            .find(|&other| other != index && wings[other].player == wings[index].player);
        if let Some(host) = host.filter(|_| too_few) {
            let ships = std::mem::take(&mut wings[index].ships).into_iter();
            wings[host].ships.extend(ships.map(|entry| ShipEntry {
                rank: None,
                key: None,
                ..entry
            }));
            wings.remove(index);
        } else {
            index += 1;
        }
    }
}
