//! What is known to all and only a referee changes, validated once from the set-up.

use std::{
    ops::{Deref, Range},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{
    chart::Chart,
    design::{Class, Item, Weapon},
    edit::Stat,
    firing,
    geometry::{Extent, Point},
    problem::RuleProblem,
    scenario::{Options, Setup, ShipEntry, SquadronEntry},
    sheet::{Sheet, System},
    state::{Placing, Ship, State},
    tables::Tables,
    terrain::Ground,
};
use crate::game::{
    Enlisted, Fate, Lineup, List, Mission, OrderOfBattle, Problem, Seat, SetupError, ShipId, Side,
    SquadronId, SquadronSpec,
};
use crate::game::{FleetParts, GroupParts, Parted, Reserve};

pub(super) const MOST_SHIPS: usize = 400;
pub const TABLE_SIZES: Range<u16> = 40..2001;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    pub lineup: Lineup,
    pub tables: Tables,
    pub chart: Chart,
    pub options: Options,
    pub extent: Extent,
    pub ground: Ground,
    pub first_initiative: Option<Side>,
    /// By weapon.
    pub(super) reaches: [u16; 4],
    pub(super) units: OrderOfBattle<ShipSpec>,
}

impl Deref for Roster {
    type Target = OrderOfBattle<ShipSpec>;

    fn deref(&self) -> &Self::Target {
        &self.units
    }
}

impl Roster {
    /// The ships that an objective may name.
    pub(super) fn for_objective(&self) -> impl Iterator<Item = (ShipId, Side, &str)> + Clone {
        let ships = self.ships().iter().zip(0..).filter(|(ship, _)| !ship.flight);
        ships.map(|(ship, id)| (ShipId(id), ship.side, &*ship.name))
    }
}

/// A ship, or a flight of fighters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShipSpec {
    pub name: String,
    pub silhouette: Arc<str>,
    pub side: Side,
    pub seat: Seat,
    pub squadron: SquadronId,
    pub flagship: bool,
    pub flight: bool,
    pub mass: u8,
    pub full_hull: u8,
    /// The grade of its Tactical Computer, or 0 if it has none.
    pub computer: u8,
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
    let Setup { scenario, tables, chart } = setup;
    check_outline(setup)?;
    let mut roster = Roster {
        lineup: Lineup::of(scenario)?,
        tables: tables.clone(),
        chart: chart.clone(),
        options: scenario.options,
        extent: scenario.setting,
        ground: Ground::of(&scenario.terrain),
        first_initiative: scenario.first_initiative,
        reaches: Weapon::ALL.map(|weapon| firing::reach_in(chart, tables, weapon)),
        units: OrderOfBattle::empty(),
    };
    let (Parted { present, held_back }, mut ships) = (scenario.parted()?, Vec::new());
    for ((entry, whole), side) in present.sides.iter().zip(&scenario.sides).zip(Side::BOTH) {
        for squadron in &entry.squadrons {
            let seat = roster.lineup.seat_for(&squadron.player, side);
            ships.extend(add_squadron(&mut roster, squadron, &scenario.classes, seat)?);
        }
        let is_ship =
            |ship: &ShipEntry| scenario.class(&ship.class).is_none_or(|class| class.fighters == 0);
        SetupError::unless(whole.ships().any(is_ship), || Problem::NoShip)
            .map_err(|error| error.within(List::SIDES, &entry.name))?;
    }
    if let Some(objective) = &scenario.objective {
        roster.lineup.mission = Some(Mission::new(objective, roster.for_objective())?);
    }
    let mut state = State::new(Arc::new(roster), ships);
    state.reserve = Reserve::new(&state, scenario, held_back)?;
    Ok(state)
}

pub(super) fn check_setting(
    chart: &Chart,
    Extent { width, height }: Extent,
) -> Result<(), SetupError> {
    chart.check().map_err(|error| error.at("house_rules"))?;
    let fits = TABLE_SIZES.contains(&width) && TABLE_SIZES.contains(&height);
    SetupError::unless_at("table", fits, || RuleProblem::TableSize)
}

fn check_outline(Setup { scenario, tables, chart }: &Setup) -> Result<(), SetupError> {
    check_setting(chart, scenario.setting)?;
    SetupError::unless_ships_fit(scenario.ships().count(), MOST_SHIPS)?;
    scenario.check_names()?;
    scenario.classes.iter().try_for_each(|class| class.check(tables, chart.strongest_shield()))
}

