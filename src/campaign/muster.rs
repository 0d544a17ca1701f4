//! Which task forces fight when two meet.

use super::{
    events::Event,
    state::{Force, ForceId, Meeting, State},
};
use crate::{
    game::{ShipId, Side},
    rules::star_cruiser::map::Place,
};

impl State {
    /// The side's task forces that would join a battle there.
    pub fn rallying(&self, side: Side, at: Place) -> impl Iterator<Item = (ForceId, &Force)> {
        self.forces_of(side).filter(move |&(id, force)| {
            self.roster.options().fight_together
                && self.roster.map.share_a_zone(force.at, at)
                && self.free(side, id).is_ok()
                && self.has_warship(force)
        })
    }

    pub fn ships_of(&self, forces: &[ForceId]) -> Vec<ShipId> {
        forces
            .iter()
            .filter_map(|&id| self.force(id))
            .flat_map(|force| &force.ships)
            .copied()
            .collect()
    }
}

/// Those that would fight if one task force confronted another: the attackers, and then the
/// defenders. The first of each leads it. A target with no warship is screened by any that rally.
pub fn foreseen(state: &State, attacker: ForceId, target: ForceId) -> Option<[Vec<ForceId>; 2]> {
    let confronted = state.force(target)?;
    let [attackers, mut defenders] =
        [(attacker, confronted.side.enemy()), (target, confronted.side)].map(|(leader, side)| {
            let others = state.rallying(side, confronted.at).map(|(id, _)| id);
            Vec::from_iter([leader].into_iter().chain(others.filter(|&id| id != leader)))
        });
    if defenders.len() > 1 && !state.has_warship(confronted) {
        defenders.remove(0);
    }
    Some([attackers, defenders])
}

/// Those that fight for the side, of which the first leads it.
pub fn engaged(state: &State, meeting: Meeting, side: Side) -> Vec<ForceId> {
    let leader = meeting.forces[side.index()];
    let others = state.forces_of(side).filter(|&(id, force)| force.joined && id != leader);
    [leader].into_iter().chain(others.map(|(id, _)| id)).collect()
}

/// Brings them all to the battle, which gives them away. Returns each side's leader, by side.
pub(super) fn gather(
    state: &mut State,
    attacker: ForceId,
    target: ForceId,
    events: &mut Vec<Event>,
) -> Option<[ForceId; 2]> {
    let (attacking, at) = (state.force(attacker)?.side, state.force(target)?.at);
    let (fleets, mut leaders) = (foreseen(state, attacker, target)?, [attacker; 2]);
    state.alter(target, Force::show);
    if !fleets[1].contains(&target) {
        events.push(Event::Screened { side: attacking.enemy(), force: target });
    }
    for (side, fleet) in [attacking, attacking.enemy()].into_iter().zip(fleets) {
        leaders[side.index()] = fleet[0];
        for &id in &fleet {
            state.alter(id, |force| {
                force.enter_battle();
                (force.at, force.joined) = (at, id != fleet[0]);
                force.acted |= side == attacking;
            });
            events.extend(
                (id != attacker && id != target).then_some(Event::Joined { side, force: id }),
            );
        }
    }
    Some(leaders)
}
