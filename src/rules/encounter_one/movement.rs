//! The movement phase: speed, turns, flights, drifting and leaving the table.

use std::ops::RangeInclusive;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{
    design::MOST_TURNS,
    events::Event,
    geometry::{Heading, PER_M, Point},
    hangars,
    refusal::Refusal,
    state::{Placing, State},
    tactics::Evasion,
    terrain::{self, Mishap},
    victory,
};
use crate::game::{Emit, Fate, Refusing, ShipId};

/// Each is in steps of 15° to starboard, or to port if it is negative.
pub type Turns = ArrayVec<i8, MOST_TURNS>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Manoeuvre {
    /// The turns divide the move into equal legs.
    Steer {
        speed: u16,
        turns: Turns,
    },
    Fly(Point),
}

/// Where a manoeuvre takes a ship.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Course {
    pub ship: ShipId,
    /// Where it turns.
    pub via: ArrayVec<Point, MOST_TURNS>,
    pub to: Point,
    pub heading: Heading,
    pub speed: u16,
    pub evasion: Evasion,
}

impl Course {
    /// The ends of each straight part, for a ship that starts at `from`.
    #[inline]
    pub fn legs(&self, mut from: Point) -> impl Iterator<Item = (Point, Point)> {
        self.via.iter().chain([&self.to]).map(move |&to| (std::mem::replace(&mut from, to), to))
    }
}

/// Flies the courses that are set, as far as the first ship that has damage to take.
pub(super) fn step(state: &State, events: &mut Vec<Event>) {
    for course in &state.courses {
        let ship = course.ship;
        events.emit(Event::Moved(course.clone()));
        match terrain::mishap(state, course) {
            Some(Mishap::Rocks { hits }) => {
                return events.emit(Event::StruckRocks { ship, speed: course.speed, hits });
            }
            Some(Mishap::Crash) => {
                events.emit(Event::Crashed { ship });
                hangars::lose_all(state, ship, events);
            }
            None if state.ship(ship).in_action() && !state.roster.extent.contains(course.to) => {
                let escaped = victory::escapes(state, ship, course.to);
                let leaving = [ship].into_iter().chain(hangars::aboard(state, ship));
                events.extend(leaving.map(|ship| Event::Withdrew { ship, escaped }));
            }
            None => {}
        }
    }
}

pub fn speeds(state: &State, ship: ShipId) -> RangeInclusive<u16> {
    speeds_from(state.ship(ship).speed, state.sheet(ship).acceleration())
}

pub fn speeds_from(speed: u16, acceleration: u8) -> RangeInclusive<u16> {
    let change = u16::from(acceleration);
    speed.saturating_sub(change)..=speed.saturating_add(change)
}

pub fn sharpest_turn(state: &State) -> i8 {
    state.tables().movement.sharpest_turn_steps.min(12) as i8
}

/// Every turn that a ship can make, from hard to port to hard to starboard.
pub fn possible_turns(state: &State) -> impl Iterator<Item = i8> + Clone + use<> {
    let sharpest = sharpest_turn(state);
    (-sharpest..=sharpest).filter(|&steps| steps != 0)
}

/// Every run of at most that many turns, the shorter first.
pub fn runs_of_turns(state: &State, most: u8) -> Vec<Turns> {
    let mut runs = vec![Turns::new()];
    for count in 0..usize::from(most) {
        for shorter in runs.clone().into_iter().filter(|turns| turns.len() == count) {
            let longer = |turn| shorter.iter().copied().chain([turn]).collect::<Turns>();
            runs.extend(possible_turns(state).map(longer));
        }
    }
    runs
}

pub fn check(state: &State, ship: ShipId, manoeuvre: &Manoeuvre) -> Result<(), Refusal> {
    Refusal::AlreadyMoved.unless(!state.ship(ship).moved)?;
    match (manoeuvre, state.spec(ship).flight) {
        (Manoeuvre::Steer { speed, turns }, false) => {
            let (speeds, most) = (speeds(state, ship), state.sheet(ship).turns());
            let possible = |turn: &i8| {
                (1..=sharpest_turn(state).unsigned_abs()).contains(&turn.unsigned_abs())
            };
            Refusal::Speed(*speeds.start(), *speeds.end()).unless(speeds.contains(speed))?;
            Refusal::TooManyTurns(most).unless(turns.len() <= most.into())?;
            Refusal::NoSuchTurn.unless(turns.iter().all(possible))
        }
        (&Manoeuvre::Fly(to), true) => {
            let reach = state.tables().fighters.speed;
            Refusal::TooFar(reach).unless(
                state.roster.extent.contains(to) && state.ship(ship).at.range_to(to) <= reach,
            )?;
            Refusal::InPlanet.unless(!state.ground().planets.contains(to))
        }
        _ => Err(Refusal::WrongManoeuvre),
    }
}

