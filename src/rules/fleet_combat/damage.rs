//! Spreading a volley's damage over a wing's ships.

use smallvec::SmallVec;

use super::state::Decision;
use super::{
    events::Event,
    figures::Figures,
    firing,
    state::{Beat, Hit, Stage, State},
};
use crate::game::{D100, Dice, Emit, ShipId};

pub(super) fn step<D: Dice>(
    state: &State,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    match state.hits.front() {
        Some(&Hit { wing, .. })
            if let (Some(seat), None) = (state.narrator, &state.chosen)
                && state.figures(wing).ships > 1 =>
        {
            events.emit(Event::Asked(seat, Decision::Damage(wing)));
        }
        Some(&hit) => take(state, hit, dice, events)?,
        None => events.emit(Event::StageBegan(next_stage(state))),
    }
    Ok(())
}

fn next_stage(state: &State) -> Stage {
    let Stage::Fighting(number, beat) = state.stage else { return Stage::Ending };
    if beat == Beat::Damage && firing::counter_beat(state, number) == Some(Beat::LateCounter) {
        return Stage::Fighting(number, Beat::LateCounter);
    }
    // An attack on a wing that has since been destroyed lapses.
    let mut later = state.engagements.iter().zip(0..).skip(usize::from(number) + 1);
    let next = later.find(|(engagement, _)| state.wing(engagement.target).in_action());
    next.map_or(Stage::Ending, |(_, number)| Stage::Fighting(number, Beat::Maneuvers))
}

/// How many ships share the damage, of the `most` that can.
fn roll_spread<D: Dice>(
    state: &State,
    Hit { wing, damage }: Hit,
    most: u32,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<u32, D::Error> {
    let (asked, rows) = (state.roll(wing, "the spread of damage"), &state.tables().spread.rows);
    dice.explain(asked, || format!("{damage} points"));
    let roll = dice.die(asked, D100)?;
    let row = rows[rows.partition_point(|row| row.up_to < roll)];
    let die =
        (row.die > 0).then(|| dice.die(state.roll(wing, "the ships hit"), row.die)).transpose()?;
    let sharing = (u32::from(row.ships.get()) + u32::from(die.unwrap_or(0))).min(most);
    events.emit(Event::Spread { wing, damage, roll, die, ships: sharing as u16 });
    Ok(sharing)
}

fn take<D: Dice>(
    state: &State,
    hit: Hit,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    let (id, wing) = (hit.wing, state.wing(hit.wing));
    // Each living ship, with the Size that it has left. Those that are drawn move to the front.
    let mut living = SmallVec::<[(ShipId, u8); 16]>::new();
    for &ship in &wing.plan.ships {
        if let left @ 1.. = state.left(ship) {
            living.push((ship, left));
        }
    }
    let ships = &mut living[..];

    let chosen = state.chosen.as_deref().unwrap_or_default();
    if !chosen.is_empty() {
        ships.sort_by_key(|(ship, _)| !chosen.contains(ship));
    }
    let most = hit.damage.min(ships.len() as u32);
    let sharing = match chosen.len() as u32 {
        0 => roll_spread(state, hit, most, dice, events)?,
        count => {
            events.emit(Event::Assigned {
                wing: id,
                damage: hit.damage,
                ships: count.min(most) as u16,
            });
            count.min(most)
        }
    };

    let (share, mut unspent, mut drawn) = (hit.damage / sharing.max(1), hit.damage, 0);
    let mut strike = |(ship, left): &mut (ShipId, u8), offered: u32| {
        let taken = offered.min((*left).into()) as u8;
        *left -= taken;
        if taken > 0 {
            let damage = state.roster.ship(*ship).size - *left;
            events.emit(Event::ShipHit { wing: id, ship: *ship, taken, damage });
        }
        u32::from(taken)
    };
    while unspent > 0 && drawn < ships.len() {
        if drawn >= chosen.len() {
            let lot = dice.lot(state.roll(id, "the ship hit"), (ships.len() - drawn) as u16)?;
            ships.swap(drawn, drawn + usize::from(lot));
        }
        unspent -=
            strike(&mut ships[drawn], if (drawn as u32) < sharing { share } else { unspent });
        drawn += 1;
    }
    // With no further ship to go to, the overage comes back to those that took a share.
    if unspent > 0 {
        ships.iter_mut().for_each(|ship| unspent -= strike(ship, unspent));
    }

    let struck = &ships[..drawn];
    if struck.iter().all(|&(_, left)| left > 0) {
        // The other figures are averages over the ships that live.
        let figures =
            Figures { size: wing.figures.size.saturating_sub(hit.damage), ..wing.figures };
        events.emit(Event::Recalculated { wing: id, ships_lost: 0, figures });
        return Ok(());
    }
    let figures = Figures::of_ships(&state.roster, &wing.plan, ships.iter().copied());
    let ships_lost = wing.figures.ships.saturating_sub(figures.ships);
    events.emit(Event::Recalculated {
        wing: id,
        ships_lost,
        figures: figures.at_most(wing.figures),
    });
    let lost = |ship: Option<ShipId>| ship.filter(|&ship| struck.contains(&(ship, 0)));
    if let Some(ship) = lost(wing.plan.command_ship) {
        events.emit(Event::CommandShipLost { wing: id, ship });
    }
    if let Some(ship) = lost(wing.plan.key_ship.map(|key| key.ship)) {
        events.emit(Event::KeyShipLost { wing: id, ship });
    }
    if figures.ships == 0 {
        events.emit(Event::WingDestroyed { wing: id });
    }
    Ok(())
}
