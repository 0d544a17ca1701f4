//! When flights leave their carriers and come back, and where they fly.

use super::moves::Contact;
use crate::{
    game::{ShipId, SquadronId},
    rules::encounter_one::{
        hangars,
        movement::{self, Manoeuvre},
        orders::Order,
        state::State,
    },
};

/// With so few fighters left, it is worth more as a survivor.
fn is_spent(view: &State, flight: ShipId) -> bool {
    view.sheet(flight).hull <= view.spec(flight).full_hull / 3
}

/// The ship that a spent flight goes back to. One that began the battle in space fights on.
fn refuge(view: &State, flight: ShipId) -> Option<ShipId> {
    let carrier = view.ship(flight).carrier?;
    (is_spent(view, flight) && view.ship(carrier).in_action()).then_some(carrier)
}

/// The squadron's next launch or recovery. A flight stays aboard, where it cannot be shot at, until an
/// enemy is within two moves of it.
#[inline]
pub fn deck_order(view: &State, squadron: SquadronId) -> Option<Order> {
    let fighters = &view.tables().fighters;
    let reach = fighters.speed.saturating_mul(2).saturating_add(fighters.range);
    let order = |flight| {
        let home = view.ship(flight).carrier?;
        if view.ship(flight).in_action() {
            let carrier = refuge(view, flight)?;
            hangars::check_recovery(view, flight, carrier).ok()?;
            return Some(Order::Recover { flight, carrier });
        }
        hangars::check_launch(view, flight).ok()?;
        let has_target = view.enemies(home).any(|enemy| view.range(home, enemy) <= reach);
        (has_target && !is_spent(view, flight)).then_some(Order::Launch(flight))
    };
    view.roster.squadron(squadron).ships().find_map(order)
}

/// To just inside its own range, which is where a flight attacks from.
pub fn manoeuvre(view: &State, flight: ShipId, chased: Option<&Contact>) -> Manoeuvre {
    let stand_off = view.tables().fighters.range / 3;
    let goal = match (refuge(view, flight), chased) {
        (Some(carrier), _) => view.ship(carrier).at,
        (None, Some(chased)) => chased.at.towards(view.ship(flight).at, stand_off),
        (None, None) => return movement::coasting(view, flight),
    };
    movement::flying_towards(view, flight, goal)
}
