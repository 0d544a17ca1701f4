//! Changing the fleets of a scenario.

use std::collections::HashSet;

use super::files::{Design, Fleet};
use crate::game::{
    FleetParts, GroupParts, Named, Scenario, ShipParts, ShipRules, Side, find_class,
};
use crate::game::{Objective, Trigger};

/// The most ships that are put in a squadron automatically.
pub const USUAL_GROUP: usize = 6;

const STARS: [&str; 48] = [
    "Altair",
    "Vega",
    "Deneb",
    "Rigel",
    "Spica",
    "Capella",
    "Antares",
    "Sirius",
    "Procyon",
    "Castor",
    "Pollux",
    "Mizar",
    "Alcor",
    "Algol",
    "Mira",
    "Canopus",
    "Regulus",
    "Arcturus",
    "Bellatrix",
    "Saiph",
    "Alnair",
    "Ankaa",
    "Atria",
    "Avior",
    "Diphda",
    "Dubhe",
    "Elnath",
    "Enif",
    "Hadar",
    "Hamal",
    "Izar",
    "Kochab",
    "Markab",
    "Menkar",
    "Merak",
    "Mirfak",
    "Naos",
    "Nunki",
    "Sabik",
    "Sadr",
    "Scheat",
    "Shaula",
    "Suhail",
    "Thuban",
    "Wezen",
    "Zaurak",
    "Zosma",
    "Sargas",
];

/// The name itself if it is free, or else with the first free number after it.
pub fn unused_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..u32::MAX).map(|number| format!("{name} {number}"));
    [name.to_owned()].into_iter().chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

/// A name that no ship of the scenario has.
pub fn ship_name<R: ShipRules>(scenario: &Scenario<R>) -> String {
    spare_ship_name(&scenario.ships().map(Named::name).collect())
}

pub fn spare_ship_name(taken: &HashSet<&str>) -> String {
    let star = STARS.into_iter().find(|star| !taken.contains(star));
    unused_name(star.unwrap_or(STARS[taken.len() % STARS.len()]), |name| taken.contains(name))
}

/// Adds an empty squadron or wing, and returns its place.
pub fn add_group<R: ShipRules>(fleet: &mut R::Fleet) -> usize {
    let place = fleet.groups().len();
    let name = format!("{} {}", crate::game::capitalised(R::GROUP), place + 1);
    let name = unused_name(&name, |name| fleet.groups().iter().any(|group| group.name() == name));
    fleet.groups_mut().push(R::new_group(&name));
    place
}

/// Adds groups of about one size for that many ships, two or more where there are ships enough.
/// Returns the group for each ship.
pub fn form_groups<R: ShipRules>(
    fleet: &mut R::Fleet,
    ships: usize,
) -> impl Iterator<Item = usize> + use<R> {
    let groups = ships.div_ceil(USUAL_GROUP).max(1 + usize::from(ships >= 4));
    (0..groups).for_each(|_| _ = add_group::<R>(fleet));
    (0..ships).map(move |place| place * groups / ships)
}

/// Adds a new ship to a group. Its design replaces any class of that name.
pub fn add_ship<R: ShipRules>(
    scenario: &mut Scenario<R>,
    side: Side,
    group: usize,
    design: &Design<R>,
) {
    let ship = R::new_ship(&ship_name::<R>(scenario), &design.design, &design.fitting);
    match scenario.classes.iter_mut().find(|class| class.name() == design.design.name()) {
        Some(class) => class.clone_from(&design.design),
        None => scenario.classes.push(design.design.clone()),
    }
    scenario.sides[side.index()].groups_mut()[group].ships_mut().push(ship);
    R::deploy(scenario);
}

/// Puts the fleet in that side's place.
pub fn assign<R: ShipRules>(scenario: &mut Scenario<R>, side: Side, file: &Fleet<R>) {
    let old = std::mem::take(scenario.sides[side.index()].groups_mut());
    scenario.sides[side.index()] = fitted(scenario, file);
    let new: Vec<_> = scenario.sides[side.index()].ships().cloned().collect();
    hand_over_roles(scenario, old.iter().flat_map(GroupParts::ships), &new);
    R::deploy(scenario);
}

/// Puts the fleet in the place of one group, with that group's player, entrance and places.
pub fn assign_to_group<R: ShipRules>(
    scenario: &mut Scenario<R>,
    side: Side,
    group: usize,
    file: &Fleet<R>,
) {
    let old = scenario.sides[side.index()].groups_mut().remove(group);
    let mut fleet = fitted(scenario, file);
    for (ship, was) in fleet.ships_mut().zip(old.ships()) {
        R::set_place(ship, R::place_of(was));
    }
    let new: Vec<_> = fleet.ships().cloned().collect();
    let host = &mut scenario.sides[side.index()];
    for (place, mut joining) in fleet.groups().iter().cloned().enumerate() {
        let name = if fleet.groups().len() == 1 { fleet.name() } else { joining.name() };
        joining.rename(&unused_name(name, |name| {
            host.groups().iter().any(|other| other.name() == name)
        }));
        old.player().clone_into(joining.player_mut());
        joining.set_entrance(old.entrance());
        R::transfer(&mut joining, &fleet, host);
        host.groups_mut().insert(group + place, joining);
        if let Some((name, skills)) = R::commander(&fleet, place) {
            R::appoint(host, group + place, &name, &skills);
        }
    }
    hand_over_roles(scenario, old.ships().iter(), &new);
    R::deploy(scenario);
}

