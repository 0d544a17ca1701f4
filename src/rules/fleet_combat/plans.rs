//! The patterns that a wing means to fly: chosen in secret, or left to standing orders.

use serde::{Deserialize, Serialize};

use super::{
    WingId, advice,
    events::Event,
    figures::Weapon,
    maneuver, pairing,
    patterns::{Effect, PatternId, Role},
    reading,
    refusal::Refusal,
    state::{Beat, Decision, Stage, State, Wing},
};
use crate::game::{Emit, Refusing, Seat};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Plan {
    /// None for a wing in a combined attack, whose pattern has been declared openly.
    pub attack: Option<PatternId>,
    pub evasion: Option<PatternId>,
    pub weapon: Weapon,
}

impl Plan {
    pub fn patterns(self) -> impl Iterator<Item = PatternId> {
        self.attack.into_iter().chain(self.evasion)
    }

    pub fn of_role(self, role: Role) -> Option<PatternId> {
        [self.attack, self.evasion][role as usize]
    }

    /// As in "Attack Alpha and Evasive Beta", if it has any pattern.
    pub fn patterns_in_words(self, state: &State) -> Option<String> {
        let titles = self.patterns().map(|pattern| reading::title(state, pattern));
        titles.reduce(|attack, evasion| format!("{attack} and {evasion}"))
    }
}

/// What a wing does without being asked. It always fires its stronger weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StandingOrders {
    /// Whether it also picks its own target, and any combined pattern, by the odds.
    pub chooses_target: bool,
    pub attack: Habit,
    pub evasion: Habit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Habit {
    BestOdds,
    /// This pattern whenever it is allowed, or no pattern.
    Always(Option<PatternId>),
}

impl StandingOrders {
    pub const BY_THE_ODDS: Self =
        Self { chooses_target: true, attack: Habit::BestOdds, evasion: Habit::BestOdds };

    pub(super) fn check(self, state: &State, wing: WingId) -> Result<(), Refusal> {
        for (habit, role) in [(self.attack, Role::Attack), (self.evasion, Role::Evasion)] {
            if let Habit::Always(Some(pattern)) = habit {
                check_known(state, wing, pattern, role)?;
                check_numbers(state, pattern, 1)?;
            }
        }
        Ok(())
    }
}

pub fn known(state: &State, wing: WingId, role: Role) -> impl Iterator<Item = PatternId> {
    let patterns = state.roster.fleet(state.wing(wing).side).patterns.iter().copied();
    patterns.filter(move |&pattern| state.roster.pattern(pattern).role == role)
}

/// The wing's patterns, in groups between which the rules in force make no difference. An option
/// that tells patterns apart belongs in this key.
pub fn known_alike(state: &State, wing: WingId, role: Role) -> Vec<Vec<PatternId>> {
    let key = |id| {
        let pattern = state.roster.pattern(id);
        let read =
            reading::is_on(state).then(|| (pattern.goes(), reading::is_spent(state, wing, id)));
        (pattern.complexity, pattern.effect, pattern.exclusive, read)
    };
    let mut groups: Vec<Vec<PatternId>> = Vec::new();
    for pattern in known(state, wing, role) {
        match groups.iter_mut().find(|group| key(group[0]) == key(pattern)) {
            Some(group) => group.push(pattern),
            None => groups.push(vec![pattern]),
        }
    }
    groups
}

pub(super) fn check_known(
    state: &State,
    wing: WingId,
    pattern: PatternId,
    role: Role,
) -> Result<(), Refusal> {
    let patterns = &state.roster.fleet(state.wing(wing).side).patterns;
    // Most fleets know every pattern, each at its own place.
    let known =
        patterns.get(usize::from(pattern.0)) == Some(&pattern) || patterns.contains(&pattern);
    Refusal::UnknownPattern.unless(known && state.roster.pattern(pattern).role == role)
}

pub(super) fn check_numbers(
    state: &State,
    pattern: PatternId,
    wings: usize,
) -> Result<(), Refusal> {
    match state.roster.pattern(pattern).wings() {
        allowed if allowed.contains(&wings) => Ok(()),
        allowed if allowed.start() == allowed.end() => Err(Refusal::NeedsExactly(*allowed.start())),
        allowed => Err(Refusal::NeedsAtLeast(*allowed.start())),
    }
}

