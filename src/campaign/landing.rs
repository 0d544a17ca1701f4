//! Troops going down to a planet, and what becomes of them when the fighting ends.

use super::{
    events::Event,
    state::{Duty, ForceId, Front, State},
};
use crate::{game::Side, rules::star_cruiser::map::Place};

pub(super) fn land(state: &mut State, id: ForceId, planet: usize) -> Option<Event> {
    let force = state.force(id)?;
    let (side, troops) = (force.side, state.total(force, |ship| ship.troops));
    state.alter(id, |force| {
        (force.at, force.duty, force.fought) = (Place::Orbit(planet), Duty::Assault(planet), true);
    });
    disembark(state);
    let garrison = Some(state.world.planets[planet].troops);
    Some(Event::Landed { side, force: id, planet, troops, garrison })
}

/// Puts down the troops of every task force that is landing, which gives it away. An old save's
/// tie goes with them.
pub(super) fn disembark(state: &mut State) {
    let world = &mut state.world;
    for force in world.forces.iter_mut().flatten() {
        let Duty::Assault(planet) = force.duty else { continue };
        let front = &mut world.planets[planet].fronts[force.side.index()];
        for ship in &force.ships {
            let troops = std::mem::take(&mut world.ships[ship.index()].troops);
            front.troops = front.troops.saturating_add(troops.into());
        }
        force.duty = Duty::Idle;
        force.show();
    }
    for holding in &mut world.planets {
        if let Some((side, favours)) = holding.tie.take() {
            let front = &mut holding.fronts[side.index()];
            front.tie = (front.troops > 0).then_some(favours);
        }
    }
}

/// Fills the side's empty berths in the planet's zone. Returns the troops that are left over.
fn embark(state: &mut State, side: Side, planet: usize, troops: u32) -> u32 {
    let near = state
        .forces_of(side)
        .filter(|(_, force)| state.roster.map.share_a_zone(force.at, Place::Orbit(planet)));
    let ships: Vec<_> = near.flat_map(|(_, force)| force.ships.clone()).collect();
    ships.into_iter().fold(troops, |waiting, id| {
        let aboard = &mut state.world.ships[id.index()].troops;
        let taken = waiting.min((state.roster.berths(id) - *aboard).into());
        *aboard += taken as u16;
        waiting - taken
    })
}

/// The landing has won. One shipload stays as the garrison, with any for whom there is no berth.
pub(super) fn occupy(state: &mut State, side: Side, planet: usize, events: &mut Vec<Event>) {
    let troops = state.front(side, planet).troops;
    let shipload = troops.min(state.roster.setup.tables.assault.troops_a_ship.into());
    let garrison = shipload + embark(state, side, planet, troops - shipload);
    let holding = &mut state.world.planets[planet];
    (holding.owner, holding.troops) = (Some(side), garrison.try_into().unwrap_or(u16::MAX));
    holding.fronts[side.index()] = Front::default();
    events.push(Event::PlanetTaken { side, planet, garrison: Some(holding.troops) });
}

/// The landing is beaten, and may not be tried again for a season.
pub(super) fn withdraw(state: &mut State, side: Side, planet: usize, events: &mut Vec<Event>) {
    let troops = embark(state, side, planet, state.front(side, planet).troops);
    let open_in = state.world.week + 1 + u16::from(state.roster.options().season);
    state.world.planets[planet].fronts[side.index()] = Front { open_in, ..Front::default() };
    events.extend((troops > 0).then_some(Event::Stranded { side, planet, troops }));
    events.push(Event::BeatenOff { side, planet, open_in });
}
