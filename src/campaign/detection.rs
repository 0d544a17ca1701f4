//! Recon and patrols.

use super::{
    events::Event,
    state::{Duty, Force, ForceId, Stage, State, seat},
};
use crate::{
    game::{D10, D100, Dice, Roll, Unit},
    rules::star_cruiser::{Scout, Test, patrol_percent},
};

pub fn recon_test(state: &State, force: &Force, target: ForceId, die: u8) -> Test {
    let setup = &state.roster.setup;
    let scout = Scout {
        crew_quality: setup.scenario.sides[force.side.index()].crew_quality,
        short_handed: force.ships.iter().any(|&ship| state.ship(ship).short_handed),
        sensor: force
            .ships
            .iter()
            .map(|&ship| state.roster.kind(ship).entry.sensor)
            .max()
            .unwrap_or_default(),
    };
    setup.tables.recon.test(die, &scout, state.signature(target))
}

pub fn recon_chance(state: &State, force: &Force, target: ForceId) -> f64 {
    state.roster.setup.tables.recon.chance(recon_test(state, force, target, 0).total())
}

pub(super) fn recon<D: Dice>(
    state: &State,
    [id, target]: [ForceId; 2],
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    let (Some(force), Some(contact)) = (state.force(id), state.force(target)) else {
        return Ok(());
    };
    let side = force.side;
    let die =
        dice.die(Roll { seat: seat(side), by: Some(Unit::Squadron(id)), purpose: "recon" }, D10)?;
    let roll = recon_test(state, force, target, die);
    let succeeded = state.roster.setup.tables.recon.succeeds(roll.total());
    let found = succeeded.then(|| contact.ships.clone());
    events.push(Event::Scouted { side, force: id, at: contact.at, roll, found });
    events.extend((!succeeded).then_some(Event::ScoutRevealed { side, force: id, at: force.at }));
    state.change(events, |state, _| {
        state.alter(if succeeded { target } else { id }, |force| force.identified = true)
    });
    events.push(Event::StageBegan(Stage::Orders(side)));
    Ok(())
}

/// The end of a week's patrol.
pub(super) fn patrol<D: Dice>(
    state: &mut State,
    id: ForceId,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    let Some(Force { side, at, duty: Duty::Patrol(beat), .. }) = state.force(id).cloned() else {
        return Ok(());
    };
    if let Some(star) = state.roster.map.star(at)
        && std::mem::take(&mut state.world.mines[star][side.enemy().index()])
    {
        events.push(Event::Swept { side, force: id, star });
    }
    let lurks = |(_, force): &(_, &Force)| beat.contains(&force.at) && !state.is_identified(force);
    let (intruders, ships): (Vec<_>, Vec<_>) = state
        .forces_of(side.enemy())
        .filter(lurks)
        .map(|(id, force)| (id, force.ships.clone()))
        .unzip();
    if intruders.is_empty() {
        return Ok(());
    }
    let die = dice
        .die(Roll { seat: seat(side), by: Some(Unit::Squadron(id)), purpose: "a patrol" }, D100)?;
    let (percent, mut found) = (patrol_percent(beat.len()), Vec::new());
    if die <= percent {
        intruders.into_iter().for_each(|id| state.alter(id, |force| force.identified = true));
        found = ships.concat();
    }
    events.push(Event::Searched { side, force: id, die, percent, found });
    Ok(())
}