pub fn check(state: &State, wing: WingId, plan: Plan) -> Result<(), Refusal> {
    check_for_this_round(state, wing, plan)?;
    plan.patterns().try_for_each(|pattern| reading::check_fresh(state, wing, pattern))
}

/// Takes no notice of what the wing flew last round.
fn check_for_this_round(state: &State, wing: WingId, plan: Plan) -> Result<(), Refusal> {
    let attack = pairing::attack_of(state, wing).map(|(_, attack)| attack);
    // Against that foe, or else against any.
    let close_enough = |pattern, only: Option<WingId>| {
        let Effect::Close { gap, .. } = state.roster.pattern(pattern).effect else { return Ok(()) };
        let mut foes =
            pairing::opponents(state, wing).filter(|&foe| only.is_none_or(|only| only == foe));
        Refusal::NotSmallEnough(gap)
            .unless(foes.any(|foe| maneuver::is_dwarfed(state, wing, foe, gap)))
    };
    if let Some(pattern) = plan.attack {
        let attack =
            attack.filter(|attack| attack.combined.is_none()).ok_or(Refusal::NotAttacking)?;
        check_known(state, wing, pattern, Role::Attack)?;
        check_numbers(state, pattern, 1)?;
        close_enough(pattern, Some(attack.target))?;
    }
    let Some(evasion) = plan.evasion else { return Ok(()) };
    check_known(state, wing, evasion, Role::Evasion)?;
    close_enough(evasion, None)?;
    let flown = plan.attack.or(attack.and_then(|attack| attack.combined));
    let exclusive = |pattern| state.roster.pattern(pattern).exclusive;
    Refusal::Exclusive.unless(flown.is_none_or(|attack| !exclusive(attack) && !exclusive(evasion)))
}

/// Every plan that the wing may choose with its stronger weapon. The first has no pattern.
pub fn legal(state: &State, wing: WingId) -> impl Iterator<Item = Plan> {
    legal_if_fresh(state, wing).filter(move |&plan| is_fresh(state, wing, plan))
}

#[inline]
pub(super) fn is_fresh(state: &State, wing: WingId, plan: Plan) -> bool {
    plan.patterns().all(|pattern| !reading::is_spent(state, wing, pattern))
}

/// As [`legal`], with the plans that repeat a pattern of last round's.
pub(super) fn legal_if_fresh(state: &State, wing: WingId) -> impl Iterator<Item = Plan> {
    let choices = move |role| [None].into_iter().chain(known(state, wing, role).map(Some));
    let bare = Plan { weapon: state.figures(wing).stronger_weapon(), ..Plan::default() };
    let allowed = move |plan: &Plan| check_for_this_round(state, wing, *plan).is_ok();
    let attacks = choices(Role::Attack).map(move |attack| Plan { attack, ..bare }).filter(allowed);
    attacks
        .flat_map(move |plan| choices(Role::Evasion).map(move |evasion| Plan { evasion, ..plan }))
        .filter(allowed)
}

/// The seat's wings that it has still to choose patterns for.
pub fn owed(state: &State, seat: Seat) -> impl Iterator<Item = WingId> {
    state.wings_that(move |wing| owes(wing, seat))
}

pub(super) fn owes(wing: &Wing, seat: Seat) -> bool {
    let undecided = wing.turn.plan.is_none() && wing.standing_orders.is_none();
    wing.seat == seat && undecided && wing.turn.engaged && wing.in_action()
}

/// Asks each seat for the plans that it owes, and then reveals them all.
pub(super) fn gather(state: &State, events: &mut Vec<Event>) {
    if let Some(seat) = state.roster.lineup.seats().find(|&seat| owed(state, seat).next().is_some())
    {
        return events.emit(Event::Asked(seat, Decision::Patterns));
    }
    for wing in state.wings_that(|wing| wing.turn.engaged) {
        let standing =
            || state.wing(wing).standing_orders.map(|orders| advice::plan(state, wing, orders));
        events.emit(Event::Revealed {
            wing,
            plan: state.wing(wing).turn.plan.or_else(standing).unwrap_or_default(),
        });
    }
    let fighting = !state.engagements.is_empty();
    events.emit(Event::StageBegan(if fighting {
        Stage::Fighting(0, Beat::Maneuvers)
    } else {
        Stage::Ending
    }));
}
