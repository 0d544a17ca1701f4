//! The damage phase: each hit takes a Hull box or a system, by the Damage Allocation Table.

use super::{
    design::Item,
    events::{Event, Loss},
    hangars,
    sheet::{self, Sheet, System},
    state::State,
    tables::{Damage, Location},
};
use crate::game::{D10, Dice, Emit, ShipId};

pub(super) fn step<D: Dice>(
    state: &State,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    let Some((ship, hits)) = state.hits else { return Ok(()) };
    events.emit(Event::HitsTaken {
        ship,
        hits,
        total: state.ship(ship).hits_taken.saturating_add(hits),
    });
    if state.spec(ship).flight {
        lose_fighters(state, ship, hits, events);
        return Ok(());
    }
    let (table, sheet) = (&state.tables().damage, state.sheet(ship));
    let mut left = Remains { sheet, hull: sheet.hull, lost: 0 };
    let mut hangars_hit = 0;
    for hit in 1..=hits {
        let mut roll = |purpose| {
            let roll = state.roster.ship_roll(ship, purpose);
            dice.explain(roll, || format!("hit {hit} of {hits}"));
            dice.die(roll, D10)
        };
        let (red, black) = (roll("damage, the red die")?, roll("damage, the black die")?);
        let loss = allocate(table, &left, red, black);
        events.emit(Event::Damaged { ship, red, black, rolled: table.cell(red, black), loss });
        match loss {
            Loss::Hull { left: 0 } => {
                events.emit(Event::Destroyed { ship });
                hangars::lose_all(state, ship, events);
                return Ok(());
            }
            Loss::Hull { left: hull } => left.hull = hull,
            Loss::System { slot, item } => {
                left.lost |= 1 << slot;
                hangars_hit += usize::from(item == Item::Hangar);
            }
        }
    }
    let items = left.working().map(|(_, system)| system.item);
    if left.lost != 0 && sheet::disables(items) {
        events.emit(Event::Disabled { ship });
        hangars::lose_all(state, ship, events);
    } else if hangars_hit > 0 {
        hangars::lose(state, ship, hangars_hit, events);
    }
    Ok(())
}

/// A sheet, part of the way through a run of hits.
struct Remains<'a> {
    sheet: &'a Sheet,
    hull: u8,
    /// A bit for each slot.
    lost: u64,
}

impl Remains<'_> {
    fn working(&self) -> impl Iterator<Item = (u8, &System)> {
        self.sheet.working().filter(|(slot, _)| self.lost >> slot & 1 == 0)
    }
}

impl Damage {
    pub fn cell(&self, red: u8, black: u8) -> Location {
        self.rows[usize::from(red - 1)][usize::from(black - 1)]
    }
}

/// A hit on a system that the ship lacks passes down the column, as far as a Hull cell or the end.
fn allocate(table: &Damage, sheet: &Remains, red: u8, black: u8) -> Loss {
    (table.rows[usize::from(red - 1)..].iter())
        .map(|row| row[usize::from(black - 1)])
        .take_while(|&location| location != Location::Hull)
        .find_map(|location| sheet.working().find(|(_, system)| location.holds(system.item)))
        .map_or(Loss::Hull { left: sheet.hull - 1 }, |(slot, system)| Loss::System {
            slot,
            item: system.item,
        })
}

pub(super) fn lose_fighters(state: &State, ship: ShipId, hits: u16, events: &mut Vec<Event>) {
    let fighters = state.sheet(ship).hull;
    let lost = hits.min(fighters.into()) as u8;
    events.extend((lost > 0).then_some(Event::FightersLost { ship, lost, left: fighters - lost }));
    events.extend((lost == fighters).then_some(Event::Destroyed { ship }));
}
