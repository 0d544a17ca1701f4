//! The choices with the best expected exchange of damage. Standing orders follow them, and the
//! screen suggests them. They read nothing that is secret.

use super::{
    WingId, maneuver,
    odds::{self, Prospects},
    pairing,
    patterns::PatternId,
    plans::{self, Habit, Plan, StandingOrders},
    reading,
    state::{Engagement, State},
};

/// The first of those with the highest value. Values that differ only by rounding count as equal.
fn best<T>(choices: impl Iterator<Item = T>, value: impl Fn(&T) -> f64) -> Option<T> {
    let valued = choices.map(|choice| (value(&choice), choice));
    valued
        .reduce(|best, next| if next.0 > best.0 + 1e-9 { next } else { best })
        .map(|(_, choice)| choice)
}

/// Expected damage dealt and taken, if the wing attacks that target and neither flies a pattern.
pub fn exchange(state: &State, wing: WingId, target: WingId) -> odds::Forecast {
    let answers = pairing::answers(state, target, state.engagements.len());
    let taken = if answers { odds::plain(state, target, wing) } else { 0.0 };
    odds::Forecast { dealt: odds::plain(state, wing, target), taken }
}

/// Where it takes the greatest share of the Size that is left, since a wing fires until it is gone.
pub fn target(state: &State, wing: WingId) -> Option<WingId> {
    best(pairing::targets(state, wing), |&target| {
        let (size, catches) =
            (f64::from(state.figures(target).size), maneuver::catches(state, wing, target));
        let coming: f64 =
            pairing::attackers(state, target).map(|other| odds::plain(state, other, target)).sum();
        let wasted = state.wing(target).withdrawing && !catches || coming >= size;
        if wasted { 0.0 } else { odds::plain(state, wing, target).min(size - coming) / size }
    })
}

/// The wing's best attack pattern when it attacks alone, as expected damage.
fn alone(state: &State, wing: WingId) -> f64 {
    let prospects = Prospects::of(state, wing);
    let attacks = plans::legal(state, wing).filter(|plan| plan.evasion.is_none());
    attacks.map(|plan| prospects.forecast(plan).dealt).fold(0.0, f64::max)
}

/// What the target's attackers deal if `group` fly together, and the rest each fly their best.
pub fn damage_on(state: &State, target: WingId, group: Option<&Engagement>) -> f64 {
    let joins = |wing: &WingId| group.is_some_and(|group| group.attackers.contains(wing));
    let rest = pairing::attackers(state, target).filter(|wing| !joins(wing));
    group.map_or(0.0, |group| odds::together(state, group))
        + rest.map(|wing| alone(state, wing)).sum::<f64>()
}

pub fn combination(state: &State, target: WingId) -> Option<Engagement> {
    let choices = [None].into_iter().chain(pairing::combinations(state, target).map(Some));
    best(choices, |group| damage_on(state, target, group.as_ref())).flatten()
}

/// A habit that cannot be followed this round gives way to no pattern, or to the odds if it is only
/// that the wing flew it last round. The attack's comes first.
pub fn plan(state: &State, wing: WingId, orders: StandingOrders) -> Plan {
    let mut choices: Vec<_> = plans::legal(state, wing).collect();
    let mut follow = |habit, of: fn(&Plan) -> Option<PatternId>| {
        if let Habit::Always(wanted) = habit
            && wanted.is_none_or(|pattern| !reading::is_spent(state, wing, pattern))
        {
            let wanted = wanted.filter(|_| choices.iter().any(|plan| of(plan) == wanted));
            choices.retain(|plan| of(plan) == wanted);
        }
    };
    follow(orders.attack, |plan| plan.attack);
    follow(orders.evasion, |plan| plan.evasion);
    let prospects = Prospects::of(state, wing);
    let value = |plan: &Plan| {
        let forecast = prospects.forecast(*plan);
        forecast.dealt - forecast.taken
    };
    best(choices.into_iter(), value).unwrap_or_default()
}
