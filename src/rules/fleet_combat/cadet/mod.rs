//! Fleet Combat's cadet: finish the weakest wing, and fly the patterns with the best expected value.

mod advice;
mod declaring;
mod effort;
mod guessing;
mod patterns;
mod targets;

use std::borrow::Cow;

use super::{
    FleetCombat, WingId, advice as by_the_odds,
    division::{self, WingPlan},
    figures::Figures,
    odds::Prospects,
    orders::Order,
    pairing,
    plans::{self, Plan},
    reading,
    state::{Decision, Engagement, State},
    terrain::Surroundings,
};
use crate::game::{
    Assignment, Seat, Side, SquadronId, Tactics,
    tactics::{best, cadets_plan},
};

/// The most wings whose patterns the admiral rethinks, and the most answers that it tries for each.
const MOST_TRIED: usize = 4;

impl Tactics for FleetCombat {
    type Memo = patterns::PatternCache;

    const HORIZON: u16 = 12;
    const EFFORT: u64 = 800_000;

    fn effort(view: &State) -> u64 {
        effort::share(view).min(Self::EFFORT)
    }

    fn cadet(view: &State, assignment: Assignment, cache: &mut Self::Memo, plan: &mut Vec<Order>) {
        let view = &*as_heeded(view, assignment);
        let (seat, is_assigned) = (assignment.seat, |wing: &WingId| assignment.has(*wing));
        match view.decision().map(|(_, decision)| decision) {
            Some(Decision::Divide) if assignment.has_all(view.commanded_by(seat)) => {
                plan.push(divide(view, seat))
            }
            Some(Decision::Declare)
                if let Some(order) = view.reserve.cadets_order(view, assignment, 0) =>
            {
                plan.push(Order::Ambush(order))
            }
            Some(Decision::Damage(_)) if assignment.squadrons.is_none() => {
                plan.push(Order::Strike(Vec::new()))
            }
            Some(Decision::Declare) => declaring::declare(view, assignment, plan),
            Some(Decision::Target(wing)) if assignment.has(wing) => {
                let target = best(pairing::targets(view, wing), |&target| {
                    targets::value(view, wing, target)
                });
                plan.extend(target.map(|(target, _)| Order::Attack { wing, target }));
            }
            Some(Decision::Combine(target))
                if assignment.has_all(pairing::attackers(view, target)) =>
            {
                plan.push(combining(cache.combination(view, target)));
            }
            Some(Decision::Patterns) => {
                let owing = plans::owed(view, seat).filter(is_assigned);
                let mut sealed = Vec::with_capacity(view.wings.len());
                owing.for_each(|wing| sealed.push((wing, cache.plan(view, wing))));
                plan.extend((!sealed.is_empty()).then_some(Order::Seal(sealed)));
            }
            _ => {}
        }
    }

    fn plans(view: &State, assignment: Assignment, cache: &mut Self::Memo) -> Vec<Vec<Order>> {
        let view = &*as_heeded(view, assignment);
        let cadets = cadets_plan::<Self>(view, assignment, cache);
        let others = match (view.decision().map(|(_, decision)| decision), &cadets[..]) {
            (Some(Decision::Divide), _) => {
                let mixed =
                    view.surroundings.asteroids.then(|| division::mixed(view, assignment.seat));
                let anew = [division::sensible(view, assignment.seat)].into_iter().chain(mixed);
                [Order::KeepWings].into_iter().chain(anew.map(Order::Divide)).collect()
            }
            (Some(Decision::Declare), _) => {
                let others = declaring::other_claimants(view, assignment, &cadets);
                return [cadets].into_iter().chain(others.into_iter().take(MOST_TRIED)).collect();
            }
            (Some(Decision::Target(wing)), _) => {
                let targets = targets::worthwhile(view, wing).into_iter().take(MOST_TRIED);
                targets.map(|target| Order::Attack { wing, target }).collect()
            }
            (Some(Decision::Combine(target)), _) => {
                pairing::combinations(view, target).map(Some).chain([None]).map(combining).collect()
            }
            (_, [Order::Seal(sealed)]) if reading::is_on(view) => {
                other_guesses(view, sealed, cache)
            }
            (_, [Order::Seal(sealed)]) => other_patterns(view, sealed),
            _ => Vec::new(),
        };
        [cadets].into_iter().chain(others.into_iter().map(|order| vec![order])).collect()
    }

    fn owner(view: &State, wing: SquadronId) -> Option<Seat> {
        view.wings.get(wing.index()).map(|wing| wing.seat)
    }

