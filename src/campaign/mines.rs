//! Mines and sensor drones.

use super::{
    events::Event,
    logistics,
    state::{ForceId, State},
};
use crate::{game::Side, rules::star_cruiser::map::Place};

pub(super) fn lay(state: &mut State, id: ForceId) -> Option<Event> {
    let force = state.force(id)?.clone();
    let (star, cost) = (state.roster.map.star(force.at)?, state.roster.setup.tables.mines.supplies);
    let supplies = logistics::draw(state, &force.ships, cost);
    state.world.mines[star][force.side.index()] = true;
    Some(Event::MinesLaid { side: force.side, force: id, star, supplies })
}

/// Clears the enemy's from the patrol's system.
pub(super) fn sweep(state: &mut State, id: ForceId) -> Option<Event> {
    let force = state.force(id)?;
    let (side, star) = (force.side, state.roster.map.star(force.at)?);
    let cleared = std::mem::take(&mut state.world.mines[star][side.enemy().index()]);
    cleared.then_some(Event::Swept { side, force: id, star })
}

/// Whether the side has mines there that add to its initiative. They do while it openly attacks
/// the system, so that the bonus betrays no task force of either side.
pub fn count(state: &State, side: Side, star: usize) -> bool {
    let is_here = |place| state.roster.map.star(place) == Some(star);
    let mut shown = state.forces_of(side).filter(|(_, force)| state.is_shown(force));
    state.world.mines[star][side.index()]
        && state.planets_of(side.enemy()).map(Place::Orbit).any(is_here)
        && (shown.any(|(_, force)| is_here(force.at))
            || state.invasions(side).map(Place::Orbit).any(is_here))
}
