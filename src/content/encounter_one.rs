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
    fn read_setup(document: &Document) -> Result<Setup, Error> {
        let mut scenario: Scenario = document.parse()?;
        let library: Vec<Class> = Document::asset("encounter-one/classes.ron")?.parse()?;
        for class in library {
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
