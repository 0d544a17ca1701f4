//! Computer players. They give ordinary orders from their seat's view.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::game::{Controller, History, Parley, Ruleset, Seat, Status};

/// The computer's answer to the awaited decision, if it is a computer's to give.
pub fn next_order<R: Ruleset>(history: &History<R>) -> Option<(Seat, R::Order)> {
    let (Status::Awaiting(seat), None) = (history.status(), history.wanted()) else { return None };
    let order = match history.controller(seat) {
        Controller::Human => return None,
        Controller::Random => random::<R>(&R::view(history.state(), seat), &mut whims(history)),
    };
    Some((seat, order))
}

/// Plays on until the battle ends or a person must decide.
pub fn play_on<R: Ruleset>(history: &mut History<R>) -> Result<(), String> {
    while let Some((seat, order)) = next_order(history) {
        history.play(seat, order)?;
    }
    Ok(())
}

/// The computer's own generator, apart from the battle's dice. It is made afresh for each order,
/// so that a loaded battle goes on as the saved one would have.
fn whims<R: Ruleset>(history: &History<R>) -> Xoshiro256PlusPlus {
    let order_number = (history.entries().len() as u64).to_le_bytes();
    Xoshiro256PlusPlus::seed_from_u64(xxh3_64_with_seed(&order_number, history.terms().seed))
}

fn random<R: Ruleset>(view: &R::State, whims: &mut Xoshiro256PlusPlus) -> R::Order {
    R::offers(view).choose(whims).cloned().unwrap_or_else(|| Parley::Concede.into())
}
