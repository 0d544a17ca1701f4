//! Recon and patrols.

use super::{
    events::Event,
    mines, places,
    state::{Duty, Force, ForceId, Stage, State, seat},
};
use crate::{
    game::{D10, D100, Dice, Roll, Unit},
    rules::star_cruiser::{Scout, Test, patrol_percent},
};

pub fn recon_test(state: &State, force: &Force, signature: u8, die: u8) -> Test {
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
    setup.tables.recon.test(die, &scout, signature)
}

pub fn recon_chance(state: &State, force: &Force, signature: u8) -> f64 {
    state.roster.setup.tables.recon.chance(recon_test(state, force, signature, 0).total())
}

/// The enemy's task forces in the scout's system that are still to be found. In a view, those of
/// them that are contacts.
pub fn unfound(state: &State, scout: &Force) -> Vec<ForceId> {
    let lurks = |(_, force): &(_, &Force)| {
        state.roster.map.are_in_sight(scout.at, force.at) && !state.is_found(force)
    };
    state.forces_of(scout.side.enemy()).filter(lurks).map(|(id, _)| id).collect()
}

/// The part of a recon that takes no roll. Returns whether it has any contact to roll for.
pub(super) fn listen(state: &mut State, id: ForceId, events: &mut Vec<Event>) -> bool {
    let Some(scout) = state.force(id).cloned() else { return false };
    let (next_week, mut contacts) = (state.world.week + 1, Vec::new());
    for contact in unfound(state, &scout) {
        state.alter(contact, |force| {
            force.contact_until = Some(next_week);
            contacts.push(force.at);
        });
    }
    let any = !contacts.is_empty();
    events.push(Event::Listened { side: scout.side, force: id, at: scout.at, contacts });
    any
}

/// A roll for each contact.
pub(super) fn recon<D: Dice>(
    state: &State,
    id: ForceId,
    first: Option<ForceId>,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    let Some(scout) = state.force(id) else { return Ok(()) };
    let (side, mut targets) = (scout.side, unfound(state, scout));
    targets.sort_by_key(|&target| Some(target) != first);
    state.change(events, |state, events| {
        let mut failed = false;
        for target in targets {
            let Some(contact) = state.force(target) else { continue };
            let roll = Roll { seat: seat(side), by: Some(Unit::Squadron(id)), purpose: "recon" };
            let signature = state.signature(target);
            dice.explain(roll, || {
                let bonus = recon_test(state, scout, signature, 0).total();
                let needed = i32::from(state.roster.setup.tables.recon.target) - bonus;
                let place = state.roster.place_name(contact.at);
                format!("the contact at {place}, found on {} or more", needed.max(1))
            });
            let roll = recon_test(state, scout, signature, dice.die(roll, D10)?);
            let succeeded = state.roster.setup.tables.recon.succeeds(roll.total());
            let found = succeeded.then(|| contact.ships.clone());
            let heading = contact.heading().filter(|_| succeeded);
            events.push(Event::Scouted { side, force: id, at: contact.at, roll, found, heading });
            state.alter(target, |force| force.identified = succeeded);
            failed |= !succeeded;
        }
        if failed {
            state.alter(id, Force::show);
            events.push(Event::ScoutRevealed { side, force: id, at: scout.at });
        }
        Ok(())
    })?;
    events.push(Event::StageBegan(Stage::Orders(side)));
    Ok(())
}

/// The enemy's task forces on a patrol's beat.
pub fn intruders(state: &State, patrol: ForceId) -> Vec<ForceId> {
    let Some(Force { side, duty: Duty::Patrol(beat), .. }) = state.force(patrol) else {
        return Vec::new();
    };
    let on_beat = state.forces_of(side.enemy()).filter(|(_, force)| beat.contains(&force.at));
    on_beat.map(|(id, _)| id).collect()
}

/// The end of a week's patrol. Returns the question that follows, if it finds anything.
pub(super) fn patrol<D: Dice>(
    state: &mut State,
    id: ForceId,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<Option<Stage>, D::Error> {
    let Some(Force { side, duty: Duty::Patrol(beat), .. }) = state.force(id).cloned() else {
        return Ok(None);
    };
    events.extend(mines::sweep(state, id));
    let (percent, mut intruders) = (patrol_percent(beat.len()), intruders(state, id));
    // One that can fail rolls even with nobody there, or the roll itself would betray an intruder.
    if intruders.is_empty() && percent == D100 {
        return Ok(None);
    }
    let roll = Roll { seat: seat(side), by: Some(Unit::Squadron(id)), purpose: "a patrol" };
    dice.explain(roll, || {
        format!("{percent} or less finds any intruder at {}", places(state, &beat))
    });
    let die = dice.die(roll, D100)?;
    intruders.retain(|_| die <= percent);
    let (mut found, mut caught) = (Vec::new(), Vec::new());
    for &intruder in &intruders {
        state.alter(intruder, |force| {
            force.show();
            found.extend(&force.ships);
            caught.push(Event::Caught { side: force.side, force: intruder, at: force.at });
        });
    }
    events.push(Event::Searched { side, force: id, die, percent, found });
    events.extend(caught);
    Ok((!intruders.is_empty()).then_some(Stage::Intercepting(side, id)))
}
