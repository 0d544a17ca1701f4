//! The chronicle of the war.

mod open;
mod secret;

use super::{
    events::Event,
    state::{Method, State, Turn},
};
use crate::{
    game::{LineKind, Report, ShipId, Unit, counted, listed},
    rules::{
        quick_battle::naval::CrippledFate,
        star_cruiser::{Test, map::Place},
    },
};

pub(super) fn ships(state: &State, ships: &[ShipId]) -> String {
    listed(ships.iter().map(|&ship| state.roster.ship_name(ship)))
}

pub fn places(state: &State, places: &[Place]) -> String {
    let names: Vec<_> = places.iter().map(|&place| state.roster.place_name(place)).collect();
    listed(names.iter().map(String::as_str))
}

pub fn build_points(count: u32) -> String {
    counted(count, "build point", "build points")
}

/// As in "1 cruiser and 2 escorts".
fn by_type(state: &State, ships: &[ShipId]) -> String {
    let counts = state.roster.kinds.iter().enumerate().filter_map(|(number, kind)| {
        let count = ships.iter().filter(|&&ship| state.roster.kind_number(ship) == number).count();
        let name = kind.entry.name.to_lowercase();
        (count > 0).then(|| counted(count as i64, &name, &format!("{name}s")))
    });
    listed(counts)
}

fn lost_port(force: &str) -> String {
    format!("{force} has lost the port in which it was laid up, and must make for another.")
}

fn face(test: &Test) -> u8 {
    test.first() as u8
}

pub fn report(state: &State, event: &Event) -> Option<Report> {
    let mut report = open::report(state, event).or_else(|| {
        secret::report(state, event)
            .filter(|report| report.side.is_none_or(|side| state.is_privy_to(side)))
    })?;
    if is_news(state, event) {
        report.kind = LineKind::News;
    }
    report.units.extend(units_in(event));
    // These are told to one side, of what the other has done.
    if let Event::Detected { side, .. } | Event::Vanished { side, .. } | Event::Swept { side, .. } =
        *event
    {
        report.side = Some(side);
    }
    Some(report)
}

/// Battles, captures, landings and sightings, which the next week opens with.
fn is_news(state: &State, event: &Event) -> bool {
    match event {
        Event::Scouted { found, .. } => found.is_some(),
        Event::Searched { found, .. } => !found.is_empty(),
        Event::Listened { contacts, .. } => !contacts.is_empty(),
        Event::FateRolled { fate, .. } => *fate == CrippledFate::Captured,
        Event::Chose { method, .. } => *method == Method::Computer,
        Event::Split { side, .. } | Event::Merged { side, .. } => !state.is_privy_to(*side),
        // What comes every week is no news.
        Event::Yielded(_) => state.roster.options().season > 1,
        Event::Confronted { .. }
        | Event::Joined { .. }
        | Event::Engaged { .. }
        | Event::BattleEnded { .. }
        | Event::Docked { .. }
        | Event::LostPort { .. }
        | Event::WipedOut { .. }
        | Event::FellBack { .. }
        | Event::LaidUp { .. }
        | Event::SentToPort { .. }
        | Event::Landed { .. }
        | Event::Assaulted { .. }
        | Event::LandBattle { .. }
        | Event::Stranded { .. }
        | Event::PlanetTaken { .. }
        | Event::Screened { .. }
        | Event::Detected { .. }
        | Event::Vanished { .. }
        | Event::Showed { .. }
        | Event::ScoutRevealed { .. }
        | Event::Caught { .. }
        | Event::MinesFound { .. }
        | Event::Swept { .. } => true,
        _ => false,
    }
}

/// Those that the line names.
fn units_in(event: &Event) -> Vec<Unit> {
    match *event {
        Event::Split { force, new: other, .. }
        | Event::Merged { force, into: other, .. }
        | Event::Confronted { force, target: other, .. } => vec![force.into(), other.into()],
        Event::Moved { force, .. }
        | Event::Vanished { force, .. }
        | Event::Showed { force, .. }
        | Event::MinesLaid { force, .. }
        | Event::PatrolBegan { force, .. }
        | Event::RepairsBegan { force, .. }
        | Event::Resupplied { force, .. }
        | Event::Listened { force, .. }
        | Event::Scouted { force, .. }
        | Event::ScoutRevealed { force, .. }
        | Event::LaidUp { force, .. }
        | Event::SentToPort { force, .. }
        | Event::Docked { force, .. }
        | Event::LostPort { force, .. }
        | Event::WipedOut { force, .. }
        | Event::FellBack { force, .. }
        | Event::Searched { force, .. }
        | Event::Caught { force, .. }
        | Event::StoodBy { force, .. }
        | Event::Joined { force, .. }
        | Event::Screened { force, .. }
        | Event::Repaired { force, .. } => vec![force.into()],
        Event::FateRolled { ship, .. } | Event::TeamUsed { ship, .. } => vec![ship.into()],
        Event::Built { force, ship, .. } => vec![force.into(), ship.into()],
        Event::BattleEnded { ref fought, .. } => {
            fought.iter().flatten().map(|&ship| ship.into()).collect()
        }
        _ => Vec::new(),
    }
}

impl Method {
    pub fn in_words(self) -> &'static str {
        match self {
            Method::Table => "fight it out on the table",
            Method::Computer => "leave its ships to the computer",
            Method::Quick => "settle it by a quick battle",
        }
    }
}

impl Turn {
    pub fn in_words(self) -> &'static str {
        match self {
            Turn::First => "first",
            Turn::Second => "second",
        }
    }
}
