//! All of a campaign that never changes, and the checks that its file must pass.

use serde::{Deserialize, Serialize};
use std::sync::Arc;

use super::{
    battle,
    building::Yard,
    problem::RuleProblem,
    scenario::{ForceEntry, Options, Planet, Role, Scenario, Setup, ShipType},
    state::{Force, ForceId, Holding, Ship, World},
};
use crate::{
    content::{Content, check_class_named},
    game::{
        ClassParts, Flaw, Lineup, List, MOST_ROUNDS, Named, Problem, SetupError, ShipId, ShipRules,
        Side,
    },
    rules::{
        AnyWear, each,
        star_cruiser::{
            SPEEDS, check_speed,
            map::{Map, Place, Zone},
        },
    },
};

const MOST_STARS: usize = 100;
const MOST_PLANETS: usize = 8;
const MOST_LINKS: usize = 1000;
/// So that any two task forces fit on any of the tables.
const MOST_SHIPS: usize = 180;
const FARTHEST: f64 = 10_000.0;

const STARS: List = List { field: "stars", noun: "star" };
const TYPES: List = List { field: "types", noun: "type" };
const FORCES: List = List { field: "forces", noun: "task force" };

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    pub lineup: Lineup,
    pub setup: Setup,
    pub map: Map,
    pub planets: Vec<Planet>,
    /// By side.
    pub objectives: [Vec<usize>; 2],
    pub kinds: Vec<Kind>,
    /// By side.
    yards: [Option<Yard>; 2],
    /// Each one's name and kind. Those that may be built come last.
    ships: Vec<(String, usize)>,
    /// Of those that the campaign starts with.
    force_names: Vec<String>,
}

/// A type of ship, with what its class on the tabletop adds.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Kind {
    pub entry: ShipType,
    pub class: String,
    pub silhouette: Arc<str>,
    pub hull: u8,
    /// It is armed, and no transport.
    pub is_warship: bool,
    /// Its class's cost on the tabletop if it is a warship, or else nothing.
    pub strength: f64,
    /// In build points.
    pub cost: u32,
    /// The wear of a ship that has none.
    pub whole: AnyWear,
}

impl Roster {
    pub fn options(&self) -> Options {
        self.setup.scenario.options
    }

    pub fn ship_ids(&self) -> impl Iterator<Item = ShipId> + use<> {
        (0..self.ships.len() as u16).map(ShipId)
    }

    pub fn ship_name(&self, ship: ShipId) -> &str {
        &self.ships[ship.index()].0
    }

    pub fn kind(&self, ship: ShipId) -> &Kind {
        &self.kinds[self.kind_number(ship)]
    }

    pub fn kind_number(&self, ship: ShipId) -> usize {
        self.ships[ship.index()].1
    }

    pub fn yard(&self, side: Side) -> Option<&Yard> {
        self.yards[side.index()].as_ref()
    }

    /// The side that builds it, unless it starts the war.
    pub fn builder(&self, ship: ShipId) -> Option<Side> {
        Side::BOTH
            .into_iter()
            .find(|&side| self.yard(side).is_some_and(|yard| yard.ships.contains(&ship.0)))
    }

    /// Later ids are for detachments, and may be used again.
    pub fn named_forces(&self) -> usize {
        self.force_names.len()
    }

    pub fn force_name(&self, force: ForceId) -> String {
        let detachment = || format!("Detachment {}", force.index() + 1 - self.named_forces());
        self.force_names.get(force.index()).cloned().unwrap_or_else(detachment)
    }

    pub fn star_name(&self, star: usize) -> &str {
        &self.setup.scenario.stars[star].name
    }

    pub fn place_name(&self, place: Place) -> String {
        match place {
            Place::Orbit(planet) => self.planets[planet].name.clone(),
            Place::Space(star, Zone::Inner) => format!("inner {}", self.star_name(star)),
            Place::Space(star, Zone::Outer) => format!("outer {}", self.star_name(star)),
            Place::Deep(link, _) => {
                let [one, other] = self.map.links[link].stars.map(|star| self.star_name(star));
                format!("the deep between {one} and {other}")
            }
        }
    }

