//! Reading Battle Cry's scenarios.

use std::collections::HashSet;

use super::{Content, Document, FleetParts, from_the_middle, parts};
use crate::{
    Error,
    game::Side,
    rules::battle_cry::{
        BattleCry,
        armament::Mounts,
        design::Class,
        map::Cell,
        scenario::{HouseRules, Scenario, Setup, ShipEntry, SideEntry, SquadronEntry},
    },
};

parts::parts!(BattleCry, squadrons: SquadronEntry);
parts::named!(ShipEntry);

impl Content for BattleCry {
    type Scenario = Scenario;
    type Class = Class;
    type Fleet = SideEntry;
    type Group = SquadronEntry;
    type Ship = ShipEntry;
    type HouseRules = HouseRules;

    const TABLE_FILES: &[&str] = &["battle-cry/tables.ron"];

    fn scenario(setup: &Setup) -> &Scenario {
        &setup.scenario
    }

    fn scenario_mut(setup: &mut Setup) -> &mut Scenario {
        &mut setup.scenario
    }

    fn with_tables(scenario: Scenario) -> Result<Setup, Error> {
        let tables = Document::asset(Self::TABLE_FILES[0])?.parse()?;
        Ok(Setup { scenario, tables, mounts: Mounts::Pooled }.under_house_rules())
    }

    /// From the front of the zone, a few abreast, and on top of each other only when it is full.
    fn deploy(scenario: &mut Scenario) {
        let map = scenario.map;
        for (fleet, side) in scenario.sides.iter_mut().zip(Side::BOTH) {
            let taken: HashSet<_> = fleet.ships().filter_map(|ship| ship.at).collect();
            let abreast = (fleet.ships().count() / 3).max(ABREAST);
            let rows: Vec<_> = from_the_middle(map.rows.into()).collect();
            let last = i16::from(map.columns) - 1;
            let column = |depth: u8| [i16::from(depth), last - i16::from(depth)][side.index()];
            let zone = rows.chunks(abreast).flat_map(|rows| {
                let depths = (0..map.deployment_depth).rev();
                depths.flat_map(move |depth| {
                    rows.iter().map(move |&row| Cell(column(depth), row as i16))
                })
            });
            let mut free = zone.clone().filter(|cell| !taken.contains(cell)).chain(zone.cycle());
            for ship in fleet.ships_mut().filter(|ship| ship.at.is_none()) {
                ship.at = free.next();
            }
        }
    }
}

const ABREAST: usize = 7;
