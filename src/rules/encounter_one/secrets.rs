//! Hidden record sheets: the one place where a seat's view is made.

use super::{
    sheet::{Sheet, System},
    state::{StandingOrders, State},
    tactics,
};
use crate::game::{Fate, Seat, ShipId};

/// The sheets are shown when the battle is over.
pub(super) fn are_kept(state: &State) -> bool {
    state.roster.options.hidden_sheets && state.standing.verdict.is_none()
}

pub(super) fn view(state: &State, seat: Seat) -> State {
    let mut view = state.clone();
    if are_kept(state) {
        let enemy = state.roster.lineup.side_of(seat).enemy();
        view.hidden_side = Some(enemy);
        for ship in state.roster.ship_ids() {
            if view.hides(ship) {
                view.ships[ship.index()].sheet = as_known(state, ship);
            }
        }
        for seat in state.roster.lineup.seats_of(enemy) {
            view.standing_orders[seat.index()] = StandingOrders::default();
        }
    }
    view
}

/// The systems that the enemy has seen used, as they were then, and the Hull that must be left if
/// every hit took a box.
fn as_known(state: &State, id: ShipId) -> Sheet {
    let (ship, full_hull) = (state.ship(id), state.spec(id).full_hull);
    let known = |system: &System| Some(System { arc: system.seen?, working: true, ..*system });
    let mut systems: Vec<_> = ship.sheet.systems.iter().filter_map(known).collect();
    // Their order on the sheet would hint at what lies between them.
    systems.sort();
    let least_hull = u16::from(full_hull).saturating_sub(ship.hits_taken).max(1) as u8;
    Sheet {
        hull: if ship.fate == Fate::Destroyed { 0 } else { least_hull },
        systems,
        announced_factor: state
            .roster
            .options
            .ships_tactical_factor
            .then(|| tactics::ships_factor(state, id)),
        ..Sheet::default()
    }
}
