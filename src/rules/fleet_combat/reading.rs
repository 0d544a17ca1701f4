//! Reading the enemy, an option of ours that makes the secret choice of patterns a guess.

use serde::{Deserialize, Serialize};

use super::{
    WingId,
    figures::rounded,
    maneuver::{self, Grade, Posture},
    pairing,
    patterns::{Direction, Effect, PatternId, Role},
    plans,
    refusal::Refusal,
    state::State,
};
use crate::game::Refusing;

/// An attack pattern set against the way that its target went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guess {
    pub wing: WingId,
    pub target: WingId,
    pub attack: Direction,
    pub evasion: Direction,
    /// The two agree, and the attack pattern was flown well.
    pub read: bool,
}

/// How often a side's wings have gone each way in a [`Guess`], which both sides have seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally([[u16; 4]; 2]);

impl Tally {
    /// By direction.
    pub fn of(self, role: Role) -> [u16; 4] {
        self.0[role as usize]
    }

    pub(super) fn count(&mut self, role: Role, direction: Direction) {
        let count = &mut self.0[role as usize][direction as usize];
        *count = count.saturating_add(1);
    }
}

#[inline]
pub fn is_on(state: &State) -> bool {
    state.roster.options.reading_the_enemy
}

/// A wing that flies no evasion holds its course. Otherwise it could never be read, and no evasion
/// would be worth its risk.
pub fn course(state: &State, evasion: Option<PatternId>) -> Direction {
    evasion.map_or(Direction::Straight, |pattern| state.roster.pattern(pattern).goes())
}

/// As in "Attack Theta (straight)", or with no direction while the option is off.
pub fn title(state: &State, pattern: PatternId) -> String {
    let pattern = state.roster.pattern(pattern);
    if is_on(state) { format!("{} ({})", pattern.title(), pattern.goes()) } else { pattern.title() }
}

/// How that attack fares against a target that has tried that evasion, well or badly.
pub(super) fn guess(
    state: &State,
    [wing, target]: [WingId; 2],
    (pattern, grade): (PatternId, Grade),
    evasion: Option<PatternId>,
) -> Guess {
    let (attack, evasion) = (state.roster.pattern(pattern).goes(), course(state, evasion));
    Guess { wing, target, attack, evasion, read: grade == Grade::Success && attack == evasion }
}

/// Whether the first wing reads the second, when they have flown so.
#[inline]
pub(super) fn reads(state: &State, wings: [WingId; 2], own: Posture, theirs: Posture) -> bool {
    let evasion = theirs.evasion.map(|(pattern, _)| pattern);
    is_on(state) && own.attack.is_some_and(|attack| guess(state, wings, attack, evasion).read)
}

/// What a reading adds to that Offense.
pub(super) fn bonus(state: &State, offense: i32) -> i32 {
    rounded(offense.max(0) as u32 * u32::from(state.tables().rulings.reading_percent), 100) as i32
}

/// Whether the wing flew the pattern last round, and so may not now.
#[inline]
pub fn is_spent(state: &State, wing: WingId, pattern: PatternId) -> bool {
    is_on(state) && state.wing(wing).last_flown.contains(&Some(pattern))
}

pub(super) fn check_fresh(state: &State, wing: WingId, pattern: PatternId) -> Result<(), Refusal> {
    Refusal::FlownLastRound.unless(!is_spent(state, wing, pattern))
}

/// By direction, whether the wing could go that way this round, as its enemy can work out.
pub fn open_ways(state: &State, wing: WingId, role: Role) -> [bool; 4] {
    let mut open = [false; 4];
    open[course(state, None) as usize] = role == Role::Evasion;
    for id in plans::known(state, wing, role).filter(|&id| !is_spent(state, wing, id)) {
        let pattern = state.roster.pattern(id);
        open[pattern.goes() as usize] |= match pattern.effect {
            Effect::Close { gap, .. } => pairing::opponents(state, wing)
                .any(|foe| maneuver::is_dwarfed(state, wing, foe, gap)),
            _ => pattern.wings().contains(&1),
        };
    }
    open
}

/// The wings that attack this one alone, and so in a direction that it must guess.
pub fn guessers(state: &State, target: WingId) -> impl Iterator<Item = WingId> {
    let secret = state.engagements.iter().filter(|engagement| engagement.combined.is_none());
    secret.filter(move |attack| attack.target == target).map(|attack| attack.attackers[0])
}
