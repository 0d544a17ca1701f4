//! What an order is likely to lead to, before it is given.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    EncounterOne,
    events::Event,
    firing,
    movement::{self, Course},
    odds,
    salvo::{self, Salvo},
    secrets,
    state::{Stage, State},
};
use crate::game::{Phase, Ruleset, SeededDice, ShipId, Status, chance};

/// A chance from this many is within 3 points of the truth, 19 times in 20.
const TRIES: u16 = 1000;

/// What an attack leaves of its target, with point defence spent by the odds. The Damage Allocation
/// Table has too many paths to add up, so the attack is played many times on dice of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Harm {
    /// Or fighters.
    pub hull_boxes: f64,
    pub systems: f64,
    /// The chance that it is destroyed or disabled.
    pub knocked_out: f64,
}

pub fn harm(view: &State, salvos: &[Salvo], target: ShipId) -> Harm {
    let (mut harm, mut dice, mut rng) =
        (Harm::default(), SeededDice::new(0), Xoshiro256PlusPlus::seed_from_u64(0));
    let (mut state, mut events, share) = (view.clone(), Vec::new(), 1.0 / f64::from(TRIES));
    let left = |state: &State| {
        (f64::from(state.sheet(target).hull), state.sheet(target).working().count() as f64)
    };
    for _ in 0..TRIES {
        state.clone_from(view);
        secrets::guess(&mut state, &mut rng);
        state.standing_orders.iter_mut().for_each(|orders| orders.automatic_defence = true);
        let before = left(&state);
        salvo::declare(&state, salvos, &mut events);
        loop {
            events.drain(..).for_each(|event| state.apply(&event));
            let Status::Due(phase @ (Phase::Firing | Phase::Damage)) = state.status() else {
                break;
            };
            let Ok(()) = EncounterOne::step(&state, phase, &mut dice, &mut events);
        }
        let after = left(&state);
        harm.hull_boxes += (before.0 - after.0) * share;
        harm.systems += (before.1 - after.1) * share;
        harm.knocked_out += if state.ship(target).in_action() { 0.0 } else { share };
    }
    harm
}

/// How a ship and one enemy would lie after a move, and the hits that each could expect before
/// point defence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exchange {
    pub enemy: ShipId,
    pub range: u16,
    pub dealt: f64,
    pub taken: f64,
    /// By a planet.
    pub is_blocked: bool,
    /// A nebula lies between them.
    pub is_hazy: bool,
}

/// With each enemy, from the nearest. Those that are still to move are taken to hold their course.
pub fn exchanges(view: &State, course: &Course) -> Vec<Exchange> {
    let (mut after, ship) = (view.clone(), course.ship);
    after.apply(&Event::Moved(course.clone()));
    for enemy in
        view.enemies(ship).filter(|&enemy| view.stage == Stage::Moves && !view.ship(enemy).moved)
    {
        after.apply(&Event::Moved(movement::course(view, enemy, &movement::coasting(view, enemy))));
    }
    let hits = |ship, target| {
        salvo::broadside(&after, ship, target).map_or(0.0, |salvo| mean_hits(&after, &salvo))
    };
    let exchange = |enemy| Exchange {
        enemy,
        range: after.range(ship, enemy),
        dealt: hits(ship, enemy),
        taken: hits(enemy, ship),
        is_blocked: view.ground().planets.meets(course.to, after.ship(enemy).at),
        is_hazy: view.ground().nebulae.meets(course.to, after.ship(enemy).at),
    };
    salvo::by_nearness(&after, ship).map(exchange).collect()
}

/// Before point defence.
pub fn mean_hits(view: &State, salvo: &Salvo) -> f64 {
    let aims =
        salvo::strikes(view, salvo).into_iter().filter_map(|strike| firing::aim(view, strike).ok());
    aims.fold(0.0, |hits, aim| hits + chance::mean(&odds::of_strike(view, &aim)))
}
