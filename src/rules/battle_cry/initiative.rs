//! The initiative phase: rounds, the order of play, and whose turn comes next.

use std::cmp::Reverse;

use super::{
    command,
    events::Event,
    rule::Rule,
    stance,
    state::{Flow, State},
    victory,
};
use crate::game::{D10, Dice, Emit, ParleyEvent, SquadronId, Sum};

pub(super) fn step<D: Dice>(
    state: &State,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    // Nothing is sighted in deployment, or a player could search the map with it.
    let is_deploying = state.round == 0 && victory::decided(state).is_none();
    if let Some(event) = state.reserve.next_event(state).filter(|_| !is_deploying) {
        events.emit(event.into());
        return Ok(());
    }
    if let Some(verdict) = victory::decided(state) {
        events.emit(Event::Parley(ParleyEvent::Ended(verdict)));
        return Ok(());
    }
    match state.flow {
        Flow::Opening(squadron) => {
            state.waiting(squadron).for_each(|ship| stance::ready(state, ship, events));
        }
        Flow::BetweenTurns(last) => match next_squadron(state, last) {
            Some(squadron) => events.emit(Event::TurnBegan { squadron }),
            None if let Some(question) = state.reserve.next_question(state) => {
                events.emit(question.into())
            }
            None if let Some(scoring) = victory::score(state) => {
                events.extend(scoring.map(Event::Parley))
            }
            None if state.round >= state.roster.lineup.round_limit => {
                events.emit(Event::Parley(ParleyEvent::Ended(victory::at_round_limit(state))));
            }
            None => begin_round(state, dice, events)?,
        },
        // The ships whose turn it was are gone.
        Flow::Acting(_) | Flow::Deploying(_) => end_turn(state, events),
    }
    Ok(())
}

pub(super) fn end_turn(state: &State, events: &mut Vec<Event>) {
    if let Flow::Acting(squadron) = state.flow {
        events.emit(Event::TurnEnded { squadron });
    }
}

/// Sorts squadrons into this round's order of play.
pub fn turn_order(state: &State, squadron: SquadronId) -> impl Ord + use<> {
    let side = state.roster.squadron(squadron).side;
    let surprised = state.round == 1 && state.roster.first_initiative == Some(side.enemy());
    (surprised, state.squadron(squadron).place, squadron)
}

/// The next in order that has a ship waiting. Play wraps around under alternating activation.
fn next_squadron(state: &State, last: Option<SquadronId>) -> Option<SquadronId> {
    let has_played = |id| last.is_some_and(|last| turn_order(state, id) <= turn_order(state, last));
    (state.roster.squadron_ids())
        .filter(|&id| state.round > 0 && state.waiting(id).next().is_some())
        .min_by_key(|&id| (!state.squadron(id).has_surprise, has_played(id), turn_order(state, id)))
}

fn begin_round<D: Dice>(
    state: &State,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    let round = state.round + 1;
    let due = || {
        state.roster.squadron_ids().filter(|&id| state.roster.squadron(id).arrives == Some(round))
    };
    // They arrive in a step of their own, so that their commanders are there to roll.
    if let Some(squadron) = due().find(|&id| state.is_expected(id)) {
        events.emit(Event::Arrived { squadron });
        return Ok(());
    }
    if let Some(arrival) = state.reserve.next_arrival(state, round) {
        events.emit(arrival.into());
        return Ok(());
    }
    events.emit(Event::RoundBegan { round });
    let lasts = state.tables().checks.rounds_per_initiative.get().into();
    let present = || state.roster.squadron_ids().filter(|&id| state.members(id).next().is_some());
    let has_newcomer = present().any(|id| state.squadron(id).initiative.is_none());
    if !state.round.is_multiple_of(lasts) && !has_newcomer {
        return Ok(());
    }
    let order = rank(state, present().collect(), false, dice, events)?;
    events.extend(
        order.into_iter().zip(0..).map(|(squadron, place)| Event::Ranked { squadron, place }),
    );
    Ok(())
}

/// Those who tie roll again among themselves.
fn rank<D: Dice>(
    state: &State,
    squadrons: Vec<SquadronId>,
    tie_break: bool,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<Vec<SquadronId>, D::Error> {
    let mut totals = Vec::new();
    for squadron in squadrons {
        let roll = state.roster.squadron_roll(squadron, "initiative");
        dice.explain(roll, || format!("at +{}", with_modifiers(state, squadron, 0).total()));
        let roll = with_modifiers(state, squadron, dice.die(roll, D10)?);
        totals.push((Reverse(roll.total()), squadron));
        events.emit(Event::InitiativeRolled { squadron, roll, tie_break });
    }
    totals.sort();
    let mut order = Vec::new();
    for level in totals.chunk_by(|a, b| a.0 == b.0) {
        let tied: Vec<_> = level.iter().map(|&(_, squadron)| squadron).collect();
        order.extend(if tied.len() == 1 { tied } else { rank(state, tied, true, dice, events)? });
    }
    Ok(order)
}

fn with_modifiers(state: &State, squadron: SquadronId, die: u8) -> Sum<Rule> {
    let skills = command::skills(state, squadron);
    let mut roll = Sum::of(Rule::Die, die);
    roll.add(skills.command.name, skills.command.rating);
    roll.add(Rule::ShipInit, skills.lone_ship.map_or(0, |ship| state.spec(ship).init));
    roll.add(Rule::CommandShip, command::command_ship_bonus(state, squadron));
    roll
}
