//! The start of a round: which wings withdraw, and which makes for the planet.

use super::targets;
use crate::{
    game::{Assignment, Side, tactics::best},
    rules::fleet_combat::{
        WingId, maneuver,
        orders::Order,
        state::{State, Wing},
        terrain, victory,
    },
};

/// A side with less than one part in this many of the enemy's Size withdraws, if it can get away.
const HOPELESS_ODDS: u32 = 4;

pub fn declare(view: &State, assignment: Assignment, plan: &mut Vec<Order>) {
    let (lineup, seat) = (&view.roster.lineup, assignment.seat);
    let side = lineup.side_of(seat);
    let lost = is_hopeless(view, side);
    let withdraws = |wing| {
        let catchers = || catchers(view, wing).count();
        if !targets::is_escaping(view, wing) {
            return lost && catchers() == 0;
        }
        // A catcher that an escort engages first cannot give chase. In the last round there is
        // nothing to lose by trying.
        let escorts = view.in_action(side).filter(|&other| !targets::is_escaping(view, other));
        catchers() <= escorts.count() || view.round >= lineup.round_limit
    };
    let own = || view.commanded_by(seat).filter(|&wing| assignment.has(wing));
    for wing in own() {
        let withdrawing = withdraws(wing);
        plan.extend(
            (withdrawing != view.wing(wing).withdrawing)
                .then_some(Order::Withdraw { wing, withdrawing }),
        );
    }
    // It leaves alone a wing that another player of its side has sent.
    if terrain::may_claim(view, side)
        && terrain::claimant(view, side).is_none_or(|sent| own().any(|wing| wing == sent))
    {
        let neediest = best(own().filter(|&wing| !withdraws(wing)), |&wing| need(view, wing));
        plan.extend(neediest.and_then(|(wing, _)| sending(view, wing)));
    }
    plan.extend(assignment.has_all(view.commanded_by(seat)).then_some(Order::Ready));
}

/// The cadet's declaration, with each other wing sent to the planet in turn.
pub fn other_claimants(view: &State, assignment: Assignment, cadets: &[Order]) -> Vec<Vec<Order>> {
    if !terrain::may_claim(view, view.roster.lineup.side_of(assignment.seat))
        || cadets.iter().any(|order| matches!(order, Order::Withdraw { .. }))
    {
        return Vec::new();
    }
    let able = |&wing: &WingId| assignment.has(wing) && !view.wing(wing).withdrawing;
    let mut wings: Vec<_> = view.commanded_by(assignment.seat).filter(able).collect();
    wings.sort_by(|&a, &b| need(view, b).total_cmp(&need(view, a)));
    let ready = || cadets.contains(&Order::Ready).then_some(Order::Ready);
    wings.into_iter().map(|wing| sending(view, wing).into_iter().chain(ready()).collect()).collect()
}

/// None if it has been sent already.
fn sending(view: &State, wing: WingId) -> Option<Order> {
    (terrain::claimant(view, view.wing(wing).side) != Some(wing))
        .then_some(Order::SendToPlanet { wing })
}

/// How much the enemy wants to attack it, by how likely it is to reach the planet first.
fn need(view: &State, wing: WingId) -> f32 {
    let foes = view.in_action(view.wing(wing).side.enemy());
    foes.map(|foe| targets::value(view, foe, wing)).sum::<f32>()
        * f32::from(view.figures(wing).tactical)
}

fn catchers(view: &State, wing: WingId) -> impl Iterator<Item = WingId> {
    view.in_action(view.wing(wing).side.enemy())
        .filter(move |&foe| maneuver::catches(view, foe, wing))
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
