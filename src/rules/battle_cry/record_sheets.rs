//! Battle Cry's sheets: one for each commander, and one for each ship.

use super::{
    armament::Weapon,
    command::{Commander, GroupSkills},
    state::State,
    tables::{Counter, TargetNumber},
    victory,
};
use crate::game::{
    ShipId, Side, SquadronSpec, counted,
    record_sheet::{Card, Line},
};

pub fn cards(state: &State, side: Side) -> Vec<Card> {
    let squadrons = state.roster.squadron_ids().map(|id| state.roster.squadron(id));
    let of_squadron = |spec| {
        [commander(spec)].into_iter().chain(SquadronSpec::ships(spec).map(|id| ship(state, id)))
    };
    squadrons.filter(|spec| spec.side == side).flat_map(of_squadron).collect()
}

fn commander(spec: &SquadronSpec<Commander>) -> Card {
    let (commander, alone) = (&spec.commander, spec.commander.ship);
    let skills = |scale: &str, GroupSkills { maneuver, formation, command }| {
        Line::Text(format!(
            "{scale}: Maneuver {maneuver}, Formation {formation}, Command {command}"
        ))
    };
    let lines = [
        Line::Text(format!(
            "Ship: Helmsman {}, Gunnery {}, Leadership {}",
            alone.helmsman, alone.gunnery, alone.leadership
        )),
        skills("Squadron", commander.squadron),
        skills("Fleet", commander.fleet),
    ];
    let lines = lines.into_iter().chain(Line::arrival(spec.arrives)).collect();
    Card { title: spec.name.clone(), note: commander.name.clone(), lines }
}

fn ship(state: &State, id: ShipId) -> Card {
    let (spec, wear) = (state.spec(id), victory::wear(state, id));
    let figures = [
        ("Speed", spec.speed),
        ("Init", spec.init),
        ("ECM", spec.ecm),
        ("AA", spec.aa),
        ("Command", spec.command),
    ];
    let mut lines = vec![
        Line::facts(figures.map(|(name, value)| format!("{name} {value}"))),
        Line::boxes("Shields", spec.full.shields.rounded_up(), wear.shields),
        Line::boxes("Armor", spec.full.armor.rounded_up(), wear.armor),
        Line::boxes("HP", spec.full.hp, wear.hp),
    ];
    for weapon in &spec.weapons {
        lines.push(Line::Text(described(weapon)));
        lines.extend(weapon.magazine.map(|salvos| Line::boxes("Salvos", salvos, wear.salvos)));
    }
    lines.extend(
        (!spec.heirlooms.is_empty())
            .then(|| Line::facts(spec.heirlooms.iter().map(ToString::to_string))),
    );
    lines.push(Line::facts([
        format!("Starts at {}", state.ship(id).at),
        format!("Space {}", spec.price.space),
        format!("{:.0} ducats", spec.price.cost.ducats()),
    ]));
    let flag = if spec.flagship { ", flagship" } else { "" };
    Card { title: spec.name.clone(), note: format!("{}{flag}", spec.class), lines }
}

fn described(Weapon { dice, row, .. }: &Weapon) -> String {
    let target = match &row.target {
        TargetNumber::Fixed(number) => number.to_string(),
        TargetNumber::Charge { base, least } => {
            format!("{base} less hexes moved, at least {least}")
        }
        TargetNumber::PlusInit { base, .. } => format!("{base} plus the target’s Init"),
        TargetNumber::BySpace { steps, otherwise } => {
            let steps =
                steps.iter().map(|(space, number)| format!("{number} from Space {space}, "));
            format!("{}else {otherwise}", steps.collect::<String>())
        }
    };
    let counter = match row.counter {
        Some(Counter::Ecm) => ", less ECM",
        Some(Counter::AntiAir) => ", less AA",
        None => "",
    };
    let (dice, (least, most)) = (counted(*dice, "die", "dice"), row.range);
    format!("{}: {dice}{counter}, range {least} to {most}, TN {target}", row.name)
}
