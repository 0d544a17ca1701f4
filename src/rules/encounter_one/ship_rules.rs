//! Scenarios, designs and fleets in Encounter One.

use super::{
    EncounterOne,
    calc::Calculation,
    columns::{self, Row},
    deployment,
    design::{Class, Item},
    edit::Edit,
    geometry::{Arc, Extent},
    record_sheets,
    scenario::{
        HouseRules, Options, Scenario, Setup, ShipEntry, SideEntry, SquadronEntry, Wear,
        usual_speed,
    },
    state::State,
    terrain, victory,
};
use super::{latecomers, orders::Order};
use crate::game::Unit;
use crate::game::{AmbushOrder, Detachment, Fate, Reserve, ReserveEdit, Seat};
use crate::game::{Area, Returning};
use crate::{
    Error,
    game::{
        Answer, Assets, Bill, FleetParts, Harm, History, Input, SetupError, ShipId, ShipRules,
        Side, find_class, record_sheet::Card,
    },
};

impl ShipRules for EncounterOne {
    type Setting = Extent;
    type Options = Options;
    type Class = Class;
    type Fleet = SideEntry;
    type Group = SquadronEntry;
    type Ship = ShipEntry;
    type HouseRules = HouseRules;

    const SETTING: &str = "table";
    const USUAL_ROUNDS: u16 = 15;
    const TABLE_FILES: &[&str] = &["encounter-one/tables.ron", "encounter-one/fire-chart.ron"];

    fn table_size(table: &Self::Setting) -> Option<(u16, u16)> {
        Some((table.width, table.height))
    }

    fn scenario(setup: &Setup) -> &Scenario {
        &setup.scenario
    }

    fn scenario_mut(setup: &mut Setup) -> &mut Scenario {
        &mut setup.scenario
    }

