//! What is known to all and only a referee changes, validated once from the set-up.

use std::{ops::Range, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    chart::Chart,
    design::{Class, Weapon},
    edit::Stat,
    firing,
    geometry::{self, Edge, Extent, Point},
    scenario::{Objective, Options, Setup, ShipEntry, SquadronEntry},
    sheet::{Sheet, System},
    state::{Placing, Ship, State},
    tables::Tables,
};
use crate::game::{Lineup, Roll, Seat, SetupError, ShipId, Side, SquadronId, Unit};

pub(super) const MOST_SHIPS: usize = 400;
const TABLE_SIZES: Range<u16> = 40..2001;

#[derive(Clone, Debug, PartialEq)]
pub struct Roster {
    pub lineup: Lineup,
    pub tables: Tables,
    pub chart: Chart,
    pub options: Options,
    pub extent: Extent,
    pub first_initiative: Option<Side>,
    pub escape: Option<Escape>,
    /// By weapon.
    pub(super) reaches: [u16; 4],
    squadrons: Vec<SquadronSpec>,
    ships: Vec<ShipSpec>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Escape {
    pub side: Side,
    pub ships: Vec<ShipId>,
    pub needed: usize,
    pub edge: Edge,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SquadronSpec {
    pub name: String,
    pub side: Side,
    pub seat: Seat,
    ships: Vec<ShipId>,
}

impl SquadronSpec {
    pub fn ships(&self) -> impl Iterator<Item = ShipId> {
        self.ships.iter().copied()
    }
}

/// A ship, or a flight of fighters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShipSpec {
    pub name: String,
    pub silhouette: String,
    pub side: Side,
    pub seat: Seat,
    pub squadron: SquadronId,
    pub flagship: bool,
    pub flight: bool,
    pub mass: u8,
    pub full_hull: u8,
    /// What its Tactical Computer takes off a Tactical Factor.
    pub computer: u8,
}

impl Roster {
    pub fn ship(&self, id: ShipId) -> &ShipSpec {
        &self.ships[id.index()]
    }

    pub(super) fn ships(&self) -> &[ShipSpec] {
        &self.ships
    }

    pub fn squadron(&self, id: SquadronId) -> &SquadronSpec {
        &self.squadrons[id.index()]
    }

    pub(super) fn enlist(&mut self, spec: ShipSpec) {
        self.squadrons[spec.squadron.index()].ships.push(ShipId(self.ships.len() as u16));
        self.ships.push(spec);
    }

    pub(super) fn roll(&self, ship: ShipId, purpose: &'static str) -> Roll {
        Roll { seat: self.ship(ship).seat, by: Some(Unit::Ship(ship)), purpose }
    }

    pub fn ship_ids(&self) -> impl Iterator<Item = ShipId> + use<> {
        (0..self.ships.len() as u16).map(ShipId)
    }

