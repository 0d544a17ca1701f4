//! What a saved event must be like, if the rules and the screen are to rely on it.

use std::sync::Arc;

use super::{
    WingId,
    division::{self, WingPlan},
    edit::Change,
    events::Event,
    figures::Figures,
    pairing,
    patterns::{PatternId, Role},
    plans::{self, Habit, StandingOrders},
    roster::{LARGEST_RATING, LARGEST_SIZE, MOST_SHIPS, Roster},
    state::{Decision, Engagement, Stage, State},
};
use crate::game::{Flaw, Seat, ShipId, are_distinct};

const OUT_OF_ORDER: &str = "a part of the round is out of order";

pub(super) fn opening(view: &State) -> Result<(), Flaw> {
    view.roster.vet()?;
    Flaw::unless_opening(view.damage.len() == view.roster.ship_ids().len())?;
    for wing in &view.wings {
        Flaw::unless_seated(&view.roster.lineup, wing.seat)?;
        plan(view, wing.seat, &wing.plan)?;
    }
    let wings = view.wings.iter().map(|wing| (wing.seat, WingPlan::clone(&wing.plan)));
    let opening = State::new(Arc::new(Roster::clone(&view.roster)), wings.collect());
    let (hidden, reserve) = (view.hidden, view.reserve.clone());
    Flaw::unless_opening(*view == State { hidden, reserve, ..opening })?;
    for seat in view.roster.lineup.seats() {
        Flaw::unless_opening(division::check(view, seat, &division::current(view, seat)).is_ok())?;
    }
    view.reserve.vet_opening(view)
}

