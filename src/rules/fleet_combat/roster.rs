//! What is known to all and only a referee changes, validated once from the set-up.

use std::{collections::HashMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{FleetCombat, latecomers::Force};
use super::{
    MOST_WINGS,
    division::{self, KeyShip, WingPlan},
    figures::Ratings,
    patterns::{Pattern, PatternId, Role},
    problem::RuleProblem,
    scenario::{Class, Commander, Options, Rank, Scenario, Setup, ShipEntry, SideEntry, WingEntry},
    state::State,
    tables::Tables,
};
use crate::game::{
    Flaw, Lineup, List, Mission, Problem, Seat, SetupError, ShipId, Side, did_you_mean,
};
use crate::game::{GroupParts, Parted, Reserve, ShipRules};

pub const MOST_SHIPS: usize = 20_000;
pub const LARGEST_SIZE: u8 = 100;
pub const LARGEST_RATING: u16 = 10_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    pub lineup: Lineup,
    pub tables: Tables,
    pub options: Options,
    pub first_initiative: Option<Side>,
    pub advantages: Vec<String>,
    classes: Vec<Class>,
    fleets: Vec<Fleet>,
    ships: Vec<ShipSpec>,
    /// By ship.
    ratings: Vec<Ratings>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fleet {
    pub wing_limit: usize,
    pub key_points: u32,
    /// In rising order.
    pub patterns: Vec<PatternId>,
    /// The attacks among them that wings can fly together.
    pub joint_patterns: Vec<PatternId>,
    pub commanders: Vec<Commander>,
    pub ships: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShipSpec {
    /// A ship with a name of its own is a ship of interest.
    pub name: Option<String>,
    /// Among its side's nameless ships of its class, from 1.
    number: u16,
    class: usize,
    pub size: u8,
    pub seat: Seat,
    pub crew: u8,
    pub command: u8,
    pub starting_damage: u8,
    /// As its wing in the scenario does.
    #[serde(default)]
    pub arrives: Option<u16>,
}

impl Roster {
    pub fn ship(&self, id: ShipId) -> &ShipSpec {
        &self.ships[id.index()]
    }

    pub fn class(&self, id: ShipId) -> &Class {
        &self.classes[self.ship(id).class]
    }

    pub fn classes(&self) -> &[Class] {
        &self.classes
    }

    pub fn ship_name(&self, id: ShipId) -> String {
        let ship = self.ship(id);
        ship.name.clone().unwrap_or_else(|| format!("{} {}", self.class(id).name, ship.number))
    }

    /// A ship that arrives in mid-battle, with the skills of the ship `like`.
    pub(super) fn recruit(
        &self,
        class: &Class,
        name: Option<&String>,
        like: ShipId,
    ) -> Result<ShipSpec, SetupError> {
        check_class(class)?;
        SetupError::unless_ships_fit(self.ships.len() + 1, MOST_SHIPS)?;
        if let Some(name) = name {
            SetupError::unless_new_name(
                name,
                self.ships.iter().filter_map(|ship| ship.name.as_ref()),
            )?;
        }
        let alike = self.ship_ids().filter(|&id| {
            self.side_of(id) == self.side_of(like) && self.class(id).name == class.name
        });
        Ok(ShipSpec {
            name: name.cloned(),
            number: alike.map(|id| self.ship(id).number).max().unwrap_or(0)
                + u16::from(name.is_none()),
            class: self
                .classes
                .iter()
                .position(|known| known == class)
                .unwrap_or(self.classes.len()),
            size: class.size,
            starting_damage: 0,
            ..*self.ship(like)
        })
    }

    /// The ships that an objective may name.
    fn for_objective(&self) -> impl Iterator<Item = (ShipId, Side, &str)> + Clone {
        self.ships.iter().zip(0..).filter_map(|(ship, id)| {
            Some((ShipId(id), self.lineup.side_of(ship.seat), ship.name.as_deref()?))
        })
    }

    /// Whether a set-up could have given it.
    pub(super) fn vet(&self) -> Result<(), Flaw> {
        self.tables.check()?;
        self.classes.iter().try_for_each(check_class)?;
        SetupError::unless_ships_fit(self.ships.len(), MOST_SHIPS)?;
        let is_sound = |ship: &ShipSpec| self.lineup.has(ship.seat) && self.is_possible(ship, &[]);
        Flaw::unless_opening(self.ships.iter().all(is_sound))?;
        self.lineup.vet(None, self.for_objective())?;
        let ratings = self.ships.iter().map(|ship| Ratings::of(ship, &self.classes[ship.class]));
        let is_possible = |(fleet, side): (&Fleet, Side)| {
            let is_known = |id: &PatternId| usize::from(id.0) < self.tables.patterns.rows.len();
            let ships = self.ship_ids().filter(|&id| self.side_of(id) == side);
            fleet.patterns.iter().chain(&fleet.joint_patterns).all(is_known)
                && fleet.wing_limit <= MOST_WINGS
                && usize::from(fleet.ships) == ships.count()
        };
        let has_fleets =
            self.fleets.len() == 2 && self.fleets.iter().zip(Side::BOTH).all(is_possible);
        Flaw::unless_opening(has_fleets && ratings.eq(self.ratings.iter().copied()))
    }

    /// Whether a saved recruit is one that could be enlisted.
    pub(super) fn vet_recruit(
        &self,
        id: ShipId,
        class: &Class,
        spec: &ShipSpec,
    ) -> Result<(), Flaw> {
        check_class(class)?;
        SetupError::unless_ships_fit(self.ships.len() + 1, MOST_SHIPS)?;
        Flaw::unless_seated(&self.lineup, spec.seat)?;
        let of_its_class = self
            .classes
            .get(spec.class)
            .map_or(spec.class == self.classes.len(), |known| known == class);
        let whole = (spec.size, spec.starting_damage) == (class.size, 0);
        let numbered = id.index() == self.ships.len() && spec.number <= id.0 + 1;
        Flaw::unless(of_its_class && whole && numbered, "a new ship does not fit its class")
    }

    pub(super) fn enlist(&mut self, class: &Class, spec: &ShipSpec) {
        if spec.class == self.classes.len() {
            self.classes.push(class.clone());
        }
        self.add_ship(spec.clone());
    }

    /// Adds those of the classes that it has none of the name of, and returns how many nameless ships
    /// of each class the side has numbered.
    pub(super) fn make_room(&mut self, classes: &[Class], side: Side) -> HashMap<usize, u16> {
        for class in classes {
            let is_new = self.classes.iter().all(|known| known.name != class.name);
            self.classes.extend(is_new.then(|| class.clone()));
        }
        let own = self.ships.iter().filter(|ship| self.lineup.side_of(ship.seat) == side);
        own.map(|ship| (ship.class, ship.number)).collect()
    }

    pub(super) fn add_latecomers(&mut self, side: Side, force: &Force) {
        self.classes.extend_from_slice(&force.classes);
        force.ships.iter().for_each(|spec| self.add_ship(spec.clone()));
        let fleet = &mut self.fleets[side.index()];
        fleet.commanders.extend(force.commander.clone());
        fleet.ships += force.ships.len() as u16;
    }

    /// Whether a saved ship is possible, among those further classes.
    pub(super) fn is_possible(&self, spec: &ShipSpec, further: &[Class]) -> bool {
        let class = self.classes.iter().chain(further).nth(spec.class);
        class.is_some_and(|class| class.size == spec.size)
            && spec.starting_damage < spec.size
            && usize::from(spec.number) <= MOST_SHIPS
    }

    fn add_ship(&mut self, spec: ShipSpec) {
        self.ratings.push(Ratings::of(&spec, &self.classes[spec.class]));
        self.ships.push(spec);
    }

    pub(super) fn ratings(&self, id: ShipId) -> &Ratings {
        &self.ratings[id.index()]
    }

    pub fn ship_ids(&self) -> impl ExactSizeIterator<Item = ShipId> + use<> {
        (0..self.ships.len() as u16).map(ShipId)
    }

    /// Those that are there from the start, to be divided into wings.
    pub fn ships_of(&self, seat: Seat) -> impl Iterator<Item = ShipId> {
        self.ship_ids()
            .filter(move |&id| self.ship(id).seat == seat && self.ship(id).arrives.is_none())
    }

    pub fn side_of(&self, id: ShipId) -> Side {
        self.lineup.side_of(self.ship(id).seat)
    }

    pub fn fleet(&self, side: Side) -> &Fleet {
        &self.fleets[side.index()]
    }

    pub fn pattern(&self, id: PatternId) -> &Pattern {
        &self.tables.patterns.rows[usize::from(id.0)]
    }
}

/// The opening state of the battle that `setup` describes.
pub fn opening_state(Setup { scenario, tables }: &Setup) -> Result<State, SetupError> {
    let lineup = Lineup::of(scenario)?;
    tables.check().map_err(|error| error.at("house_rules"))?;
    check_outline(scenario)?;
    let Parted { present, held_back } = scenario.parted()?;
    let mut roster = Roster {
        lineup,
        tables: tables.clone(),
        options: scenario.options,
        first_initiative: scenario.first_initiative,
        advantages: scenario.setting.clone(),
        classes: present.classes.clone(),
        fleets: Vec::new(),
        ships: Vec::new(),
        ratings: Vec::new(),
    };
    let mut wings = Vec::new();
    for (entry, side) in present.sides.iter().zip(Side::BOTH) {
        // A list that named the commander of a hidden wing would give the wing away.
        let held =
            held_back.iter().filter(|held| held.0 == side).flat_map(|held| &held.1.fleet().wings);
        let is_away =
            |name: &String| held.clone().any(|wing| wing.commander.as_ref() == Some(name));
        let commanders =
            entry.commanders.iter().filter(|one| !is_away(&one.name)).cloned().collect();
        let listed = add_fleet(&SideEntry { commanders, ..entry.clone() }, side, &mut roster);
        wings.extend(listed.map_err(|error| error.within(List::SIDES, &entry.name))?);
    }
    if let Some(objective) = &scenario.objective {
        roster.lineup.mission = Some(Mission::new(objective, roster.for_objective())?);
    }
    let mut state = State::new(Arc::new(roster), wings);
    for seat in state.roster.lineup.seats() {
        let entry = &scenario.sides[state.roster.lineup.side_of(seat).index()];
        let sound = division::check(&state, seat, &division::current(&state, seat));
        sound.map_err(|cause| SetupError::new(cause).within(List::SIDES, &entry.name))?;
    }
    state.reserve = Reserve::new(&state, scenario, held_back)?;
    Ok(state)
}

fn check_outline(scenario: &Scenario) -> Result<(), SetupError> {
    let ships: usize = scenario.ships().map(|entry| usize::from(entry.count)).sum();
    SetupError::unless_ships_fit(ships, MOST_SHIPS)?;
    SetupError::unless_distinct(
        "sides",
        "ships",
        scenario.ships().filter_map(|ship| ship.name.as_ref()),
    )?;
    SetupError::unless_distinct(
        "classes",
        "classes",
        scenario.classes.iter().map(|class| &class.name),
    )?;
    for side in &scenario.sides {
        let names = side.commanders.iter().map(|one| &one.name);
        SetupError::unless_distinct("commanders", "commanders", names)
            .map_err(|error| error.within(List::SIDES, &side.name))?;
    }
    scenario.classes.iter().try_for_each(check_class)
}

pub(super) fn check_class(class: &Class) -> Result<(), SetupError> {
    let second = class.second_weapon.as_ref().unwrap_or(&class.weapon);
    let ranges = [
        ("size", class.size.into(), LARGEST_SIZE.into()),
        ("impulse", class.impulse.into(), 99),
        ("threshold", class.threshold, LARGEST_RATING),
        ("damage", class.weapon.damage, LARGEST_RATING),
        ("damage", second.damage, LARGEST_RATING),
    ];
    for (field, value, most) in ranges {
        SetupError::unless_up_to(field, value, most)
            .map_err(|error| error.within(List::CLASSES, &class.name))?;
    }
    Ok(())
}

fn add_fleet(
    entry: &SideEntry,
    side: Side,
    roster: &mut Roster,
) -> Result<Vec<(Seat, WingPlan)>, SetupError> {
    let wing_limit = entry.wing_limit.map_or(entry.wings.len(), usize::from);
    if wing_limit > MOST_WINGS || !(1..=wing_limit).contains(&entry.wings.len()) {
        return Err(SetupError::new(RuleProblem::WingCount));
    }
    let (first, mut numbers) = (roster.ships.len(), HashMap::new());
    let mut wings = Vec::new();
    for wing in &entry.wings {
        let seat = roster.lineup.seat_for(&wing.player, side);
        let plan = add_wing(entry, wing, seat, roster, &mut numbers);
        wings.push((seat, plan.map_err(|error| error.within(FleetCombat::GROUPS, &wing.name))?));
    }
    if wings.iter().all(|(_, wing)| !wing.flagship) {
        let wing = &mut wings[0].1;
        (wing.flagship, wing.command_ship) =
            (true, wing.command_ship.or(wing.ships.first().copied()));
    }
    let patterns = known_patterns(entry, &roster.tables.patterns.rows)?;
    let joint = |&id: &PatternId| {
        roster.pattern(id).role == Role::Attack && *roster.pattern(id).wings().end() > 1
    };
    let joint_patterns = patterns.iter().copied().filter(joint).collect();
    roster.fleets.push(Fleet {
        wing_limit,
        key_points: entry
            .key_points
            .map_or(division::key_points(wings.iter().map(|wing| &wing.1)), u32::from),
        patterns,
        joint_patterns,
        commanders: entry.commanders.clone(),
        ships: (roster.ships.len() - first) as u16,
    });
    Ok(wings)
}

fn known_patterns(entry: &SideEntry, table: &[Pattern]) -> Result<Vec<PatternId>, SetupError> {
    let titles: Vec<_> = table.iter().map(Pattern::title).collect();
    let known = entry.patterns.as_ref().unwrap_or(&titles);
    if let Some(unknown) = known.iter().find(|title| !titles.contains(title)) {
        let hint = did_you_mean(unknown, titles.iter().map(String::as_str));
        let all = titles.join(", ");
        return Err(SetupError::new(RuleProblem::UnknownPattern {
            title: unknown.clone(),
            all,
            hint,
        })
        .at_text(unknown)
        .at("patterns"));
    }
    let ids = titles.iter().zip(0..).filter(|(title, _)| known.contains(title));
    Ok(ids.map(|(_, id)| PatternId(id)).collect())
}

/// `numbers` counts the side's nameless ships of each class so far.
pub(super) fn add_wing(
    side: &SideEntry,
    wing: &WingEntry,
    seat: Seat,
    roster: &mut Roster,
    numbers: &mut HashMap<usize, u16>,
) -> Result<WingPlan, SetupError> {
    let commander = wing.commander.as_ref().map(|name| {
        let listed = side.commanders.iter().position(|commander| commander.name == *name);
        listed.ok_or_else(|| {
            SetupError::new(RuleProblem::UnknownCommander(name.clone())).at("commander")
        })
    });
    let mut plan = WingPlan {
        name: wing.name.clone(),
        commander: commander.transpose()?,
        ..WingPlan::default()
    };
    if wing.ships.is_empty() {
        return Err(SetupError::new(Problem::NoShip));
    }
    for entry in &wing.ships {
        let (class, first) = (class_of(entry, &roster.classes)?, ShipId(roster.ships.len() as u16));
        let twice = entry.rank.is_some() && plan.command_ship.replace(first).is_some()
            || entry
                .key
                .is_some_and(|key| plan.key_ship.replace(KeyShip { ship: first, key }).is_some());
        if twice {
            return Err(SetupError::new(RuleProblem::TwoOfARank));
        }
        plan.flagship |= entry.rank == Some(Rank::Flagship);
        for _ in 0..entry.count {
            let number = numbers.entry(class).or_default();
            *number += u16::from(entry.name.is_none());
            plan.ships.push(ShipId(roster.ships.len() as u16));
            roster.add_ship(ShipSpec {
                name: entry.name.clone(),
                number: *number,
                class,
                size: roster.classes[class].size,
                seat,
                crew: entry.crew.unwrap_or(side.crew),
                command: entry.command.unwrap_or(side.command),
                starting_damage: entry.wear.damage,
                arrives: wing.entrance().round(),
            });
        }
    }
    Ok(plan)
}

fn class_of(entry: &ShipEntry, classes: &[Class]) -> Result<usize, SetupError> {
    let name = &entry.class;
    match classes.iter().position(|class| class.name == *name) {
        None => Err(SetupError::unknown("class", name, [])),
        Some(_) if entry.count == 0 || entry.count > 1 && entry.name.is_some() => {
            Err(SetupError::new(RuleProblem::ShipCount { class: name.clone() }).at_text(name))
        }
        Some(class) if entry.wear.damage >= classes[class].size => {
            Err(SetupError::new(RuleProblem::FatalDamage {
                damage: entry.wear.damage,
                class: name.clone(),
            })
            .at_text(name))
        }
        Some(class) => Ok(class),
    }
}
