//! Stances, and what else happens to a ship as its turn begins.

use super::{
    damage::Layers,
    design::Heirloom,
    events::Event,
    firing,
    numbers::Points,
    refusal::Refusal,
    state::{Stage, State},
    tables::Stance,
};
use crate::game::{Emit, Refusing, ShipId, Terrain};

/// Begins the ship's turn.
pub(super) fn ready(state: &State, id: ShipId, events: &mut Vec<Event>) {
    let (ship, spec, heirlooms) = (state.ship(id), state.spec(id), &state.tables().heirlooms);
    let stance = if ship.stance.rebubbles() { Stance::Steady } else { ship.stance };
    events.emit(Event::Readied { ship: id, stance });
    firing::end_song(state, id, events);

    let before = ship.layers;
    let mut after = before;
    after.shields = after.shields.restored(ship.shields_owed, spec.full.shields);
    if spec.has(Heirloom::DilithiumCrystals) {
        after.shields = after.shields.restored(heirlooms.crystal_shields, spec.full.shields);
    }
    if spec.has(Heirloom::MimeticPolyalloy) {
        after.armor = after.armor.restored(heirlooms.polyalloy_armor, spec.full.armor);
    }
    if after != before {
        events.emit(Event::Restored { ship: id, before, after, shields_owed: Points::ZERO });
    }
}

pub fn check(state: &State, id: ShipId, stance: Stance) -> Result<(), Refusal> {
    let (ship, spec) = (state.ship(id), state.spec(id));
    Refusal::StanceLocked.unless(ship.stage == Stage::Fresh)?;
    Refusal::SameStance.unless(ship.stance != stance)?;
    match stance {
        Stance::Rebubble => {
            Refusal::FiredBeforeRebubble.unless(!ship.this_round.fired)?;
            Refusal::RebubbleInNebula
                .unless(!state.roster.terrain.at(ship.at).has(Terrain::Nebula))?;
            Refusal::ShieldsFull.unless(ship.layers.shields < spec.full.shields)
        }
        Stance::Zohar => Refusal::NoHeirloom.unless(spec.has(Heirloom::Zohar) && !ship.zohar_spent),
        Stance::Steady | Stance::FullAttack | Stance::FullDefense => Ok(()),
    }
}

pub(super) fn take(state: &State, ship: ShipId, stance: Stance, events: &mut Vec<Event>) {
    let stage = if stance.rebubbles() { Stage::Committed } else { Stage::Fresh };
    events.emit(Event::StanceTaken { ship, stance, stage });
    let (before, full) = (state.ship(ship).layers, state.spec(ship).full.shields);
    if stance.rebubbles() && before.shields < full {
        let shields =
            before.shields.restored(full.scaled(state.tables().stances.rebubble_at_once), full);
        let after = Layers { shields, ..before };
        events.emit(Event::Restored { ship, before, after, shields_owed: full.less(shields) });
    }
}
