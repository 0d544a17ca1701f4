//! After the battle: the fates of its named ships, and how long it took.

use serde::{Deserialize, Serialize};

use super::{events::Event, figures::rounded, state::State, tables::FateRow};
use crate::game::{D100, Dice, Emit, Roll, Seat, ShipId, Side, Unit};

pub use crate::game::duration;

const HOUR: u16 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShipFate {
    pub ship: ShipId,
    /// Of the Fates table.
    pub(super) row: u8,
    /// None for a destroyed ship, which needs no roll.
    pub roll: Option<u8>,
    /// How many earlier rolls its damage ruled out.
    pub rerolls: u16,
}

impl ShipFate {
    pub fn row(self, state: &State) -> &FateRow {
        &state.tables().fates.rows[usize::from(self.row)]
    }
}

pub(super) fn step<D: Dice>(
    state: &State,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    for ship in state.roster.ship_ids().filter(|&ship| state.roster.ship(ship).name.is_some()) {
        let wing = state.wing_of(ship).map(|wing| state.wing(wing));
        if let Some(wing) = wing.filter(|wing| !wing.is_expected()) {
            events.emit(Event::FateTold(fate(state, ship, wing.has_won(), dice)?));
        }
    }
    time(state, dice, events)
}

fn fate<D: Dice>(
    state: &State,
    ship: ShipId,
    won: bool,
    dice: &mut D,
) -> Result<ShipFate, D::Error> {
    let (spec, free) = (state.roster.ship(ship), state.roster.options.free_fates);
    let mut fate = ShipFate { ship, row: 0, roll: None, rerolls: 0 };
    if state.left(ship) == 0 && !free {
        return Ok(fate);
    }
    let top = |row: &FateRow| if won { row.victory_up_to } else { row.defeat_up_to };
    let (damage, size) = (u32::from(state.damage(ship)), u32::from(spec.size));
    loop {
        let roll = Roll { seat: spec.seat, by: Some(Unit::Ship(ship)), purpose: "a ship's fate" };
        dice.explain(roll, || match fate.rerolls {
            0 => format!("its wing {}", if won { "won" } else { "lost" }),
            _ => "again, since its damage rules that result out".to_owned(),
        });
        let roll = dice.die(roll, D100)?;
        fate.row = state.tables().fates.rows.partition_point(|row| top(row) < roll) as u8;
        let (least, most) = fate.row(state).percent_lost;
        // Less than a point of Size is not tracked, so a ship may have lost up to a point more.
        if free
            || u32::from(least) * size < (damage + 1) * 100
                && damage * 100 <= u32::from(most) * size
        {
            return Ok(ShipFate { roll: Some(roll), ..fate });
        }
        fate.rerolls = fate.rerolls.saturating_add(1);
    }
}

fn time<D: Dice>(state: &State, dice: &mut D, events: &mut Vec<Event>) -> Result<(), D::Error> {
    let rules = &state.tables().length;
    let [first, second] = Side::BOTH.map(|side| state.roster.fleet(side).ships);
    let (most, fewest) = (first.max(second), first.min(second));
    let ten_thousandths = u32::from(most) * u32::from(rules.hours_per_10_000_ships);
    let hours = ten_thousandths >= 10_000;
    let (unshortened, die, unit, shortest) = if hours {
        (ten_thousandths / 10_000 * u32::from(HOUR), rules.hour_die, HOUR, HOUR)
    } else {
        (
            rounded(ten_thousandths * u32::from(HOUR), 10_000),
            rules.minute_die,
            1,
            rules.fewest_minutes.into(),
        )
    };
    let mut minutes = unshortened as u16;
    for _ in 0..usize::from(most / fewest - 1) + state.roster.advantages.len() {
        if minutes > shortest {
            let roll = dice
                .die(Roll { seat: Seat(0), by: None, purpose: "the battle's length" }, die.get())?;
            events.emit(Event::Shortened { roll, hours });
            minutes = minutes.saturating_sub(u16::from(roll) * unit);
        }
    }
    events.emit(Event::Timed { unshortened: unshortened as u16, minutes: minutes.max(shortest) });
    Ok(())
}