/// Returns its ships.
pub(super) fn add_squadron(
    roster: &mut Roster,
    entry: &SquadronEntry,
    classes: &[Class],
    seat: Seat,
) -> Result<Vec<Ship>, SetupError> {
    let (allegiance, first, mut ships) =
        ((roster.lineup.side_of(seat), seat), roster.ships().len(), Vec::new());
    let id = roster.units.add_squadron(SquadronSpec::new(
        &entry.name,
        allegiance,
        (),
        entry.entrance().round(),
    ));
    for ship in &entry.ships {
        let (spec, ship) = placed_ship(classes, roster, entry, ship, id)
            .map_err(|error| error.within(List::SHIPS, &ship.name))?;
        ships.push(ship);
        roster.units.enlist(spec);
    }
    embark(entry, &mut ships, first)?;
    let largest = roster.tables.movement.largest_squadron;
    let size = roster.ships()[first..].iter().filter(|ship| !ship.flight).count();
    let fits = !entry.ships.is_empty() && size <= largest.into();
    SetupError::unless(fits, || RuleProblem::SquadronSize { largest })
        .map_err(|error| error.within(List::SQUADRONS, &entry.name))?;
    Ok(ships)
}

/// Puts each flight that starts aboard in the first Hangar that is free. `first` is the id of the
/// first of the squadron's `ships`.
fn embark(squadron: &SquadronEntry, ships: &mut [Ship], first: usize) -> Result<(), SetupError> {
    let hangars =
        |(place, ship): (usize, &Ship)| std::iter::repeat_n(place, ship.sheet.count(Item::Hangar));
    let mut free = Vec::from_iter(ships.iter().enumerate().flat_map(hangars)).into_iter();
    for (place, entry) in squadron.ships.iter().enumerate().filter(|(_, entry)| entry.aboard) {
        let carrier = free.next().ok_or_else(|| {
            SetupError::new(RuleProblem::NoHangar).at("aboard").within(List::SHIPS, &entry.name)
        })?;
        ships[place].at = ships[carrier].at;
        let flight = &mut ships[place];
        flight.carrier = Some(ShipId((first + carrier) as u16));
        if flight.in_action() {
            flight.fate = flight.fate_on_arrival();
        }
    }
    Ok(())
}

fn starting_point(roster: &Roster, entry: &ShipEntry) -> Result<Point, SetupError> {
    let (x, y) = entry.at.ok_or_else(|| SetupError::new(Problem::NoPlace))?;
    let at = Point::at(x, y);
    SetupError::unless_at("at", roster.extent.contains(at), || RuleProblem::StartsOffTable(x, y))?;
    SetupError::unless_at("at", !roster.ground.planets.contains(at), || RuleProblem::InPlanet)?;
    Ok(at)
}

fn placed_ship(
    classes: &[Class],
    roster: &Roster,
    squadron: &SquadronEntry,
    entry: &ShipEntry,
    id: SquadronId,
) -> Result<(ShipSpec, Ship), SetupError> {
    let class = classes
        .iter()
        .find(|class| class.name == entry.class)
        .ok_or_else(|| SetupError::unknown("class", &entry.class, []))?;
    let computed = roster.options.tactical_computers && !entry.no_computer;
    let (spec, mut sheet) = build(roster, class, &entry.name, id, computed);
    sheet.wear(spec.full_hull, &entry.wear)?;
    SetupError::unless_at("wear", sheet.hull > 0 && (spec.flight || !sheet.is_disabled()), || {
        RuleProblem::OutOfAction
    })?;
    SetupError::unless_at("aboard", spec.flight || !entry.aboard, || RuleProblem::ShipAboard)?;
    // A flight that is aboard is given its carrier's place.
    let at = if entry.aboard { Point(0, 0) } else { starting_point(roster, entry)? };
    let heading = squadron.course(spec.side);
    let mut ship = Ship::new(Placing { at, heading, speed: squadron.speed.into() }, sheet);
    ship.fate = Fate::at_start(squadron.entrance().round());
    for &factor in &entry.factors {
        ship.factors.check(factor).map_err(|error| error.at("factors"))?;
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
        computer: if computed { tables.rulings.computer(items) } else { 0 },
    };

    let sheet = Sheet {
        class: class.name.as_str().into(),
        points: class.points(&tables.points)
            + u32::from(spec.computer) * u32::from(tables.points.computer_per_factor),
        full_acceleration: class.acceleration,
        full_turns: class.turns,
        hull: spec.full_hull,
        systems: class.each_item().map(System::new).collect(),
        announced_factor: None,
    };
    (spec, sheet)
}
