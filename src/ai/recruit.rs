//! The recruit: a cadet who makes a beginner's mistakes.

use rand::{Rng, RngExt, seq::IndexedRandom};

use crate::game::{Assignment, Tactics, tactics::cadets_plan};

/// How often it forgets the terrain and the places to hold.
const FORGETS: f64 = 0.3;
/// How often it takes another plan that looks sensible, such as the wrong range, stance or target.
const MISJUDGES: f64 = 0.5;

pub(super) fn plan<R: Tactics>(
    view: &R::State,
    assignment: Assignment,
    memo: &mut R::Memo,
    rng: &mut impl Rng,
) -> Vec<R::Order> {
    let assignment = Assignment { heeds_terrain: !rng.random_bool(FORGETS), ..assignment };
    let sound = cadets_plan::<R>(view, assignment, memo);
    if sound.is_empty() || !rng.random_bool(MISJUDGES) {
        return sound;
    }
    let mut others = R::plans(view, assignment, memo);
    others.retain(|plan| !plan.is_empty() && *plan != sound);
    others.choose(rng).cloned().unwrap_or(sound)
}
