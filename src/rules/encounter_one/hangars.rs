//! Flights aboard their carriers: launching, recovering, and sharing a carrier's fate.

use super::{design::Item, events::Event, refusal::Refusal, sheet::Sheet, state::State};
use crate::game::{Emit, Fate, Refusing, ShipId};

pub fn aboard(state: &State, carrier: ShipId) -> impl Iterator<Item = ShipId> {
    let squadron = state.roster.squadron(state.spec(carrier).squadron);
    squadron.ships().filter(move |&id| carrier_of(state, id) == Some(carrier))
}

/// The ship that the flight is now aboard.
#[inline]
pub fn carrier_of(state: &State, flight: ShipId) -> Option<ShipId> {
    state.ship(flight).carrier.filter(|_| state.ship(flight).fate == Fate::Aboard)
}

/// The slot of a Hangar that has neither launched nor recovered a flight this round.
fn idle_hangar(sheet: &Sheet) -> Option<u8> {
    let mut idle =
        sheet.working().filter(|(_, system)| system.item == Item::Hangar && !system.used);
    idle.next().map(|(slot, _)| slot)
}

/// Returns its carrier.
pub fn check_launch(state: &State, flight: ShipId) -> Result<ShipId, Refusal> {
    Refusal::NoSuchShip.unless(flight.index() < state.ships.len())?;
    let carrier = carrier_of(state, flight).ok_or(Refusal::NotAboard)?;
    Refusal::AlreadyMoved.unless(!state.ship(flight).moved)?;
    Refusal::NoHangar.unless(idle_hangar(state.sheet(carrier)).is_some()).map(|()| carrier)
}

/// Of a flight and a ship that are in action, in one squadron.
pub fn check_recovery(state: &State, flight: ShipId, carrier: ShipId) -> Result<(), Refusal> {
    let (sheet, reach) = (state.sheet(carrier), state.tables().fighters.speed);
    Refusal::NotAFlight.unless(state.spec(flight).flight)?;
    Refusal::AlreadyMoved.unless(!state.ship(flight).moved)?;
    Refusal::TooFar(reach).unless(state.range(flight, carrier) <= reach)?;
    let has_room = aboard(state, carrier).count() < sheet.count(Item::Hangar);
    Refusal::NoHangar.unless(has_room && idle_hangar(sheet).is_some())
}

fn use_hangar(state: &State, ship: ShipId, events: &mut Vec<Event>) {
    events.extend(idle_hangar(state.sheet(ship)).map(|slot| Event::SystemUsed { ship, slot }));
}

pub(super) fn launch(state: &State, flight: ShipId, events: &mut Vec<Event>) {
    if let Some(carrier) = carrier_of(state, flight) {
        use_hangar(state, carrier, events);
        events.emit(Event::Launched { flight, carrier, at: state.ship(carrier).at });
    }
}

pub(super) fn recover(state: &State, flight: ShipId, carrier: ShipId, events: &mut Vec<Event>) {
    use_hangar(state, carrier, events);
    events.emit(Event::Recovered { flight, carrier });
    let squadron = state.spec(flight).squadron;
    if state.members(squadron).all(|ship| ship == flight || state.ship(ship).moved) {
        events.emit(Event::SquadronDone { squadron });
    }
}

/// The loss of that many of the flights aboard, or of as many as there are.
pub(super) fn lose(state: &State, carrier: ShipId, flights: usize, events: &mut Vec<Event>) {
    let lost = aboard(state, carrier).take(flights);
    events.extend(lost.map(|flight| Event::LostAboard { flight, carrier }));
}

pub(super) fn lose_all(state: &State, carrier: ShipId, events: &mut Vec<Event>) {
    lose(state, carrier, usize::MAX, events);
}
