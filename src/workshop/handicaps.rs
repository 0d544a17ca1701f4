//! The changes by which one side is given a better chance.

use super::{
    files::Design,
    fleets::{self, USUAL_GROUP},
};
use crate::game::{
    FleetParts, GroupParts, Named, Scenario, ShipParts, ShipRules, Side, counted, find_class,
    listed,
};

/// A fleet changes by a ship at a time, or by this share of it if it is large.
const STEPS_IN_A_FLEET: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub enum Handicap {
    /// `names` is empty until it has been imposed, and for ships that have none.
    Ships {
        side: Side,
        class: String,
        count: usize,
        added: bool,
        names: Vec<String>,
    },
    Training {
        side: Side,
        skill: &'static str,
        rise: u8,
    },
    Damage {
        side: Side,
        points: usize,
    },
}

impl Handicap {
    pub fn training(side: Side) -> Self {
        Self::Training { side, skill: "", rise: 0 }
    }

    /// Returns it with what it did filled in, unless it cannot be done.
    pub fn impose<R: ShipRules>(mut self, scenario: &mut Scenario<R>) -> Option<Self> {
        match &mut self {
            Self::Ships { side, class, count, added, names } => {
                let change = if *added { add::<R> } else { remove::<R> };
                *names =
                    (0..*count).map(|_| change(scenario, *side, class)).collect::<Option<_>>()?;
                names.retain(|name| !name.is_empty());
            }
            Self::Training { side, skill, rise } => {
                (*skill, *rise) = R::train(&mut scenario.sides[side.index()])?;
            }
            Self::Damage { side, points } => {
                let fleet = &mut scenario.sides[side.index()];
                let struck = blows::<R>(fleet, &scenario.classes);
                let mut ships: Vec<_> = fleet.ships_mut().collect();
                let struck = struck.get(..*points)?;
                struck.iter().for_each(|&ship| *R::hull_lost(R::wear_mut(ships[ship])) += 1);
                *points = struck.iter().map(|&ship| usize::from(ships[ship].count())).sum();
            }
        }
        Some(self)
    }
}

/// For each class that a side has, one ship fewer for the stronger or one more for the weaker. The
/// costliest come first. Hidden ships are left out of all this, since the players read the changes.
pub fn of_ships<R: ShipRules>(setup: &R::Setup, stronger: Side) -> Vec<Handicap> {
    let mut all = Vec::new();
    for side in [stronger, stronger.enemy()] {
        let fleet = &R::scenario(setup).sides[side.index()];
        let ships: usize = fleet.ships().map(|ship| usize::from(ship.count())).sum();
        let (count, added) = ((ships / STEPS_IN_A_FLEET).max(1), side != stronger);
        let open = fleet.groups().iter().filter(|group| !group.entrance().hidden);
        for ship in open.flat_map(GroupParts::ships).filter(|ship| !R::is_hidden(ship)) {
            let class = ship.class().to_owned();
            let handicap = Handicap::Ships { side, class, count, added, names: Vec::new() };
            if all.iter().all(|(known, _)| *known != handicap) {
                all.push((
                    handicap,
                    fleets::cost::<R>(setup, [ship]) / f64::from(ship.count().max(1)),
                ));
            }
        }
    }
    all.sort_by(|a, b| b.1.total_cmp(&a.1));
    all.into_iter().map(|(handicap, _)| handicap).collect()
}

/// The ship that takes each further point of damage, so that all lose about the same share of their
/// hulls and none is lost.
pub fn blows<R: ShipRules>(fleet: &mut R::Fleet, classes: &[R::Class]) -> Vec<usize> {
    let mut blows = Vec::new();
    for (place, ship) in fleet.ships_mut().enumerate() {
        let hull = find_class(classes, ship.class()).map_or(0, R::hull);
        let lost = *R::hull_lost(R::wear_mut(ship));
        blows.extend(
            (lost.saturating_add(1)..hull)
                .map(|lost| (u32::from(lost) * 1000 / u32::from(hull), place)),
        );
    }
    blows.sort_unstable();
    blows.into_iter().map(|(_, place)| place).collect()
}

