//! Reaction fire: who may interrupt a move, where, and the roll-off that decides it.

use super::{
    command,
    events::Event,
    firing,
    gun::Guns,
    rule::Rule,
    state::{Attack, Course, Reaction, ReactionPolicy, State},
};
use crate::game::{D10, Dice, Emit, Seat, ShipId, Sum};

/// A defender that has not fired this round.
pub struct Watch<'a> {
    state: &'a State,
    pub ship: ShipId,
    pub guns: Guns<'a>,
    /// That of its longest weapon.
    pub reach: u16,
}

impl<'a> Watch<'a> {
    #[inline]
    pub fn of(state: &'a State, ship: ShipId) -> Option<Self> {
        if state.ship(ship).this_round.fired {
            return None;
        }
        let guns = Guns::of(state, ship);
        let reach = guns.0.iter().map(|gun| gun.furthest_range).max()?;
        Some(Self { state, ship, guns, reach })
    }

    /// Where the course first brings the mover within reach of another of the defender's weapons,
    /// with every weapon that bears there.
    pub fn chance(&self, course: &Course) -> Option<Reaction> {
        let (state, ship, target) = (self.state, self.ship, course.ship);
        // Most courses can be ruled out by their ends, with no need to walk them.
        let [start, end] = [course.from, course.to].map(|at| state.ship(ship).at.distance(at));
        let length = course.from.distance(course.to) + course.detour();
        let (nearest, furthest) = ((start + end).saturating_sub(length) / 2, start.max(end) + 1);
        let (roster, post) = (&*state.roster, state.ship(ship).at);
        let is_even = || {
            let terrain = &roster.terrain;
            terrain.is_empty()
                || !terrain.has_planet()
                    && course.way.is_empty()
                    && roster.is_even(course.from, course.to)
        };
        let cover = || is_even().then(|| roster.cover(post, course.from));
        if self.guns.bear_alike([nearest, furthest], state.spec(target).ecm, cover) {
            return None;
        }
        let mut before = self.guns.bearing(target, course.from);
        let on_map = |(at, _): &(_, u16)| state.roster.map.contains(*at);
        course.hexes().zip(1..).filter(on_map).find_map(|(at, after)| {
            let weapons = self.guns.bearing(target, at);
            let entered = !weapons.is_within(std::mem::replace(&mut before, weapons));
            entered.then_some(Reaction { attack: Attack { ship, weapons, target }, at, after })
        })
    }

    fn chances(&self, courses: &[Course]) -> impl Iterator<Item = Reaction> {
        let row = self.state.ship(self.ship).at.1;
        let passes = move |course: &&Course| {
            course.from.1.abs_diff(row).min(course.to.1.abs_diff(row))
                <= self.reach + course.way.len() as u16
                || (course.from.1 < row) != (course.to.1 < row)
        };
        courses.iter().filter(passes).filter_map(|course| self.chance(course))
    }
}

fn defenders(state: &State, courses: &[Course]) -> impl Iterator<Item = ShipId> {
    courses.first().into_iter().flat_map(|first| state.fleet(state.spec(first.ship).side.enemy()))
}

/// Each defender that could react to these courses, with its chances, the earliest first.
pub fn chances(state: &State, courses: &[Course]) -> Vec<(ShipId, Vec<Reaction>)> {
    let of_defender = |ship| {
        let mut chances: Vec<_> = Watch::of(state, ship)?.chances(courses).collect();
        chances.sort_by_key(|chance| chance.after);
        (!chances.is_empty()).then_some((ship, chances))
    };
    defenders(state, courses).filter_map(of_defender).collect()
}

/// The reaction with those of its weapons that would roll a die, if any would.
pub fn without_waste(state: &State, chance: Reaction) -> Option<Reaction> {
    let attack = firing::without_waste(state, vec![chance.attack], chance.at).pop()?;
    Some(Reaction { attack, ..chance })
}

/// Follows the defenders' standing orders, and asks each seat once about the rest.
pub(super) fn invite(state: &State, courses: &[Course], events: &mut Vec<Event>) {
    let mut asked = Vec::new();
    for ship in defenders(state, courses) {
        let (seat, policy) = (state.spec(ship).seat, state.ship(ship).policy);
        if policy == ReactionPolicy::Never || policy == ReactionPolicy::Ask && asked.contains(&seat)
        {
            continue;
        }
        let Some(watch) = Watch::of(state, ship) else { continue };
        let mut chances = watch.chances(courses);
        if policy == ReactionPolicy::Always {
            let useful = chances.filter_map(|chance| without_waste(state, chance));
            events.extend(useful.min_by_key(|chance| chance.after).map(Event::ReactionDeclared));
        } else if chances.next().is_some() {
            asked.push(seat);
            events.emit(Event::ReactionAsked { seat });
        }
    }
}

/// Whether the ship may still be told to react to the current move.
pub fn undecided(state: &State, ship: ShipId) -> bool {
    state.ship(ship).policy != ReactionPolicy::Never
        && state.reactions.iter().all(|reaction| reaction.attack.ship != ship)
}

/// The chances on which `seat` is being asked.
pub fn prompt(state: &State, seat: Seat) -> Vec<(ShipId, Vec<Reaction>)> {
    let mut chances = chances(state, &state.courses);
    chances.retain(|&(ship, _)| state.spec(ship).seat == seat && undecided(state, ship));
    chances
}

/// The reaction that `attack` asks for, if the current move gives it the chance.
pub(super) fn chance_for(state: &State, attack: Attack) -> Option<Reaction> {
    let course = state.courses.iter().find(|course| course.ship == attack.target)?;
    let chance = Watch::of(state, attack.ship)?.chance(course)?;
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
    let mut roll = |ship, other| {
        let roll = state.roster.ship_roll(ship, "a reaction roll-off");
        dice.explain(roll, || {
            let [own, theirs] = [ship, other].map(|ship| with_modifiers(state, ship, 0).total());
            format!("at +{own}, against {} at +{theirs}", state.spec(other).name)
        });
        Ok(with_modifiers(state, ship, dice.die(roll, D10)?))
    };
    let (defender, mover) = (roll(attack.ship, attack.target)?, roll(attack.target, attack.ship)?);
    let won = defender_wins(&defender, &mover);
    events.emit(Event::RolledOff {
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