/// The objective and the triggers go on to name the `new` ships, in order, in place of the `old`.
fn hand_over_roles<'a, R: ShipRules>(
    scenario: &mut Scenario<R>,
    old: impl Iterator<Item = &'a R::Ship>,
    new: &[R::Ship],
) {
    let old: Vec<_> = old.map(Named::name).collect();
    let heirs: Vec<_> = new.iter().map(Named::name).filter(|name| !name.is_empty()).collect();
    let mut spare = heirs.iter().filter(|name| !old.contains(name));
    let named: Vec<_> = named_ships(scenario).collect();
    for gone in
        old.iter().filter(|name| !heirs.contains(name) && named.iter().any(|named| named == *name))
    {
        follow_ship(scenario, gone, spare.next().copied());
    }
}

/// Each place where the objective or a trigger names a ship.
pub fn named_ships<R: ShipRules>(scenario: &Scenario<R>) -> impl Iterator<Item = String> {
    let mut objective = scenario.objective.clone();
    let in_objective =
        objective.as_mut().and_then(Objective::ships_mut).map(|(names, _)| std::mem::take(names));
    let triggers = scenario.groups().filter_map(|group| group.entrance().when);
    let triggers = triggers.chain(scenario.story.iter().map(|line| line.when.clone()));
    let lost = triggers
        .filter_map(|trigger| if let Trigger::Lost(name) = trigger { Some(name) } else { None });
    in_objective.into_iter().flatten().chain(lost)
}

/// Updates the objective and the triggers when a ship is renamed or removed.
pub fn follow_ship<R: ShipRules>(scenario: &mut Scenario<R>, old: &str, new: Option<&str>) {
    if let Some((names, _)) = scenario.objective.as_mut().and_then(Objective::ships_mut) {
        match (names.iter().position(|name| name == old), new) {
            (Some(place), Some(new)) => new.clone_into(&mut names[place]),
            (Some(place), None) => drop(names.remove(place)),
            (None, _) => {}
        }
    }
    change_triggers(scenario, |trigger| {
        if matches!(trigger, Trigger::Lost(name) if name == old) {
            *trigger = new.map_or(Trigger::Referee, |new| Trigger::Lost(new.to_owned()));
        }
    });
}

/// Those of its reinforcements, and then of its story.
pub fn change_triggers<R: ShipRules>(
    scenario: &mut Scenario<R>,
    mut change: impl FnMut(&mut Trigger),
) {
    for group in scenario.sides.iter_mut().flat_map(FleetParts::groups_mut) {
        let mut entrance = group.entrance();
        entrance.when.iter_mut().for_each(&mut change);
        if entrance != group.entrance() {
            group.set_entrance(entrance);
        }
    }
    scenario.story.iter_mut().for_each(|line| change(&mut line.when));
}

/// Repairs and rearms every ship.
pub fn refit<R: ShipRules>(fleet: &mut R::Fleet) {
    fleet.ships_mut().for_each(|ship| *R::wear_mut(ship) = Default::default());
}

/// The file's fleet, with its classes added to the scenario. Its ships and classes are renamed where
/// the scenario's have the same names.
fn fitted<R: ShipRules>(scenario: &mut Scenario<R>, file: &Fleet<R>) -> R::Fleet {
    let mut fleet = file.fleet.clone();
    drop_unused_classes(scenario);
    let mut renamed = Vec::new();
    for mut class in file.classes.iter().cloned() {
        if !scenario.classes.contains(&class) {
            let name =
                unused_name(class.name(), |name| find_class(&scenario.classes, name).is_some());
            renamed.push((class.name().to_owned(), name.clone()));
            class.rename(&name);
            scenario.classes.push(class);
        }
    }
    let taken: HashSet<_> =
        scenario.ships().map(Named::name).filter(|name| !name.is_empty()).collect();
    let own: HashSet<_> = file.fleet.ships().map(Named::name).collect();
    for ship in fleet.ships_mut() {
        if let Some((_, name)) = renamed.iter().find(|(old, _)| old == ship.class()) {
            ship.class_mut().clone_from(name);
        }
        if taken.contains(ship.name()) {
            ship.rename(&unused_name(ship.name(), |name| {
                taken.contains(name) || own.contains(name)
            }));
        }
    }
    R::clear_places(&mut fleet);
    fleet
}

/// Drops the classes that no ship uses.
pub fn drop_unused_classes<R: ShipRules>(scenario: &mut Scenario<R>) {
    let used: HashSet<_> = scenario.ships().map(|ship| ship.class().to_owned()).collect();
    scenario.classes.retain(|class| used.contains(class.name()));
}

/// A ship that cannot be priced counts for nothing. The scenario's check says why.
pub fn cost<'a, R: ShipRules>(
    setup: &R::Setup,
    ships: impl IntoIterator<Item = &'a R::Ship>,
) -> f64 {
    let of_ship = |ship: &R::Ship| {
        let class = find_class(&R::scenario(setup).classes, ship.class())?;
        Some(R::bill(setup, class, ship).ok()?.cost * f64::from(ship.count()))
    };
    ships.into_iter().filter_map(of_ship).fold(0.0, |total, cost| total + cost)
}
