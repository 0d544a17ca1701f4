//! What only a referee changes in a battle, validated once from its set-up.

use std::{ops::Deref, sync::Arc};

use serde::{Deserialize, Serialize};

use super::scenario::SquadronEntry;
use super::{
    armament::{self, Mounts, Weapon},
    command::Commander,
    damage::Layers,
    design::{Class, Heirloom, Price},
    map::{Cell, Map},
    numbers::Points,
    problem::RuleProblem,
    scenario::{Options, Scenario, Setup, ShipEntry, Wear},
    state::{Ship, State},
    survey::Surveys,
    tables::Tables,
    terrain::TerrainMap,
};
use crate::game::{
    Enlisted, Fate, Lineup, List, Mission, OrderOfBattle, Problem, Seat, SetupError, ShipId, Side,
    SquadronId, SquadronSpec,
};
use crate::game::{GroupParts, Parted, Reserve};

pub(super) const MOST_SHIPS: usize = 2000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    pub lineup: Lineup,
    pub tables: Tables,
    pub options: Options,
    pub(super) mounts: Mounts,
    pub map: Map,
    pub terrain: TerrainMap,
    #[serde(skip)]
    pub(super) surveys: Surveys,
    pub first_initiative: Option<Side>,
    pub(super) units: OrderOfBattle<ShipSpec, Commander>,
}

impl Roster {
    pub fn may_deploy(&self, side: Side, cell: Cell) -> bool {
        self.map.in_deployment_zone(&self.lineup.zones, side, cell) && !self.terrain.is_planet(cell)
    }

    /// Every hex in which the side may deploy.
    pub fn deployment_zone(&self, side: Side) -> impl Iterator<Item = Cell> {
        self.map
            .around_zone(&self.lineup.zones, side)
            .filter(move |&cell| self.may_deploy(side, cell))
    }
}

impl Deref for Roster {
    type Target = OrderOfBattle<ShipSpec, Commander>;

    fn deref(&self) -> &Self::Target {
        &self.units
    }
}

/// A ship's statline, with flagship points, heirlooms and options worked in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShipSpec {
    pub name: String,
    pub class: String,
    pub silhouette: Arc<str>,
    pub side: Side,
    pub seat: Seat,
    pub squadron: SquadronId,
    pub flagship: bool,
    pub full: Layers,
    pub ecm: u8,
    pub aa: u8,
    pub speed: u8,
    pub init: u8,
    pub command: u8,
    pub price: Price,
    pub weapons: Vec<Weapon>,
    pub heirlooms: Vec<Heirloom>,
}

impl ShipSpec {
    pub fn has(&self, heirloom: Heirloom) -> bool {
        self.heirlooms.contains(&heirloom)
    }
}

impl Enlisted for ShipSpec {
    fn name(&self) -> &String {
        &self.name
    }

    fn squadron(&self) -> SquadronId {
        self.squadron
    }
}

/// The opening state of the battle that `setup` describes.
pub fn opening_state(setup: &Setup) -> Result<State, SetupError> {
    let Setup { scenario, tables, mounts, surveys } = setup;
    let terrain = TerrainMap::new(scenario.setting, &scenario.terrain);
    let mut roster = Roster {
        lineup: Lineup::of(scenario)?,
        tables: tables.clone(),
        options: scenario.options,
        mounts: *mounts,
        map: scenario.setting,
        surveys: surveys.of(scenario.setting, &terrain, &tables.terrain),
        terrain,
        first_initiative: scenario.first_initiative,
        units: OrderOfBattle::empty(),
    };
    check_outline(scenario)?;
    let (Parted { present, held_back }, mut ships) = (scenario.parted()?, Vec::new());
    for (fleet, side) in present.sides.iter().zip(Side::BOTH) {
        for entry in &fleet.squadrons {
            let (seat, arrives) =
                (roster.lineup.seat_for(&entry.player, side), entry.entrance().round());
            let placed = roster.add_squadron(entry, &scenario.classes, seat, arrives)?;
            let fate = Fate::at_start(arrives);
            ships.extend(
                placed.iter().map(|(spec, at, wear)| Ship { fate, ..Ship::new(spec, *at, *wear) }),
            );
        }
    }
    if let Some(objective) = &scenario.objective {
        roster.lineup.mission = Some(Mission::new(objective, roster.for_objective())?);
    }
    let mut state = State::new(Arc::new(roster), ships);
    state.reserve = Reserve::new(&state, scenario, held_back)?;
    Ok(state)
}

impl Roster {
    /// The ships that an objective may name.
    pub(super) fn for_objective(&self) -> impl Iterator<Item = (ShipId, Side, &str)> + Clone {
        self.ships().iter().zip(0..).map(|(ship, id)| (ShipId(id), ship.side, &*ship.name))
    }