    pub fn squadron_ids(&self) -> impl ExactSizeIterator<Item = SquadronId> + use<> {
        (0..self.squadrons.len() as u16).map(SquadronId)
    }
}

/// The opening state of the battle that `setup` describes.
pub fn muster(setup: &Setup) -> Result<State, SetupError> {
    let Setup { scenario, tables, chart } = setup;
    check_outline(setup)?;
    let mut roster = Roster {
        lineup: Lineup::new(
            &scenario.title,
            scenario.round_limit,
            scenario.sides.iter().map(|side| &side.name),
        )?,
        tables: tables.clone(),
        chart: chart.clone(),
        options: scenario.options,
        extent: scenario.table,
        first_initiative: scenario.first_initiative,
        escape: None,
        reaches: Weapon::ALL.map(|weapon| firing::reach_in(chart, tables, weapon)),
        squadrons: Vec::new(),
        ships: Vec::new(),
    };
    let mut ships = Vec::new();
    for (entry, side) in scenario.sides.iter().zip(Side::BOTH) {
        for squadron in &entry.squadrons {
            enlist_squadron(setup, squadron, side, &mut roster, &mut ships)?;
        }
        SetupError::unless(
            roster.ships.iter().any(|ship| ship.side == side && !ship.flight),
            || format!("side \"{}\" has no ship", entry.name),
        )?;
    }
    roster.escape =
        scenario.objective.as_ref().map(|objective| escape(&roster, objective)).transpose()?;
    Ok(State::new(Arc::new(roster), ships))
}

fn check_outline(Setup { scenario, tables, chart }: &Setup) -> Result<(), SetupError> {
    chart.check()?;
    let Extent { width, height } = scenario.table;
    SetupError::unless(TABLE_SIZES.contains(&width) && TABLE_SIZES.contains(&height), || {
        format!("a table is from {} to {} M each way", TABLE_SIZES.start, TABLE_SIZES.end - 1)
    })?;
    SetupError::unless(scenario.ships().count() <= MOST_SHIPS, || {
        format!("a battle has at most {MOST_SHIPS} ships")
    })?;
    SetupError::unless_distinct("ships", scenario.ships().map(|ship| &ship.name))?;
    SetupError::unless_distinct("classes", scenario.classes.iter().map(|class| &class.name))?;

    scenario.classes.iter().try_for_each(|class| class.check(tables, chart.strongest_shield()))
}

fn enlist_squadron(
    setup: &Setup,
    entry: &SquadronEntry,
    side: Side,
    roster: &mut Roster,
    ships: &mut Vec<Ship>,
) -> Result<(), SetupError> {
    let (id, first) = (SquadronId(roster.squadrons.len() as u16), ships.len());
    let seat = roster.lineup.seat_for(&entry.player, side);
    roster.squadrons.push(SquadronSpec { name: entry.name.clone(), side, seat, ships: Vec::new() });
    for ship in &entry.ships {
        let (spec, ship) = launch(setup, roster, entry, ship, id)
            .map_err(|cause| SetupError(format!("ship \"{}\": {cause}", ship.name)))?;
        ships.push(ship);
        roster.enlist(spec);
    }
    let largest = setup.tables.movement.largest_squadron;
    let size = roster.ships[first..].iter().filter(|ship| !ship.flight).count();
    SetupError::unless(!entry.ships.is_empty() && size <= largest.into(), || {
        format!("squadron \"{}\" must have from 1 to {largest} ships", entry.name)
    })
}

fn launch(
    setup: &Setup,
    roster: &Roster,
    squadron: &SquadronEntry,
    entry: &ShipEntry,
    id: SquadronId,
) -> Result<(ShipSpec, Ship), SetupError> {
    let class = setup
        .scenario
        .class(&entry.class)
        .ok_or_else(|| SetupError(format!("there is no class \"{}\"", entry.class)))?;
    let computed = roster.options.tactical_computers && !entry.no_computer;
    let (spec, mut sheet) = build(roster, class, &entry.name, id, computed);
    sheet.wear(spec.full_hull, &entry.wear)?;
    SetupError::unless(sheet.hull > 0 && (spec.flight || !sheet.is_disabled()), || {
        "its wear leaves it out of action".to_owned()
    })?;
    let at = Point::at(entry.at.0, entry.at.1);
    SetupError::unless(roster.extent.contains(at), || format!("{:?} is off the table", entry.at))?;
    let mut ship =
        Ship::new(Placing { at, heading: squadron.heading, speed: squadron.speed.into() }, sheet);
    for &factor in &entry.factors {
        ship.factors.check(factor)?;
        ship.factors.set(Stat::TacticalFactor, factor);
    }
    Ok((ShipSpec { flagship: entry.flagship, ..spec }, ship))
}

/// A new ship of a class that has been checked.
pub(super) fn build(
    roster: &Roster,
    class: &Class,
    name: &str,
    squadron: SquadronId,
    computed: bool,
) -> (ShipSpec, Sheet) {
    let (tables, &SquadronSpec { side, seat, .. }) = (&roster.tables, roster.squadron(squadron));
    let (flight, items) = (class.fighters > 0, class.each_item().count() as u8);
    let spec = ShipSpec {
        name: name.to_owned(),
        silhouette: class.silhouette.clone(),
        side,
        seat,
        squadron,
        flagship: false,
        flight,
        mass: if flight { tables.fighters.mass } else { items },
        full_hull: items + class.fighters,
        computer: if computed { items / tables.rulings.mass_per_computer_factor } else { 0 },
    };
    let system =
        |item| System { item, arc: geometry::Arc::Fore, working: true, used: false, seen: None };
    let sheet = Sheet {
        class: class.name.as_str().into(),
        points: class.points(&tables.points)
            + u32::from(spec.computer) * u32::from(tables.points.computer_per_factor),
        full_acceleration: class.acceleration,
        full_turns: class.turns,
        hull: spec.full_hull,
        systems: class.each_item().map(system).collect(),
        announced_factor: None,
    };
    (spec, sheet)
}

fn escape(
    roster: &Roster,
    Objective::Escape { ships: names, needed, edge }: &Objective,
) -> Result<Escape, SetupError> {
    SetupError::unless_distinct("ships in the objective", names.iter())?;
    let find = |name: &String| {
        let found =
            roster.ship_ids().find(|&id| roster.ship(id).name == *name && !roster.ship(id).flight);
        found.ok_or_else(|| {
            SetupError(format!("the objective names \"{name}\", which is not a ship"))
        })
    };
    let ships: Vec<_> = names.iter().map(find).collect::<Result<_, _>>()?;
    let needed = usize::from(*needed);
    SetupError::unless((1..=ships.len()).contains(&needed), || {
        format!("the objective needs {needed} ships, and names {}", ships.len())
    })?;
    let side = roster.ship(ships[0]).side;
    SetupError::unless(ships.iter().all(|&id| roster.ship(id).side == side), || {
        "the objective names ships of both sides".to_owned()
    })?;
    Ok(Escape { side, ships, needed, edge: *edge })
}
