//! What never changes in a battle and is known to all, validated once from its set-up.

use std::{ops::Range, sync::Arc};

use super::{
    chart::Chart,
    design::Class,
    geometry::{self, Edge, Extent, Point},
    scenario::{Objective, Options, Setup, ShipEntry, SquadronEntry},
    sheet::{Sheet, System},
    state::{Ship, State},
    tables::Tables,
    tactics::MOST_FACTORS,
};
use crate::game::{Fate, Lineup, Seat, SetupError, ShipId, Side, SquadronId};

const MOST_SHIPS: usize = 400;
const TABLE_SIZES: Range<u16> = 40..2001;

#[derive(Debug, PartialEq)]
pub struct Roster {
    pub lineup: Lineup,
    pub tables: Tables,
    pub chart: Chart,
    pub options: Options,
    pub extent: Extent,
    pub first_initiative: Option<Side>,
    pub escape: Option<Escape>,
    squadrons: Vec<SquadronSpec>,
    ships: Vec<ShipSpec>,
}

#[derive(Debug, PartialEq)]
pub struct Escape {
    pub side: Side,
    pub ships: Vec<ShipId>,
    pub needed: usize,
    pub edge: Edge,
}

#[derive(Debug, PartialEq)]
pub struct SquadronSpec {
    pub name: String,
    pub side: Side,
    pub seat: Seat,
    ships: Range<u16>,
}

impl SquadronSpec {
    pub fn ships(&self) -> impl Iterator<Item = ShipId> + use<> {
        self.ships.clone().map(ShipId)
    }
}

/// A ship, or a flight of fighters.
#[derive(Debug, PartialEq)]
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

    pub fn squadron(&self, id: SquadronId) -> &SquadronSpec {
        &self.squadrons[id.index()]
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
        squadrons: Vec::new(),
        ships: Vec::new(),
    };
    check_outline(setup)?;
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
    let strongest_shield = chart.shields.columns.last().copied().unwrap_or(0);
    scenario.classes.iter().try_for_each(|class| class.check(tables, strongest_shield))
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
    for ship in &entry.ships {
        let fault = |cause: String| SetupError(format!("ship \"{}\": {cause}", ship.name));
        let class = setup.scenario.class(&ship.class);
        let class = class.ok_or_else(|| fault(format!("there is no class \"{}\"", ship.class)))?;
        let (flight, items) = (class.fighters > 0, class.each_item().count() as u8);
        let computed = roster.options.tactical_computers && !ship.no_computer;
        let spec = ShipSpec {
            name: ship.name.clone(),
            silhouette: class.silhouette.clone(),
            side,
            seat,
            squadron: id,
            flagship: ship.flagship,
            flight,
            mass: if flight { setup.tables.fighters.mass } else { items },
            full_hull: items + class.fighters,
            computer: if computed {
                items / setup.tables.rulings.mass_per_computer_factor
            } else {
                0
            },
        };
        ships.push(launch(setup, entry, ship, class, &spec).map_err(fault)?);
        roster.ships.push(spec);
    }
    let largest = setup.tables.movement.largest_squadron;
    let size = roster.ships[first..].iter().filter(|ship| !ship.flight).count();
    SetupError::unless(!entry.ships.is_empty() && size <= largest.into(), || {
        format!("squadron \"{}\" must have from 1 to {largest} ships", entry.name)
    })?;
    roster.squadrons.push(SquadronSpec {
        name: entry.name.clone(),
        side,
        seat,
        ships: first as u16..ships.len() as u16,
    });
    Ok(())
}

fn launch(
    setup: &Setup,
    squadron: &SquadronEntry,
    entry: &ShipEntry,
    class: &Class,
    spec: &ShipSpec,
) -> Result<Ship, String> {
    let (prices, wear) = (&setup.tables.points, &entry.wear);
    let system =
        |item| System { item, arc: geometry::Arc::Fore, working: true, used: false, seen: None };
    let mut sheet = Sheet {
        class: class.name.as_str().into(),
        points: class.points(prices)
            + u32::from(spec.computer) * u32::from(prices.computer_per_factor),
        full_acceleration: class.acceleration,
        full_turns: class.turns,
        hull: spec.full_hull.saturating_sub(wear.hull).saturating_sub(wear.fighters),
        systems: class.each_item().map(system).collect(),
        announced_factor: None,
    };
    for &item in &wear.items {
        let lost = sheet.systems.iter_mut().find(|system| system.working && system.item == item);
        lost.ok_or_else(|| format!("it has no {item} left to lose"))?.working = false;
    }
    if sheet.hull == 0 || !spec.flight && sheet.is_disabled() {
        return Err("its wear leaves it out of action".to_owned());
    }
    let at = Point::at(entry.at.0, entry.at.1);
    if !setup.scenario.table.contains(at) {
        return Err(format!("{:?} is off the table", entry.at));
    }
    Ok(Ship {
        at,
        heading: squadron.heading,
        speed: squadron.speed.into(),
        fate: Fate::InAction,
        last_move: Default::default(),
        moved: false,
        hits_taken: 0,
        factors: entry.factors[..]
            .try_into()
            .map_err(|_| format!("a ship has at most {MOST_FACTORS} factors"))?,
        sheet,
    })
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
