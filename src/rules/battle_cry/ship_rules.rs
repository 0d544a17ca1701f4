//! Scenarios, designs and fleets in Battle Cry.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::command::Skills;
use super::{
    BattleCry,
    armament::Mounts,
    calc::Calculation,
    columns::{self, Row},
    command::Commander,
    design::{Battery, Class, Flagship, Heirloom},
    edit::Edit,
    map::{Cell, Map},
    numbers::Points,
    record_sheets,
    scenario::{HouseRules, Options, Scenario, Setup, ShipEntry, SideEntry, SquadronEntry, Wear},
    state::State,
    tables::WeaponKind,
    terrain::{self, TerrainMap},
    victory,
};
use super::{latecomers, orders::Order};
use crate::game::Returning;
use crate::game::Unit;
use crate::game::{AmbushOrder, Detachment, Fate, Reserve, ReserveEdit, Seat};
use crate::{
    Error,
    game::{
        Answer, Area, Assets, Bill, FleetParts, Harm, History, Input, SetupError, ShipId,
        ShipRules, Side, Terrain, Zone, figure, from_the_middle, record_sheet::Card,
    },
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fitting {
    pub flagship: Option<Flagship>,
    pub heirlooms: Vec<Heirloom>,
}

impl ShipRules for BattleCry {
    type Setting = Map;
    type Options = Options;
    type Class = Class;
    type Fleet = SideEntry;
    type Group = SquadronEntry;
    type Ship = ShipEntry;
    type HouseRules = HouseRules;

    const SETTING: &str = "map";
    const SETTING_IS_REQUIRED: bool = true;
    const USUAL_ROUNDS: u16 = 15;
    const TABLE_FILES: &[&str] = &["battle-cry/tables.ron"];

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
        Ok(Setup { scenario, tables, mounts: Mounts::Pooled, surveys: Default::default() }
            .under_house_rules())
    }

    fn table_size(map: &Map) -> Option<(u16, u16)> {
        Some((map.columns.into(), map.rows.into()))
    }

    fn hexes_in(map: &Map, area: Area) -> Option<Vec<(i16, i16)>> {
        Some(map.cells_in(area).map(|Cell(column, row)| (column, row)).collect())
    }

    /// From the front of the zone, a few abreast, and on top of each other only when it is full.
    fn deploy(scenario: &mut Scenario) {
        let (map, terrain) =
            (scenario.setting, TerrainMap::new(scenario.setting, &scenario.terrain));
        scenario.place_latecomers(|(column, row)| !terrain.is_planet(Cell(column, row)));
        let zones = &scenario.zones;
        for (fleet, side) in scenario.sides.iter_mut().zip(Side::BOTH) {
            if fleet.ships().all(|ship| ship.at.is_some()) {
                continue;
            }
            let taken: HashSet<_> = fleet.ships().filter_map(|ship| ship.at).collect();
            let mut zone = match Zone::areas_of(zones, side).next() {
                Some(_) => from_their_middles(map, zones, side),
                None => along_the_edge(map, side, (fleet.ships().count() / 3).max(ABREAST)),
            };
            zone.retain(|&cell| !terrain.is_planet(cell));
            let mut free =
                zone.iter().filter(|cell| !taken.contains(cell)).chain(zone.iter().cycle());
            for ship in fleet.ships_mut().filter(|ship| ship.at.is_none()) {
                ship.at = free.next().copied();
            }
        }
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

    const SIGHTING_RANGE: u16 = 3;

    fn has_ship(state: &State, side: Side) -> bool {
        state.fleet(side).next().is_some()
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
        ship.at.map(|Cell(column, row)| (column, row))
    }

    fn set_place(ship: &mut ShipEntry, at: Option<(i16, i16)>) {
        ship.at = at.map(|(column, row)| Cell(column, row));
    }

    type Skills = Skills;

    fn commander(fleet: &SideEntry, group: usize) -> Option<(String, Skills)> {
        let Commander { name, ship, squadron, fleet } = fleet.squadrons[group].commander.clone();
        Some((name, Skills { ship, squadron, fleet }))
    }

    fn appoint(
        side: &mut SideEntry,
        group: usize,
        name: &str,
        &Skills { ship, squadron, fleet }: &Skills,
    ) {
        side.squadrons[group].commander =
            Commander { name: name.to_owned(), ship, squadron, fleet };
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
        group.commander = Self::new_group("").commander;
    }

    type Fitting = Fitting;

    const CURRENCY: &str = "ducats";
    const USUAL_BUDGET: u32 = 1500;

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
            commander: Commander { name: "Commodore".to_owned(), ..Commander::default() },
            ships: Vec::new(),
        }
    }

    fn new_ship(name: &str, class: &Class, fitting: &Fitting) -> ShipEntry {
        let Fitting { flagship, heirlooms } = fitting.clone();
        ShipEntry { flagship, heirlooms, ..ShipEntry::new(name, class, None) }
    }

    fn new_class() -> Class {
        Class {
            name: "New Design".to_owned(),
            silhouette: "navy".into(),
            armor: 2,
            shields: 3,
            hp: 8,
            speed: 3,
            weapons: vec![Battery { kind: WeaponKind::Laser, dice: 4, salvos: None }],
            ..Class::default()
        }
    }

    fn is_warship(class: &Class) -> bool {
        Self::is_armed(class)
    }

    fn bill(setup: &Setup, class: &Class, ship: &ShipEntry) -> Result<Bill, SetupError> {
        let (tables, building) = (&setup.tables, &setup.tables.building);
        let spinal_cannon = ship.flagship.as_ref().is_some_and(|extra| extra.spinal_cannon);
        let bill = class.bill(spinal_cannon, building)?.into_iter().filter(|line| line.1 > 0);
        let lines = bill.map(|(component, count, price)| {
            let space = if price.space > 0 { price.space.to_string() } else { String::new() };
            (component.in_words(count, tables), [space, figure(price.cost.ducats())])
        });
        let price = class.price(spinal_cannon, building)?;
        let working = format!("({} ÷ 10)² = {}", price.space, figure(price.multiplier()));
        Ok(Bill {
            cost: price.cost.ducats(),
            columns: ["Space", "Cost"],
            lines: lines.collect(),
            totals: vec![("Space", price.space.to_string()), ("Multiplier", working)],
        })
    }

    fn train(fleet: &mut SideEntry) -> Option<(&'static str, u8)> {
        const HIGHEST: u8 = 5;
        let commanders = fleet.squadrons.iter_mut().map(|squadron| &mut squadron.commander);
        let skills = commanders.flat_map(|one| {
            [&mut one.ship.gunnery, &mut one.squadron.formation, &mut one.fleet.formation]
        });
        let mut skills: Vec<_> = skills.collect();
        skills.iter().all(|skill| **skill < HIGHEST).then(|| {
            skills.iter_mut().for_each(|skill| **skill += 1);
            ("Gunnery and Formation", 1)
        })
    }

    /// A few ships get a small map, on which they are drawn large, and a free row between them.
    fn fit_table(scenario: &mut Scenario) {
        const MAP: Map = Map { columns: 20, rows: 13, deployment_depth: 4 };
        let middle = i16::from(MAP.rows / 2);
        if scenario.sides.iter().all(|fleet| fleet.ships().count() <= middle as usize + 1) {
            scenario.setting = MAP;
            scenario.sides.iter_mut().for_each(Self::clear_places);
            Self::deploy(scenario);
            let ships = scenario.sides.iter_mut().flat_map(FleetParts::ships_mut);
            ships.filter_map(|ship| ship.at.as_mut()).for_each(|at| at.1 = 2 * at.1 - middle);
        }
    }

    fn clear_places(fleet: &mut SideEntry) {
        fleet.ships_mut().for_each(|ship| ship.at = None);
    }

    fn survivors(history: &History<Self>, side: Side) -> (SideEntry, Vec<Class>) {
        let (state, mut returning) =
            (history.state(), Returning::of(&history.setup().scenario, side));
        for entry in history.entries() {
            match &entry.input {
                Input::Edit(Edit::BringIn(squadron, recruit)) => {
                    let beside = state.spec(state.roster.squadron(*squadron).commanders_ship());
                    returning.add_ship(&beside.name, recruit.1.clone(), &recruit.0);
                }
                Input::Edit(Edit::Reserve(edit)) => returning.add_group(state, edit),
                _ => {}
            }
        }
        returning.after(state, |name| Some(victory::wear(state, state.roster.named(name)?)))
    }

    fn new_posts(history: &History<Self>, side: Side, survivors: &SideEntry) -> Vec<String> {
        let squadrons = &history.setup().scenario.sides[side.index()].squadrons;
        let moved = |before: &SquadronEntry| {
            let is_same = |ship: &ShipEntry| before.ships.iter().any(|old| old.name == ship.name);
            let after = survivors.squadrons.iter().find(|after| after.ships.iter().any(is_same))?;
            let (lost, next) = (&before.ships.first()?.name, &after.ships.first()?.name);
            (lost != next).then(|| format!("{} moves from {lost} to {next}.", after.commander.name))
        };
        squadrons.iter().filter_map(moved).collect()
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
        let (Map { columns, rows, .. }, patches) = (state.roster.map, &state.roster.lineup.terrain);
        let effects = Terrain::ALL.into_iter().filter_map(|kind| {
            let places =
                patches.iter().filter(|patch| patch.kind == kind).map(|patch| patch.area());
            let effect = terrain::effect(kind, &state.tables().terrain);
            Area::in_words(places)
                .map(|places| format!(" {} (ours) {places}. {effect}", kind.title()))
        });
        Some(format!("A map of {columns} by {rows} hexes.{}", effects.collect::<String>()))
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
        class.weapons.iter().any(|battery| battery.dice > 0)
    }

    fn hull(class: &Class) -> u8 {
        class.hp
    }

    fn hull_lost(wear: &mut Wear) -> &mut u8 {
        &mut wear.hp
    }

    fn harm(&Wear { shields, armor, hp, salvos }: &Wear) -> Harm {
        let [systems, fixtures] = [shields, armor].map(|points| points.rounded_up() as u8);
        Harm { hull: hp, systems, fixtures, ammunition: salvos }
    }

    fn repair(wear: &mut Wear, work: Harm) {
        wear.shields = wear.shields.less(Points::whole(work.systems));
        wear.armor = wear.armor.less(Points::whole(work.fixtures));
        wear.salvos -= work.ammunition;
    }
}

const ABREAST: usize = 7;

fn along_the_edge(map: Map, side: Side, abreast: usize) -> Vec<Cell> {
    let rows: Vec<_> = from_the_middle(map.rows.into()).collect();
    let last = i16::from(map.columns) - 1;
    let column = |depth: u8| [i16::from(depth), last - i16::from(depth)][side.index()];
    let zone = rows.chunks(abreast).flat_map(|rows| {
        let depths = (0..map.deployment_depth).rev();
        depths.flat_map(move |depth| rows.iter().map(move |&row| Cell(column(depth), row as i16)))
    });
    zone.collect()
}

/// The hexes of the side's zones, so that each zone gets a ship before any gets many.
fn from_their_middles(map: Map, zones: &[Zone], side: Side) -> Vec<Cell> {
    let mut cells: Vec<_> =
        map.cells().filter(|&cell| map.in_deployment_zone(zones, side, cell)).collect();
    let from_middle = |cell: &Cell| {
        Zone::areas_of(zones, side).map(|area| cell.distance(Cell::centre_of(area))).min()
    };
    cells.sort_by_cached_key(from_middle);
    cells
}