    fn house_tables(rules: &HouseRules) -> Vec<&'static str> {
        rules.tables()
    }

    fn with_tables<A: Assets>(scenario: Scenario) -> Result<Setup, Error> {
        let tables = A::read(Self::TABLE_FILES[0])?;
        let chart = A::read(Self::TABLE_FILES[1])?;
        let mut setup = Setup { scenario, tables, chart }.under_house_rules();
        let surcharges = &mut setup.tables.points.surcharges;
        if surcharges.new_design > 0 {
            surcharges.standards = A::read("encounter-one/classes.ron")?;
        }
        Ok(setup)
    }

    fn deploy(scenario: &mut Scenario) {
        deployment::place_the_rest(scenario);
    }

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

    const SIGHTING_RANGE: u16 = 40;
    const SPACING: u16 = 20;

    /// Fighters alone do not keep a side in the battle.
    fn has_ship(state: &State, side: Side) -> bool {
        state.fleet(side).any(|id| !state.spec(id).flight)
    }

    fn has_ship_in(state: &State, side: Side, area: Area) -> bool {
        victory::has_ship_in(state, side, area)
    }

    fn fate_of(state: &State, ship: &str) -> Option<Fate> {
        state.roster.named(ship).map(|id| state.ship(id).fate)
    }

    fn is_hidden(ship: &ShipEntry) -> bool {
        ship.hidden
    }

    fn hidden_mut(ship: &mut ShipEntry) -> Option<&mut bool> {
        Some(&mut ship.hidden)
    }

    fn place_of(ship: &ShipEntry) -> Option<(i16, i16)> {
        let (x, y) = ship.at?;
        Some((x.try_into().ok()?, y.try_into().ok()?))
    }

    fn set_place(ship: &mut ShipEntry, at: Option<(i16, i16)>) {
        ship.at = at.map(|(x, y)| (x.unsigned_abs(), y.unsigned_abs()));
    }

    type Skills = ();

    fn commander(fleet: &SideEntry, group: usize) -> Option<(String, ())> {
        let name = &fleet.squadrons[group].commander;
        (!name.is_empty()).then(|| (name.clone(), ()))
    }

    fn appoint(fleet: &mut SideEntry, group: usize, name: &str, (): &()) {
        name.clone_into(&mut fleet.squadrons[group].commander);
    }

    fn post(
        state: &State,
        _: Side,
        fleet: &SideEntry,
        group: usize,
    ) -> Option<(Vec<Unit>, ShipId)> {
        state.roster.command_of(&fleet.squadrons[group].ships.first()?.name)
    }

    fn dismiss(group: &mut SquadronEntry) {
        group.commander.clear();
    }

    type Fitting = ();

    const CURRENCY: &str = "points";
    const SMALL_GROUPS: bool = true;
    const USUAL_BUDGET: u32 = 800;

    fn new_fleet(name: &str) -> SideEntry {
        SideEntry { name: name.to_owned(), squadrons: Vec::new() }
    }

    fn new_group(name: &str) -> SquadronEntry {
        SquadronEntry {
            name: name.to_owned(),
            player: String::new(),
            arrives: None,
            arrives_when: None,
            arrives_by: None,
            hidden: false,
            commander: String::new(),
            heading: None,
            speed: usual_speed(),
            ships: Vec::new(),
        }
    }

    fn new_ship(name: &str, class: &Class, (): &()) -> ShipEntry {
        ShipEntry { name: name.to_owned(), class: class.name.clone(), ..ShipEntry::default() }
    }

    fn new_class() -> Class {
        Class {
            name: "New Design".to_owned(),
            silhouette: "navy".into(),
            acceleration: 10,
            turns: 3,
            items: vec![
                (2, Item::Beam(5, Arc::Fore)),
                (1, Item::Shield(3)),
                (2, Item::Drive),
                (1, Item::Reactor),
                (1, Item::Bridge),
            ],
            fighters: 0,
        }
    }

    fn is_warship(class: &Class) -> bool {
        class.each_item().filter(|item| item.weapon().is_some()).count() > 1
    }

    fn bill(setup: &Setup, class: &Class, _: &ShipEntry) -> Result<Bill, SetupError> {
        let (prices, flight) = (&setup.tables.points, class.fighters > 0);
        let line = |&(count, item): &(u8, Item)| {
            let points = u64::from(count) * item.points(prices);
            (format!("{count} × {item}"), [count.to_string(), points.to_string()])
        };
        let surcharges = (class.surcharges(prices).into_iter().filter(|&(_, points)| points > 0))
            .map(|(name, points)| (name.to_owned(), ["0".to_owned(), points.to_string()]));
        let mass = class.each_item().count().to_string();
        Ok(Bill {
            cost: class.points(prices).into(),
            columns: ["Mass", "Points"],
            lines: class.items.iter().map(line).chain(surcharges).collect(),
            totals: match flight {
                true => vec![("Fighters", class.fighters.to_string())],
                false => vec![("Mass", mass.clone()), ("Hull boxes", mass)],
            },
        })
    }

    fn clear_places(fleet: &mut SideEntry) {
        fleet.ships_mut().for_each(|ship| ship.at = None);
        fleet.squadrons.iter_mut().for_each(|squadron| squadron.heading = None);
    }

    fn survivors(history: &History<Self>, side: Side) -> (SideEntry, Vec<Class>) {
        let (state, mut returning) =
            (history.state(), Returning::of(&history.setup().scenario, side));
        for entry in history.entries() {
            match &entry.input {
                Input::Edit(Edit::BringIn { squadron, class, name, .. }) => {
                    let beside = state.spec(state.roster.squadron(*squadron).commanders_ship());
                    returning.add_ship(&beside.name, Self::new_ship(name, class, &()), class);
                }
                Input::Edit(Edit::Reserve(edit)) => returning.add_group(state, edit),
                _ => {}
            }
        }
        let (mut fleet, classes) =
            returning.after(state, |name| Some(victory::wear(state, state.roster.named(name)?)));
        // Situational factors belong to the battle, and a flight's Hangar may be gone.
        fleet.ships_mut().for_each(|ship| (ship.factors, ship.aboard) = (Vec::new(), false));
        // Flights cannot go on without a ship.
        if fleet
            .ships()
            .all(|ship| find_class(&classes, &ship.class).is_some_and(|class| class.fighters > 0))
        {
            fleet.squadrons.clear();
        }
        (fleet, classes)
    }

    type Row = Row;

    fn write_row(fleet: &SideEntry, group: &SquadronEntry, ship: &ShipEntry) -> Row {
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
        let Extent { width, height } = state.roster.extent;
        let table = format!("A table of {width} by {height} M.");
        Some(Vec::from_iter([table].into_iter().chain(terrain::in_words(state))).join(" "))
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
        class.each_item().any(|item| item.weapon().is_some())
    }

    fn hull(class: &Class) -> u8 {
        class.each_item().count() as u8
    }

    fn hull_lost(wear: &mut Wear) -> &mut u8 {
        &mut wear.hull
    }

    fn harm(Wear { hull, items, .. }: &Wear) -> Harm {
        let fixtures = items.iter().filter(|&&item| is_fixture(item)).count() as u8;
        Harm { hull: *hull, systems: items.len() as u8 - fixtures, fixtures, ammunition: 0 }
    }

    fn repair(wear: &mut Wear, mut work: Harm) {
        wear.items.retain(|&item| {
            let left = if is_fixture(item) { &mut work.fixtures } else { &mut work.systems };
            std::mem::replace(left, left.saturating_sub(1)) == 0
        });
    }
}

fn is_fixture(item: Item) -> bool {
    item.weapon().is_some() || item == Item::PointDefence
}
