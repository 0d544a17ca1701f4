//! Probes, which open a hidden record sheet.

use super::{events::Event, firing::LineOfFire, refusal::Refusal, state::State};
use crate::game::{Emit, Refusing, ShipId, SquadronId};

/// Of a ship that is in action.
pub fn check(state: &State, ship: ShipId, target: ShipId) -> Result<(), Refusal> {
    Refusal::NoProbe.unless(state.sheet(ship).unspent_probe().is_some())?;
    check_target(state, ship, target)
}

/// All that does not depend on the ship's own sheet.
pub fn check_target(state: &State, ship: ShipId, target: ShipId) -> Result<(), Refusal> {
    LineOfFire::between(state, ship, target)?;
    let is_hidden = state.roster.options.hidden_sheets && state.has_own_secrets(target);
    Refusal::NothingHidden.unless(is_hidden)?;
    let (range, reach) = (state.range(ship, target), state.tables().rulings.probe_range);
    Refusal::OutOfRange { range, reach }.unless(range <= reach)
}

/// Each ship of the squadron that can send one, with each enemy that it can send it to.
pub fn possible(state: &State, squadron: SquadronId) -> impl Iterator<Item = (ShipId, ShipId)> {
    let is_fitted = |&ship: &ShipId| {
        state.roster.options.hidden_sheets && state.sheet(ship).unspent_probe().is_some()
    };
    state.members(squadron).filter(is_fitted).flat_map(move |ship| {
        let targets = state.enemies(ship).filter(move |&to| check_target(state, ship, to).is_ok());
        targets.map(move |target| (ship, target))
    })
}

pub(super) fn send(state: &State, ship: ShipId, target: ShipId, events: &mut Vec<Event>) {
    events.extend(state.sheet(ship).unspent_probe().map(|slot| Event::SystemUsed { ship, slot }));
    events.emit(Event::Probed { ship, target });
}
