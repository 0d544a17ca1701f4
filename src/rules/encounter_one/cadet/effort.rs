//! How many plans the admiral is offered, so that its thinking for a round has a limit in any battle.
//!
//! The estimates are of work, from the view alone, so a seed still gives the same battle anywhere.

use crate::{
    game::{Side, Tactics},
    rules::encounter_one::{EncounterOne, state::State},
};

/// What one stage of a round may cost a side. A unit is about a microsecond of a release build.
const STAGE_BUDGET: u64 = 600_000;

/// With the cadet's own. If the side cannot afford to think for every squadron, it does for some.
pub fn most_plans(view: &State, side: Side) -> usize {
    let ships = || Side::BOTH.into_iter().flat_map(|side| view.fleet(side));
    let squadrons = || view.roster.squadron_ids();
    // About how many events it takes to play a plan on once.
    let events =
        ships().map(|ship| u64::from(view.spec(ship).mass) + 4).sum::<u64>().max(1) * 3 / 2;
    // Each go looks at every ship, and with hidden sheets it copies them all.
    let looks = (squadrons().len() * view.roster.ships().len()) as u64;
    let overhead =
        if view.roster.options.hidden_sheets { looks + looks * events / 4000 } else { looks / 8 };
    let patches = view.roster.lineup.terrain.len() + 4 * view.roster.lineup.places().len();
    let one_try = (events / 4 + overhead) * (20 + patches as u64) / 20;
    let tries = EncounterOne::EFFORT / events + 1;
    let affordable = STAGE_BUDGET / (one_try * tries).max(1);

    let own = || squadrons().filter(|&id| view.roster.squadron(id).side == side);
    let (all, done) = (own().count() as u64, own().filter(|&id| view.is_done(id)).count() as u64);
    let thinks = affordable > 0 && done.is_multiple_of(all.div_ceil(affordable));
    // A plan that is tried only once can never be shown to beat the cadet's.
    if thinks { (tries as usize / 2).max(1) } else { 1 }
}