    /// That of the slowest.
    pub fn speed(&self, ships: &[ShipId]) -> f64 {
        ships.iter().map(|&ship| self.kind(ship).entry.speed).fold(*SPEEDS.end(), f64::min)
    }

    /// How many troops the ship can carry.
    pub fn berths(&self, ship: ShipId) -> u16 {
        self.setup.tables.assault.troops_a_ship * u16::from(self.kind(ship).entry.assault)
    }

    /// Whether its set-up could have given it, for a war that opens in that world. Where the ships
    /// start is a secret, so it returns a world in which each side has all of its own together.
    pub(super) fn vet(&self, world: &World) -> Result<World, Flaw> {
        let mut setup = self.setup.clone();
        let Scenario { sides, stars, types, .. } = &mut setup.scenario;
        for (entry, side) in sides.iter_mut().zip(Side::BOTH) {
            let own = self
                .ships
                .iter()
                .zip(&world.ships)
                .filter(|(_, ship)| ship.side == side && !ship.unbuilt);
            let ships = own.filter_map(|((name, kind), _)| {
                Some((name.clone(), types.get(*kind)?.name.clone()))
            });
            let at = stars.first().map(|star| star.name.clone()).unwrap_or_default();
            entry.forces =
                vec![ForceEntry { name: format!("{side:?}"), at, ships: ships.collect() }];
        }
        let (again, world) = opening_world(&setup)?;
        Flaw::unless_opening(*self == Self { force_names: self.force_names.clone(), ..again })?;
        Ok(world)
    }

    /// Fresh from port, or still to be built if it is from that side's yard.
    pub fn new_ship(&self, id: ShipId, side: Side) -> Ship {
        let kind = self.kind(id);
        Ship {
            side,
            lost: false,
            wear: kind.whole.clone(),
            supplies: kind.entry.hold,
            troops: self.berths(id),
            short_handed: false,
            has_team: true,
            unbuilt: self.builder(id) == Some(side),
        }
    }
}

pub fn opening_world(setup: &Setup) -> Result<(Roster, World), SetupError> {
    let scenario = &setup.scenario;
    check_limits(scenario)?;
    let sides = scenario.sides.iter().map(|side| &side.name);
    let mut lineup = Lineup::new(&scenario.title, scenario.turn_limit, sides.map(String::as_str))?;
    Side::BOTH.into_iter().for_each(|side| _ = lineup.seat_for("", side));
    let stars = scenario.stars.iter().zip(0..);
    let (zones, planets): (_, Vec<_>) = stars
        .flat_map(|(star, number)| {
            star.planets.iter().map(move |planet| ((number, planet.zone), planet.clone()))
        })
        .unzip();
    let long_links = (!scenario.options.timed_crossings).then_some(&setup.tables.links);
    let at: Vec<_> = scenario.stars.iter().map(|star| star.at).collect();
    let map = Map::new(&at, zones, scenario.longest_link, long_links);
    check_map(scenario, &map)?;
    let kind = |entry: &ShipType| {
        let cost = entry.cost.unwrap_or(entry.role.cost(&setup.tables.building));
        each!(R as Wrap, blank_battle = &setup.blank_battle => kind::<R>(blank_battle, entry, cost.get().into(), Wrap(Default::default())))
            .map_err(|error| error.within(TYPES, &entry.name))
    };
    let mut roster = Roster {
        lineup,
        setup: setup.clone(),
        map,
        planets,
        objectives: Default::default(),
        kinds: scenario.types.iter().map(kind).collect::<Result<_, _>>()?,
        yards: Default::default(),
        ships: Vec::new(),
        force_names: Vec::new(),
    };
    let holding = |planet: &Planet| Holding {
        owner: planet.owner,
        troops: planet.troops,
        ..Holding::default()
    };
    let mut world = World {
        planets: roster.planets.iter().map(holding).collect(),
        mines: vec![[false; 2]; scenario.stars.len()],
        ..World::default()
    };
    for side in Side::BOTH {
        add_side(&mut roster, &mut world, scenario, side)
            .map_err(|error| error.within(List::SIDES, roster.lineup.side_name(side)))?;
    }
    add_yards(&mut roster, &mut world, scenario)?;
    SetupError::unless_distinct("sides", "ships", roster.ships.iter().map(|ship| &ship.0))?;
    SetupError::unless_distinct("sides", "task forces", roster.force_names.iter())?;
    // A view carries the roster, and where each task force starts is a secret.
    roster.setup.scenario.sides.iter_mut().for_each(|side| side.forces.clear());
    Ok((roster, world))
}

