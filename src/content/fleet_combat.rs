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
    fn read_setup(document: &Document) -> Result<Setup, Error> {
        let mut scenario: Scenario = document.parse()?;
        let mut library: Vec<Class> = Document::asset("fleet-combat/classes.ron")?.parse()?;
        library.retain(|class| {
            scenario.class(&class.name).is_none()
                && scenario.ships().any(|ship| ship.class == class.name)
        });
        scenario.classes.append(&mut library);
        Ok(Setup { scenario, tables: Document::asset("fleet-combat/tables.ron")?.parse()? })
    }
}
