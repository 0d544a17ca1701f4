//! A task force that a quick battle has damaged: its way to port, and its time there.

use super::{
    events::Event,
    movement,
    state::{Duty, Force, ForceId, State},
};
use crate::{
    game::Side,
    rules::{quick_battle::naval::Cell, star_cruiser::map::Place},
};

/// The side's nearest planet, and the links on the way. A side with none stays where it is.
pub(super) fn nearest_port(state: &State, side: Side, from: Place) -> (Place, u8) {
    let routes = state.roster.map.routes(from);
    let port = state
        .planets_of(side)
        .map(Place::Orbit)
        .min_by_key(|&port| routes.steps(port))
        .unwrap_or(from);
    (port, routes.links(port) as u8)
}

impl State {
    /// What else holds a task force is a timed crossing, which is between systems.
    pub fn is_laid_up(&self, force: &Force) -> bool {
        force.free_in > self.world.week && self.roster.map.star(force.at).is_some()
    }

    /// It is laid up, or on its way to be.
    pub fn is_out_of_action(&self, force: &Force) -> bool {
        force.lay_up > 0 || self.is_laid_up(force)
    }
}

/// Sends it to port, if the result that it suffered calls for that.
pub(super) fn begin(state: &mut State, id: ForceId, result: Cell) -> Option<Event> {
    let repair_percent = state.roster.setup.quick.damage.of(result)?.repair_percent;
    let (force, season) = (state.force(id)?, u16::from(state.roster.options().season));
    let (side, (to, _)) = (force.side, nearest_port(state, force.side, force.at));
    owe(state, id, u16::from(result.rating()?) * season, to);
    let weeks = state.force(id)?.lay_up;
    Some(match dock(state, id, to) {
        true => Event::LaidUp { side, force: id, at: to, weeks, repair_percent },
        false => Event::SentToPort { side, force: id, to, weeks, repair_percent },
    })
}

/// Makes it owe those weeks in that port, or any more that it still owes from before.
fn owe(state: &mut State, id: ForceId, weeks: u16, port: Place) {
    let laid_up = state.force(id).is_some_and(|force| state.is_laid_up(force));
    let next_week = state.world.week + 1;
    state.alter(id, |force| {
        if laid_up {
            force.lay_up = std::mem::take(&mut force.free_in) - next_week;
        }
        (force.lay_up, force.duty) = (force.lay_up.max(weeks), Duty::Bound(port));
    });
}

/// Begins its time there, if it is in the port's zone. Returns whether it was.
fn dock(state: &mut State, id: ForceId, port: Place) -> bool {
    let near = state.force(id).is_some_and(|force| state.roster.map.share_a_zone(force.at, port));
    let next_week = state.world.week + 1;
    if near {
        state.alter(id, |force| {
            force.free_in = next_week.saturating_add(std::mem::take(&mut force.lay_up));
            (force.at, force.duty) = (port, Duty::Idle);
        });
    }
    near
}

/// A week's move for one that owes time in port. One that has lost its port seeks another.
pub(super) fn sail(state: &mut State, id: ForceId, events: &mut Vec<Event>) {
    let Some(force) = state.force(id).filter(|force| state.is_out_of_action(force)) else { return };
    let (side, (port, _)) = (force.side, nearest_port(state, force.side, force.at));
    if state.is_laid_up(force) {
        if state.roster.map.share_a_zone(force.at, port) {
            return;
        }
        events.push(Event::LostPort { side, force: id, is_found: state.is_found(force) });
    }
    owe(state, id, 0, port);
    let Some(&Force { acted, free_in, lay_up: weeks @ 1.., .. }) = state.force(id) else { return };
    if !acted && free_in <= state.world.week {
        movement::advance(state, id, port, events);
        if dock(state, id, port) {
            events.push(Event::Docked { side, force: id, at: port, weeks });
        }
    }
}
