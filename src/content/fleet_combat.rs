//! Reading Fleet Combat's scenarios.

use super::{Content, Document, Named, parts};
use crate::{
    Error,
    rules::fleet_combat::{
        FleetCombat,
        scenario::{Class, HouseRules, Scenario, Setup, ShipEntry, SideEntry, WingEntry},
    },
};

parts::parts!(FleetCombat, wings: WingEntry, count);

impl Named for ShipEntry {
    fn name(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    fn rename(&mut self, name: &str) {
        self.name = (!name.is_empty()).then(|| name.to_owned());
    }
}

impl Content for FleetCombat {
    type Scenario = Scenario;
    type Class = Class;
    type Fleet = SideEntry;
    type Group = WingEntry;
    type Ship = ShipEntry;
    type HouseRules = HouseRules;

    const TABLE_FILES: &[&str] = &["fleet-combat/tables.ron"];

    fn scenario(setup: &Setup) -> &Scenario {
        &setup.scenario
    }

    fn scenario_mut(setup: &mut Setup) -> &mut Scenario {
        &mut setup.scenario
    }

    fn with_tables(scenario: Scenario) -> Result<Setup, Error> {
        let tables = Document::asset(Self::TABLE_FILES[0])?.parse()?;
        Ok(Setup { scenario, tables }.under_house_rules())
    }

    /// A script names who attacks first, and must hold whatever the viewer does to the dice.
    fn for_lesson(mut setup: Setup) -> Setup {
        setup.tables.rulings.first_initiative_bonus = None;
        setup
    }

    fn deploy(_: &mut Scenario) {}
}
