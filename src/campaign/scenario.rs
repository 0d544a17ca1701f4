//! A campaign as its file describes it. `docs/making.md` explains each field.

use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use super::{
    StarCruiser,
    looks::{Climate, Spectrum},
};
use crate::{
    Error,
    content::{self, Content, Document, Playable},
    game::{
        self, GameId, Named, Ruleset, RulesetId, ShipRules, Side, find_class, house_rules,
        is_default,
    },
    rules::{
        AnySetup, BySystem,
        battle_cry::BattleCry,
        encounter_one::EncounterOne,
        fleet_combat::FleetCombat,
        quick_battle::{self, land, naval},
        star_cruiser::{self, Sensor, map::Zone},
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    pub scenario: Scenario,
    pub tables: star_cruiser::Tables,
    pub quick: quick_battle::Tables,
    /// A battle with the tabletop's tables and every class that is used, and no ships.
    #[serde(rename = "theatre")]
    pub blank_battle: AnySetup,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub ruleset: GameId,
    pub title: String,
    #[serde(default)]
    pub summary: String,
    pub turn_limit: u16,
    pub tabletop: RulesetId,
    #[serde(default)]
    pub options: Options,
    #[serde(default = "usual_link")]
    pub longest_link: f64,
    pub stars: Vec<Star>,
    pub types: Vec<ShipType>,
    pub sides: Vec<SideEntry>,
    #[serde(default)]
    pub house_rules: HouseRules,
    #[serde(default, skip_serializing_if = "is_default")]
    pub battle_cry: Custom<BattleCry>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub encounter_one: Custom<EncounterOne>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fleet_combat: Custom<FleetCombat>,
}

/// It joins all the near stars.
fn usual_link() -> f64 {
    9.4
}

house_rules! {
    transit: star_cruiser::Transit => tables,
    links: star_cruiser::Links => tables,
    initiative: star_cruiser::Initiative => tables,
    recon: star_cruiser::Recon => tables,
    repair: star_cruiser::Repair => tables,
    assault: star_cruiser::Assault => tables,
    mines: star_cruiser::Mines => tables,
    building: star_cruiser::Building => tables,
    modifiers: land::Modifiers => quick,
    land: land::Chart => quick,
    losses: land::LossRules => quick,
    naval: naval::Chart => quick,
    damage: naval::DamageRules => quick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub open_table: bool,
    pub timed_crossings: bool,
    pub land_table: bool,
    pub capped_losses: bool,
    pub building: bool,
    pub fight_together: bool,
    pub terrain: bool,
    /// In weeks.
    pub season: u8,
    pub battle_rounds: u16,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            open_table: false,
            timed_crossings: false,
            land_table: false,
            capped_losses: true,
            building: false,
            fight_together: false,
            terrain: false,
            season: 4,
            battle_rounds: 12,
        }
    }
}

/// What the campaign brings to one tabletop system.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", default, deny_unknown_fields)]
pub struct Custom<R: ShipRules> {
    classes: Vec<R::Class>,
    house_rules: R::HouseRules,
}

