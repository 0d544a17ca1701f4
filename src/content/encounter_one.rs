//! Reading Encounter One's scenarios.

use std::collections::HashSet;

use super::{Content, Document, FleetParts, from_the_middle, parts};
use crate::{
    Error,
    game::Side,
    rules::encounter_one::{
        EncounterOne,
        design::Class,
        geometry::Extent,
        scenario::{HouseRules, Scenario, Setup, ShipEntry, SideEntry, SquadronEntry},
    },
};

parts::parts!(EncounterOne, squadrons: SquadronEntry);
parts::named!(ShipEntry);

impl Content for EncounterOne {
    type Scenario = Scenario;
    type Class = Class;
    type Fleet = SideEntry;
    type Group = SquadronEntry;
    type Ship = ShipEntry;
    type HouseRules = HouseRules;

    const TABLE_FILES: &[&str] = &["encounter-one/tables.ron", "encounter-one/fire-chart.ron"];

    fn scenario(setup: &Setup) -> &Scenario {
        &setup.scenario
    }

    fn scenario_mut(setup: &mut Setup) -> &mut Scenario {
        &mut setup.scenario
    }

    fn with_tables(scenario: Scenario) -> Result<Setup, Error> {
        let tables = Document::asset(Self::TABLE_FILES[0])?.parse()?;
        let chart = Document::asset(Self::TABLE_FILES[1])?.parse()?;
        Ok(Setup { scenario, tables, chart }.under_house_rules())
    }

    /// In lines abreast, the first of them a fifth of the way across the table.
    fn deploy(scenario: &mut Scenario) {
        let Extent { width, height } = scenario.table;
        let (front, berths) = (width / 5, (height / BERTH).saturating_sub(2).max(1));
        let margin = height.saturating_sub((berths - 1) * BERTH) / 2;
        for (fleet, side) in scenario.sides.iter_mut().zip(Side::BOTH) {
            let taken: HashSet<_> = fleet.ships().filter_map(|ship| ship.at).collect();
            let lines = (0..=front).rev().step_by(BERTH.into()).flat_map(|depth| {
                let x = [depth, width - depth][side.index()];
                from_the_middle(berths).map(move |berth| (x, margin + berth * BERTH))
            });
            let mut free = lines.clone().filter(|at| !taken.contains(at)).chain(lines.cycle());
            for ship in fleet.ships_mut().filter(|ship| ship.at.is_none()) {
                ship.at = free.next();
            }
        }
    }
}

/// From one ship to the next, in M.
const BERTH: u16 = 26;