pub(super) fn event(state: &State, event: &Event) -> Result<(), Flaw> {
    let (lineup, tables) = (&state.roster.lineup, state.tables());
    let (wing, ship) = (|id| wing(state, id), |id| ship(state, id));
    let during = |stage| Flaw::unless(state.stage == stage, OUT_OF_ORDER);
    match *event {
        Event::Reserve(ref event) => event.vet(lineup, |seat, force| force.vet(state, seat)),
        Event::PlansSeen { ref wings, .. } => {
            for &(orders, plan) in wings {
                let chosen = plan.map_or([None; 2], |plan| [plan.attack, plan.evasion]);
                habits(state, orders).and(patterns(state, chosen))?;
            }
            Err(Flaw::redacted())
        }
        Event::Asked(seat, _) | Event::Ready { seat } => Flaw::unless_seated(lineup, seat),
        // Only a new round ends the division, and nothing goes back to it.
        Event::StageBegan(stage) => {
            Flaw::unless(state.round > 0 && stage != Stage::Dividing, OUT_OF_ORDER)
        }
        Event::Divided { seat, ref wings } => {
            during(Stage::Dividing).and(divided(state, seat, wings))
        }
        Event::RoundBegan { round } => Flaw::unless_next_round(lineup, state.round, round),
        Event::Arrived { wing: id } => {
            wing(id)?;
            Flaw::unless(state.wing(id).is_expected(), "a wing arrives that was not expected")
        }
        Event::StandingOrdersSet { wing: id, orders } => wing(id).and(habits(state, orders)),
        Event::WithdrawalDeclared { wing: id, .. } | Event::SentToPlanet { wing: id } => {
            during(Stage::Declaring).and(wing(id))
        }
        Event::InitiativeRolled { wing: id, .. }
        | Event::TieRolled { wing: id, .. }
        | Event::NotCombined { target: id }
        | Event::Earned { wing: id, .. }
        | Event::PlanetHeld { wing: id }
        | Event::Collided { wing: id, .. }
        | Event::Spread { wing: id, .. }
        | Event::Assigned { wing: id, .. }
        | Event::WingDestroyed { wing: id } => wing(id),
        Event::Ranked { wing: id, place } => {
            wing(id).and(Flaw::unless_among("place", place, state.wings.len()))
        }
        Event::Targeted { wing: id, target } => {
            during(Stage::Pairing).and(wing(id)).and(wing(target))?;
            let (own, other) = (state.wing(id), state.wing(target));
            let possible = own.is_free() && other.in_action() && own.side != other.side;
            Flaw::unless(possible, "a wing makes an attack that it cannot")
        }
        Event::Withdrew { wing: id } => {
            during(Stage::BreakingOff).and(wing(id))?;
            let free = state.wing(id).in_action() && pairing::attack_of(state, id).is_none();
            Flaw::unless(free, "a wing withdraws that cannot")
        }
        Event::Caught { wing: id, by } => wing(id).and(wing(by)),
        Event::Combined(ref group) => during(Stage::Combining).and(combined(state, group)),
        Event::Sealed { wing: id, plan } | Event::Revealed { wing: id, plan } => {
            wing(id).and(patterns(state, [plan.attack, plan.evasion]))
        }
        Event::Flown(ref test) => {
            wing(test.wing).and(wing(test.foe))?;
            Flaw::unless_among("pattern", test.pattern.0, tables.patterns.rows.len())
        }
        Event::Narrated(seat) => seat.map_or(Ok(()), |seat| Flaw::unless_seated(lineup, seat)),
        Event::Chosen(ref ships) => ships.iter().try_for_each(|&id| ship(id)),
        Event::Guessed(guess) => wing(guess.wing).and(wing(guess.target)),
        Event::Fired(ref volley) => wing(volley.wing).and(wing(volley.target)),
        Event::Pooled { target, wings, .. } => {
            wing(target).and(Flaw::unless(wings > 0, "a pack has no wing"))
        }
        Event::ShipHit { wing: id, ship, damage: all, .. } => {
            wing(id).and(damage(state, ship, all))
        }
        Event::Recalculated { wing: id, figures: left, .. } => wing(id).and(figures(left)),
        Event::CommandShipLost { wing: id, ship: lost }
        | Event::KeyShipLost { wing: id, ship: lost } => wing(id).and(ship(lost)),
        Event::FateTold(fate) => {
            ship(fate.ship).and(Flaw::unless_among("fate", fate.row, tables.fates.rows.len()))
        }
        Event::Timed { .. } | Event::Retimed { .. } | Event::Shortened { .. } => {
            Flaw::unless(state.standing.verdict.is_some(), OUT_OF_ORDER)
        }
        Event::Edited(id, ref change) => wing(id).and(match **change {
            Change::Joined(id) | Change::Removed(id) => ship(id),
            Change::Damaged(ship, all) => damage(state, ship, all),
            Change::Modified(..) => Ok(()),
            Change::Arrived(ship, ref class, ref spec) => {
                state.roster.vet_recruit(ship, class, spec)
            }
        }),
        Event::Reformed { wing: id, plan: ref new, figures: now, command_lost } => {
            wing(id)?;
            plan(state, state.wing(id).seat, new).and(figures(now))?;
            let others = state.wing_ids().filter(|&other| other != id);
            let ships = others.flat_map(|other| &state.wing(other).plan.ships).chain(&new.ships);
            let possible =
                are_distinct(ships.collect::<Vec<_>>().iter()) && command_lost <= Some(state.round);
            Flaw::unless(possible, "a wing is given ships that it cannot have")
        }
        Event::Parley(_) => Ok(()),
    }
}

pub(super) fn state(state: &State) -> Result<(), Flaw> {
    if let Stage::Fighting(number, _) = state.stage {
        Flaw::unless_among("engagement", number, state.engagements.len())?;
    }
    for wing in state.wings.iter().filter(|wing| wing.in_action()) {
        let lives =
            wing.figures.ships > 0 && wing.plan.ships.iter().any(|&ship| state.left(ship) > 0);
        Flaw::unless(lives && wing.figures.size > 0, "a wing is in action with no ship")?;
    }
    let Some((seat, decision)) = state.awaited else { return Ok(()) };
    let can_answer = match (decision, state.stage) {
        (Decision::Divide, Stage::Dividing) => state.commanded_by(seat).next().is_some(),
        (Decision::Declare, Stage::Declaring) => true,
        (Decision::Target(id), Stage::Pairing) => {
            wing(state, id)?;
            let own = state.wing(id);
            own.seat == seat && own.is_free() && pairing::targets(state, id).next().is_some()
        }
        (Decision::Combine(target), Stage::Combining) => {
            wing(state, target)?;
            let turn = state.wing(target).turn;
            turn.attackers > 1 && !turn.attackers_settled
        }
        (Decision::Damage(id), Stage::Fighting(..)) => {
            state.hits.front().is_some_and(|hit| hit.wing == id)
        }
        (Decision::Patterns, Stage::Planning) => plans::owed(state, seat).next().is_some(),
        _ => false,
    };
    Flaw::unless(can_answer, "it asks a question that has no answer")
}

