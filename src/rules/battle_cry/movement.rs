//! The movement phase: declared speed, moves, withdrawal and Special Orders.

use super::{
    command,
    damage::Condition,
    edit::Stat,
    events::Event,
    firing,
    map::Cell,
    reaction,
    refusal::Refusal,
    routes,
    state::{Course, Flow, Stage, State},
    tables::Stance,
};
use crate::game::{Dice, Edge, Emit, Refusing, ShipId};

pub(super) fn step<D: Dice>(
    state: &State,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    if let Some(&next) = state.reactions.iter().min_by_key(|reaction| reaction.after) {
        match state.courses.iter().find(|course| course.ship == next.attack.target) {
            None => events.emit(Event::ReactionLapsed { ship: next.attack.ship }),
            Some(course) if state.ship(course.ship).at != next.at => {
                events.emit(advance(state, course, next.at, false));
            }
            Some(_) => reaction::roll_off(state, next.attack, dice, events)?,
        }
    } else if let Some(ship) = state.special_order {
        events.emit(test_special_order(state, ship, dice)?);
    } else if let Flow::Opening(squadron) = state.flow {
        let roll = state.roster.squadron_roll(squadron, "speed");
        let check = command::skills(state, squadron).speed.check(state, roll, dice)?;
        events.emit(Event::SpeedDeclared { squadron, check, bonus: check.successes() });
    } else {
        for course @ &Course { ship, to, .. } in &state.courses {
            events.emit(advance(state, course, to, true));
            if !state.roster.map.contains(to) {
                events.emit(Event::Withdrew { ship });
                firing::end_song(state, ship, events);
            }
        }
    }
    Ok(())
}

/// Takes the ship along its course, from where it has got to, as far as `to`.
pub(super) fn advance(state: &State, course: &Course, to: Cell, arrived: bool) -> Event {
    let ship = state.ship(course.ship);
    let after = |cell| course.way.iter().position(|&hex| hex == cell).map_or(0, |place| place + 1);
    let way = course.way.get(after(ship.at)..after(to)).unwrap_or_default().to_vec();
    let hexes = if way.is_empty() { ship.at.distance(to) } else { way.len() as u16 };
    let dearer = way.iter().filter_map(|&cell| routes::entry_cost(&state.roster, cell));
    let slowed = dearer.fold(ship.slowed, |slowed, cost| slowed.saturating_add(cost - 1));
    Event::Moved { ship: course.ship, to, hexes, moved: ship.moved + hexes, arrived, way, slowed }
}

/// The statline's speed, after damage.
pub fn base_speed(state: &State, ship: ShipId) -> u16 {
    let speed = state.spec(ship).speed;
    match state.condition(ship) {
        Condition::Crippled => state.tables().hull.crippled_speed.of(speed),
        Condition::Sound | Condition::Degraded => speed.into(),
    }
}

pub fn declared_speed(state: &State, ship: ShipId) -> u16 {
    let speed = base_speed(state, ship)
        + state.squadron(state.spec(ship).squadron).speed_bonus.unwrap_or(0);
    speed.saturating_add_signed(state.ship(ship).modifiers.total(Stat::Speed) as i16)
}

pub fn speed_left(state: &State, ship: ShipId) -> u16 {
    declared_speed(state, ship)
        .saturating_sub(state.ship(ship).moved)
        .saturating_sub(state.ship(ship).slowed)
}

pub fn check(state: &State, id: ShipId, to: Cell) -> Result<(), Refusal> {
    check_distance(state, id, to)?;
    let (roster, from, left) = (&state.roster, state.ship(id).at, speed_left(state, id));
    Refusal::Planet.unless(!roster.terrain.is_planet(to))?;
    let has_way =
        roster.is_clear(from, to) || roster.routes(from, left).cost_within(to, left).is_some();
    Refusal::TooSlow(left).unless(has_way)
}

