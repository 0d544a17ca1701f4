//! Changing the fleets of a scenario.

use std::collections::HashSet;

use super::files::{Design, Fleet};
use crate::game::{
    FleetParts, GroupParts, Named, Scenario, ShipParts, ShipRules, Side, find_class,
};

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
    let taken: HashSet<_> = scenario.ships().map(Named::name).collect();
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

/// Puts the fleet in that side's place. Its ships and classes are renamed where the other side's
/// have the same names.
pub fn assign<R: ShipRules>(scenario: &mut Scenario<R>, side: Side, file: &Fleet<R>) {
    let mut fleet = file.fleet.clone();
    let enemy = &scenario.sides[side.enemy().index()];
    scenario.classes.retain(|class| enemy.ships().any(|ship| ship.class() == class.name()));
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
        enemy.ships().map(Named::name).filter(|name| !name.is_empty()).collect();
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
    scenario.sides[side.index()] = fleet;
    R::deploy(scenario);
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