/// A wing's id can change until the division is over.
fn wing(state: &State, id: WingId) -> Result<(), Flaw> {
    Flaw::unless(state.round > 0, OUT_OF_ORDER)?;
    Flaw::unless_among("wing", id.0, state.wings.len())
}

fn ship(state: &State, id: ShipId) -> Result<(), Flaw> {
    Flaw::unless_among("ship", id.0, state.damage.len())
}

fn damage(state: &State, id: ShipId, damage: u8) -> Result<(), Flaw> {
    ship(state, id)?;
    Flaw::unless(damage <= state.roster.ship(id).size, "a ship has more damage than Size")
}

pub(super) fn figures(figures: Figures) -> Result<(), Flaw> {
    let possible = usize::from(figures.ships) <= MOST_SHIPS
        && figures.size <= u32::from(LARGEST_SIZE) * MOST_SHIPS as u32
        && figures.offense.iter().all(|&offense| offense <= LARGEST_RATING);
    Flaw::unless(possible, "a wing has figures that no ships could give")
}

/// An attack pattern, and an evasive one.
fn patterns(state: &State, chosen: [Option<PatternId>; 2]) -> Result<(), Flaw> {
    let rows = &state.tables().patterns.rows;
    let fits = |(pattern, role): (Option<PatternId>, Role)| {
        pattern.is_none_or(|id| rows.get(usize::from(id.0)).is_some_and(|row| row.role == role))
    };
    let known = chosen.into_iter().zip([Role::Attack, Role::Evasion]).all(fits);
    Flaw::unless(known, "there is no such pattern")
}

fn habits(state: &State, orders: Option<StandingOrders>) -> Result<(), Flaw> {
    let always = |habit| if let Habit::Always(pattern) = habit { pattern } else { None };
    patterns(state, orders.map_or([None; 2], |own| [own.attack, own.evasion].map(always)))
}

fn plan(state: &State, seat: Seat, plan: &WingPlan) -> Result<(), Flaw> {
    plan.ships.iter().try_for_each(|&id| ship(state, id))?;
    let commanders = &state.roster.fleet(state.roster.lineup.side_of(seat)).commanders;
    plan.commander.map_or(Ok(()), |one| Flaw::unless_among("commander", one, commanders.len()))?;
    let mut ranked = plan.command_ship.into_iter().chain(plan.key_ship.map(|key| key.ship));
    let own = !plan.ships.is_empty()
        && plan.ships.iter().all(|&id| state.roster.ship(id).seat == seat)
        && ranked.all(|ship| plan.ships.contains(&ship));
    Flaw::unless(own, "a wing has ships that are not its own")
}

fn divided(state: &State, seat: Seat, wings: &[(Arc<WingPlan>, Figures)]) -> Result<(), Flaw> {
    Flaw::unless_seated(&state.roster.lineup, seat)?;
    wings.iter().try_for_each(|(own, start)| plan(state, seat, own).and(figures(*start)))?;
    let whole = division::places_each_ship(state, seat, wings.iter().map(|(plan, _)| &**plan));
    let allowed = wings.len() <= division::allowance(state, seat).wings;
    Flaw::unless(whole && allowed, "a fleet is not divided into its wings")
}

fn combined(state: &State, group: &Engagement) -> Result<(), Flaw> {
    let (wings, target) = (&group.attackers, group.target);
    wing(state, target).and(patterns(state, [group.combined, None]))?;
    let attacks = |&wing: &WingId| state.engagements.contains(&Engagement::single(wing, target));
    let possible = wings.len() > 1 && are_distinct(wings.iter()) && wings.iter().all(attacks);
    Flaw::unless(possible && group.combined.is_some(), "wings combine that cannot")
}
