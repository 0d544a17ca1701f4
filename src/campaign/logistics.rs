//! Supplies and repairs.

use super::{
    events::Event,
    state::{Duty, ForceId, State},
};
use crate::game::{Harm, ShipId};

/// Takes up to that many units out of the ships' holds, and returns how many there were.
pub(super) fn draw(state: &mut State, holds: &[ShipId], wanted: u8) -> u8 {
    holds.iter().fold(0, |taken, hold| {
        let supplies = &mut state.world.ships[hold.index()].supplies;
        let here = (wanted - taken).min(*supplies);
        *supplies -= here;
        taken + here
    })
}

/// Returns what it took on, if anything.
pub(super) fn resupply(state: &mut State, id: ForceId, from: Option<ForceId>) -> Option<Event> {
    let (force, roster) = (state.force(id)?.clone(), state.roster.clone());
    let ports: Vec<_> = state.ports(&force).filter(|_| from.is_none()).collect();
    let at_home = ports.iter().any(|&planet| roster.planets[planet].owner == Some(force.side));
    let holds = state.force(from.unwrap_or(id))?.ships.clone();
    let fetch = |state: &mut State, wanted| {
        if ports.is_empty() { draw(state, &holds, wanted) } else { wanted }
    };
    let before = state.world.ships.clone();
    let (mut salvos, mut supplies, mut troops) = (0, 0, 0);
    for &ship in &force.ships {
        let ammunition = fetch(state, state.ship(ship).wear.harm().ammunition);
        state.world.ships[ship.index()].wear.repair(Harm { ammunition, ..Harm::default() });
        salvos += u32::from(ammunition);
    }
    for &id in force.ships.iter().filter(|_| from.is_some() || !ports.is_empty()) {
        let loaded = fetch(state, roster.kind(id).entry.hold - state.ship(id).supplies);
        let ship = &mut state.world.ships[id.index()];
        let embarked = if at_home { roster.berths(id) - ship.troops } else { 0 };
        (ship.supplies, ship.troops) = (ship.supplies + loaded, ship.troops + embarked);
        ship.short_handed &= ports.is_empty();
        (supplies, troops) = (supplies + u32::from(loaded), troops + u32::from(embarked));
    }
    (state.world.ships != before).then_some(Event::Resupplied {
        side: force.side,
        force: id,
        supplies,
        salvos,
        troops,
    })
}

pub fn would_load(state: &State, id: ForceId, from: Option<ForceId>) -> bool {
    state.change(&mut Vec::new(), |state, _| resupply(state, id, from).is_some())
}

/// A week's work. Returns the points repaired.
pub(super) fn repair(state: &mut State, id: ForceId, events: &mut Vec<Event>) -> u32 {
    let Some(force) = state.force(id).cloned() else { return 0 };
    let (side, in_port) = (force.side, state.ports(&force).next().is_some());
    let (full_rate, mut points, mut supplies) = (state.roster.setup.tables.repair.points, 0, 0);
    let (rested, unrested): (Vec<ShipId>, Vec<_>) =
        force.ships.iter().partition(|&&ship| force.is_rested(ship));
    for number in rested {
        let ship = &mut state.world.ships[number.index()];
        let harm = ship.wear.harm();
        if ship.short_handed && ship.has_team && !in_port && harm.points() > 0 {
            (ship.short_handed, ship.has_team) = (false, false);
            events.push(Event::TeamUsed { side, ship: number });
        }
        let mut effort = match (in_port, ship.short_handed, ship.has_team) {
            (true, ..) | (_, false, true) => full_rate,
            (_, false, false) => full_rate / 2,
            (_, true, _) => 0,
        };
        let [hull, systems, wanted] = [harm.hull, harm.systems, harm.fixtures].map(|needed| {
            let done = needed.min(effort);
            effort -= done;
            done
        });
        let fixtures = if in_port { wanted } else { draw(state, &force.ships, wanted) };
        let work = Harm { hull, systems, fixtures, ammunition: 0 };
        state.world.ships[number.index()].wear.repair(work);
        (points, supplies) = (points + work.points(), supplies + u32::from(fixtures));
    }
    let left = state.total(&force, |ship| ship.wear.harm().points());
    if left == 0 || points == 0 && unrested.is_empty() {
        state.alter(id, |force| force.duty = Duty::Idle);
    }
    events.extend((points > 0).then_some(Event::Repaired {
        side,
        force: id,
        points,
        supplies,
        left,
    }));
    points
}

/// The points that this week's repairs would restore.
pub fn repairable(state: &State, id: ForceId) -> u32 {
    state.change(&mut Vec::new(), |state, events| repair(state, id, events))
}
