//! Reaction fire: who may interrupt a move, where, and the roll-off that decides it.

use super::{
    command,
    events::Event,
    firing,
    rule::Rule,
    state::{Attack, Course, Reaction, ReactionPolicy, State},
};
use crate::game::{D10, Dice, Seat, ShipId, Sum};

/// Where the course first brings the mover within reach of another of the defender's weapons,
/// with every weapon that bears there.
fn chance(state: &State, ship: ShipId, course: Course) -> Option<Reaction> {
    if state.ship(ship).this_round.fired {
        return None;
    }
    let target = course.ship;
    let bearing = |at| firing::bearing(state, ship, target, at);
    let mut before = bearing(course.from);
    let on_map = |(at, _): &(_, u16)| state.roster.map.contains(*at);
    course.from.path_to(course.to).zip(0..).skip(1).filter(on_map).find_map(|(at, after)| {
        let weapons = bearing(at);
        let entered = !weapons.is_within(std::mem::replace(&mut before, weapons));
        entered.then_some(Reaction { attack: Attack { ship, weapons, target }, at, after })
    })
}

/// Each defender that could react to these courses, with its chances, the earliest first.
pub fn chances(state: &State, courses: &[Course]) -> Vec<(ShipId, Vec<Reaction>)> {
    let Some(first) = courses.first() else { return Vec::new() };
    let of_defender = |ship| {
        let mut chances: Vec<_> =
            courses.iter().filter_map(|&course| chance(state, ship, course)).collect();
        chances.sort_by_key(|chance| chance.after);
        (!chances.is_empty()).then_some((ship, chances))
    };
    state.fleet(state.spec(first.ship).side.enemy()).filter_map(of_defender).collect()
}

/// Follows the defenders' standing orders, and asks each seat once about the rest.
pub(super) fn invite(state: &State, courses: &[Course], events: &mut Vec<Event>) {
    for (ship, chances) in chances(state, courses) {
        let ask = Event::ReactionAsked { seat: state.spec(ship).seat };
        match state.ship(ship).policy {
            ReactionPolicy::Always => events.push(Event::ReactionDeclared(chances[0])),
            ReactionPolicy::Ask if !events.contains(&ask) => events.push(ask),
            ReactionPolicy::Ask | ReactionPolicy::Never => {}
        }
    }
}

fn undecided(state: &State, ship: ShipId) -> bool {
    state.ship(ship).policy != ReactionPolicy::Never
        && state.reactions.iter().all(|reaction| reaction.attack.ship != ship)
}

/// The chances on which `seat` is being asked.
pub fn prompt(state: &State, seat: Seat) -> Vec<(ShipId, Vec<Reaction>)> {
    let mut chances = chances(state, &state.courses);
    chances.retain(|&(ship, _)| state.spec(ship).seat == seat && undecided(state, ship));
    chances
}

/// The reaction that `attack` asks for, if the move in hand gives it the chance.
pub(super) fn chance_for(state: &State, attack: Attack) -> Option<Reaction> {
    let course = state.courses.iter().find(|course| course.ship == attack.target)?;
    let chance = chance(state, attack.ship, *course)?;
    let armed = !attack.weapons.is_empty() && attack.weapons.is_within(chance.attack.weapons);
    (armed && undecided(state, attack.ship)).then_some(Reaction { attack, ..chance })
}

fn with_modifiers(state: &State, ship: ShipId, die: u8) -> Sum<Rule> {
    let spec = state.spec(ship);
    let skill = command::skills(state, spec.squadron).command;
    let mut roll = Sum::of(Rule::Die, die);
    roll.add(skill.name, skill.rating);
    roll.add(Rule::ShipInit, spec.init);
    roll
}

fn defender_wins(defender: &Sum<Rule>, mover: &Sum<Rule>) -> bool {
    defender.total() > mover.total()
}

pub(super) fn roll_off<D: Dice>(
    state: &State,
    attack: Attack,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    let mut roll = |ship| {
        let roll = state.roster.ship_roll(ship, "a reaction roll-off");
        Ok(with_modifiers(state, ship, dice.die(roll, D10)?))
    };
    let (defender, mover) = (roll(attack.ship)?, roll(attack.target)?);
    let won = defender_wins(&defender, &mover);
    events.push(Event::RolledOff {
        ship: attack.ship,
        target: attack.target,
        defender,
        mover,
        won,
    });
    if won {
        events.extend(attack.shots().map(Event::ShotOrdered));
    }
    Ok(())
}

/// The defender's exact chance in the roll-off.
pub fn chance_to_win(state: &State, attack: Attack) -> f64 {
    let rolls = |ship| (1..=D10).map(|die| with_modifiers(state, ship, die)).collect::<Vec<_>>();
    let movers = rolls(attack.target);
    let beaten = |defender| movers.iter().filter(|mover| defender_wins(defender, mover)).count();
    rolls(attack.ship).iter().map(beaten).sum::<usize>() as f64 / f64::from(D10 * D10)
}
