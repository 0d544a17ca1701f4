//! Fleet Combat's cadet: finish the weakest wing, and fly the patterns with the best expected value.

mod advice;
mod patterns;

use super::{
    FleetCombat, WingId, advice as by_the_odds, division, maneuver,
    odds::Prospects,
    orders::Order,
    pairing,
    plans::{self, Plan},
    state::{Decision, Engagement, State, Wing},
    victory,
};
use crate::game::{
    Assignment, Seat, Side, Tactics,
    tactics::{AT_STAKE, best, cadets_plan},
};

/// A side with less than one part in this many of the enemy's Size withdraws, if it can get away.
const HOPELESS_ODDS: u32 = 4;
/// The most wings whose patterns the admiral rethinks, and the most plans that it tries for each.
const MOST_TRIED: usize = 4;

impl Tactics for FleetCombat {
    type Memo = patterns::PatternCache;

    const HORIZON: u16 = 12;
    const EFFORT: u64 = 800_000;

    fn cadet(view: &State, assignment: Assignment, cache: &mut Self::Memo, plan: &mut Vec<Order>) {
        let (seat, is_assigned) = (assignment.seat, |wing: &WingId| assignment.has(*wing));
        let has_every_wing = || assignment.has_all(view.commanded_by(seat));
        match view.decision().map(|(_, decision)| decision) {
            Some(Decision::Divide) if has_every_wing() => {
                plan.push(Order::Divide(divide(view, seat)))
            }
            Some(Decision::Declare) => {
                let (lost, enemy) = (
                    is_hopeless(view, view.roster.lineup.side_of(seat)),
                    view.roster.lineup.side_of(seat).enemy(),
                );
                let lineup = &view.roster.lineup;
                let has_exit = lineup.mission.as_ref().is_some_and(|aim| aim.exit().is_some());
                for wing in view.commanded_by(seat).filter(is_assigned) {
                    let escaping = has_exit && is_at_stake(view, wing);
                    let is_clear =
                        || !view.in_action(enemy).any(|foe| maneuver::catches(view, foe, wing));
                    // In the last round there is nothing to lose by trying.
                    let withdrawing = (lost || escaping) && is_clear()
                        || escaping && view.round >= lineup.round_limit;
                    plan.extend(
                        (withdrawing != view.wing(wing).withdrawing)
                            .then_some(Order::Withdraw { wing, withdrawing }),
                    );
                }
                plan.extend(has_every_wing().then_some(Order::Ready));
            }
            Some(Decision::Target(wing)) if assignment.has(wing) => {
                let target =
                    best(pairing::targets(view, wing), |&target| target_value(view, wing, target));
                plan.extend(target.map(|(target, _)| Order::Attack { wing, target }));
            }
            Some(Decision::Combine(target))
                if assignment.has_all(pairing::attackers(view, target)) =>
            {
                plan.push(combining(cache.combination(view, target)));
            }
            Some(Decision::Patterns) => {
                let owing = plans::owed(view, seat).filter(is_assigned);
                let mut sealed = Vec::new();
                owing.for_each(|wing| sealed.push((wing, cache.plan(view, wing))));
                plan.extend((!sealed.is_empty()).then_some(Order::Seal(sealed)));
            }
            _ => {}
        }
    }

    fn plans(view: &State, assignment: Assignment, cache: &mut Self::Memo) -> Vec<Vec<Order>> {
        let cadets = cadets_plan::<Self>(view, assignment, cache);
        let others = match (view.decision().map(|(_, decision)| decision), &cadets[..]) {
            (Some(Decision::Divide), _) => [division::current, division::sensible]
                .map(|divide| Order::Divide(divide(view, assignment.seat)))
                .to_vec(),
            (Some(Decision::Target(wing)), _) => {
                pairing::targets(view, wing).map(|target| Order::Attack { wing, target }).collect()
            }
            (Some(Decision::Combine(target)), _) => {
                pairing::combinations(view, target).map(Some).chain([None]).map(combining).collect()
            }
            (_, [Order::Seal(sealed)]) => other_patterns(view, sealed),
            _ => Vec::new(),
        };
        [cadets].into_iter().chain(others.into_iter().map(|order| vec![order])).collect()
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

/// Every wing has a volley, so there should be as many as are allowed.
fn divide(view: &State, seat: Seat) -> Vec<division::WingPlan> {
    let side = view.roster.lineup.side_of(seat);
    match view.wings_of(side).count() < view.roster.fleet(side).wing_limit {
        true => division::sensible(view, seat),
        false => division::current(view, seat),
    }
}

fn is_hopeless(view: &State, side: Side) -> bool {
    let mut sizes = [0; 2];
    for wing in view.wings_that(Wing::in_action) {
        sizes[view.wing(wing).side.index()] += view.figures(wing).size;
    }
    // A side that began as the weaker may still win on the share that it has lost.
    let lost = |side| victory::losses(view, side).percent();
    sizes[side.index()] * HOPELESS_ODDS < sizes[side.enemy().index()]
        && view.roster.lineup.mission.is_none()
        && lost(side) > lost(side.enemy())
}

/// Whether it has a ship that the objective names.
fn is_at_stake(view: &State, id: WingId) -> bool {
    let (wing, mission) = (view.wing(id), view.roster.lineup.mission.as_ref());
    let aboard = |ship| view.left(ship) > 0 && wing.plan.ships.contains(&ship);
    mission.is_some_and(|mission| mission.ships_of(wing.side).any(aboard))
}

/// The share of the target that one hit would take, by how much the target's own fire hurts.
fn target_value(view: &State, wing: WingId, target: WingId) -> f32 {
    let through = |wing, target| {
        let (wing, target) = (view.figures(wing), view.figures(target));
        f32::from(
            (wing.offense[0].max(wing.offense[1]) + u16::from(wing.key[0]))
                .saturating_sub(target.defense),
        )
    };
    let coming: f32 = pairing::attackers(view, target).map(|other| through(other, target)).sum();
    let left = view.figures(target).size as f32 - coming * 0.8;
    if left <= 0.0 || view.wing(target).withdrawing && !maneuver::catches(view, wing, target) {
        return 0.0;
    }
    let urgency = if is_at_stake(view, target) { AT_STAKE } else { 1.0 };
    urgency * (through(wing, target) + 0.5).min(left) * (through(target, wing) + 2.0) / left
}

fn combining(group: Option<Engagement>) -> Order {
    let together = |group: Engagement| {
        Some(Order::Combine { pattern: group.combined?, wings: group.attackers.to_vec() })
    };
    group.and_then(together).unwrap_or(Order::AttackSeparately)
}

/// The best patterns by the exact odds, and the cadet's with one wing's changed for its next best.
fn other_patterns(view: &State, sealed: &[(WingId, Plan)]) -> Vec<Order> {
    let exact = |&(wing, _): &(WingId, Plan)| {
        (wing, by_the_odds::plan(view, wing, plans::StandingOrders::BY_THE_ODDS))
    };
    let mut orders = vec![Order::Seal(sealed.iter().map(exact).collect())];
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
