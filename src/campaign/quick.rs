//! A meeting settled on the Quick Battle System's naval chart.

use super::{
    battle,
    events::Event,
    lay_up::{self, nearest_port},
    muster,
    state::{Force, ForceId, Meeting, State, seat},
    week::ahead,
};
use crate::{
    game::{D10, Dice, Roll, Side, Unit, signed},
    rules::quick_battle::{
        naval::{Cell, CrippledFate, Prospects, Value},
        percent_of,
    },
};

pub fn value(state: &State, forces: &[ForceId]) -> Value {
    let ships = state.ships_of(forces).into_iter();
    state
        .roster
        .setup
        .quick
        .naval
        .value(ships.map(|ship| state.roster.kind(ship).entry.role.rate()))
}

/// The side's fighting value, and then its enemy's.
pub fn values(state: &State, meeting: Meeting, side: Side) -> [Value; 2] {
    [side, side.enemy()].map(|side| value(state, &muster::engaged(state, meeting, side)))
}

/// What the side stands to suffer.
pub fn prospects(state: &State, meeting: Meeting, side: Side) -> Prospects {
    let ([own, enemys], at) = (values(state, meeting, side), battle::place(state, meeting));
    let (_, seas) = nearest_port(state, side, at);
    Prospects::of(&state.roster.setup.quick, enemys.lead_over(own), seas)
}

/// The least roll that damages the enemy, with that lead in fighting value.
pub(super) fn least_that_tells(state: &State, lead: i32) -> Option<u8> {
    (1..=D10).find(|&die| state.roster.setup.quick.naval.result(lead, die).rating().is_some())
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
        let values = values(state, meeting, side);
        let by = Some(Unit::Squadron(meeting.forces[side.index()]));
        let roll = Roll { seat: seat(side), by, purpose: "a fleet engagement" };
        let lead = values[0].lead_over(values[1]);
        dice.explain(roll, || {
            let tells = least_that_tells(state, lead)
                .map_or("no roll".to_owned(), |least| format!("{least} or more"));
            let enemy = state.roster.force_name(meeting.forces[side.enemy().index()]);
            format!("at {}, {tells} damages {enemy}", signed(lead))
        });
        let die = dice.die(roll, D10)?;
        let result = tables.naval.result(lead, die);
        suffered[side.enemy().index()] = result;
        events.push(Event::Engaged { side, values, die, result });
    }
    let fought = battle::ships(state, meeting);
    let mut fleets = Side::BOTH.map(|side| muster::engaged(state, meeting, side));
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
                dice.explain(roll, || match damage.safe_from(seas) {
                    Some(least) => format!("it reaches port on {least} or more"),
                    None => "it is too far from port to escape".to_owned(),
                });
                let die = dice.die(roll, D10)?;
                let (fate, hull) = (damage.fate(die, seas), state.roster.kind(id).hull);
                let ship = &mut state.world.ships[id.index()];
                let lost = ship.wear.hull_lost();
                *lost = lost
                    .saturating_add(percent_of(hull.into(), damage.repair_percent).max(1) as u8)
                    .min(hull - 1);
                match fate {
                    CrippledFate::Sunk => ship.lost = true,
                    CrippledFate::Captured => (ship.side, ship.troops) = (side.enemy(), 0),
                    CrippledFate::ReachesPort => {}
                }
                events.push(Event::FateRolled { side, ship: id, die, seas, fate });
            }
        }
        battle::settle(state, meeting, at, ahead(suffered).map(Side::enemy), events);
        // Before the id of a task force that is gone can be given to prizes.
        fleets.iter_mut().for_each(|fleet| fleet.retain(|&id| state.force(id).is_some()));
        for side in sides {
            let mut prizes = fought[side.index()].clone();
            prizes.retain(|&ship| state.ship(ship).side != side);
            let mut prizes =
                Force { acted: true, fought: true, ..Force::new(side.enemy(), at, prizes) };
            prizes.show();
            let prizes = (!prizes.ships.is_empty()).then(|| state.add_force(prizes));
            for id in fleets[side.index()].iter().copied().chain(prizes) {
                events.extend(lay_up::begin(state, id, suffered[side.index()]));
            }
        }
        Ok(())
    })?;
    events.push(Event::StageBegan(meeting.sequel()));
    Ok(())
}
