//! Build points, and the ships that a capital builds with them. Star Cruiser has neither.
//!
//! Every ship that a side could build is in the roster from the start, so that no id or name changes.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{
    events::Event,
    orders::Refusal,
    state::{Duty, Force, State},
};
use crate::{
    game::{ShipId, Side},
    rules::star_cruiser::map::Place,
};

/// Where a side builds, and what.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Yard {
    pub capital: usize,
    /// The ids of its ships.
    pub(super) ships: Range<u16>,
}

impl Yard {
    fn ship_ids(&self) -> impl Iterator<Item = ShipId> + use<> {
        self.ships.clone().map(ShipId)
    }
}

impl State {
    fn yard_ships(&self, side: Side) -> impl Iterator<Item = ShipId> {
        self.roster.yard(side).into_iter().flat_map(Yard::ship_ids)
    }

    /// What it has to spend. For an enemy in a view, that includes what it has spent on unseen ships.
    pub fn build_points(&self, side: Side) -> u32 {
        let built = self.yard_ships(side).filter(|&id| !self.ship(id).unbuilt);
        let spent: u32 = built.map(|id| self.roster.kind(id).cost).sum();
        self.world.records[side.index()].earned.saturating_sub(spent)
    }

    /// The ships of that type that it has yet to build.
    pub fn unbuilt(&self, side: Side, kind: usize) -> impl Iterator<Item = ShipId> {
        self.yard_ships(side)
            .filter(move |&id| self.roster.kind_number(id) == kind && self.ship(id).unbuilt)
    }

    /// The week at whose end the planets next yield, if the war lasts beyond it.
    pub fn next_yield(&self) -> Option<u16> {
        let options = self.roster.options();
        let week = self.world.week.max(1).next_multiple_of(options.season.max(1).into());
        (options.building && week < self.roster.lineup.round_limit).then_some(week)
    }

    fn held_capital(&self, side: Side) -> Result<usize, Refusal> {
        let capital = self.roster.yard(side).ok_or(Refusal::NoYard)?.capital;
        let is_held = self.world.planets[capital].owner == Some(side);
        is_held.then_some(capital).ok_or(Refusal::CapitalLost)
    }

    /// Whether it could build a ship, now or with yields to come.
    pub fn can_still_build(&self, side: Side) -> bool {
        let (points, earns) =
            (self.build_points(side), self.next_yield().is_some() && self.score(side) > 0);
        let mut left = self.yard_ships(side).filter(|&id| self.ship(id).unbuilt);
        self.held_capital(side).is_ok()
            && left.any(|id| earns || self.roster.kind(id).cost <= points)
    }
}

/// The ship that the order would build, and where.
pub(super) fn check(state: &State, side: Side, kind: usize) -> Result<(ShipId, usize), Refusal> {
    let capital = state.held_capital(side)?;
    if state.front(side.enemy(), capital).troops > 0 {
        return Err(Refusal::CapitalInvaded);
    }
    let cost = state.roster.kinds.get(kind).ok_or(Refusal::NoSuchType)?.cost;
    let ship = state.unbuilt(side, kind).next().ok_or(Refusal::NoneLeft)?;
    match state.build_points(side) {
        points if points < cost => Err(Refusal::TooDear { cost, points }),
        _ => Ok((ship, capital)),
    }
}

/// The ship has no action this week. It joins any new ships that lie there with none.
pub(super) fn build(state: &mut State, side: Side, kind: usize) -> Option<Event> {
    let (ship, capital) = check(state, side, kind).ok()?;
    state.world.ships[ship.index()].unbuilt = false;
    let launched = Force { acted: true, ..Force::new(side, Place::Orbit(capital), vec![ship]) };
    let is_company = |force: &Force| {
        (force.at, force.acted, &force.duty) == (launched.at, true, &Duty::Idle)
            && (force.shown, force.free_in, force.lay_up) == (false, 0, 0)
            && force.ships.iter().all(|&ship| state.roster.builder(ship).is_some())
    };
    let company = state.forces_of(side).find(|(_, force)| is_company(force)).map(|(id, _)| id);
    let force = match company {
        Some(id) => {
            state.alter(id, |force| force.ships.push(ship));
            id
        }
        None => state.add_force(launched),
    };
    Some(Event::Built { side, force, ship })
}

/// Pays each side the worth of its planets, if a season ends with this week.
pub(super) fn collect(state: &State, events: &mut Vec<Event>) {
    if state.next_yield() != Some(state.world.week) {
        return;
    }
    let points = Side::BOTH.map(|side| state.score(side));
    state.change(events, |state, events| {
        for (record, points) in state.world.records.iter_mut().zip(points) {
            record.earned = record.earned.saturating_add(points);
        }
        events.push(Event::Yielded(points));
    });
}
