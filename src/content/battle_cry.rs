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
    fn read_setup(document: &Document) -> Result<Setup, Error> {
        let mut scenario: Scenario = document.parse()?;
        let mut library: Vec<Class> = Document::asset("battle-cry/classes.ron")?.parse()?;
        library.retain(|class| {
            scenario.class(&class.name).is_none()
                && scenario.ships().any(|ship| ship.class == class.name)
        });
        scenario.classes.append(&mut library);
        Ok(Setup { scenario, tables: Document::asset("battle-cry/tables.ron")?.parse()? })
    }
}
