//! Terrain, which is ours. With no table to cross, it covers the whole battle.

use serde::{Deserialize, Serialize};

use super::{WingId, refusal::Refusal, state::State};
use crate::game::{Patch, Refusing, Side, Terrain};

/// Where the battle is fought.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Surroundings {
    pub asteroids: bool,
    pub nebula: bool,
    pub planet: bool,
}

impl Surroundings {
    pub(super) fn of(terrain: &[Patch]) -> Self {
        let [asteroids, nebula, planet] = [Terrain::Asteroids, Terrain::Nebula, Terrain::Planet]
            .map(|kind| terrain.iter().any(|patch| patch.kind == kind));
        Self { asteroids, nebula, planet }
    }
}

/// Whether the wing is among asteroids, and too large to slip between them.
#[inline]
pub fn is_hampered(state: &State, wing: WingId) -> bool {
    state.surroundings.asteroids && !state.is_small(wing)
}

/// What the wing takes for each pattern that it fails.
#[inline]
pub fn collision_damage(state: &State, wing: WingId) -> u8 {
    if is_hampered(state, wing) { state.tables().terrain.collision_damage } else { 0 }
}

/// What the nebula takes off the skill of every volley.
#[inline]
pub fn haze(state: &State) -> i32 {
    if state.surroundings.nebula { state.tables().terrain.nebula_penalty.into() } else { 0 }
}

/// What the planet adds to the wing's Defense this round.
#[inline]
pub fn shelter(state: &State, wing: WingId) -> u8 {
    let holds = state.surroundings.planet && state.wing(wing).turn.holds_planet;
    if holds { state.tables().terrain.planet_defense } else { 0 }
}

/// The wing's Defense this round.
#[inline]
pub fn defense(state: &State, wing: WingId) -> u16 {
    state.figures(wing).defense.saturating_add(shelter(state, wing).into())
}

/// The wing that the side has sent to the planet, if it is still in the fight.
pub fn claimant(state: &State, side: Side) -> Option<WingId> {
    let fights = |&wing: &WingId| state.wing(wing).in_action() && !state.wing(wing).withdrawing;
    state.sent_to_planet[side.index()].filter(fights)
}

/// The side to which the scenario gives the planet. With none, the two race for it each round.
pub fn owner(state: &State) -> Option<Side> {
    state.roster.lineup.terrain.iter().find_map(|patch| patch.held_by)
}

/// Whether the side may send a wing to a planet.
pub fn may_claim(state: &State, side: Side) -> bool {
    state.surroundings.planet && owner(state) != Some(side.enemy())
}

pub(super) fn check_sending(state: &State, wing: WingId) -> Result<(), Refusal> {
    Refusal::NoPlanet.unless(state.surroundings.planet)?;
    Refusal::EnemysPlanet.unless(may_claim(state, state.wing(wing).side))?;
    Refusal::Withdrawing.unless(!state.wing(wing).withdrawing)
}

/// The first of the wings, in their order of initiative, that has been sent to the planet.
pub(super) fn holder(state: &State, mut order: impl Iterator<Item = WingId>) -> Option<WingId> {
    let claimants = Side::BOTH.map(|side| claimant(state, side));
    order.find(|&wing| claimants.contains(&Some(wing)))
}

/// What that kind of terrain does in this battle, to whichever wing.
pub fn effect(state: &State, kind: Terrain) -> String {
    let (rules, small) = (&state.tables().terrain, state.tables().maneuvers.small);
    match kind {
        Terrain::Asteroids => format!(
            "A wing of Maneuverability over {small} flies its patterns a step harder, and takes {} damage for each that fails.",
            rules.collision_damage
        ),
        Terrain::Nebula => format!(
            "Every volley is at −{}, and a withdrawal always succeeds.",
            rules.nebula_penalty
        ),
        Terrain::Planet => match owner(state).map(|side| state.roster.lineup.side_name(side)) {
            Some(owner) => {
                format!("{owner} may send one wing to it, for +{} Defense.", rules.planet_defense)
            }
            None => format!(
                "Each side may send one wing to it. The one with the better initiative has +{} Defense for the round.",
                rules.planet_defense
            ),
        },
    }
}

/// What the terrain means for the wing, a sentence for each kind.
pub fn effects(state: &State, wing: WingId) -> impl Iterator<Item = String> {
    let (Surroundings { asteroids, nebula, planet }, rules) =
        (state.surroundings, &state.tables().terrain);
    let rocks = || match is_hampered(state, wing) {
        true => format!(
            "Asteroids: its patterns are a step harder, and each that fails costs it {} damage.",
            rules.collision_damage
        ),
        false => "Asteroids: it is small enough to fly freely.".to_owned(),
    };
    let gas = || format!("Nebula: −{} to its aim, and it can always withdraw.", haze(state));
    let orbit = || match shelter(state, wing) {
        0 if !may_claim(state, state.wing(wing).side) => "Planet: it is the enemy’s.".to_owned(),
        0 => format!("Planet: +{} Defense in any round that it holds it.", rules.planet_defense),
        bonus => format!("Planet: it holds it this round, for +{bonus} Defense."),
    };
    [asteroids.then(rocks), nebula.then(gas), planet.then(orbit)].into_iter().flatten()
}