    fn has_one_answer(view: &State) -> bool {
        let Some((seat, Decision::Patterns)) = view.decision() else { return false };
        plans::owed(view, seat).all(|wing| {
            !view.figures(wing).has_second_weapon() && plans::legal(view, wing).nth(1).is_none()
        })
    }

    fn strength(state: &State, side: Side) -> f64 {
        // A wing's fire hardly depends on its Size, so a fleet's worth is the two multiplied.
        let figures = || state.in_action(side).map(|wing| state.figures(wing));
        let offense: f64 =
            figures().map(|wing| f64::from(wing.offense[0].max(wing.offense[1]))).sum();
        offense * figures().map(|wing| f64::from(wing.size)).sum::<f64>()
    }

    fn describe(view: &State, plan: &[Order]) -> Vec<String> {
        plan.iter().flat_map(|order| advice::describe(view, order)).collect()
    }
}

/// Terrain forbids no order, so one who ignores it can simply be shown none.
#[inline]
fn as_heeded<'a>(view: &'a State, assignment: Assignment) -> Cow<'a, State> {
    match assignment.heeds_terrain || view.surroundings == Surroundings::default() {
        true => Cow::Borrowed(view),
        false => Cow::Owned(State { surroundings: Surroundings::default(), ..view.clone() }),
    }
}

/// Every wing has a volley, so there should be as many as are allowed. Among asteroids it mixes its
/// ships, if that leaves fewer wings too large.
fn divide(view: &State, seat: Seat) -> Order {
    let side = view.roster.lineup.side_of(seat);
    let has_room = view.wings_of(side).count() < view.roster.fleet(side).wing_limit;
    let usual = has_room.then(|| division::sensible(view, seat));
    let large = |wings: &[WingPlan]| {
        let bulks = wings.iter().map(|wing| Figures::at_start(&view.roster, wing).bulk());
        bulks.filter(|&bulk| bulk > view.tables().maneuvers.small).count()
    };
    let mixed = view.surroundings.asteroids.then(|| division::mixed(view, seat));
    let otherwise = || large(&usual.clone().unwrap_or_else(|| division::current(view, seat)));
    mixed
        .filter(|mixed| large(mixed) < otherwise())
        .or(usual)
        .map_or(Order::KeepWings, Order::Divide)
}

fn combining(group: Option<Engagement>) -> Order {
    let together = |group: Engagement| {
        Some(Order::Combine { pattern: group.combined?, wings: group.attackers.to_vec() })
    };
    group.and_then(together).unwrap_or(Order::AttackSeparately)
}

/// The cadet's patterns, with one wing's turned another way.
fn other_guesses(
    view: &State,
    sealed: &[(WingId, Plan)],
    cache: &mut patterns::PatternCache,
) -> Vec<Order> {
    let mut orders = Vec::new();
    for (place, &(wing, held)) in sealed.iter().enumerate().take(MOST_TRIED) {
        for plan in guessing::other_ways(view, wing, cache.worths(view, wing), held) {
            let mut changed = sealed.to_vec();
            changed[place].1 = plan;
            orders.push(Order::Seal(changed));
        }
    }
    orders
}

/// The best patterns by the exact odds, and the cadet's with one wing's changed for its next best.
fn other_patterns(view: &State, sealed: &[(WingId, Plan)]) -> Vec<Order> {
    let mut exact = sealed.to_vec();
    for (wing, plan) in exact.iter_mut().take(MOST_TRIED) {
        *plan = by_the_odds::plan(view, *wing, plans::StandingOrders::BY_THE_ODDS);
    }
    let mut orders = vec![Order::Seal(exact)];
    for (place, &(wing, _)) in sealed.iter().enumerate().take(MOST_TRIED) {
        let prospects = Prospects::of(view, wing);
        let mut weighed: Vec<_> =
            plans::legal(view, wing).map(|plan| (prospects.forecast(plan), plan)).collect();
        weighed.sort_by(|(a, _), (b, _)| (b.dealt - b.taken).total_cmp(&(a.dealt - a.taken)));
        // The best with each attack, of those that differ in more than their names.
        let mut kept: Vec<(f64, Plan)> = Vec::new();
        for (forecast, plan) in weighed {
            if kept
                .iter()
                .all(|&(dealt, other)| other.attack != plan.attack && dealt != forecast.dealt)
            {
                kept.push((forecast.dealt, plan));
            }
        }
        for (_, plan) in kept.into_iter().take(MOST_TRIED) {
            let mut changed = sealed.to_vec();
            changed[place].1 = plan;
            orders.push(Order::Seal(changed));
        }
    }
    orders
}
