//! How the admiral shares out a round's thinking, so that a vast battle takes little longer.

use crate::rules::fleet_combat::{
    reading,
    state::{Decision, State, Wing},
};

/// For a whole round, in events of the smallest battle.
const ROUND: u64 = 5_000_000;
/// In a round it thinks over this many of its targets, and leaves the rest to the cadet.
const MOST_TARGETS: usize = 4;
const MOST_COMBINATIONS: usize = 2;
/// Each of these makes an event take as long again as one of the smallest battle's.
const WINGS_PER_EVENT: usize = 10;
const SHIPS_IN_A_WING_PER_EVENT: usize = 100;
/// The cadets in its trials take about this many events' time more, to guess at each other.
const GUESSING: usize = 2;

/// How many events it may try for the awaited decision.
pub fn share(view: &State) -> u64 {
    let Some((seat, decision)) = view.decision() else { return 0 };
    let side = view.roster.lineup.side_of(seat);
    let is_late = match decision {
        Decision::Target(_) => {
            view.engagements.iter().filter(|attack| view.wing(attack.target).side != side).count()
                >= MOST_TARGETS
        }
        Decision::Combine(_) => {
            view.wings_that(|wing| wing.side != side && wing.turn.attackers_settled).count()
                >= MOST_COMBINATIONS
        }
        _ => false,
    };
    if is_late {
        return 0;
    }
    let wings = || view.wings_that(Wing::in_action);
    let largest = wings().map(|wing| view.wing(wing).plan.ships.len()).max().unwrap_or(0);
    let guessing = reading::is_on(view) || view.surroundings.asteroids;
    let cost = 1
        + wings().count() / WINGS_PER_EVENT
        + largest / SHIPS_IN_A_WING_PER_EVENT
        + GUESSING * usize::from(guessing);
    // Besides its targets, there are its patterns, and the planet or a combined attack.
    let decisions = view.in_action(side).count().min(MOST_TARGETS) + 2;
    ROUND / (cost * decisions) as u64
}
