//! Reading Battle Cry's scenarios.

use super::{Content, Document};
use crate::{
    Error,
    rules::battle_cry::{
        BattleCry,
        design::Class,
        scenario::{Scenario, Setup},
    },
};

impl Content for BattleCry {
    type Scenario = Scenario;
    type Class = Class;

    fn set_up(mut scenario: Scenario) -> Result<Setup, Error> {
        let mut library = Self::library()?;
        library.retain(|class| {
            scenario.class(&class.name).is_none()
                && scenario.ships().any(|ship| ship.class == class.name)
        });
        scenario.classes.append(&mut library);
        Ok(Setup { scenario, tables: Document::asset("battle-cry/tables.ron")?.parse()? })
    }
}
