//! What the lab counts in each rule system.

use crate::{
    ai::Tactics,
    game::{ShipId, Side},
    rules::{
        battle_cry::{self, BattleCry},
        encounter_one::{self, EncounterOne},
        fleet_combat::{self, FleetCombat},
    },
};

/// Damage is counted in thousandths, so that sums are exact in any order.
pub const PER_POINT: u64 = 1000;

pub trait Measured: Tactics {
    const DAMAGE_UNIT: &'static str;

    /// By ship. Those of a side that have the same name are counted together.
    fn labels(state: &Self::State) -> Vec<(Side, String)>;

    /// Adds the event's damage to whoever dealt it. `dealt` has a place for each ship.
    fn credit(state: &Self::State, event: &Self::Event, dealt: &mut [u64]);

    /// Says of each ship whether it has survived, and what it dealt.
    fn muster(state: &Self::State, dealt: &[u64], each: impl FnMut(ShipId, bool, u64));
}

/// [`Measured::labels`] and [`Measured::muster`], where each ship fires for itself.
macro_rules! ship_by_ship {
    () => {
        fn labels(state: &Self::State) -> Vec<(Side, String)> {
            let label = |id| (state.spec(id).side, state.spec(id).name.clone());
            state.roster.ship_ids().map(label).collect()
        }

        fn muster(state: &Self::State, dealt: &[u64], mut each: impl FnMut(ShipId, bool, u64)) {
            for id in state.roster.ship_ids() {
                each(id, state.ship(id).fate.survives(), dealt[id.index()]);
            }
        }
    };
}

impl Measured for BattleCry {
    const DAMAGE_UNIT: &'static str = "points of shields, armor and HP";

    ship_by_ship!();

    #[inline]
    fn credit(_: &Self::State, event: &Self::Event, dealt: &mut [u64]) {
        if let &battle_cry::events::Event::Damaged { shot, before, after, .. } = event {
            let lost = battle_cry::scenario::Wear::between(before, after);
            let points = f32::from(lost.shields) + f32::from(lost.armor) + f32::from(lost.hp);
            dealt[shot.ship.index()] += (points * PER_POINT as f32) as u64;
        }
    }
}

impl Measured for EncounterOne {
    const DAMAGE_UNIT: &'static str = "hits";

    ship_by_ship!();

    #[inline]
    fn credit(state: &Self::State, event: &Self::Event, dealt: &mut [u64]) {
        use encounter_one::{
            defence::{Remainder, remainder},
            events::Event,
        };
        let (ship, hits) = match *event {
            Event::BeamsFired(ref volley) | Event::Strafed(ref volley) => {
                (volley.aim.strike.ship, volley.hits)
            }
            Event::Met { inbound, stopped, .. } => {
                match remainder(state, inbound.strike, stopped) {
                    Remainder::Missile { hits } => (inbound.strike.ship, hits),
                    Remainder::Flight(_) => return,
                }
            }
            _ => return,
        };
        dealt[ship.index()] += u64::from(hits) * PER_POINT;
    }
}

/// A wing fires as one, so its damage is kept in its own place, and shared equally among its ships.
impl Measured for FleetCombat {
    const DAMAGE_UNIT: &'static str = "share of its wing’s damage";

    fn labels(state: &Self::State) -> Vec<(Side, String)> {
        let roster = &state.roster;
        let name = |id| roster.ship(id).name.as_ref().unwrap_or(&roster.class(id).name).clone();
        roster.ship_ids().map(|id| (roster.side_of(id), name(id))).collect()
    }

    #[inline]
    fn credit(state: &Self::State, event: &Self::Event, dealt: &mut [u64]) {
        use fleet_combat::{events::Event, state::Stage};
        match event {
            Event::Fired(volley) => {
                dealt[volley.wing.index()] +=
                    volley.impact.map_or(0, |impact| u64::from(impact.damage) * PER_POINT);
            }
            Event::Pooled { impact, .. } => {
                let Stage::Fighting(number, _) = state.stage else { return };
                let pack = &state.engagements[usize::from(number)].attackers;
                let share = u64::from(impact.damage) * PER_POINT / pack.len() as u64;
                pack.iter().for_each(|wing| dealt[wing.index()] += share);
            }
            _ => {}
        }
    }

    fn muster(state: &Self::State, dealt: &[u64], mut each: impl FnMut(ShipId, bool, u64)) {
        for wing in state.wing_ids() {
            let ships = &state.wing(wing).plan.ships;
            let share = dealt[wing.index()] / ships.len().max(1) as u64;
            ships.iter().for_each(|&ship| each(ship, state.fate(wing, ship).survives(), share));
        }
    }
}