#[inline]
pub fn course(state: &State, id: ShipId, manoeuvre: &Manoeuvre) -> Course {
    let ship = state.ship(id);
    match *manoeuvre {
        Manoeuvre::Steer { speed, ref turns } => steered(id, ship.placing(), speed, turns),
        Manoeuvre::Fly(to) => Course {
            ship: id,
            via: ArrayVec::new(),
            to,
            heading: ship.heading,
            speed: ship.at.range_to(to),
            evasion: Evasion::default(),
        },
    }
}

#[inline(always)]
pub fn steered(ship: ShipId, from: Placing, speed: u16, turns: &Turns) -> Course {
    let evasion = Evasion { speed_change: speed.abs_diff(from.speed), turns: turns.len() as u8 };
    let mut course =
        Course { ship, via: ArrayVec::new(), to: from.at, heading: from.heading, speed, evasion };
    let leg = i32::from(speed) * PER_M / (turns.len() as i32 + 1);
    for &turn in turns {
        course.to = course.to.advanced(course.heading, leg);
        course.via.push(course.to);
        course.heading = course.heading.turned(turn);
    }
    course.to = course.to.advanced(course.heading, leg);
    course
}

/// Straight on at the same speed. A flight stays where it is.
pub fn coasting(state: &State, ship: ShipId) -> Manoeuvre {
    match state.spec(ship).flight {
        true => Manoeuvre::Fly(state.ship(ship).at),
        false => Manoeuvre::Steer { speed: state.ship(ship).speed, turns: Turns::new() },
    }
}

/// A flight's nearest to `goal`.
pub fn flying_towards(state: &State, flight: ShipId, goal: Point) -> Manoeuvre {
    let (from, planets) = (state.ship(flight).at, &state.ground().planets);
    let to = from.towards(state.roster.extent.clamp(goal), state.tables().fighters.speed);
    Manoeuvre::Fly(if planets.contains(to) { planets.entry(from, to)[0] } else { to })
}

/// The squadron's ships that are still to move follow `leader` as nearly as they can. Flights keep
/// their station, and a flight is followed by flights alone.
pub fn in_formation(state: &State, leader: ShipId, lead: &Manoeuvre) -> Vec<(ShipId, Manoeuvre)> {
    let (from, to) = (state.ship(leader).at, course(state, leader, lead).to);
    let follow = |ship| match lead {
        _ if state.spec(ship).flight => {
            let Point(x, y) = state.ship(ship).at;
            Some(flying_towards(state, ship, Point(x + to.0 - from.0, y + to.1 - from.1)))
        }
        Manoeuvre::Steer { speed, turns } => {
            let (slowest, fastest) = speeds(state, ship).into_inner();
            let turns = turns.iter().copied().take(state.sheet(ship).turns().into()).collect();
            Some(Manoeuvre::Steer { speed: (*speed).clamp(slowest, fastest), turns })
        }
        Manoeuvre::Fly(_) => None,
    };
    let to_move =
        state.members(state.spec(leader).squadron).filter(|&ship| !state.ship(ship).moved);
    to_move.filter_map(|ship| Some((ship, follow(ship)?))).collect()
}

#[inline]
fn set_course(state: &State, ship: ShipId, manoeuvre: &Manoeuvre) -> Event {
    Event::CourseSet(terrain::cut_short(state, course(state, ship, manoeuvre)))
}

pub(super) fn set_courses(state: &State, moves: &[(ShipId, Manoeuvre)], events: &mut Vec<Event>) {
    events.extend(moves.iter().map(|(ship, manoeuvre)| set_course(state, *ship, manoeuvre)));
    let squadron = state.spec(moves[0].0).squadron;
    if state.members(squadron).filter(|&ship| !state.ship(ship).moved).count() == moves.len() {
        events.emit(Event::SquadronDone { squadron });
    }
}

/// Disabled ships coast until they are off the table.
pub(super) fn drift(state: &State, events: &mut Vec<Event>) {
    for id in state.roster.ship_ids() {
        let ship = state.ship(id);
        if ship.fate == Fate::Disabled && ship.speed > 0 && state.roster.extent.contains(ship.at) {
            events.emit(set_course(state, id, &coasting(state, id)));
        }
    }
}