fn check_limits(scenario: &Scenario) -> Result<(), SetupError> {
    let ships = scenario.sides.iter().flat_map(|side| &side.forces).map(|force| force.ships.len());
    let check_length =
        |field, count, least, most| {
            SetupError::unless_at(field, (least..=most).contains(&count), || {
                RuleProblem::ListLength { field, least, most, count }
            })
        };
    SetupError::unless_up_to("turn_limit", scenario.turn_limit, MOST_ROUNDS)?;
    SetupError::unless_up_to("battle_rounds", scenario.options.battle_rounds, MOST_ROUNDS)?;
    check_length("stars", scenario.stars.len(), 1, MOST_STARS)?;
    check_length("types", scenario.types.len(), 1, MOST_SHIPS)?;
    check_length("ships", ships.sum(), 2, MOST_SHIPS)?;
    for star in &scenario.stars {
        let mut numbers = star.at.iter().chain(star.shown.iter().flatten());
        let is_near = numbers.all(|number| number.abs() <= FARTHEST);
        SetupError::unless(is_near, || RuleProblem::TooFar { farthest: FARTHEST })
            .and(check_length("planets", star.planets.len(), 0, MOST_PLANETS))
            .map_err(|error| error.within(STARS, &star.name))?;
    }
    SetupError::unless_at("longest_link", scenario.longest_link.is_finite(), || {
        RuleProblem::LinkNotANumber
    })?;
    let planets = scenario.stars.iter().flat_map(|star| &star.planets).map(|planet| &planet.name);
    SetupError::unless_distinct(
        "stars",
        "stars or planets",
        scenario.stars.iter().map(|star| &star.name).chain(planets),
    )?;
    SetupError::unless_distinct("types", "types", scenario.types.iter().map(|kind| &kind.name))
}

fn check_map(scenario: &Scenario, map: &Map) -> Result<(), SetupError> {
    SetupError::unless_at("longest_link", map.links.len() <= MOST_LINKS, || {
        RuleProblem::TooManyLinks { links: map.links.len(), most: MOST_LINKS }
    })?;
    let routes = map.routes(Place::Space(0, Zone::Outer));
    scenario.stars.iter().zip(0..).try_for_each(|(star, number)| {
        let is_linked = routes.steps(Place::Space(number, Zone::Outer)) < usize::MAX;
        SetupError::unless(is_linked, || RuleProblem::Unlinked)
            .map_err(|error| error.within(STARS, &star.name))
    })
}

fn kind<R: ShipRules>(
    blank_battle: &R::Setup,
    entry: &ShipType,
    cost: u32,
    whole: AnyWear,
) -> Result<Kind, SetupError> {
    check_speed(entry.speed)?;
    let class = check_class_named(&R::scenario(blank_battle).classes, entry.class_in(R::ID))?;
    let lone_ship = |name| vec![(name, class.name(), R::Wear::default())];
    let mut duel = blank_battle.clone();
    *R::scenario_mut(&mut duel) =
        battle::between::<R>(R::scenario(blank_battle).clone(), [lone_ship("A"), lone_ship("B")]);
    R::checked(&duel)?;
    SetupError::unless(R::hull(class) > 0, || RuleProblem::Flight)?;
    let points = R::bill(blank_battle, class, &R::new_ship("", class, &Default::default()))?.cost;
    let is_warship = entry.role != Role::Transport && R::is_armed(class);
    Ok(Kind {
        entry: entry.clone(),
        class: class.name().to_owned(),
        silhouette: class.silhouette().clone(),
        hull: R::hull(class),
        is_warship,
        strength: if is_warship { points } else { 0.0 },
        cost,
        whole,
    })
}

/// Its place among `names`, whatever its letter case.
fn find<'a>(
    noun: &'static str,
    name: &str,
    names: impl Iterator<Item = &'a String> + Clone,
) -> Result<usize, SetupError> {
    let alike =
        || names.clone().position(|known| known.to_lowercase() == name.trim().to_lowercase());
    names
        .clone()
        .position(|known| known == name)
        .or_else(alike)
        .ok_or_else(|| SetupError::unknown(noun, name, names.map(String::as_str)))
}

