//! The start and the end of a week, and of the war.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{
    assault, building, detection,
    events::Event,
    logistics, mines,
    state::{Duty, ForceId, Stage, State, Turn, seat},
};
use crate::{
    game::{D10, Dice, ParleyEvent, Reason, Roll, Side, Verdict, signed},
    rules::star_cruiser::{Readiness, Test},
};

pub fn initiative_test(state: &State, side: Side, die: u8) -> Test {
    let setup = &state.roster.setup;
    let readiness = Readiness {
        fleet_tactics: setup.scenario.sides[side.index()].fleet_tactics,
        won_last: state.world.records[side.index()].won_last,
        fastest: [side, side.enemy()].map(|side| state.fastest(side)),
        mines: (0..state.world.mines.len()).any(|star| mines::count(state, side, star)),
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
    let winner = loop {
        let mut totals = [0; 2];
        for side in Side::BOTH {
            let roll = Roll { seat: seat(side), by: None, purpose: "initiative" };
            dice.explain(roll, || {
                let [own, theirs] =
                    [side, side.enemy()].map(|of| signed(initiative_test(state, of, 0).total()));
                format!("week {week}, at {own} against {theirs}")
            });
            let roll = initiative_test(state, side, dice.die(roll, D10)?);
            totals[side.index()] = roll.total();
            events.push(Event::Initiative { side, roll });
        }
        if let Some(side) = ahead(totals) {
            break side;
        }
    };
    let waits = state.world.records[winner.index()].turn == Turn::Second;
    let first = if waits { winner.enemy() } else { winner };
    events.extend(waits.then_some(Event::Waited(winner)));
    state.change(events, |state, _| {
        (state.world.week, state.world.first) = (week, Some(first));
        for force in state.world.forces.iter_mut().flatten() {
            (force.acted, force.fought) = (false, false);
            force.unrested.clear();
            force.contact_until.take_if(|until| *until < week);
        }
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
pub enum WeekEndTask {
    Patrol(ForceId),
    Repair(ForceId),
    /// A planet, and whether the attacker is the side that acted second.
    Assault(usize, bool),
}

impl WeekEndTask {
    pub(super) fn assault(state: &State, side: Side, planet: usize) -> Self {
        WeekEndTask::Assault(planet, state.world.first.unwrap_or(Side::First) != side)
    }
}

pub(super) fn next_task(state: &State, done: Option<WeekEndTask>) -> Option<WeekEndTask> {
    let state = &*state.up_to_date();
    let in_space = state.forces().filter_map(|(id, force)| match force.duty {
        _ if state.is_laid_up(force) => Some(WeekEndTask::Repair(id)),
        Duty::Patrol(_) => Some(WeekEndTask::Patrol(id)),
        Duty::Repair => Some(WeekEndTask::Repair(id)),
        _ => None,
    });
    let on_land = Side::BOTH.into_iter().flat_map(|side| {
        state.invasions(side).map(move |planet| WeekEndTask::assault(state, side, planet))
    });
    in_space.chain(on_land).filter(|&task| Some(task) > done).min()
}

pub(super) fn end<D: Dice>(
    state: &State,
    done: Option<WeekEndTask>,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    let Some(task) = next_task(state, done) else {
        let ended = verdict(state).map(|verdict| Event::Parley(ParleyEvent::Ended(verdict)));
        if ended.is_none() {
            building::collect(state, events);
        }
        events.push(ended.unwrap_or(Event::StageBegan(Stage::Initiative)));
        return Ok(());
    };
    let question = state.change(events, |state, events| match task {
        WeekEndTask::Patrol(force) => detection::patrol(state, force, dice, events),
        WeekEndTask::Repair(force) => {
            logistics::repair(state, force, events);
            Ok(None)
        }
        WeekEndTask::Assault(planet, second) => {
            let first = state.world.first.unwrap_or(Side::First);
            let side = if second { first.enemy() } else { first };
            assault::resolve(state, side, planet, dice, events).map(|()| None)
        }
    })?;
    events.push(Event::StageBegan(question.unwrap_or(Stage::After(Some(task)))));
    Ok(())
}

fn verdict(state: &State) -> Option<Verdict> {
    let met = Side::BOTH.map(|side| {
        let objective = &state.roster.objectives[side.index()];
        !objective.is_empty()
            && objective.iter().all(|&planet| state.world.planets[planet].owner == Some(side))
    });
    let fighting = Side::BOTH.map(|side| {
        state.forces_of(side).next().is_some()
            || state.invasions(side).next().is_some()
            || state.can_still_build(side)
    });
    let won = |winner: Option<Side>, reason| winner.map(|_| Verdict { winner, reason });
    let at_an_end = state.world.week >= state.roster.lineup.round_limit || fighting == [false; 2];
    let on_planets = won(ahead(Side::BOTH.map(|side| state.score(side))), Reason::RicherPlanets);
    won(ahead(met), Reason::ObjectiveMet)
        .or(won(ahead(fighting), Reason::NoShipsLeft))
        .or(at_an_end
            .then(|| on_planets.unwrap_or(Verdict { winner: None, reason: Reason::Level })))
}