impl<R: ShipRules> Default for Custom<R> {
    fn default() -> Self {
        Self { classes: Vec::new(), house_rules: Default::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Star {
    pub name: String,
    /// In light years.
    pub at: [f64; 3],
    /// Where it is drawn, if not at its x and y.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shown: Option<[f64; 2]>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spectrum: Spectrum,
    #[serde(default, skip_serializing_if = "is_default")]
    pub planets: Vec<Planet>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Planet {
    pub name: String,
    pub zone: Zone,
    /// With none, its name decides.
    #[serde(default, skip_serializing_if = "is_default")]
    pub climate: Option<Climate>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub owner: Option<Side>,
    #[serde(default)]
    pub value: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub troops: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fortified: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub anti_air: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShipType {
    pub name: String,
    pub role: Role,
    pub speed: f64,
    pub signature: u8,
    #[serde(default)]
    pub sensor: Sensor,
    /// Units of supplies.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hold: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub assault: bool,
    /// In build points, if not the usual for its role.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cost: Option<NonZeroU8>,
    #[serde(default)]
    class: Classes,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Classes {
    battle_cry: Option<String>,
    encounter_one: Option<String>,
    fleet_combat: Option<String>,
}

impl ShipType {
    /// What it fights as in that system.
    pub fn class_in(&self, tabletop: RulesetId) -> &str {
        let Classes { battle_cry, encounter_one, fleet_combat } = &self.class;
        [battle_cry, encounter_one, fleet_combat][tabletop as usize].as_ref().unwrap_or(&self.name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Battleship,
    Cruiser,
    Escort,
    Transport,
    Scout,
}

impl Role {
    pub fn cost(self, table: &star_cruiser::Building) -> NonZeroU8 {
        match self {
            Role::Battleship => table.battleship,
            Role::Cruiser => table.cruiser,
            Role::Escort => table.escort,
            Role::Transport => table.transport,
            Role::Scout => table.scout,
        }
    }
    pub fn rate(self) -> naval::Rate {
        match self {
            Role::Battleship => naval::Rate::First,
            Role::Cruiser => naval::Rate::Third,
            Role::Escort => naval::Rate::Frigate,
            Role::Transport => naval::Rate::Merchant,
            Role::Scout => naval::Rate::Schooner,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SideEntry {
    pub name: String,
    #[serde(default)]
    pub fleet_tactics: u8,
    #[serde(default)]
    pub crew_quality: i8,
    /// It wins by holding all these planets at the end of a week.
    #[serde(default)]
    pub objective: Vec<String>,
    /// Where it builds, if not on its richest planet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub capital: Option<String>,
    pub forces: Vec<ForceEntry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ForceEntry {
    pub name: String,
    /// A planet, or a star's outer system.
    pub at: String,
    /// Each one's name and type.
    pub ships: Vec<(String, String)>,
}

impl Playable for StarCruiser {
    type ScenarioFile = Scenario;

    fn complete(scenario: Scenario) -> Result<Setup, Error> {
        let blank_battle = match scenario.tabletop {
            RulesetId::BattleCry => {
                BySystem::BattleCry(blank_battle(&scenario, &scenario.battle_cry)?)
            }
            RulesetId::EncounterOne => {
                BySystem::EncounterOne(blank_battle(&scenario, &scenario.encounter_one)?)
            }
            RulesetId::FleetCombat => {
                BySystem::FleetCombat(blank_battle(&scenario, &scenario.fleet_combat)?)
            }
        };
        let (tables, quick) = (content::star_cruiser_tables()?, content::quick_battle_tables()?);
        Ok(Setup { scenario, tables, quick, blank_battle }.under_house_rules())
    }

    fn setup_in(document: &Document) -> Result<Setup, Error> {
        let setup = Self::complete(document.parse()?)?;
        let texts = || content::check_texts("campaign", &content::to_value(&setup.scenario));
        Self::start(&setup).and_then(|_| texts()).map_err(|cause| document.fault(&cause))?;
        Ok(setup)
    }

    fn after_changes(setup: Setup) -> Result<Setup, Error> {
        let blank_battle = Self::complete(setup.scenario.clone())?.blank_battle;
        let same_system =
            std::mem::discriminant(&blank_battle) == std::mem::discriminant(&setup.blank_battle);
        Ok(if same_system { setup } else { Setup { blank_battle, ..setup } })
    }

    fn example() -> Result<game::View<Self>, Error> {
        let document = Document::find(content::CAMPAIGNS[0])?;
        game::View::opening(&Self::setup_in(&document)?).map_err(|cause| document.error(cause))
    }
}

fn blank_battle<R: ShipRules>(campaign: &Scenario, custom: &Custom<R>) -> Result<R::Setup, Error> {
    let (mut blank, mut library) = (game::Scenario::<R>::blank("", ["", ""]), R::library()?);
    // Unused ones are kept only if a class is missing, so that its name can be guessed.
    let is_known =
        |name| find_class(&custom.classes, name).or(find_class(&library, name)).is_some();
    let used: Vec<_> = campaign.types.iter().map(|kind| kind.class_in(R::ID)).collect();
    let all_known = used.iter().copied().all(is_known);
    library.retain(|class| {
        let is_used =
            used.iter().any(|name| find_class(std::slice::from_ref(class), name).is_some());
        (is_used || !all_known) && find_class(&custom.classes, class.name()).is_none()
    });
    blank.classes = [custom.classes.clone(), library].concat();
    blank.house_rules.clone_from(&custom.house_rules);
    R::set_up(blank)
}
