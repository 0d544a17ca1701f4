//! Battle Cry's sheets: one for each commander, and one for each ship.

use super::design::Heirloom;
use super::{
    command::{Commander, GroupSkills},
    state::State,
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
    Card {
        title: spec.name.clone(),
        note: commander.name.clone(),
        lines: lines.into(),
        seat: Some(spec.seat),
        ..Card::default()
    }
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
        lines.push(Line::Text(format!(
            "{}: {}{}",
            weapon.row.name,
            counted(weapon.dice, "die", "dice"),
            weapon.row.aim_in_words()
        )));
        lines.extend(weapon.magazine.map(|salvos| Line::boxes("Salvos", salvos, wear.salvos)));
    }
    let gift =
        |&heirloom: &Heirloom| Line::Text(format!("{heirloom}: {}", heirloom.rule(state.tables())));
    lines.extend(spec.heirlooms.iter().map(gift));
    lines.push(Line::facts([
        format!("Space {}", spec.price.space),
        format!("{:.0} ducats", spec.price.cost.ducats()),
    ]));
    let flag = if spec.flagship { ", flagship" } else { "" };
    Card {
        title: spec.name.clone(),
        note: format!("{}{flag}", spec.class),
        lines,
        seat: Some(spec.seat),
        class: Some(spec.class.clone()),
        start: Some(format!("Starts at {}", state.ship(id).at)),
    }
}
