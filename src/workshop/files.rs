//! The files that hold a design, a fleet or house rules.

use serde::{Deserialize, Serialize};

use super::{fleets, roster, user_files::UserFiles};
use crate::game::record_sheet::Line;
use crate::{
    Error,
    content::{Content, Document, Kind, writing},
    file_names::is_roster,
    game::{
        Bill, FleetParts, GroupParts, History, Named, RulesetId, Scenario, SetupError, ShipParts,
        ShipRules, Side, find_class, is_default,
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Design<R: ShipRules> {
    ruleset: RulesetId,
    pub design: R::Class,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fitting: R::Fitting,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Fleet<R: ShipRules> {
    ruleset: RulesetId,
    #[serde(default)]
    pub budget: Option<u32>,
    #[serde(default)]
    pub classes: Vec<R::Class>,
    pub fleet: R::Fleet,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct HouseRules<R: ShipRules> {
    #[serde(rename = "ruleset")]
    _ruleset: RulesetId,
    #[serde(default = "untitled")]
    pub title: String,
    pub house_rules: R::HouseRules,
}

fn untitled() -> String {
    "House rules".to_owned()
}

impl<R: ShipRules> Design<R> {
    pub fn of(class: R::Class) -> Self {
        Self { ruleset: R::ID, design: class, fitting: R::Fitting::default() }
    }

    pub fn read(document: &Document) -> Result<Self, Error> {
        let design: Self = document.parse()?;
        design.check(&blank::<R>()?).map_err(|cause| document.fault(&cause))?;
        Ok(design)
    }

    /// Under the set-up's tables.
    pub fn bill(&self, setup: &R::Setup) -> Result<Bill, SetupError> {
        R::bill(setup, &self.design, &R::new_ship("", &self.design, &self.fitting))
    }

    /// Its figures, as its record sheet has them, or none if it cannot fight.
    pub fn figures(&self, setup: &R::Setup) -> Vec<String> {
        let mut setup = setup.clone();
        *R::scenario_mut(&mut setup) = Scenario::blank("", ["", ""]);
        let mut setup = self.with_escort(&setup);
        // A wing's figures would take in the escort's.
        if !R::HAS_TABLE {
            R::scenario_mut(&mut setup).sides[0].groups_mut()[0].ships_mut().pop();
        }
        let cards = R::start(&with_stand_in::<R>(setup))
            .map_or(Vec::new(), |state| R::record_sheets(&state, Side::First));
        let own = cards.into_iter().find(|card| card.class.as_deref() == Some(self.design.name()));
        own.iter().flat_map(|card| &card.lines).map(Line::to_string).collect()
    }

    /// Whether a ship of it can fight. `blank` is a set-up with no ships.
    pub fn check(&self, blank: &R::Setup) -> Result<(), SetupError> {
        check_alone::<R>(&self.with_escort(blank))
    }

    fn with_escort(&self, blank: &R::Setup) -> R::Setup {
        let (mut setup, mut group) = (blank.clone(), R::new_group("-"));
        // A flight cannot fight alone, so it gets an escort.
        let (name, escort) = (self.design.name(), stand_in::<R>());
        group.ships_mut().extend([
            R::new_ship(name, &self.design, &self.fitting),
            R::new_ship("(escort)", &escort, &R::Fitting::default()),
        ]);
        let scenario = R::scenario_mut(&mut setup);
        scenario.classes = vec![self.design.clone(), escort];
        *scenario.sides[0].groups_mut() = vec![group];
        setup
    }
}

impl<R: ShipRules> Fleet<R> {
    /// With the classes that it uses, and nothing that belongs to one battle.
    pub fn new(mut fleet: R::Fleet, classes: &[R::Class], budget: Option<u32>) -> Self {
        R::clear_places(&mut fleet);
        fleet.groups_mut().iter_mut().for_each(|group| group.set_entrance(Default::default()));
        fleet.ships_mut().filter_map(R::hidden_mut).for_each(|hidden| *hidden = false);
        let mut used: Vec<R::Class> = Vec::new();
        for ship in fleet.ships_mut() {
            if let Some(class) = find_class(classes, ship.class()) {
                class.name().clone_into(ship.class_mut());
                used.extend(
                    used.iter().all(|known| known.name() != class.name()).then(|| class.clone()),
                );
            }
        }
        Self { ruleset: R::ID, budget, classes: used, fleet }
    }

    /// A fleet file or a roster, with any notice for the player. A roster may use their own designs.
    pub fn read(
        document: &Document,
        user_files: &UserFiles,
    ) -> Result<(Self, Option<String>), Error> {
        if is_roster(&document.name) {
            let classes: Vec<_> =
                user_files.palette::<R>()?.into_iter().map(|one| one.design).collect();
            let (fleet, notice) = roster::read::<R>(document, &classes)?;
            return Ok((Self::new(fleet, &classes, None), notice));
        }
        let Self { budget, mut classes, fleet, .. } = document.parse()?;
        SetupError::unless_distinct("classes", "classes", classes.iter().map(Named::name))
            .map_err(|cause| document.fault(&cause))?;
        let mut library = R::library()?;
        library.retain(|class| find_class(&classes, class.name()).is_none());
        classes.append(&mut library);
        Ok((Self::new(fleet, &classes, budget), None))
    }

    /// What is left of a side after its battle, unless nothing is.
    pub fn of_survivors(history: &History<R>, side: Side) -> Option<Self> {
        let (mut fleet, classes) = R::survivors(history, side);
        fleet.groups_mut().retain(|group| !group.ships().is_empty());
        fleet.rename(&format!("{} after {}", fleet.name(), R::lineup(history.state()).title));
        (!fleet.groups().is_empty()).then(|| Self::new(fleet, &classes, None))
    }

    /// As the first side of a scenario, with nothing against it.
    pub fn set_up(&self) -> Result<R::Setup, Error> {
        let mut scenario = Scenario::<R>::blank(self.fleet.name(), ["", ""]);
        fleets::assign(&mut scenario, Side::First, self);
        R::set_up(scenario)
    }
}

impl<R: ShipRules> HouseRules<R> {
    pub fn read(document: &Document) -> Result<Self, Error> {
        let file: Self = document.parse()?;
        let mut setup = file.applied_to(Scenario::<R>::blank("", ["", ""]))?;
        add_stand_in::<R>(&mut setup, Side::First);
        check_alone::<R>(&setup).map_err(|cause| document.fault(&cause))?;
        Ok(file)
    }

    /// In place of any that the scenario had.
    pub fn applied_to(&self, mut scenario: Scenario<R>) -> Result<R::Setup, Error> {
        scenario.house_rules.clone_from(&self.house_rules);
        R::set_up(scenario)
    }
}

fn stand_in<R: ShipRules>() -> R::Class {
    let mut class = R::new_class();
    class.rename("(stand-in)");
    class
}

/// Gives the side one ship, so that the rules can check the rest.
fn add_stand_in<R: ShipRules>(setup: &mut R::Setup, side: Side) {
    let (class, mut group) = (stand_in::<R>(), R::new_group("-"));
    let name = format!("(stand-in {side:?})");
    group.ships_mut().push(R::new_ship(&name, &class, &R::Fitting::default()));
    let scenario = R::scenario_mut(setup);
    *scenario.sides[side.index()].groups_mut() = vec![group];
    if !scenario.classes.contains(&class) {
        scenario.classes.push(class);
    }
    R::deploy(scenario);
}

/// Whether the first side could fight, if it had an enemy.
pub fn check_alone<R: ShipRules>(setup: &R::Setup) -> Result<(), SetupError> {
    R::checked(&with_stand_in::<R>(setup.clone())).map(drop)
}

fn with_stand_in<R: ShipRules>(mut setup: R::Setup) -> R::Setup {
    add_stand_in::<R>(&mut setup, Side::Second);
    setup
}

/// A scenario as its own file, with every class that it uses and any house rules.
pub fn scenario_text<R: ShipRules>(setup: &R::Setup) -> String {
    writing::file(Kind::Scenario.noun(), R::scenario(setup))
}

/// The built-in tables, and no ships.
pub fn blank<R: ShipRules>() -> Result<R::Setup, Error> {
    R::set_up(Scenario::<R>::blank("New Scenario", ["Blue", "Amber"]))
}
