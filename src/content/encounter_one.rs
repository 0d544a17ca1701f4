//! Reading Encounter One's scenarios.

use super::{Content, Document};
use crate::{
    Error,
    rules::encounter_one::{
        EncounterOne,
        design::Class,
        scenario::{Scenario, Setup},
    },
};

impl Content for EncounterOne {
    type Scenario = Scenario;
    type Class = Class;

    fn set_up(mut scenario: Scenario) -> Result<Setup, Error> {
        for class in Self::library()? {
            if scenario.class(&class.name).is_none()
                && scenario.ships().any(|ship| ship.class == class.name)
            {
                scenario.classes.push(class);
            }
        }
        Ok(Setup {
            scenario,
            tables: Document::asset("encounter-one/tables.ron")?.parse()?,
            chart: Document::asset("encounter-one/fire-chart.ron")?.parse()?,
        })
    }
}
