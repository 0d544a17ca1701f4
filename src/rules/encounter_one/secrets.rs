//! Hidden record sheets: the one place where they are taken out of views and events.

use rand::{Rng, RngExt, seq::SliceRandom};

use super::{
    design::{Item, MOST_ITEMS, MOST_SHIELDS},
    edit::Change,
    events::Event,
    scenario::Wear,
    sheet::{Sheet, System},
    state::{Decision, StandingOrders, State},
    tactics,
};
use crate::game::ReserveEvent;
use crate::game::{Fate, Role, ShipId};

/// The sheets are shown when the battle is over.
pub(super) fn are_kept(state: &State) -> bool {
    state.roster.options.hidden_sheets && state.standing.verdict.is_none()
}

pub(super) fn conceal(state: &mut State, role: Role) {
    state.roster.put_in_view();
    state.reserve.conceal(role, &state.roster.lineup);
    if are_kept(state) {
        state.hidden = role.kept_from(&state.roster.lineup);
        for ship in state.roster.ship_ids() {
            if state.hides(ship) {
                state.ships[ship.index()].sheet = as_known(state, ship);
            }
        }
        for seat in state.roster.lineup.seats() {
            if state.hidden[state.roster.lineup.side_of(seat).index()] {
                state.standing_orders[seat.index()] = StandingOrders::default();
            }
        }
    }
}

/// Shields are aligned in secret, and the damage dice tell what a ship has lost. Moves, attacks and
/// point defence are there for all to see.
pub(super) fn is_public(state: &State) -> bool {
    match state.decision() {
        Some((_, Decision::Ambush)) => false,
        Some((_, Decision::Align)) => !are_kept(state),
        _ => state.hits.is_none() || !are_kept(state),
    }
}

pub(super) fn redact(view: &State, events: &[Event], state: &State) -> Vec<Event> {
    if view.hidden == [false; 2] {
        return events.to_vec();
    }
    let hides = |ship| view.hidden[state.spec(ship).side.index()] && state.has_own_secrets(ship);
    let seen = |event: &Event| match *event {
        Event::StandingOrdersSet { seat, .. }
            if view.hidden[state.roster.lineup.side_of(seat).index()] =>
        {
            None
        }
        Event::Aligned { ship, .. }
        | Event::SystemUsed { ship, .. }
        | Event::Damaged { ship, .. }
            if hides(ship) =>
        {
            None
        }
        Event::Edited(ship, ref change) if hides(ship) => {
            let sheet = as_known(state, ship);
            let change = match **change {
                Change::Worn { hits_taken, .. } => {
                    Change::Worn { wear: Wear::default(), sheet, hits_taken }
                }
                Change::Arrived(ref spec, _, placing) => {
                    Change::Arrived(spec.clone(), sheet, placing)
                }
                ref open => open.clone(),
            };
            Some(Event::Edited(ship, Box::new(change)))
        }
        Event::Reserve(ref event) => {
            let mut event = event.clone();
            if let ReserveEvent::Entered { force, .. } = &mut *event {
                let ids = (view.ships.len() as u16..).map(ShipId);
                for ((_, ship), id) in force.0.iter_mut().zip(ids).filter(|&(_, id)| hides(id)) {
                    ship.sheet = as_known(state, id);
                }
            }
            Some(Event::Reserve(event))
        }
        _ => Some(event.clone()),
    };
    let (mut seen, kept): (Vec<_>, _) = (events.iter().filter_map(seen).collect(), are_kept(state));
    for ship in view.roster.ship_ids().filter(|&ship| view.hides(ship)) {
        let sheet =
            if kept && hides(ship) { as_known(state, ship) } else { state.sheet(ship).clone() };
        if sheet != *view.sheet(ship) {
            seen.push(Event::SheetSeen { ship, sheet: Box::new(sheet) });
        }
    }
    seen.extend((!kept).then(|| Event::SheetsShown(state.standing_orders.clone())));
    seen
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

/// Gives each hidden ship the makings of the viewer's own ship that is nearest in Mass, in place of
/// the systems that it has not shown, and takes the hits that it has had off systems or Hull by lot.
pub(super) fn guess(view: &mut State, rng: &mut impl Rng) {
    let ships = || view.roster.ship_ids().filter(|&id| !view.spec(id).flight);
    let guessed = |id| {
        let known = ships().filter(|&own| !view.hides(own));
        let like = known.min_by_key(|&own| view.spec(own).mass.abs_diff(view.spec(id).mass))?;
        Some((id, filled_in(view, id, view.sheet(like), rng)))
    };
    let sheets: Vec<_> = ships().filter(|&id| view.hides(id)).filter_map(guessed).collect();
    sheets.into_iter().for_each(|(id, sheet)| view.ships[id.index()].sheet = sheet);
    view.hidden = [false; 2];
}

fn filled_in(view: &State, id: ShipId, like: &Sheet, rng: &mut impl Rng) -> Sheet {
    let (known, spec) = (view.sheet(id), view.spec(id));

    let mut systems = known.systems.clone();
    systems.extend([Item::Bridge, Item::Reactor, Item::Drive].map(System::new));
    let shown = systems.len();
    let mut drawn: Vec<_> = like.systems.iter().map(|system| System::new(system.item)).collect();
    drawn.shuffle(rng);
    for system in drawn.into_iter().cycle().take(usize::from(spec.mass).saturating_sub(shown)) {
        let shields = systems.iter().filter(|other| matches!(other.item, Item::Shield(_))).count();
        systems.push(if shields < MOST_SHIELDS { system } else { System::new(Item::Cargo) });
    }
    let mut hull = known.hull;
    let mut spare = systems[shown..].iter_mut();
    for _ in 0..if known.hull > 0 { spec.full_hull - known.hull } else { 0 } {
        if let Some(system) = rng.random_bool(0.5).then(|| spare.next()).flatten() {
            (system.working, hull) = (false, hull + 1);
        }
    }
    systems.truncate(MOST_ITEMS);
    let points = like.points * u32::from(spec.mass) / like.systems.len() as u32;
    Sheet { hull, systems, points, announced_factor: known.announced_factor, ..like.clone() }
}
