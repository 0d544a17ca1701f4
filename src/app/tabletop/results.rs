//! What a rule system says about a finished battle.

use super::Tabletop;
use crate::{
    app::art::Look,
    game::{Fate, Ruleset, Side, SquadronId, Unit, View},
};

/// What became of one ship or wing.
pub struct Line {
    /// For the first of a new kind of line.
    pub heading: Option<&'static str>,
    pub name: String,
    /// If damage is counted for it.
    pub unit: Option<Unit>,
    /// A wing has none.
    pub look: Option<Look>,
    pub fate: Fate,
    pub detail: String,
    pub story: Option<String>,
}

impl Line {
    pub fn new(name: String, fate: Fate, detail: String) -> Self {
        Self { heading: None, name, unit: None, look: None, fate, detail, story: None }
    }
}

pub fn of_each_ship<R: Tabletop>(state: &View<R>, side: Side) -> Vec<Line> {
    let Some(outcome) = R::outcome(state) else { return Vec::new() };
    let forces = R::forces(state).into_iter().filter(|force| force.side == side);
    let lines = forces.flat_map(|force| force.ships).map(|member| {
        let ship = &outcome.ships[member.ship.id.index()];
        let detail = match ship.fate {
            Fate::InAction | Fate::Aboard => ship.wear.to_string(),
            Fate::Withdrawn => "left the table".to_owned(),
            Fate::Removed => "removed by the referee".to_owned(),
            Fate::Expected => "never arrived".to_owned(),
            Fate::Disabled => "disabled".to_owned(),
            Fate::Destroyed => "destroyed".to_owned(),
        };
        Line {
            unit: Some(member.ship.id.into()),
            look: Some(member.ship.look),
            ..Line::new(member.ship.name, ship.fate, detail)
        }
    });
    lines.collect()
}

/// What some rule systems add to the results.
pub struct Extras<R: Ruleset> {
    pub remark: Option<String>,
    /// A report to be saved.
    pub markdown: Option<String>,
    pub pursuit: Option<Pursuit<R>>,
    pub length: Option<Length<R>>,
}

impl<R: Ruleset> Default for Extras<R> {
    fn default() -> Self {
        Self { remark: None, markdown: None, pursuit: None, length: None }
    }
}

/// The next battle, from the one that was fought and the wings that are sent.
type Chase<R> =
    fn(&<R as Ruleset>::Setup, &View<R>, &[SquadronId]) -> Option<<R as Ruleset>::Setup>;

pub struct Pursuit<R: Ruleset> {
    /// Each with its name, and whether it is to go.
    pub able: Vec<(SquadronId, String, bool)>,
    pub chase: Chase<R>,
}

impl<R: Ruleset> Pursuit<R> {
    /// If any wing is able.
    pub fn by(able: impl Iterator<Item = (SquadronId, String)>, chase: Chase<R>) -> Option<Self> {
        let able: Vec<_> = able.map(|(wing, name)| (wing, name, true)).collect();
        (!able.is_empty()).then_some(Self { able, chase })
    }
}

pub struct Length<R: Ruleset> {
    pub hours: u16,
    pub minutes: u16,
    /// Takes minutes.
    pub edit: fn(u16) -> R::Edit,
}

impl<R: Ruleset> Length<R> {
    pub fn new(minutes: u16, edit: fn(u16) -> R::Edit) -> Self {
        Self { hours: minutes / 60, minutes: minutes % 60, edit }
    }
}
