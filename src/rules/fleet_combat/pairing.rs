//! Who attacks whom, and which attackers fly a pattern together.

use super::{
    WingId, Wings, advice,
    events::Event,
    patterns::{PatternId, Role},
    plans, reading,
    refusal::Refusal,
    state::{Decision, Engagement, Stage, State, Wing},
};
use crate::game::{Refusing, Side};

pub fn is_engaged(state: &State, wing: WingId) -> bool {
    state.wing(wing).turn.engaged
}

/// The wings that this one attacks, or is attacked by.
pub fn opponents(state: &State, wing: WingId) -> impl Iterator<Item = WingId> {
    let opposite = state.engagements.iter().filter(move |engagement| engagement.involves(wing));
    let sides = opposite.map(move |engagement| {
        if engagement.target == wing {
            &engagement.attackers[..]
        } else {
            std::slice::from_ref(&engagement.target)
        }
    });
    sides.flatten().copied()
}

pub fn attackers(state: &State, target: WingId) -> impl Iterator<Item = WingId> {
    let on_it = state.engagements.iter().filter(move |engagement| engagement.target == target);
    let count = state.wing(target).turn.attackers;
    on_it.flat_map(|engagement| engagement.attackers.iter().copied()).take(count.into())
}

/// The wing's own attack, and its place in the round's list.
pub fn attack_of(state: &State, wing: WingId) -> Option<(usize, &Engagement)> {
    state
        .engagements
        .iter()
        .enumerate()
        .find(|(_, engagement)| engagement.attackers.contains(&wing))
}

/// Whether the wing is in any engagement before that place in the list.
pub fn is_engaged_before(state: &State, wing: WingId, place: usize) -> bool {
    state.engagements.iter().take(place).any(|engagement| engagement.involves(wing))
}

/// Whether a target at that place in the list has its volley left to fire back.
pub fn answers(state: &State, target: WingId, place: usize) -> bool {
    !state.wing(target).withdrawing && !is_engaged_before(state, target, place)
}

/// Whether the wing may attack an enemy that is already engaged.
fn may_pile_on(state: &State, wing: WingId) -> bool {
    let enemy = state.wing(wing).side.enemy();
    state.roster.options.free_targeting
        || !state.wings.iter().any(|wing| wing.side == enemy && wing.is_free())
}

pub fn check_target(state: &State, wing: WingId, target: WingId) -> Result<(), Refusal> {
    let enemy = state.wing(wing).side.enemy();
    let target =
        state.wings.get(target.index()).filter(|target| target.side == enemy && target.in_action());
    Refusal::AlreadyEngaged
        .unless(!target.ok_or(Refusal::NoSuchTarget)?.turn.engaged || may_pile_on(state, wing))
}

pub fn targets(state: &State, wing: WingId) -> impl Iterator<Item = WingId> {
    let (enemies, any) = (state.in_action(state.wing(wing).side.enemy()), may_pile_on(state, wing));
    enemies.filter(move |&target| any || !is_engaged(state, target))
}

/// Whether the wing's player chooses its targets, and not its standing orders.
fn asks(state: &State, wing: WingId) -> bool {
    state.wing(wing).standing_orders.is_none_or(|orders| !orders.chooses_target)
}

/// The next pairing, or the question that leads to it.
#[inline]
pub(super) fn pair(state: &State) -> Event {
    let free = state.wings_that(Wing::is_free);
    let Some(wing) = free.min_by_key(|&wing| state.wing(wing).turn.place) else {
        return Event::StageBegan(Stage::BreakingOff);
    };
    let mut targets = targets(state, wing);
    let target = match (targets.next(), targets.next()) {
        (only, None) => only,
        _ if asks(state, wing) => {
            return Event::Asked(state.wing(wing).seat, Decision::Target(wing));
        }
        _ => advice::target(state, wing),
    };
    target.map_or(Event::StageBegan(Stage::BreakingOff), |target| Event::Targeted { wing, target })
}

/// With more wings than this still to pair, the ways are too many to go through.
const MOST_FOLLOWED: usize = 8;

/// The other pairs of wings that must then fight, whatever anyone chooses next. Each has the wing of
/// this one's side first.
pub fn forced(state: &State, wing: WingId, target: WingId) -> Vec<[WingId; 2]> {
    let mut pairs = forced_after(state.clone(), wing, target);
    pairs.remove(0);
    if state.wing(wing).side == Side::Second {
        pairs.iter_mut().for_each(|pair| pair.reverse());
    }
    pairs
}

/// From that pair on, each with the first side's wing first.
fn forced_after(mut state: State, wing: WingId, target: WingId) -> Vec<[WingId; 2]> {
    let own = if state.wing(wing).side == Side::First { [wing, target] } else { [target, wing] };
    state.apply(&Event::Targeted { wing, target });
    let later = match pair(&state) {
        Event::Targeted { wing, target } => forced_after(state, wing, target),
        Event::Asked(_, Decision::Target(next))
            if state.wings_that(Wing::is_free).count() <= MOST_FOLLOWED =>
        {
            let mut ways =
                targets(&state, next).map(|target| forced_after(state.clone(), next, target));
            let mut common = ways.next().unwrap_or_default();
            while !common.is_empty()
                && let Some(way) = ways.next()
            {
                common.retain(|pair| way.contains(pair));
            }
            common
        }
        _ => Vec::new(),
    };
    [vec![own], later].concat()
}

/// The attack that these wings would make together.
pub fn combination(
    state: &State,
    target: WingId,
    pattern: PatternId,
    wings: &[WingId],
) -> Result<Engagement, Refusal> {
    let joining: Wings = attackers(state, target).filter(|wing| wings.contains(wing)).collect();
    Refusal::NotYourWing.unless(joining.len() == wings.len())?;
    Refusal::NeedsAtLeast(2).unless(joining.len() >= 2)?;
    plans::check_known(state, joining[0], pattern, Role::Attack)?;
    plans::check_numbers(state, pattern, joining.len())?;
    joining.iter().try_for_each(|&wing| reading::check_fresh(state, wing, pattern))?;
    Ok(Engagement { attackers: joining, target, combined: Some(pattern) })
}

/// Each pattern that the target's attackers could fly together, with as many of them as it takes.
pub fn combinations(state: &State, target: WingId) -> impl Iterator<Item = Engagement> {
    let wings: Wings = attackers(state, target).collect();
    let known = state.roster.fleet(state.wing(target).side.enemy()).joint_patterns.iter();
    known.filter_map(move |&pattern| {
        let fresh = wings.iter().copied().filter(|&wing| !reading::is_spent(state, wing, pattern));
        let attackers: Wings = fresh.take(*state.roster.pattern(pattern).wings().end()).collect();
        let allowed =
            attackers.len() >= 2 && plans::check_numbers(state, pattern, attackers.len()).is_ok();
        allowed.then_some(Engagement { attackers, target, combined: Some(pattern) })
    })
}

/// The next declaration of a combined pattern, or the question that leads to it.
#[inline]
pub(super) fn combine(state: &State) -> Event {
    let mut open = state.wings_that(|wing| wing.turn.attackers > 1 && !wing.turn.attackers_settled);
    let Some(target) = open.find(|&target| combinations(state, target).next().is_some()) else {
        return Event::StageBegan(Stage::Planning);
    };
    match attackers(state, target).find(|&wing| asks(state, wing)) {
        Some(wing) => Event::Asked(state.wing(wing).seat, Decision::Combine(target)),
        None => advice::combination(state, target)
            .map_or(Event::NotCombined { target }, Event::Combined),
    }
}
