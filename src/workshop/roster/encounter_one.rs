//! Encounter One's columns.

use serde::{Deserialize, Serialize};

use super::{Listed, cells};
use crate::rules::encounter_one::{
    EncounterOne,
    scenario::{ShipEntry, SideEntry, SquadronEntry, Wear},
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Row {
    squadron: String,
    ship: String,
    class: String,
    hull_lost: u8,
    items_lost: String,
    fighters_lost: u8,
    flagship: String,
    no_computer: String,
    factors: String,
    speed: Option<u8>,
}

impl Listed for EncounterOne {
    type Row = Row;

    fn row(_: &SideEntry, squadron: &SquadronEntry, ship: &ShipEntry) -> Row {
        Row {
            squadron: squadron.name.clone(),
            ship: ship.name.clone(),
            class: ship.class.clone(),
            hull_lost: ship.wear.hull,
            items_lost: cells::write_within(&ship.wear.items),
            fighters_lost: ship.wear.fighters,
            flagship: cells::write_flag(ship.flagship),
            no_computer: cells::write_flag(ship.no_computer),
            factors: cells::write_within(&ship.factors),
            speed: Some(squadron.speed),
        }
    }

    fn fill(row: Row, fleet: &mut SideEntry, group: usize) -> Result<(), String> {
        let SquadronEntry { speed, ships, .. } = &mut fleet.squadrons[group];
        let Some((ship, earlier)) = ships.split_last_mut() else { return Ok(()) };
        *speed = row.speed.filter(|_| earlier.is_empty()).unwrap_or(*speed);
        let items = cells::read_within("items_lost", ['[', ']'], &row.items_lost)?;
        ship.wear = Wear { hull: row.hull_lost, items, fighters: row.fighters_lost };
        ship.flagship = cells::read_flag("flagship", &row.flagship)?;
        ship.no_computer = cells::read_flag("no_computer", &row.no_computer)?;
        ship.factors = cells::read_within("factors", ['[', ']'], &row.factors)?;
        Ok(())
    }
}
