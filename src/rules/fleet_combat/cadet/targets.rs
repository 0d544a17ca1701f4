//! Whom a wing attacks: the quickest kill for the harm that it does, unless the objective says otherwise.

use crate::{
    game::tactics::AT_STAKE,
    rules::fleet_combat::{
        WingId, maneuver, pairing,
        state::{State, Wing},
        terrain,
    },
};

/// Whether it has a ship that the objective names.
fn is_at_stake(view: &State, id: WingId) -> bool {
    let (wing, mission) = (view.wing(id), view.roster.lineup.mission.as_ref());
    let aboard = |ship| view.left(ship) > 0 && wing.plan.ships.contains(&ship);
    mission.is_some_and(|mission| mission.ships_of(wing.side).any(aboard))
}

fn has_exit(view: &State) -> bool {
    view.roster.lineup.mission.as_ref().is_some_and(|mission| mission.exit().is_some())
}

/// Whether the objective is to get it away.
pub fn is_escaping(view: &State, wing: WingId) -> bool {
    has_exit(view) && is_at_stake(view, wing)
}

/// What the objective makes an attack worth, as a number of ordinary ones.
fn urgency(view: &State, wing: WingId, target: WingId) -> f32 {
    if is_at_stake(view, target) {
        return AT_STAKE;
    }
    if !has_exit(view) {
        return 1.0;
    }
    let side = view.wing(wing).side;
    let present = |own: &Wing| own.side == side && (own.in_action() || own.is_expected());
    let mut quarry = view
        .wings_that(present)
        .filter(|&own| is_at_stake(view, own) && maneuver::catches(view, target, own));
    match quarry.next() {
        // An attack keeps a wing that is still free from giving chase.
        Some(own) if view.wing(own).withdrawing && view.wing(target).is_free() => AT_STAKE,
        Some(_) => AT_STAKE.sqrt(),
        None => 1.0,
    }
}

/// The share of the target that one hit would take, by how much the target's own fire hurts.
pub fn value(view: &State, wing: WingId, target: WingId) -> f32 {
    let through = |wing, target| {
        let wing = view.figures(wing);
        let offense = wing.offense[0].max(wing.offense[1]) + u16::from(wing.key[0]);
        f32::from(offense.saturating_sub(terrain::defense(view, target)))
    };
    let coming: f32 = pairing::attackers(view, target).map(|other| through(other, target)).sum();
    let left = view.figures(target).size as f32 - coming * 0.8;
    if left <= 0.0 || view.wing(target).withdrawing && !maneuver::catches(view, wing, target) {
        return 0.0;
    }
    urgency(view, wing, target)
        * (through(wing, target) + 0.5).min(left)
        * (through(target, wing) + 2.0)
        / left
}

/// The best first, and none that would be a wasted volley.
pub fn worthwhile(view: &State, wing: WingId) -> Vec<WingId> {
    let valued = pairing::targets(view, wing).map(|target| (target, value(view, wing, target)));
    let mut valued: Vec<_> = valued.filter(|&(_, value)| value > 0.0).collect();
    valued.sort_by(|a, b| b.1.total_cmp(&a.1));
    valued.into_iter().map(|(target, _)| target).collect()
}
