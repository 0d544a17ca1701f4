//! A meeting settled on the Quick Battle System's naval chart.

use super::{
    battle,
    events::Event,
    state::{Duty, Force, ForceId, Meeting, Stage, State, seat},
    week::ahead,
};
use crate::{
    game::{D10, Dice, Roll, Side, Unit},
    rules::{
        quick_battle::{
            naval::{Cell, Doom, Value},
            percent_of,
        },
        star_cruiser::map::Place,
    },
};

pub fn value(state: &State, force: ForceId) -> Value {
    let ships = state.force(force).into_iter().flat_map(|force| &force.ships);
    state
        .roster
        .setup
        .quick
        .naval
        .value(ships.map(|&ship| state.roster.kind(ship).entry.role.rate()))
}

/// The side's nearest planet, and the links on the way. A side with none stays where it is.
pub fn nearest_port(state: &State, side: Side, from: Place) -> (Place, u8) {
    let routes = state.roster.map.routes(from);
    let port = state
        .planets_of(side)
        .map(Place::Orbit)
        .min_by_key(|&port| routes.steps(port))
        .unwrap_or(from);
    (port, routes.links(port) as u8)
}

pub(super) fn fight<D: Dice>(
    state: &State,
    meeting: Meeting,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    let (tables, at) = (&state.roster.setup.quick, battle::place(state, meeting));
    let (sides, mut suffered) = ([meeting.attacker, meeting.attacker.enemy()], [Cell::NoEffect; 2]);
    for side in sides {
        let values = [side, side.enemy()].map(|side| value(state, meeting.forces[side.index()]));
        let by = Some(Unit::Squadron(meeting.forces[side.index()]));
        let die = dice.die(Roll { seat: seat(side), by, purpose: "a fleet engagement" }, D10)?;
        let result = tables.naval.result(values[0].lead_over(values[1]), die);
        suffered[side.enemy().index()] = result;
        events.push(Event::Engaged { side, values, die, result });
    }
    let fought = battle::ships(state, meeting);
    state.change(events, |state, events| {
        for side in sides {
            let Some(damage) = tables.damage.of(suffered[side.index()]) else { continue };
            let (_, seas) = nearest_port(state, side, at);
            for &id in &fought[side.index()] {
                let roll = Roll {
                    seat: seat(side),
                    by: Some(Unit::Ship(id)),
                    purpose: "sinking or capture",
                };
                let die = dice.die(roll, D10)?;
                let (doom, hull) = (damage.doom(die, seas), state.roster.kind(id).hull);
                let ship = &mut state.world.ships[id.index()];
                let lost = ship.wear.hull_lost();
                *lost = lost
                    .saturating_add(percent_of(hull.into(), damage.repair_percent).max(1) as u8)
                    .min(hull - 1);
                match doom {
                    Doom::Sunk => ship.lost = true,
                    Doom::Captured => (ship.side, ship.troops) = (side.enemy(), 0),
                    Doom::ReachesPort => {}
                }
                events.push(Event::Doomed { side, ship: id, die, seas, doom });
            }
        }
        battle::settle(state, meeting, at, ahead(suffered).map(Side::enemy), events);
        for side in sides {
            let mut prizes = fought[side.index()].clone();
            prizes.retain(|&ship| state.ship(ship).side != side);
            let prizes =
                (!prizes.is_empty()).then(|| state.add_force(Force::new(side.enemy(), at, prizes)));
            // The slot of a task force that is gone may have been given to prizes.
            let own = Some(meeting.forces[side.index()]).filter(|_| {
                fought[side.index()]
                    .iter()
                    .any(|&ship| !state.ship(ship).lost && state.ship(ship).side == side)
            });
            own.into_iter()
                .chain(prizes)
                .for_each(|id| lay_up(state, id, suffered[side.index()], events));
        }
        Ok(())
    })?;
    events.push(Event::StageBegan(Stage::Orders(meeting.attacker)));
    Ok(())
}

fn lay_up(state: &mut State, id: ForceId, result: Cell, events: &mut Vec<Event>) {
    let (Some(seasons), Some(damage)) =
        (result.rating(), state.roster.setup.quick.damage.of(result))
    else {
        return;
    };
    let Some(&Force { side, at: from, .. }) = state.force(id) else { return };
    let ((at, _), weeks) = (
        nearest_port(state, side, from),
        u16::from(seasons) * u16::from(state.roster.options().season),
    );
    let (free_in, stays) = (state.world.week + 1 + weeks, state.roster.map.are_in_sight(from, at));
    state.alter(id, |force| {
        (force.at, force.duty, force.free_in) = (at, Duty::Idle, free_in);
        force.identified &= stays;
    });
    events.push(Event::LaidUp {
        side,
        force: id,
        at,
        weeks,
        repair_percent: damage.repair_percent,
    });
}
