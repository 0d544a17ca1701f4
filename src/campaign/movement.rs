//! Moving task forces.

use super::{
    events::Event,
    lay_up,
    state::{Duty, Force, ForceId, State},
};
use crate::{
    game::Side,
    rules::star_cruiser::{map::Place, weeks_to_cross},
};

/// One week's move.
#[derive(Clone, Copy)]
pub struct Leg {
    pub week: u16,
    pub end: Place,
    /// The week of its next move.
    next: u16,
}

pub fn leg(state: &State, force: &Force, from: Place, to: Place, week: u16) -> Leg {
    let map = &state.roster.map;
    let mut leg =
        Leg { week, end: if map.share_a_zone(from, to) { to } else { from }, next: week + 1 };
    for place in map.routes(from).path(to).into_iter().take(state.points(force).steps_in(week)) {
        leg.end = place;
        if let (Place::Deep(link, _), true) = (place, state.roster.options().timed_crossings) {
            leg.next = week
                .saturating_add(weeks_to_cross(map.links[link].light_years, state.speed(force)));
            break;
        }
    }
    leg
}

/// Each week's move from its next chance on, until it arrives or the campaign ends.
pub fn journey(state: &State, force: &Force, to: Place) -> Vec<Leg> {
    let start = Leg {
        week: 0,
        end: force.at,
        next: (state.world.week + u16::from(force.acted)).max(force.free_in),
    };
    let onward = |last: &Leg| {
        (last.end != to && last.next <= state.roster.lineup.round_limit)
            .then(|| leg(state, force, last.end, to, last.next))
    };
    std::iter::successors(onward(&start), onward).collect()
}

/// The zones that it can get to this week.
pub fn within_reach(state: &State, force: &Force) -> Vec<Place> {
    let (map, steps) = (&state.roster.map, state.points(force).steps_in(state.world.week));
    let routes = map.routes(force.at);
    let near =
        map.places().filter(|&place| map.zone(place) == place && routes.steps(place) <= steps);
    near.filter(|&place| leg(state, force, force.at, place, state.world.week).end == place)
        .collect()
}

/// Makes the move its action for the week.
pub(super) fn advance(state: &mut State, id: ForceId, to: Place, events: &mut Vec<Event>) {
    let Some(force) = state.force(id) else { return };
    let (side, Leg { end, next, week }) =
        (force.side, leg(state, force, force.at, to, state.world.week));
    let (map, from) = (&state.roster.map, force.at);
    let leaving = !map.are_in_sight(from, end);
    // Among enemy landings, it will learn whether it has been found.
    let looked = !map.share_a_zone(from, end) && state.is_invading(side.enemy(), end);
    events.push(Event::Moved { side, force: id, to: end, bound_for: to, looked });
    events.extend((leaving && force.identified).then_some(Event::Vanished {
        side,
        force: id,
        from,
    }));
    state.alter(id, |force| {
        (force.at, force.acted) = (end, true);
        force.free_in = if next > week + 1 { next } else { 0 };
        force.duty = if end == to { Duty::Idle } else { Duty::Bound(to) };
        if leaving {
            (force.identified, force.shown, force.contact_until) = (false, false, None);
        }
    });
}

/// Moves those that are under way and have been given nothing else to do.
pub(super) fn go_on(state: &mut State, side: Side, events: &mut Vec<Event>) {
    for id in state.forces_of(side).map(|(id, _)| id).collect::<Vec<_>>() {
        match state.ready(side, id) {
            Ok(&Force { duty: Duty::Bound(to), .. }) => advance(state, id, to, events),
            _ => lay_up::sail(state, id, events),
        }
    }
}