fn add_side(
    roster: &mut Roster,
    world: &mut World,
    scenario: &Scenario,
    side: Side,
) -> Result<(), SetupError> {
    let entry = &scenario.sides[side.index()];
    let planets = scenario.stars.iter().flat_map(|star| &star.planets).map(|planet| &planet.name);
    let objective = entry.objective.iter().map(|name| find("planet", name, planets.clone()));
    roster.objectives[side.index()] = objective.collect::<Result<_, _>>()?;
    SetupError::unless_at("forces", !entry.forces.is_empty(), || RuleProblem::NoForces)?;
    entry.forces.iter().try_for_each(|force| {
        add_force(roster, world, scenario, side, force)
            .map_err(|error| error.within(FORCES, &force.name))
    })
}

fn add_force(
    roster: &mut Roster,
    world: &mut World,
    scenario: &Scenario,
    side: Side,
    force: &ForceEntry,
) -> Result<(), SetupError> {
    let planets = scenario.stars.iter().flat_map(|star| &star.planets).map(|planet| &planet.name);
    SetupError::unless(!force.ships.is_empty(), || Problem::NoShip)?;
    let stars = scenario.stars.iter().map(|star| &star.name);
    let place = find("planet or star", &force.at, planets.chain(stars))?;
    let at = match place.checked_sub(roster.planets.len()) {
        Some(star) => Place::Space(star, Zone::Outer),
        None => Place::Orbit(place),
    };
    let mut ships = Vec::new();
    for (name, kind) in &force.ships {
        SetupError::unless(!name.trim().is_empty(), || Problem::Nameless("ship"))?;
        let id = ShipId(roster.ships.len() as u16);
        roster.ships.push((
            name.clone(),
            find("type", kind, scenario.types.iter().map(|kind| &kind.name))?,
        ));
        world.ships.push(roster.new_ship(id, side));
        ships.push(id);
    }
    roster.force_names.push(force.name.clone());
    world.forces.push(Some(Force::new(side, at, ships)));
    Ok(())
}

/// The one that it names, or else the first of its richest.
fn capital(roster: &Roster, scenario: &Scenario, side: Side) -> Result<Option<usize>, SetupError> {
    let (planets, is_own) =
        (&roster.planets, |&planet: &usize| roster.planets[planet].owner == Some(side));
    let Some(name) = &scenario.sides[side.index()].capital else {
        return Ok((0..planets.len())
            .rev()
            .filter(is_own)
            .max_by_key(|&planet| planets[planet].value));
    };
    let planet = find("planet", name, planets.iter().map(|planet| &planet.name))?;
    SetupError::unless_at("capital", is_own(&planet), || RuleProblem::ForeignCapital)?;
    Ok(Some(planet))
}

fn add_yards(
    roster: &mut Roster,
    world: &mut World,
    scenario: &Scenario,
) -> Result<(), SetupError> {
    let room = (MOST_SHIPS - roster.ships.len()) / (Side::BOTH.len() * roster.kinds.len());
    let most = room.min(roster.setup.tables.building.most.get().into());
    for side in Side::BOTH {
        let capital = capital(roster, scenario, side)
            .map_err(|error| error.within(List::SIDES, roster.lineup.side_name(side)))?;
        let Some(capital) = capital.filter(|_| scenario.options.building) else { continue };
        SetupError::unless_at("building", most > 0, || RuleProblem::NoRoomToBuild(MOST_SHIPS))?;
        let first = roster.ships.len() as u16;
        for (kind, entry) in scenario.types.iter().enumerate() {
            let name = |number| format!("{} {} {number}", roster.planets[capital].name, entry.name);
            roster.ships.extend((1..=most).map(|number| (name(number), kind)));
        }
        let ships = first..roster.ships.len() as u16;
        roster.yards[side.index()] = Some(Yard { capital, ships: ships.clone() });
        world.ships.extend(ships.map(|id| roster.new_ship(ShipId(id), side)));
    }
    Ok(())
}
