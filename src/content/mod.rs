//! Scenarios, ship classes, tables, lessons and rulebooks: finding, reading and validating them.

mod catalogue;
mod checks;
mod document;
#[cfg_attr(not(feature = "gui"), allow(dead_code))]
pub mod hulls;
pub mod lesson;
mod locate;
mod problem;
pub mod reference;
pub mod rulebook;
pub mod silhouette;
pub mod tokens;
pub mod writing;

use include_dir::{Dir, include_dir};
use serde::{Serialize, de::DeserializeOwned};

#[cfg(test)]
pub use catalogue::STORIES;
pub use catalogue::{CAMPAIGNS, FIRST_BATTLE, Synopsis, built_in_campaigns, built_in_scenarios};
pub use checks::{check_class_named, check_texts};
pub use document::{Document, Kind};

use crate::{
    Error,
    game::{
        Assets, Controller, Explained, History, Scenario, SetupError, ShipRules, Stored, Terms,
        View, erased,
    },
    rules::{quick_battle, star_cruiser},
};

/// Everything under `assets/`, so that the program runs from any folder.
pub static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// A tabletop system or the campaign, as lessons, the lab and the command line need it.
pub trait Playable: Explained {
    /// A scenario or a campaign as its file has it.
    type ScenarioFile: Stored;

    /// The set-up, with the tables and classes that the scenario relies on.
    fn complete(script: Self::ScenarioFile) -> Result<Self::Setup, Error>;

    /// A set-up that can be played.
    fn setup_in(document: &Document) -> Result<Self::Setup, Error>;

    /// A game under the built-in tables.
    fn example() -> Result<View<Self>, Error>;

    /// The built-in classes, to which the lab can change a ship.
    fn spare_classes() -> Result<Vec<serde_json::Value>, Error> {
        Ok(Vec::new())
    }

    /// Brings the rest of a set-up into line with the lab's changes.
    fn after_changes(setup: Self::Setup) -> Result<Self::Setup, Error> {
        Ok(setup)
    }
}

impl<R: Content> Playable for R {
    type ScenarioFile = Scenario<R>;

    fn complete(script: Scenario<R>) -> Result<R::Setup, Error> {
        R::set_up(script).map(R::for_lesson)
    }

    fn setup_in(document: &Document) -> Result<R::Setup, Error> {
        R::read_setup(document)
    }

    fn example() -> Result<View<R>, Error> {
        let mirror = Document::find(&format!("{}/mirror", R::ID.key()))?;
        View::opening(&R::read_setup(&mirror)?).map_err(|cause| mirror.error(cause))
    }

    fn spare_classes() -> Result<Vec<serde_json::Value>, Error> {
        Ok(R::library()?.iter().map(to_value).collect())
    }
}

pub fn star_cruiser_tables() -> Result<star_cruiser::Tables, Error> {
    Document::asset("star-cruiser/tables.ron")?.parse()
}

pub fn quick_battle_tables() -> Result<quick_battle::Tables, Error> {
    Document::asset("quick-battle/tables.ron")?.parse()
}

/// Reading and checking the files of any tabletop system.
pub trait Content: ShipRules {
    /// The scenario, with its ships placed and with the tables and built-in classes that it relies on.
    fn set_up(mut scenario: Scenario<Self>) -> Result<Self::Setup, Error> {
        checks::adopt_classes::<Self>(&mut scenario, &Self::library()?);
        Self::deploy(&mut scenario);
        Self::with_tables::<BuiltIn>(scenario)
    }

    /// The opening state, if neither the rules nor the limits on files refuse the set-up.
    fn checked(setup: &Self::Setup) -> Result<Self::State, SetupError> {
        checks::check_classes::<Self>(Self::scenario(setup))?;
        let state = Self::start(setup)?;
        // Last, since it is slow on a file that has far too many ships.
        checks::check_texts("scenario", &to_value(Self::scenario(setup)))?;
        Ok(state)
    }

    /// A set-up that can be played.
    fn read_setup(scenario: &Document) -> Result<Self::Setup, Error> {
        let setup = Self::set_up(scenario.parse()?)?;
        Self::checked(&setup).map_err(|cause| scenario.fault(&cause))?;
        Ok(setup)
    }

    /// The classes that every scenario may use.
    fn library() -> Result<Vec<Self::Class>, Error> {
        Document::asset(&format!("{}/classes.ron", Self::ID.key()))?.parse()
    }
}

impl<R: ShipRules> Content for R {}

struct BuiltIn;

impl Assets for BuiltIn {
    fn read<T: DeserializeOwned>(path: &str) -> Result<T, Error> {
        Document::asset(path)?.parse()
    }
}

/// A new battle. `controllers` names a player for each seat, or one for each side.
pub fn new_battle<R: Playable>(
    scenario: &Document,
    seed: u64,
    controllers: &[Controller],
) -> Result<History<R>, Error> {
    let setup = R::setup_in(scenario)?;
    let opening = R::start(&setup).map_err(|cause| scenario.error(cause))?;
    let controllers =
        R::lineup(&opening).assign(controllers).map_err(|cause| scenario.error(cause))?;
    History::new(setup, Terms::new(seed, false, controllers)).map_err(|cause| scenario.error(cause))
}

pub fn to_value(data: &impl Serialize) -> serde_json::Value {
    serde_json::to_value(erased(data))
        .expect("the game's own data is plain structs and enums, which JSON takes")
}
