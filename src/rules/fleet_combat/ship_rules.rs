//! Scenarios, designs and fleets in Fleet Combat, which has no prices. Fleets are measured by Size.

use serde::{Deserialize, Serialize};

use super::scenario::Rank;
use super::{
    FleetCombat,
    calc::Calculation,
    columns::{self, Row},
    figures, pursuit, reading, record_sheets,
    scenario::{
        Armament, Class, HouseRules, Options, Scenario, Setup, ShipEntry, SideEntry, Wear,
        WingEntry,
    },
    state::State,
};
use super::{edit::Edit, scenario::Commander};
use super::{latecomers, orders::Order};
use crate::game::List;
use crate::game::{AmbushOrder, Detachment, Fate, Reserve, ReserveEdit, Seat};
use crate::game::{FleetParts, ShipId, Unit};
use crate::{
    Error,
    game::{Answer, Assets, Bill, Harm, History, SetupError, ShipRules, Side, record_sheet::Card},
};

const USUAL_SKILL: u8 = 60;

/// A crew's own skills, where they differ from the fleet's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fitting {
    pub crew: Option<u8>,
    pub command: Option<u8>,
}

/// A commander's, apart from any wing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skills {
    pub command: u8,
}

impl Default for Skills {
    fn default() -> Self {
        Self { command: USUAL_SKILL }
    }
}

impl ShipRules for FleetCombat {
    type Setting = Vec<String>;
    type Options = Options;
    type Class = Class;
    type Fleet = SideEntry;
    type Group = WingEntry;
    type Ship = ShipEntry;
    type HouseRules = HouseRules;

    const SETTING: &str = "advantages";
    const USUAL_ROUNDS: u16 = 20;
    const TABLE_FILES: &[&str] = &["fleet-combat/tables.ron"];

    fn scenario(setup: &Setup) -> &Scenario {
        &setup.scenario
    }

    fn scenario_mut(setup: &mut Setup) -> &mut Scenario {
        &mut setup.scenario
    }