/// Adds one to the smallest group that is there from the start, and returns its name.
fn add<R: ShipRules>(scenario: &mut Scenario<R>, side: Side, class: &str) -> Option<String> {
    let design = Design::<R>::of(find_class(&scenario.classes, class)?.clone());
    let fleet = &mut scenario.sides[side.index()];
    let size = |group: &R::Group| {
        group.ships().iter().map(|ship| usize::from(ship.count())).sum::<usize>()
    };
    let present = fleet
        .groups()
        .iter()
        .enumerate()
        .filter(|(_, group)| group.entrance().when.is_none() && !group.entrance().hidden);
    let (mut group, smallest) = present.min_by_key(|(_, group)| size(group))?;
    if R::SMALL_GROUPS && size(smallest) >= USUAL_GROUP {
        let (player, entrance) = (smallest.player().to_owned(), smallest.entrance());
        group = fleets::add_group::<R>(fleet);
        *fleet.groups_mut()[group].player_mut() = player;
        fleet.groups_mut()[group].set_entrance(entrance);
    }
    let is_alike =
        |ship: &&mut R::Ship| ship.class() == class && ship.name().is_empty() && !ship.is_damaged();
    let alike = fleet.groups_mut()[group].ships_mut().iter_mut().find(is_alike);
    if let Some(count) = alike.and_then(ShipParts::count_mut) {
        *count = count.checked_add(1)?;
        return Some(String::new());
    }
    fleets::add_ship(scenario, side, group, &design);
    Some(scenario.sides[side.index()].groups()[group].ships().last()?.name().to_owned())
}

/// Removes the last one that neither the objective nor a trigger names, and returns its name.
fn remove<R: ShipRules>(scenario: &mut Scenario<R>, side: Side, class: &str) -> Option<String> {
    let named: Vec<_> = fleets::named_ships(scenario).collect();
    let is_spare = |ship: &R::Ship| {
        ship.class() == class && !R::is_hidden(ship) && named.iter().all(|name| name != ship.name())
    };
    let groups = scenario.sides[side.index()].groups_mut();
    let mut places = groups.iter().enumerate().rev().filter(|(_, group)| !group.entrance().hidden);
    let (group, place) = places
        .find_map(|(number, group)| Some((number, group.ships().iter().rposition(is_spare)?)))?;
    let ships = groups[group].ships_mut();
    if let Some(count) = ships[place].count_mut().filter(|count| **count > 1) {
        *count -= 1;
        return Some(String::new());
    }
    let name = ships.remove(place).name().to_owned();
    if ships.is_empty() {
        groups.remove(group);
    }
    Some(name)
}

/// A sentence for each kind of change that was made.
pub fn in_words<R: ShipRules>(handicaps: &[Handicap], scenario: &Scenario<R>) -> Vec<String> {
    let mut merged: Vec<Handicap> = Vec::new();
    for handicap in handicaps {
        if !merged.iter_mut().any(|earlier| merge(earlier, handicap)) {
            merged.push(handicap.clone());
        }
    }
    let name = |side: &Side| scenario.sides[side.index()].name();
    let sentence = |handicap: &Handicap| match handicap {
        Handicap::Ships { side, class, count, added, names } => {
            let (verb, to) = if *added { ("Add", "to") } else { ("Remove", "from") };
            let names = match names.len() == *count && *count <= USUAL_GROUP {
                true => format!(": {}", listed(names.iter())),
                false => String::new(),
            };
            format!("{verb} {count} × {class} {to} {}{names}.", name(side))
        }
        Handicap::Training { side, skill, rise } => {
            format!("Raise the {skill} of {} by {rise}.", name(side))
        }
        Handicap::Damage { side, points } => {
            let points = counted(*points as i64, "point", "points");
            format!("Start {} with {points} of hull damage, spread over its ships.", name(side))
        }
    };
    merged.iter().map(sentence).collect()
}

/// Adds `later` to `earlier` if they are of a kind, and says whether it did.
fn merge(earlier: &mut Handicap, later: &Handicap) -> bool {
    match (earlier, later) {
        (
            Handicap::Ships { side, class, count, names, .. },
            Handicap::Ships {
                side: same_side,
                class: same_class,
                count: more,
                names: more_names,
                ..
            },
        ) if (&*side, &*class) == (same_side, same_class) => {
            *count += more;
            names.extend_from_slice(more_names);
        }
        (Handicap::Training { rise, .. }, Handicap::Training { rise: more, .. }) => *rise += more,
        _ => return false,
    }
    true
}
