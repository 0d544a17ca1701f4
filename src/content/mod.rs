//! Scenarios, ship classes, tables, lessons and rulebooks: finding, reading and validating them.

mod battle_cry;
mod document;
mod encounter_one;
mod fleet_combat;
pub mod lesson;
pub mod rulebook;

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub use document::Document;

use crate::{
    Error,
    game::{Controller, Explained, History, RulesetId, Terms},
};

/// Everything under `assets/`, so that the program runs from any folder.
pub static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// The built-in scenarios, in the order that a new player should meet them.
const SCENARIOS: &[&str] = &[
    "battle-cry/first-contact",
    "battle-cry/corsair-duel",
    "battle-cry/battle-line",
    "battle-cry/wall",
    "battle-cry/mirror",
    "encounter-one/deep-raid",
    "encounter-one/convoy",
    "encounter-one/fleet-action",
    "encounter-one/mirror",
    "fleet-combat/task-force",
    "fleet-combat/swarm",
    "fleet-combat/armada",
    "fleet-combat/mirror",
];

/// A rule system whose scenarios can be read.
pub trait Content: Explained {
    type Scenario: DeserializeOwned + Clone + Send + Sync;
    type Class: Serialize + DeserializeOwned + Clone + Send + Sync;

    /// The scenario, with the built-in tables and classes that it relies on.
    fn set_up(scenario: Self::Scenario) -> Result<Self::Setup, Error>;

    fn read_setup(scenario: &Document) -> Result<Self::Setup, Error> {
        Self::set_up(scenario.parse()?)
    }

    /// The classes that every scenario may use.
    fn library() -> Result<Vec<Self::Class>, Error> {
        Document::asset(&format!("{}/classes.ron", Self::ID.key()))?.parse()
    }

    /// A battle under the built-in tables, for when there is none on the table.
    fn specimen() -> Result<Self::State, Error> {
        let mirror = Document::find(&format!("{}/mirror", Self::ID.key()))?;
        Self::start(&Self::read_setup(&mirror)?).map_err(|cause| mirror.error(cause))
    }
}

/// What every scenario file has, whatever its rules.
#[derive(Clone, Debug, Deserialize)]
pub struct Cover {
    pub ruleset: RulesetId,
    pub title: String,
    #[serde(default)]
    pub summary: String,
}

/// Each built-in scenario, which is named by its id.
pub fn built_in_scenarios() -> Result<Vec<(Document, Cover)>, Error> {
    let read = |id| {
        let document = Document::find(id)?;
        let cover = document.parse()?;
        Ok((document, cover))
    };
    SCENARIOS.iter().copied().map(read).collect()
}

/// A new battle. `controllers` names a player for each seat, or one for each side.
pub fn new_battle<R: Content>(
    scenario: &Document,
    seed: u64,
    controllers: &[Controller],
) -> Result<History<R>, Error> {
    let setup = R::read_setup(scenario)?;
    let opening = R::start(&setup).map_err(|cause| scenario.error(cause))?;
    let controllers =
        R::lineup(&opening).assign(controllers).map_err(|cause| scenario.error(cause))?;
    History::new(setup, Terms::new(seed, false, controllers)).map_err(|cause| scenario.error(cause))
}

pub fn to_value(data: &impl Serialize) -> serde_json::Value {
    serde_json::to_value(data)
        .expect("the game's own data is plain structs and enums, which JSON takes")
}
