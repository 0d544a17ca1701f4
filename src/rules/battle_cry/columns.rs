//! The columns of a fleet's CSV roster.

use serde::{Deserialize, Serialize};

use super::{
    command::{GroupSkills, ShipSkills},
    design::{Class, Flagship, Heirloom},
    numbers::Points,
    scenario::{ShipEntry, SideEntry, SquadronEntry, Wear},
};
use crate::game::{RosterProblem, SetupError, cells};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Row {
    squadron: String,
    ship: String,
    class: String,
    shields_lost: Points,
    armor_lost: Points,
    hp_lost: u8,
    salvos_fired: u8,
    flagship: String,
    heirlooms: String,
    commander: String,
    helmsman: u8,
    gunnery: u8,
    leadership: u8,
    maneuver: u8,
    formation: u8,
    command: u8,
    fleet_maneuver: u8,
    fleet_formation: u8,
    fleet_command: u8,
}

pub fn write(_: &SideEntry, squadron: &SquadronEntry, ship: &ShipEntry) -> Row {
    let commander = &squadron.commander;
    Row {
        squadron: squadron.name.clone(),
        ship: ship.name.clone(),
        class: ship.class.clone(),
        shields_lost: ship.wear.shields,
        armor_lost: ship.wear.armor,
        hp_lost: ship.wear.hp,
        salvos_fired: ship.wear.salvos,
        flagship: match &ship.flagship {
            Some(extra) if *extra != Flagship::default() => cells::write_within(extra),
            plain => cells::write_flag(plain.is_some()),
        },
        heirlooms: cells::write_within(&ship.heirlooms),
        commander: commander.name.clone(),
        helmsman: commander.ship.helmsman,
        gunnery: commander.ship.gunnery,
        leadership: commander.ship.leadership,
        maneuver: commander.squadron.maneuver,
        formation: commander.squadron.formation,
        command: commander.squadron.command,
        fleet_maneuver: commander.fleet.maneuver,
        fleet_formation: commander.fleet.formation,
        fleet_command: commander.fleet.command,
    }
}

pub fn read(row: Row, _: &Class, fleet: &mut SideEntry, group: usize) -> Result<(), SetupError> {
    let SquadronEntry { commander, ships, .. } = &mut fleet.squadrons[group];
    let Some((ship, earlier)) = ships.split_last_mut() else { return Ok(()) };
    if earlier.is_empty() {
        let Row { helmsman, gunnery, leadership, maneuver, formation, command, .. } = row;
        commander.ship = ShipSkills { helmsman, gunnery, leadership };
        commander.squadron = GroupSkills { maneuver, formation, command };
        let (maneuver, formation, command) =
            (row.fleet_maneuver, row.fleet_formation, row.fleet_command);
        commander.fleet = GroupSkills { maneuver, formation, command };
    }
    match row.commander {
        name if name.is_empty() || name == commander.name => {}
        name if earlier.is_empty() => commander.name = name,
        name => return Err(RosterProblem::LateCommander(name).into()),
    }
    ship.wear = Wear {
        shields: row.shields_lost,
        armor: row.armor_lost,
        hp: row.hp_lost,
        salvos: row.salvos_fired,
    };
    ship.heirlooms = cells::list(&row.heirlooms)
        .iter()
        .map(|typed| heirloom(typed))
        .collect::<Result<_, _>>()?;
    ship.flagship = match cells::flag(&row.flagship) {
        Some(plain) => plain.then(Flagship::default),
        None => Some(cells::read_within("flagship", ['(', ')'], &row.flagship)?),
    };
    Ok(())
}

fn heirloom(typed: &str) -> Result<Heirloom, SetupError> {
    let (names, wanted) =
        (Heirloom::ALL.map(|one| one.to_string()), cells::plain(typed.trim_start_matches("the ")));
    let place = names.iter().position(|name| cells::plain(name) == wanted).ok_or_else(|| {
        SetupError::unknown("heirloom", typed, names.iter().map(String::as_str))
            .in_column("heirlooms")
    });
    Ok(Heirloom::ALL[place?])
}
