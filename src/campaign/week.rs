//! The start and the end of a week, and of the war.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{
    assault, detection,
    events::Event,
    logistics,
    state::{Duty, ForceId, Stage, State, seat},
};
use crate::{
    game::{D10, Dice, ParleyEvent, Reason, Roll, Side, Verdict},
    rules::star_cruiser::{Readiness, Test},
};

pub fn initiative_test(state: &State, side: Side, die: u8) -> Test {
    let (setup, map) = (&state.roster.setup, &state.roster.map);
    let mined = |at| map.star(at).is_some_and(|star| state.world.mines[star][side.index()]);
    let readiness = Readiness {
        fleet_tactics: setup.scenario.sides[side.index()].fleet_tactics,
        won_last: state.world.records[side.index()].won_last,
        fastest: [side, side.enemy()].map(|side| state.fastest(side)),
        mines: state
            .forces_of(side)
            .any(|(_, force)| mined(force.at) && state.watches(side.enemy(), force.at)),
    };
    setup.tables.initiative.test(die, &readiness)
}

pub(super) fn begin<D: Dice>(
    state: &State,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    let week = state.world.week + 1;
    events.push(Event::WeekBegan(week));
    let first = loop {
        let mut totals = [0; 2];
        for side in Side::BOTH {
            let die = dice.die(Roll { seat: seat(side), by: None, purpose: "initiative" }, D10)?;
            let roll = initiative_test(state, side, die);
            totals[side.index()] = roll.total();
            events.push(Event::Initiative { side, roll });
        }
        if let Some(side) = ahead(totals) {
            break side;
        }
    };
    state.change(events, |state, _| {
        (state.world.week, state.world.first) = (week, Some(first));
        state
            .world
            .forces
            .iter_mut()
            .flatten()
            .for_each(|force| (force.acted, force.fought) = (false, false));
    });
    events.push(Event::StageBegan(Stage::Orders(first)));
    Ok(())
}

/// The side with more.
pub(super) fn ahead<T: Ord>([first, second]: [T; 2]) -> Option<Side> {
    match first.cmp(&second) {
        Ordering::Greater => Some(Side::First),
        Ordering::Less => Some(Side::Second),
        Ordering::Equal => None,
    }
}

/// What is settled after both sides' turns, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Chore {
    Patrol(ForceId),
    Repair(ForceId),
    /// A planet, and whether the attacker is the side that acted second.
    Assault(usize, bool),
}

pub(super) fn next_chore(state: &State, done: Option<Chore>) -> Option<Chore> {
    let chores = state.forces().filter_map(|(id, force)| match force.duty {
        Duty::Patrol(_) => Some(Chore::Patrol(id)),
        Duty::Repair => Some(Chore::Repair(id)),
        Duty::Assault(planet) => {
            Some(Chore::Assault(planet, state.world.first != Some(force.side)))
        }
        Duty::Idle | Duty::Bound(_) => None,
    });
    chores.filter(|&chore| Some(chore) > done).min()
}

pub(super) fn end<D: Dice>(
    state: &State,
    done: Option<Chore>,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    let Some(chore) = next_chore(state, done) else {
        let ended = verdict(state).map(|verdict| Event::Parley(ParleyEvent::Ended(verdict)));
        events.push(ended.unwrap_or(Event::StageBegan(Stage::Initiative)));
        return Ok(());
    };
    state.change(events, |state, events| match chore {
        Chore::Patrol(force) => detection::patrol(state, force, dice, events),
        Chore::Repair(force) => {
            logistics::repair(state, force, events);
            Ok(())
        }
        Chore::Assault(planet, second) => {
            let first = state.world.first.unwrap_or(Side::First);
            assault::resolve(
                state,
                if second { first.enemy() } else { first },
                planet,
                dice,
                events,
            )
        }
    })?;
    events.push(Event::StageBegan(Stage::After(Some(chore))));
    Ok(())
}

fn verdict(state: &State) -> Option<Verdict> {
    let met = Side::BOTH.map(|side| {
        let objective = &state.roster.objectives[side.index()];
        !objective.is_empty()
            && objective.iter().all(|&planet| state.world.planets[planet].owner == Some(side))
    });
    let afloat = Side::BOTH.map(|side| state.forces_of(side).next().is_some());
    let won = |winner: Option<Side>, reason| winner.map(|_| Verdict { winner, reason });
    let at_an_end = state.world.week >= state.roster.lineup.round_limit || afloat == [false; 2];
    let on_planets = won(ahead(Side::BOTH.map(|side| state.score(side))), Reason::RicherPlanets);
    won(ahead(met), Reason::ObjectiveMet)
        .or(won(ahead(afloat), Reason::NoShipsLeft))
        .or(at_an_end
            .then(|| on_planets.unwrap_or(Verdict { winner: None, reason: Reason::Level })))
}