/// All that [`check`] asks on an empty table.
fn check_distance(state: &State, id: ShipId, to: Cell) -> Result<(), Refusal> {
    let (ship, map) = (state.ship(id), state.roster.map);
    Refusal::AlreadyMoved.unless(ship.stage.after_moving().is_some())?;
    let exits =
        || state.roster.lineup.exit_of(id).into_iter().chain([Edge::of(state.spec(id).side)]);
    Refusal::OffMap.unless(map.contains(to) || exits().any(|edge| map.is_beyond(edge, to)))?;
    let (distance, left) = (ship.at.distance(to), speed_left(state, id));
    Refusal::NoMove.unless(distance > 0)?;
    Refusal::TooFar { distance, left }.unless(distance <= left)
}

/// Every hex to which the ship may move now, exits included.
pub fn destinations(state: &State, ship: ShipId) -> impl Iterator<Item = Cell> {
    let map = state.roster.map;
    let reach = speed_left(state, ship).min(u16::from(map.columns) + u16::from(map.rows));
    let (roster, from, left) = (&state.roster, state.ship(ship).at, speed_left(state, ship));
    let found = (!roster.terrain.is_empty()).then(|| roster.routes(from, left));
    let has_way = move |to| {
        found
            .as_ref()
            .is_none_or(|found| found.cost_within(to, left).is_some() || roster.is_clear(from, to))
    };
    from.within(reach).filter(move |&to| check_distance(state, ship, to).is_ok() && has_way(to))
}

/// The group move in which the squadron keeps its shape while `leader` goes to `to`. A ship that
/// cannot keep up goes as far as it can, and none withdraws unless the leader does.
pub fn in_formation(state: &State, leader: ShipId, to: Cell) -> Vec<(ShipId, Cell)> {
    let (from, map) = (state.ship(leader).at, state.roster.map);
    let furthest = |ship| {
        let at = state.ship(ship).at;
        let allowed = |&cell: &Cell| {
            check(state, ship, cell).is_ok() && (map.contains(cell) || !map.contains(to))
        };
        Some((ship, at.path_to(at.shifted(from, to)).filter(allowed).last()?))
    };
    state.acting(state.spec(leader).squadron).filter_map(furthest).collect()
}

pub fn courses(state: &State, moves: &[(ShipId, Cell)]) -> Vec<Course> {
    let course = |&(ship, to): &(ShipId, Cell)| {
        let (roster, from) = (&state.roster, state.ship(ship).at);
        let way = match roster.is_clear(from, to) {
            true => Vec::new(),
            false => roster.routes(from, speed_left(state, ship)).way_to(to),
        };
        Course { ship, from, to, way }
    };
    moves.iter().map(course).collect()
}

pub(super) fn set_courses(state: &State, moves: &[(ShipId, Cell)], events: &mut Vec<Event>) {
    let courses = courses(state, moves);
    events.extend(courses.iter().filter_map(|course| {
        let stage = state.ship(course.ship).stage.after_moving()?;
        Some(Event::CourseSet { course: course.clone(), stage })
    }));
    reaction::invite(state, &courses, events);
}

pub(super) fn check_special_order(state: &State, id: ShipId) -> Result<(), Refusal> {
    let ship = state.ship(id);
    Refusal::NotMidMove.unless(ship.stage == Stage::MovedFirst && speed_left(state, id) > 0)?;
    let skill = command::skills(state, state.spec(id).squadron).command;
    Refusal::NoCommandSkill.unless(skill.rating > 0 || ship.stance == Stance::Zohar)
}

fn test_special_order<D: Dice>(
    state: &State,
    ship: ShipId,
    dice: &mut D,
) -> Result<Event, D::Error> {
    if state.ship(ship).stance == Stance::Zohar {
        return Ok(Event::SpecialOrderTested { ship, check: None, passed: true });
    }
    let spec = state.spec(ship);
    let roll = state.roster.ship_roll(ship, "a Special Order");
    let check = command::skills(state, spec.squadron).command.check(state, roll, dice)?;
    Ok(Event::SpecialOrderTested { ship, check: Some(check), passed: check.successes() > 0 })
}