    fn house_tables(rules: &HouseRules) -> Vec<&'static str> {
        rules.tables()
    }

    fn with_tables<A: Assets>(mut scenario: Scenario) -> Result<Setup, Error> {
        let tables = A::read(Self::TABLE_FILES[0])?;
        scenario.house_rules.lend_directions(&tables);
        Ok(Setup { scenario, tables }.under_house_rules())
    }

    /// A script names who attacks first, and must hold whatever the viewer does to the dice.
    fn for_lesson(mut setup: Setup) -> Setup {
        setup.tables.rulings.first_initiative_bonus = None;
        setup
    }

    fn deploy(_: &mut Scenario) {}

    type Force = latecomers::Force;

    fn reserve(state: &State) -> &Reserve<Self> {
        &state.reserve
    }

    fn ambush_order(order: AmbushOrder) -> Order {
        Order::Ambush(order)
    }

    fn reserve_edit(edit: ReserveEdit<Self>) -> Edit {
        Edit::Reserve(Box::new(edit))
    }

    fn muster(
        state: &State,
        seat: Seat,
        group: &Detachment<Self>,
    ) -> Result<Self::Force, SetupError> {
        latecomers::muster(state, seat, group)
    }

    fn has_ship(state: &State, side: Side) -> bool {
        state.in_action(side).next().is_some()
    }

    fn fate_of(state: &State, ship: &str) -> Option<Fate> {
        let id = state
            .roster
            .ship_ids()
            .find(|&id| state.roster.ship(id).name.as_deref() == Some(ship))?;
        Some(state.wing_of(id).map_or(Fate::Removed, |wing| state.fate(wing, id)))
    }

    type Skills = Skills;

    fn commander(fleet: &SideEntry, group: usize) -> Option<(String, Skills)> {
        let name = fleet.wings[group].commander.as_ref()?;
        let listed = fleet.commanders.iter().find(|listed| listed.name == *name)?;
        Some((name.clone(), Skills { command: listed.command }))
    }

    fn appoint(fleet: &mut SideEntry, group: usize, name: &str, &Skills { command }: &Skills) {
        Self::discharge(fleet, name);
        fleet.commanders.push(Commander { name: name.to_owned(), command });
        fleet.wings[group].commander = Some(name.to_owned());
    }

    /// One with no wing is still in the fleet's reserve.
    fn discharge(fleet: &mut SideEntry, name: &str) {
        fleet.commanders.retain(|listed| listed.name != name);
        fleet.wings.iter_mut().for_each(|wing| _ = wing.commander.take_if(|other| other == name));
    }

    fn dismiss(group: &mut WingEntry) {
        group.commander = None;
    }

    /// The players may have divided the fleet anew, so the wing is found by its commander.
    fn post(
        state: &State,
        side: Side,
        fleet: &SideEntry,
        group: usize,
    ) -> Option<(Vec<Unit>, ShipId)> {
        let (name, listed) =
            (fleet.wings[group].commander.as_ref()?, &state.roster.fleet(side).commanders);
        let is_led = |&wing: &_| {
            state.wing(wing).plan.commander.is_some_and(|one| listed[one].name == *name)
        };
        let wing = state.wings_of(side).find(is_led)?;
        let plan = &state.wing(wing).plan;
        Some((vec![wing.into()], plan.command_ship.or(plan.ships.first().copied())?))
    }

    type Fitting = Fitting;

    const CURRENCY: &str = "Size";
    const GROUPS: List = List { field: "wings", noun: "wing" };
    const USUAL_BUDGET: u32 = 60;

    fn new_fleet(name: &str) -> SideEntry {
        SideEntry {
            name: name.to_owned(),
            crew: USUAL_SKILL,
            command: USUAL_SKILL,
            wing_limit: None,
            key_points: None,
            patterns: None,
            commanders: Vec::new(),
            wings: Vec::new(),
        }
    }

    fn new_group(name: &str) -> WingEntry {
        let (name, player) = (name.to_owned(), String::new());
        WingEntry {
            name,
            player,
            arrives: None,
            arrives_when: None,
            arrives_by: None,
            hidden: false,
            commander: None,
            ships: Vec::new(),
        }
    }

    fn new_ship(name: &str, class: &Class, &Fitting { crew, command }: &Fitting) -> ShipEntry {
        ShipEntry {
            class: class.name.clone(),
            name: (!name.is_empty()).then(|| name.to_owned()),
            count: 1,
            crew,
            command,
            rank: None,
            key: None,
            wear: Wear::default(),
        }
    }

    fn new_class() -> Class {
        Class {
            name: "New Design".to_owned(),
            silhouette: "concord".into(),
            size: 4,
            threshold: 250,
            impulse: 85,
            weapon: Armament { name: "Beams".to_owned(), damage: 260 },
            second_weapon: None,
        }
    }

    fn bill(setup: &Setup, class: &Class, _: &ShipEntry) -> Result<Bill, SetupError> {
        let rules = &setup.tables.wings;
        let line = |name: String, value: u16, per: std::num::NonZeroU16| {
            (
                name,
                [format!("{value} ÷ {per}"), figures::rating(value.into(), per.get()).to_string()],
            )
        };
        let weapons = [&class.weapon].into_iter().chain(&class.second_weapon);
        let offense = weapons.map(|weapon| {
            line(format!("Offense with {}", weapon.name), weapon.damage, rules.damage_per_offense)
        });
        let defense = line("Defense".to_owned(), class.threshold, rules.threshold_per_defense);
        Ok(Bill {
            cost: class.size.into(),
            columns: ["Working", "In a wing"],
            lines: offense.chain([defense]).collect(),
            totals: vec![
                ("Movement", figures::impulse_in_words(class.impulse)),
                ("Maneuverability", class.size.to_string()),
            ],
        })
    }

    fn train(fleet: &mut SideEntry) -> Option<(&'static str, u8)> {
        const STEP: u8 = 3;
        (fleet.crew <= 100 - STEP).then(|| {
            fleet.crew += STEP;
            ("crew skill", STEP)
        })
    }

    /// Its ships keep their own fleet's skills, and a fleet has one flagship.
    fn transfer(wing: &mut WingEntry, from: &SideEntry, to: &mut SideEntry) {
        let has_flagship = to.ships().any(|ship| ship.rank == Some(Rank::Flagship));
        for ship in &mut wing.ships {
            ship.crew = ship.crew.or((from.crew != to.crew).then_some(from.crew));
            ship.command = ship.command.or((from.command != to.command).then_some(from.command));
            ship.rank = ship.rank.map(|rank| if has_flagship { Rank::CommandShip } else { rank });
        }
        (to.wing_limit, to.key_points) = (None, None);
    }

    fn clear_places(_: &mut SideEntry) {}

    fn survivors(history: &History<Self>, side: Side) -> (SideEntry, Vec<Class>) {
        let (state, mut fleet) =
            (history.state(), history.setup().scenario.sides[side.index()].clone());
        pursuit::regroup(&mut fleet, state, side, |wing| state.wing(wing).fate.comes_home());
        let mut classes = state.roster.classes().to_vec();
        for waiting in state.reserve.waiting().filter(|waiting| waiting.side == side) {
            fleet.wings.extend_from_slice(&waiting.detachment.fleet().wings);
            classes.extend_from_slice(&waiting.detachment.classes);
        }
        (fleet, classes)
    }

    fn new_posts(history: &History<Self>, side: Side, survivors: &SideEntry) -> Vec<String> {
        let state = history.state();
        let leaders = state.wings_of(side).filter_map(|wing| state.wing(wing).plan.commander);
        leaders
            .map(|one| &state.roster.fleet(side).commanders[one].name)
            .filter(|&name| {
                survivors.wings.iter().all(|wing| wing.commander.as_ref() != Some(name))
            })
            .map(|name| format!("{name} has no wing left, and joins the reserve."))
            .collect()
    }

    type Row = Row;

    const NEEDS_NAMES: bool = false;
    const FIRST_SHIP_ONLY: &[&str] = &["rank", "key_bonus"];

    fn write_row(fleet: &SideEntry, group: &WingEntry, ship: &ShipEntry) -> Row {
        columns::write(fleet, group, ship)
    }

    fn read_row(
        row: Row,
        class: &Class,
        fleet: &mut SideEntry,
        group: usize,
    ) -> Result<(), SetupError> {
        columns::read(row, class, fleet, group)
    }

    fn table_in_words(state: &State) -> Option<String> {
        let percent = state.tables().rulings.reading_percent;
        reading::is_on(state).then(|| format!("Reading the enemy (our rule): an attack that goes the way of the evasion cancels it, and has {percent}% more Offense."))
    }

    fn record_sheets(state: &State, side: Side) -> Vec<Card> {
        record_sheets::cards(state, side)
    }

    type Calculation = Calculation;

    fn calculate(question: &Calculation, state: &State) -> Result<Answer, SetupError> {
        question.answer(state)
    }

    fn wear_mut(ship: &mut ShipEntry) -> &mut Wear {
        &mut ship.wear
    }

    fn is_armed(class: &Class) -> bool {
        [&class.weapon].into_iter().chain(&class.second_weapon).any(|weapon| weapon.damage > 0)
    }

    fn hull(class: &Class) -> u8 {
        class.size
    }

    fn hull_lost(wear: &mut Wear) -> &mut u8 {
        &mut wear.damage
    }

    fn harm(&Wear { damage }: &Wear) -> Harm {
        Harm { hull: damage, ..Harm::default() }
    }

    fn repair(_: &mut Wear, _: Harm) {}
}