    /// Returns its ships, each with its place and its damage.
    pub(super) fn add_squadron(
        &mut self,
        entry: &SquadronEntry,
        classes: &[Class],
        seat: Seat,
        arrives: Option<u16>,
    ) -> Result<Vec<(ShipSpec, Cell, Wear)>, SetupError> {
        let allegiance = (self.lineup.side_of(seat), seat);
        let squadron = self.units.add_squadron(SquadronSpec::new(
            &entry.name,
            allegiance,
            entry.commander.clone(),
            arrives,
        ));
        let enlist = |ship: &ShipEntry| {
            let (spec, at) = placed_ship(self, classes, ship, squadron)
                .map_err(|error| error.within(List::SHIPS, &ship.name))?;
            self.units.enlist(spec.clone());
            Ok((spec, at, ship.wear))
        };
        entry.ships.iter().map(enlist).collect()
    }
}

fn placed_ship(
    roster: &Roster,
    classes: &[Class],
    ship: &ShipEntry,
    squadron: SquadronId,
) -> Result<(ShipSpec, Cell), SetupError> {
    let class = classes
        .iter()
        .find(|class| class.name == ship.class)
        .ok_or_else(|| SetupError::unknown("class", &ship.class, []))?;
    let at = ship.at.ok_or_else(|| SetupError::new(Problem::NoPlace))?;
    SetupError::unless_at("at", roster.map.contains(at), || RuleProblem::OffMap(at))?;
    SetupError::unless_at("at", !roster.terrain.is_planet(at), || RuleProblem::InPlanet(at))?;
    Ok((ship_spec(roster, class, ship, squadron)?, at))
}

pub(super) fn check_map(map: Map) -> Result<(), SetupError> {
    let depth_fits = (1..=map.columns / 2).contains(&map.deployment_depth);
    SetupError::unless_at("deployment_depth", depth_fits, || RuleProblem::DeploymentDepth)?;
    SetupError::unless_at("rows", map.rows > 0, || RuleProblem::NoRows)
}

fn check_outline(scenario: &Scenario) -> Result<(), SetupError> {
    check_map(scenario.setting)?;
    SetupError::unless_ships_fit(scenario.ships().count(), MOST_SHIPS)?;
    if let Some(squadron) = scenario.groups().find(|squadron| squadron.ships.is_empty()) {
        return Err(SetupError::new(Problem::NoShip).within(List::SQUADRONS, &squadron.name));
    }
    scenario.check_names()
}

pub(super) fn ship_spec(
    roster: &Roster,
    template: &Class,
    entry: &ShipEntry,
    squadron_id: SquadronId,
) -> Result<ShipSpec, SetupError> {
    let (tables, squadron) = (&roster.tables, roster.squadron(squadron_id));
    let class = match &entry.flagship {
        Some(extra) => template.as_flagship(extra, &tables.building)?,
        None => template.clone(),
    };
    // A flagship's points are free, so its price is its template's.
    let spinal_cannon = entry.flagship.as_ref().is_some_and(|extra| extra.spinal_cannon);
    let price = template.price(spinal_cannon, &tables.building)?;
    let gift = |heirloom, amount: u8| if entry.heirlooms.contains(&heirloom) { amount } else { 0 };
    let speed = gift(Heirloom::OscillationOverthruster, tables.heirlooms.overthruster_speed);
    let command = gift(Heirloom::JediHolocron, tables.heirlooms.holocron_command);
    let spec = ShipSpec {
        name: entry.name.clone(),
        class: class.name.clone(),
        silhouette: class.silhouette.clone(),
        side: squadron.side,
        seat: squadron.seat,
        squadron: squadron_id,
        flagship: entry.flagship.is_some(),
        full: Layers {
            shields: Points::whole(class.shields),
            armor: Points::whole(class.armor),
            hp: class.hp,
        },
        ecm: class.ecm,
        aa: class.aa,
        speed: class.speed.saturating_add(speed),
        init: class.init(&tables.building)?,
        command: class.command.saturating_add(command),
        price,
        weapons: armament::weapons(roster, &class, price.space, &entry.heirlooms)?,
        heirlooms: entry.heirlooms.clone(),
    };
    SetupError::unless_at("wear", entry.wear.hp < spec.full.hp, || RuleProblem::NoHp)?;
    check_wear(entry.wear, &spec)?;
    Ok(spec)
}

pub(super) fn check_wear(wear: Wear, spec: &ShipSpec) -> Result<(), SetupError> {
    let full = spec.full;
    let salvos = spec.weapons.iter().find_map(|weapon| weapon.magazine).unwrap_or(0);
    SetupError::unless_at(
        "wear",
        wear.shields <= full.shields
            && wear.armor <= full.armor
            && wear.hp <= full.hp
            && wear.salvos <= salvos,
        || RuleProblem::TooWorn(wear),
    )
}
