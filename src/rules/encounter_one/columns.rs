//! The columns of a fleet's CSV roster.

use std::{collections::BTreeSet, iter::repeat_n};

use serde::{Deserialize, Serialize};

use super::{
    design::{Class, Item},
    geometry::Arc,
    scenario::{ShipEntry, SideEntry, SquadronEntry, Wear},
};
use crate::game::{RosterProblem, SetupError, cells, listed};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Row {
    squadron: String,
    ship: String,
    class: String,
    hull_lost: u8,
    items_lost: String,
    fighters_lost: u8,
    flagship: String,
    no_computer: String,
    factors: String,
    speed: Option<u8>,
    aboard: String,
    commander: String,
}

pub fn write(_: &SideEntry, squadron: &SquadronEntry, ship: &ShipEntry) -> Row {
    Row {
        squadron: squadron.name.clone(),
        ship: ship.name.clone(),
        class: ship.class.clone(),
        hull_lost: ship.wear.hull,
        items_lost: cells::write_within(&ship.wear.items),
        fighters_lost: ship.wear.fighters,
        flagship: cells::write_flag(ship.flagship),
        no_computer: cells::write_flag(ship.no_computer),
        factors: cells::write_within(&ship.factors),
        speed: Some(squadron.speed),
        aboard: cells::write_flag(ship.aboard),
        commander: squadron.commander.clone(),
    }
}

pub fn read(
    row: Row,
    class: &Class,
    fleet: &mut SideEntry,
    group: usize,
) -> Result<(), SetupError> {
    let SquadronEntry { speed, ships, commander, .. } = &mut fleet.squadrons[group];
    let Some((ship, earlier)) = ships.split_last_mut() else { return Ok(()) };
    *speed = row.speed.filter(|_| earlier.is_empty()).unwrap_or(*speed);
    if earlier.is_empty() {
        *commander = row.commander;
    }
    let mut items = Vec::new();
    for typed in cells::list(&row.items_lost) {
        let (count, item) =
            item_of(class, &typed).map_err(|cause| cause.in_column("items_lost"))?;
        items.extend(repeat_n(item, count.into()));
    }
    ship.wear = Wear { hull: row.hull_lost, items, fighters: row.fighters_lost };
    ship.flagship = cells::read_flag("flagship", &row.flagship)?;
    ship.no_computer = cells::read_flag("no_computer", &row.no_computer)?;
    ship.aboard = cells::read_flag("aboard", &row.aboard)?;
    ship.factors = cells::read_within("factors", ['[', ']'], &row.factors)?;
    Ok(())
}

/// The one of the class's items that these words mean, and how many of it. They may be as in
/// "beam 5 fore", "2 drives" or "shield", and need say no more than tells its items apart.
fn item_of(class: &Class, typed: &str) -> Result<(u8, Item), RosterProblem> {
    let (mut count, mut strength, mut arcs, mut kind) = (1, None, Vec::new(), String::new());
    let mut before = "";
    for word in typed.split(' ') {
        let arc =
            Arc::ALL.into_iter().find(|arc| arc.to_string() == word.replace("forward", "fore"));
        match (word.trim_matches('x').parse::<u8>(), arc) {
            (Ok(number), _) if word.contains('x') || before == "x" => count = number,
            (Ok(number), _) if kind.is_empty() && before != "st" => count = number,
            (Ok(number), _) => strength = Some(number),
            (_, Some(arc)) => arcs.push(arc),
            _ if ["x", "st", "launcher", "launchers"].contains(&word) => {}
            _ => kind += word,
        }
        before = word;
    }
    let kind = kind.trim_end_matches('s').replace("defense", "defence");
    let bears = |item: Item| item.weapon().map_or(Vec::new(), |(.., own)| own.iter().collect());
    let fits = |&item: &Item| {
        let name = cells::plain(&item.name());
        let (own_kind, own_strength) = name.split_at(name.trim_end_matches(char::is_numeric).len());
        (own_kind == kind || kind == "pd" && item == Item::PointDefence)
            && strength.is_none_or(|strength| own_strength.parse() == Ok(strength))
            && arcs.iter().all(|arc| bears(item).contains(arc))
    };
    let own: BTreeSet<_> = class.each_item().collect();
    let fitting: Vec<_> = own.iter().copied().filter(fits).collect();
    let exact = |&item: &Item| strength.is_some() && bears(item).len() == arcs.len();
    let in_words = |items: &[Item]| {
        let names: Vec<_> = items.iter().map(Item::to_string).collect();
        listed(names.iter().map(String::as_str))
    };
    match (&fitting[..], fitting.iter().copied().find(exact)) {
        (&[item], _) | (_, Some(item)) => Ok((count, item)),
        ([], _) => {
            Err(RosterProblem::NoSuchItem { class: class.name.clone(), typed: typed.to_owned() })
        }
        (several, _) => {
            Err(RosterProblem::AmbiguousItem { typed: typed.to_owned(), items: in_words(several) })
        }
    }
}
