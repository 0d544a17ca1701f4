//! Reading Fleet Combat's scenarios.

use super::{Content, Document};
use crate::{
    Error,
    rules::fleet_combat::{
        FleetCombat,
        scenario::{Class, Scenario, Setup},
    },
};

impl Content for FleetCombat {
    type Scenario = Scenario;
    type Class = Class;

    fn set_up(mut scenario: Scenario) -> Result<Setup, Error> {
        let mut library = Self::library()?;
        library.retain(|class| {
            scenario.class(&class.name).is_none()
                && scenario.ships().any(|ship| ship.class == class.name)
        });
        scenario.classes.append(&mut library);
        Ok(Setup { scenario, tables: Document::asset("fleet-combat/tables.ron")?.parse()? })
    }
}
