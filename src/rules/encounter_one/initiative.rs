//! The initiative phase: the stages of a round, and whose go comes next in each.

use super::{
    deployment,
    events::Event,
    movement, salvo, shields,
    state::{Stage, State},
    victory,
};
use crate::game::{D10, Dice, Emit, ParleyEvent, Roll, Seat, Side, SquadronId};

pub(super) fn step<D: Dice>(
    state: &State,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    // Nothing is sighted in deployment, or a player could search the table with it.
    let is_deploying = state.stage == Stage::Deployment && victory::decided(state).is_none();
    let news =
        state.reserve.next_arrival(state, state.round).or_else(|| state.reserve.next_event(state));
    if let Some(event) = news.filter(|_| !is_deploying) {
        events.emit(event.into());
        return Ok(());
    }
    if let Some(verdict) = victory::decided(state) {
        events.emit(Event::Parley(ParleyEvent::Ended(verdict)));
        return Ok(());
    }
    let lineup = &state.roster.lineup;
    // Of a side's seats, the first that has a squadron with something to do.
    let next_of = |side| {
        let waiting =
            |&seat: &Seat| state.waiting(seat).any(|squadron| has_a_choice(state, squadron));
        lineup.seats_of(side).find(waiting)
    };
    match (next_of(state.next_side).or_else(|| next_of(state.next_side.enemy())), state.stage) {
        (Some(seat), Stage::Shields) if state.standing_orders(seat).shields_face_nearest => {
            let alignments = shields::facing_nearest(state, seat);
            events
                .extend(alignments.into_iter().map(|alignment| shields::aligned(state, alignment)));
            events.extend(state.waiting(seat).map(|squadron| Event::SquadronDone { squadron }));
        }
        (Some(seat), _) => events.emit(Event::TurnGiven { seat }),
        (None, Stage::Deployment) => {
            events.emit(Event::StageBegan { stage: Stage::Shields, first: Side::First })
        }
        (None, Stage::Shields) => {
            movement::drift(state, events);
            begin(state, Stage::Moves, dice, events)?;
        }
        (None, Stage::Moves) => begin(state, Stage::Attacks, dice, events)?,
        (None, Stage::Attacks) => end_round(state, events),
    }
    Ok(())
}

fn end_round(state: &State, events: &mut Vec<Event>) {
    let lineup = &state.roster.lineup;
    if let Some(question) = state.reserve.next_question(state) {
        return events.emit(question.into());
    }
    let is_in = |side, area| victory::has_ship_in(state, side, area);
    if let Some(scoring) = lineup.score(state.standing, state.round, is_in) {
        return events.extend(scoring.map(Event::Parley));
    }
    if state.round >= lineup.round_limit {
        return events.emit(Event::Parley(ParleyEvent::Ended(victory::at_round_limit(state))));
    }
    // Aligning second is an advantage, so the sides take turns at it.
    let first = Side::BOTH[usize::from(state.round % 2)];
    let round = state.round + 1;
    let due = |&id: &SquadronId| state.roster.squadron(id).arrives == Some(round);
    events.emit(Event::RoundBegan { round });
    events.extend(
        state.roster.squadron_ids().filter(due).map(|squadron| Event::Arrived { squadron }),
    );
    events.emit(Event::StageBegan { stage: Stage::Shields, first });
}

/// With hidden sheets every squadron is asked, since passing one over would show what it lacks.
fn has_a_choice(state: &State, squadron: SquadronId) -> bool {
    let mut members = state.members(squadron);
    match state.stage {
        Stage::Deployment => {
            deployment::has_zones(&state.roster, state.roster.squadron(squadron).side)
        }
        _ if state.roster.options.hidden_sheets => true,
        Stage::Shields => members.any(|ship| state.sheet(ship).shields().next().is_some()),
        Stage::Moves => true,
        Stage::Attacks => members
            .any(|ship| state.enemies(ship).any(|target| salvo::can_hurt(state, ship, target))),
    }
}

/// The winner of the roll-off gets the better place: last to move, or first to attack.
fn begin<D: Dice>(
    state: &State,
    stage: Stage,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    let mut winner =
        state.roster.first_initiative.filter(|_| (state.round, stage) == (1, Stage::Attacks));
    let winner = loop {
        if let Some(side) = winner {
            break side;
        }
        let mut faces = [0; 2];
        for side in Side::BOTH {
            let seat = state.roster.lineup.seats_of(side).next().unwrap_or(Seat(0));
            let roll = Roll { seat, by: None, purpose: "the roll-off" };
            let prize = if stage == Stage::Moves { "moves second" } else { "attacks first" };
            dice.explain(roll, || format!("the higher die {prize}"));
            faces[side.index()] = dice.die(roll, D10)?;
        }
        events.emit(Event::RolledOff { stage, dice: faces });
        winner = roll_off_winner(faces);
    };
    events.emit(Event::StageBegan {
        stage,
        first: if stage == Stage::Moves { winner.enemy() } else { winner },
    });
    Ok(())
}

pub(super) fn roll_off_winner(dice: [u8; 2]) -> Option<Side> {
    Side::BOTH.into_iter().find(|side| dice[side.index()] > dice[side.enemy().index()])
}
