//! Which arcs the shields guard.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::{
    is_runner,
    moves::{self, Contact},
};
use crate::{
    game::{Assignment, ShipId},
    rules::encounter_one::{
        design::{MOST_SHIELDS, Weapon},
        firing,
        geometry::{Arc, PER_M},
        movement,
        shields::Alignment,
        state::State,
    },
};

#[derive(Clone, Copy, PartialEq)]
pub enum Guard {
    /// One to each threatened arc, since the first shield in an arc stops far more than a second.
    Spread,
    /// All to the arc that is most threatened.
    Massed,
    /// One to each arc, threatened or not.
    Flanks,
    AsTheyAre,
}

pub fn alignments(view: &State, assignment: Assignment, guard: Guard) -> Vec<Alignment> {
    let mut alignments = Vec::new();
    let squadrons = view.waiting(assignment.seat).filter(|&squadron| assignment.has(squadron));
    for squadron in squadrons.filter(|_| guard != Guard::AsTheyAre) {
        let contacts = moves::contacts(view, squadron);
        view.members(squadron)
            .for_each(|ship| align(view, ship, &contacts, guard, &mut alignments));
    }
    alignments
}

/// The strongest shield goes to the worst threat.
fn align(
    view: &State,
    ship: ShipId,
    contacts: &[Contact],
    guard: Guard,
    alignments: &mut Vec<Alignment>,
) {
    let (sheet, mut shields) = (view.sheet(ship), ArrayVec::<_, MOST_SHIELDS>::new());
    sheet.shields().for_each(|shield| shields.push(shield));
    if shields.is_empty() {
        return;
    }
    if !shields.is_sorted_by_key(|&(_, strength)| Reverse(strength)) {
        shields.sort_by_key(|&(_, strength)| Reverse(strength));
    }
    let mut threats = threats(view, ship, contacts);
    for &(slot, _) in &shields {
        let worst =
            (1..4).fold(0, |worst, arc| if threats[arc] > threats[worst] { arc } else { worst });
        threats[worst] *= match guard {
            Guard::Spread => 0.05,
            Guard::Flanks => 0.0,
            Guard::Massed | Guard::AsTheyAre => 1.0,
        };
        if sheet.system(slot).arc != Arc::ALL[worst] {
            alignments.push(Alignment { ship, slot, arc: Arc::ALL[worst] });
        }
    }
}

/// By arc, once the ship has turned towards its target. No arc is quite safe, least of all the bow.
fn threats(view: &State, id: ShipId, contacts: &[Contact]) -> [f32; 4] {
    let (ship, mut threats) =
        (view.ship(id), [if is_runner(view, id) { 0.02 } else { 2.0 }, 0.0005, 0.0004, 0.0005]);
    let at = ship.at.advanced(ship.heading, i32::from(ship.speed) * PER_M / 2);
    let chased = moves::chased(contacts, ship.at).filter(|_| !is_runner(view, id));
    let heading = match chased.map_or(0, |chased| ship.heading.steps_to(at, chased.at)) {
        slight @ -1..=1 => ship.heading.turned(slight),
        turn => {
            let most = movement::sharpest_turn(view) * view.sheet(id).turns() as i8;
            ship.heading.turned(turn.clamp(-most, most))
        }
    };
    let reach = f32::from(firing::reach(view, Weapon::Beam)) * PER_M as f32;
    let fading = (reach * reach).recip();
    let outlook = heading.outlook(at);
    for contact in contacts.iter().filter(|contact| !contact.flight) {
        let nearness = 1.0 - at.square_to(contact.at) as f32 * fading;
        if nearness > 0.0 {
            threats[outlook.arc_to(contact.at) as usize] += nearness * nearness;
        }
    }
    threats
}
