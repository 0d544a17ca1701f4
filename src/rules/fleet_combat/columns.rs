//! The columns of a fleet's CSV roster.

use serde::{Deserialize, Serialize};

use super::scenario::{Class, Commander, KeyBonus, Rank, ShipEntry, SideEntry, WingEntry};
use crate::game::{RosterProblem, SetupError, cells};

const RANKS: [(&str, Option<Rank>); 3] =
    [("", None), ("command ship", Some(Rank::CommandShip)), ("flagship", Some(Rank::Flagship))];

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Row {
    wing: String,
    ship: String,
    class: String,
    count: Option<u16>,
    damage: u8,
    crew: Option<u8>,
    command: Option<u8>,
    rank: String,
    key_bonus: Option<u8>,
    key_maneuverability: String,
    commander: String,
    commander_skill: Option<u8>,
}

pub fn write(fleet: &SideEntry, wing: &WingEntry, ship: &ShipEntry) -> Row {
    let commander = fleet.commanders.iter().find(|one| Some(&one.name) == wing.commander.as_ref());
    Row {
        wing: wing.name.clone(),
        ship: ship.name.clone().unwrap_or_default(),
        class: ship.class.clone(),
        count: Some(ship.count),
        damage: ship.wear.damage,
        crew: ship.crew.or(Some(fleet.crew)),
        command: ship.command.or(Some(fleet.command)),
        rank: RANKS.iter().find(|rank| rank.1 == ship.rank).map_or("", |rank| rank.0).to_owned(),
        key_bonus: ship.key.map(|key| key.bonus),
        key_maneuverability: cells::write_flag(ship.key.is_some_and(|key| key.maneuverability)),
        commander: wing.commander.clone().unwrap_or_default(),
        commander_skill: commander.map(|one| one.command),
    }
}

/// The first row's crew sets the fleet's.
pub fn read(row: Row, _: &Class, fleet: &mut SideEntry, group: usize) -> Result<(), SetupError> {
    if fleet.wings.len() == 1 && fleet.wings[0].ships.len() == 1 {
        (fleet.crew, fleet.command) =
            (row.crew.unwrap_or(fleet.crew), row.command.unwrap_or(fleet.command));
    }
    let WingEntry { commander, ships, .. } = &mut fleet.wings[group];
    match (row.commander, &commander) {
        (name, _) if name.is_empty() => {}
        (name, Some(first)) if name == *first => {}
        (name, Some(first)) => {
            return Err(RosterProblem::TwoCommanders(first.clone(), name).into());
        }
        (name, None) => {
            *commander = Some(name.clone());
            fleet
                .commanders
                .push(Commander { name, command: row.commander_skill.unwrap_or(fleet.command) });
        }
    }
    let Some(ship) = ships.last_mut() else { return Ok(()) };
    let rank = RANKS.iter().find(|rank| cells::plain(rank.0) == cells::plain(&row.rank));
    let unknown = || {
        RosterProblem::NotAChoice { choices: "flagship or command ship", cell: row.rank.clone() }
            .in_column("rank")
    };
    let maneuverability = cells::read_flag("key_maneuverability", &row.key_maneuverability)?;
    ship.rank = rank.ok_or_else(unknown)?.1;
    ship.key =
        row.key_bonus.filter(|&bonus| bonus > 0).map(|bonus| KeyBonus { bonus, maneuverability });
    (ship.count, ship.wear.damage) = (row.count.unwrap_or(1), row.damage);
    ship.crew = row.crew.filter(|&crew| crew != fleet.crew);
    ship.command = row.command.filter(|&command| command != fleet.command);
    Ok(())
}
