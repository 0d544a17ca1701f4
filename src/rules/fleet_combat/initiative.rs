//! The course of a round up to its first maneuver, and the roll for initiative.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::{
    MOST_WINGS, WingId, command,
    events::Event,
    pairing, plans,
    state::{Decision, Stage, State, Wing},
    terrain, victory,
};
use crate::game::{D10, D100, Dice, Emit, ParleyEvent};

pub(super) fn step<D: Dice>(
    state: &State,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    let next_seat = || {
        let mut seats = state.roster.lineup.seats().skip(state.next_seat.index());
        seats.find(|&seat| state.commanded_by(seat).next().is_some())
    };
    let next_round = || Event::RoundBegan { round: state.round + 1 };
    let news = match state.stage {
        Stage::Declaring => state
            .reserve
            .next_arrival(state, state.round)
            .or_else(|| state.reserve.next_event(state)),
        Stage::Ending => state.reserve.next_line(state),
        _ => None,
    };
    if let Some(event) = news {
        events.emit(event.into());
        return Ok(());
    }
    match state.stage {
        Stage::Dividing => events
            .push(next_seat().map_or_else(next_round, |seat| Event::Asked(seat, Decision::Divide))),
        Stage::Declaring => match next_seat() {
            Some(seat) => events.emit(Event::Asked(seat, Decision::Declare)),
            None => roll(state, dice, events)?,
        },
        Stage::Pairing => events.emit(pairing::pair(state)),
        Stage::Combining => events.emit(pairing::combine(state)),
        Stage::Planning => plans::gather(state, events),
        Stage::Ending | Stage::BreakingOff | Stage::Fighting(..) => {
            match victory::after_round(state) {
                Some(verdict) => events.emit(Event::Parley(ParleyEvent::Ended(verdict))),
                None => {
                    let due = |wing: &Wing| {
                        wing.is_expected()
                            && state.roster.ship(wing.plan.ships[0]).arrives
                                == Some(state.round + 1)
                    };
                    events.emit(next_round());
                    events.extend(state.wings_that(due).map(|wing| Event::Arrived { wing }));
                }
            }
        }
    }
    Ok(())
}

fn roll<D: Dice>(state: &State, dice: &mut D, events: &mut Vec<Event>) -> Result<(), D::Error> {
    let mut order = ArrayVec::<_, { 2 * MOST_WINGS }>::new();
    for wing in state.wings_that(Wing::in_action) {
        let skill = command::initiative_skill(state, wing);
        let roll = state.roll(wing, "initiative");
        dice.explain(roll, || format!("as far under {} as can be", skill.total()));
        let roll = dice.die(roll, D100)?;
        let margin = (skill.total() - i32::from(roll)) as i16;
        events.emit(Event::InitiativeRolled { wing, skill, roll, margin });
        let outright = command::has_first_initiative(state, wing)
            && state.tables().rulings.first_initiative_bonus.is_none();
        order.push(((outright || state.wing(wing).turn.has_surprise, margin), wing));
    }
    rank(state, &mut order, dice, events)?;
    events.extend(order.iter().zip(0..).map(|(&(_, wing), place)| Event::Ranked { wing, place }));
    if state.surroundings.planet {
        let holder = terrain::holder(state, order.iter().map(|&(_, wing)| wing));
        events.extend(holder.map(|wing| Event::PlanetHeld { wing }));
    }
    events.emit(Event::StageBegan(Stage::Pairing));
    Ok(())
}

/// Sorts the wings by their scores, highest first. Those that tie roll off, as often as it takes.
fn rank<D: Dice>(
    state: &State,
    scored: &mut [((bool, i16), WingId)],
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    scored.sort_by_key(|&(score, _)| Reverse(score));
    for tied in scored.chunk_by_mut(|a, b| a.0 == b.0).filter(|tied| tied.len() > 1) {
        for ((_, score), wing) in tied.iter_mut() {
            let roll = dice.die(state.roll(*wing, "a tie in initiative"), D10)?;
            events.emit(Event::TieRolled { wing: *wing, roll });
            *score = roll.into();
        }
        rank(state, tied, dice, events)?;
    }
    Ok(())
}
