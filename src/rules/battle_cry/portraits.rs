//! A Battle Cry ship's figures as pictures.

use super::{
    armament::Weapon,
    command,
    damage::Layers,
    design::{Battery, Class, Component},
    movement,
    state::State,
};
use crate::game::{
    ShipId, SquadronId, Unit,
    diagram::{Addition, Drawing, Gauge, GaugeKind, Part},
    figure,
};

pub(super) fn of(state: &State, unit: Unit, fact: Option<&str>) -> Vec<Part> {
    let id = match unit {
        Unit::Ship(id) => id,
        Unit::Squadron(id) => return skills(state, id),
    };
    let spec = state.spec(id);
    let steady = |label, points: u16| Gauge::steady(label, GaugeKind::Other, points);
    let (heading, gauges) = match fact {
        None | Some("shields" | "armor" | "hp" | "full_hp") => {
            ("hits take the top layer first", layers(state, id, [state.ship(id).layers; 2]))
        }
        Some("ecm" | "aa") => (
            "its defenses take dice from attacks",
            vec![
                steady("ECM, from each beam or lance", spec.ecm.into()),
                steady("AA, from all of a round’s missiles", spec.aa.into()),
            ],
        ),
        Some("speed" | "base_speed") => {
            ("hexes a round", vec![steady("Speed", movement::declared_speed(state, id))])
        }
        Some("space" | "cost" | "multiplier") => return bill(state, id),
        _ => return Vec::new(),
    };
    vec![Drawing::Gauges(gauges).headed(format!("{}: {heading}", spec.name))]
}

pub(super) fn layers(state: &State, ship: ShipId, [before, after]: [Layers; 2]) -> Vec<Gauge> {
    let points = [state.spec(ship).full, before, after].map(Layers::points);
    let kinds =
        [("Shields", GaugeKind::Shields), ("Armor", GaugeKind::Armor), ("HP", GaugeKind::Hull)];
    let gauge = |(layer, (label, kind))| {
        Gauge::new(label, kind, points.map(|points: [f32; 3]| points[layer]))
    };
    kinds.into_iter().enumerate().map(gauge).filter(|gauge| gauge.full > 0.0).collect()
}

fn skills(state: &State, id: SquadronId) -> Vec<Part> {
    let (skills, squadron) = (command::skills(state, id), state.roster.squadron(id));
    let gauges = [(skills.speed, "dice for speed"), (skills.command, "on initiative")].map(
        |(skill, purpose)| {
            Gauge::steady(format!("{}: {purpose}", skill.name), GaugeKind::Other, skill.rating)
        },
    );
    vec![
        Drawing::Gauges(gauges.into())
            .headed(format!("{} leads {}", squadron.commander.name, squadron.name)),
    ]
}

/// A flagship's points are free, so its components come to more than it paid for.
fn bill(state: &State, id: ShipId) -> Vec<Part> {
    let (spec, tables) = (state.spec(id), state.tables());
    let [shields, armor, hp] = spec.full.points().map(|points| points as u8);
    let battery = |weapon: &Weapon| Battery {
        kind: weapon.kind,
        dice: weapon.dice as u8,
        salvos: weapon.magazine,
    };
    let (ecm, aa, speed, command) = (spec.ecm, spec.aa, spec.speed, spec.command);
    let weapons = spec.weapons.iter().map(battery).collect();
    let class = Class { shields, armor, hp, ecm, aa, speed, command, weapons, ..Class::default() };
    let (mut space, mut multiplied, mut plain) = (Addition::default(), Vec::new(), 0.0);
    let Ok(lines) = class.bill(false, &tables.building) else { return Vec::new() };
    for (component, count, price) in lines.into_iter().filter(|line| line.1 > 0) {
        let name = component.in_words(count, tables);
        if matches!(component, Component::Ecm | Component::Engines) {
            multiplied.push((name, price.cost.ducats()));
        } else {
            (space, plain) = (space.plus(name, price.space), plain + price.cost.ducats());
        }
    }
    let cost = multiplied
        .into_iter()
        .fold(Addition::default().plus("Components", plain), |cost, (name, ducats)| {
            cost.plus(name, ducats).reading(format!("+{}", figure(ducats)))
        });
    let (ducats, multiplier) = (spec.price.cost.ducats(), figure(spec.price.multiplier()));
    vec![
        space
            .making("Space", spec.price.space)
            .drawn()
            .headed(format!("{}: each component takes Space", spec.name)),
        cost.making("Cost", ducats)
            .reading(figure(ducats))
            .drawn()
            .headed(format!("Its multiplier is ({} ÷ 10)² = {multiplier}", spec.price.space)),
    ]
}
