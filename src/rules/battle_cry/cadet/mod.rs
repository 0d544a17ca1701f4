//! Battle Cry's cadet: close to the best range, attack in full, and finish the weak.

mod advice;
mod deployment;
mod ground;
mod gunnery;
mod moves;
mod rows;

use std::iter::repeat_n;

use super::{
    BattleCry,
    damage::Condition,
    firing,
    orders::Order,
    prospects,
    state::{Attack, Decision, Stage, State},
    tables::Stance,
    victory,
};
use crate::game::{
    Assignment, Progress, Ruleset, Seat, ShipId, Side, SquadronId, Tactics, tactics::cadets_plan,
};

/// The habits by which the cadet plays. The admiral tries others.
#[derive(Clone, Copy)]
struct Doctrine {
    range: Range,
    /// For a ship that will fire.
    stance: Stance,
    /// A ship with less than this share of its shields rebubbles, though it could fire.
    rebubbles_below: f32,
    /// How much a target loses in worth for each ship that is already firing at it.
    crowding: f32,
    /// Whatever can reach this ship fires at it.
    mark: Option<ShipId>,
    /// Whether a ship keeps its missiles and its reactions until it is in Full Attack, which it takes
    /// only when its guns bear too.
    saves_missiles: bool,
    heeds_terrain: bool,
    /// Whether it sends ships to the places that score.
    holds_places: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Range {
    /// Where its weapons do most.
    Best,
    /// That many hexes from the nearest enemy, after firing if that is further than now.
    Keep(u16),
    Hold,
}

const CADET: Doctrine = Doctrine {
    range: Range::Best,
    stance: Stance::FullAttack,
    rebubbles_below: 0.0,
    crowding: 0.0,
    mark: None,
    saves_missiles: true,
    heeds_terrain: true,
    holds_places: true,
};

/// The most enemies that the admiral thinks of singling out.
const MOST_MARKS: usize = 6;

impl Tactics for BattleCry {
    type Memo = moves::Memo;

    const HORIZON: u16 = 3;
    const EFFORT: u64 = 150_000;

    fn cadet(view: &State, assignment: Assignment, memo: &mut moves::Memo, plan: &mut Vec<Order>) {
        let own = || {
            view.roster
                .squadron_ids()
                .filter(|&id| view.roster.squadron(id).seat == assignment.seat)
        };
        let heeds_terrain = assignment.heeds_terrain;
        let doctrine = Doctrine { heeds_terrain, holds_places: heeds_terrain, ..CADET };
        match view.decision().map(|(_, decision)| decision) {
            Some(Decision::Act(_) | Decision::Ambush)
                if let Some(order) = ambush(view, assignment) =>
            {
                plan.push(order)
            }
            Some(Decision::Deploy) if assignment.has_all(own()) => match heeds_terrain {
                true => {
                    plan.extend(deployment::for_the_ground(view, assignment.seat, &mut memo.zones))
                }
                false => plan.push(Order::EndDeployment),
            },
            Some(Decision::Activate(squadron)) if assignment.has(squadron) => {
                plan.extend(
                    view.waiting(squadron)
                        .min_by_key(|&ship| toughness(view, ship) as u32)
                        .map(Order::Activate),
                );
            }
            Some(Decision::Act(squadron)) if assignment.has(squadron) => {
                act(view, squadron, doctrine, memo, plan)
            }
            Some(Decision::React) => {
                plan.extend(gunnery::reactions(view, assignment, doctrine).map(Order::React))
            }
            _ => {}
        }
    }

    fn plans(view: &State, assignment: Assignment, memo: &mut moves::Memo) -> Vec<Vec<Order>> {
        let decision = view
            .decision()
            .map(|(_, decision)| decision)
            .filter(|&asked| has_time_for(view, assignment, asked));
        if let Some(Decision::Act(squadron)) = decision {
            let springing = ambush(view, assignment).map(|order| vec![order]);
            return springing.into_iter().chain(turns(view, assignment, squadron, memo)).collect();
        }
        let cadets = cadets_plan::<Self>(view, assignment, memo);
        match decision {
            Some(Decision::Deploy) if !cadets.is_empty() => [cadets]
                .into_iter()
                .chain(deployment::alternatives(view, assignment.seat, &mut memo.zones))
                .collect(),
            Some(Decision::Activate(squadron)) => {
                let others =
                    view.waiting(squadron).take(MOST_MARKS).map(|ship| vec![Order::Activate(ship)]);
                [cadets].into_iter().chain(others).collect()
            }
            Some(Decision::React) => {
                let aimed = aims(view, assignment)
                    .chain([Doctrine { saves_missiles: false, ..CADET }])
                    .filter_map(|aim| gunnery::reactions(view, assignment, aim));
                let others = aimed.chain([Vec::new()]).map(|attacks| vec![Order::React(attacks)]);
                [cadets].into_iter().chain(others).collect()
            }
            Some(Decision::Ambush) => {
                let others = view.reserve.offers(view, assignment.seat).take(MOST_MARKS);
                [cadets].into_iter().chain(others.map(|order| vec![Order::Ambush(order)])).collect()
            }
            _ => vec![cadets],
        }
    }

    fn owner(view: &State, squadron: SquadronId) -> Option<Seat> {
        view.roster.owner(squadron)
    }

    fn has_one_answer(view: &State) -> bool {
        matches!(view.decision(), Some((_, Decision::Act(squadron))) if !prospects::can_do_anything(view, squadron))
    }

    fn strength(state: &State, side: Side) -> f64 {
        // A fleet's worth in a fight goes by its guns times its staying power.
        let totals =
            |(guns, hits), ship| (guns + firepower(state, ship), hits + toughness(state, ship));
        // A ship that the objective names counts again, and an escaped one counts more.
        let at_stake =
            state.roster.lineup.mission.iter().flat_map(|mission| mission.ships_of(side));
        let again = at_stake.flat_map(|ship| match victory::progress(state, ship) {
            Progress::Left => repeat_n(ship, 1),
            Progress::Escaped => repeat_n(ship, 3),
            Progress::Lost => repeat_n(ship, 0),
        });
        let (guns, hits) = state.fleet(side).chain(again).fold((0.0, 0.0), totals);
        f64::from(guns * hits)
    }

    fn describe(view: &State, plan: &[Order]) -> Vec<String> {
        advice::describe(view, plan)
    }
}

#[inline]
fn ambush(view: &State, assignment: Assignment) -> Option<Order> {
    /// About as far as a ship can move and then hit with its guns.
    const REACH: u16 = 8;
    view.reserve.cadets_order(view, assignment, REACH).map(Order::Ambush)
}

/// In a huge battle the admiral weighs only some of a round's decisions, and in the largest none. The
/// times are estimates from the battle's size, so that no choice depends on a clock.
fn has_time_for(view: &State, assignment: Assignment, decision: Decision) -> bool {
    const MICROSECONDS_A_ROUND: usize = 2_000_000;
    const LEAST_A_DECISION: usize = 12_000;
    let (ships, singly) = (view.roster.ships().len(), view.roster.options.alternating_activation);
    let turns = if singly { ships } else { view.roster.squadron_ids().len() };
    let with_terrain = if view.roster.terrain.is_empty() { 1 } else { 2 };
    let each = (with_terrain * ships * (70 + 4 * turns)).max(LEAST_A_DECISION);
    let place = |ship: ShipId| if singly { ship.index() } else { view.spec(ship).squadron.index() };
    let turn = match decision {
        Decision::Act(squadron) => view.acting(squadron).next().map_or(0, place),
        Decision::Activate(squadron) => view.waiting(squadron).next().map_or(0, place),
        Decision::React => view.courses.first().map_or(0, |course| place(course.ship)),
        Decision::Deploy | Decision::Ambush | Decision::AnswerDraw => assignment.seat.index(),
    };
    let one_in = (2 * turns * each).div_ceil(MICROSECONDS_A_ROUND);
    2 * each <= MICROSECONDS_A_ROUND && (turn + usize::from(view.round)).is_multiple_of(one_in)
}

/// The squadron's fire, shared out as the cadet would, with no salvo wasted.
pub fn fire_at_will(view: &State, squadron: SquadronId) -> Vec<Attack> {
    let mut attacks = gunnery::attacks(view, squadron, Doctrine { saves_missiles: false, ..CADET });
    attacks.sort_by_key(|attack| attack.target);
    let volleys = attacks.chunk_by(|one, other| one.target == other.target);
    volleys
        .flat_map(|volley| {
            firing::without_waste(view, volley.to_vec(), view.ship(volley[0].target).at)
        })
        .collect()
}

/// About how many ordinary hits would destroy the ship.
fn toughness(view: &State, id: ShipId) -> f32 {
    let ship = view.ship(id);
    let shield_loss = f32::from(view.tables().stances.shield_loss(ship.stance)).max(0.25);
    f32::from(ship.layers.shields) / shield_loss
        + 2.0 * f32::from(ship.layers.armor)
        + f32::from(ship.layers.hp)
}

/// About how many dice it throws in a round, and never none.
fn firepower(view: &State, id: ShipId) -> f32 {
    let weapons = view.spec(id).weapons.iter().zip(&view.ship(id).weapons);
    let loaded = weapons.filter(|(_, state)| state.salvos != Some(0));
    let dice: f32 = loaded.map(|(weapon, _)| f32::from(weapon.dice)).sum();
    1.0 + dice * if view.condition(id) == Condition::Sound { 1.0 } else { 0.5 }
}

/// A turn opens with stances and moves. Then come the attacks, and last any move that waited for them.
fn act(
    view: &State,
    squadron: SquadronId,
    doctrine: Doctrine,
    memo: &mut moves::Memo,
    plan: &mut Vec<Order>,
) {
    if view.acting(squadron).all(|ship| view.ship(ship).stage == Stage::Fresh) {
        moves::open(view, squadron, doctrine, memo, plan);
    }
    if plan.is_empty() {
        let attacks = gunnery::attacks(view, squadron, doctrine);
        plan.extend((!attacks.is_empty()).then_some(Order::Fire(attacks)));
    }
    if plan.is_empty() {
        let moves = moves::last_moves(view, squadron, doctrine, memo);
        plan.push(if moves.is_empty() { Order::EndTurn } else { Order::Move(moves) });
    }
}

/// Ways to share out fire.
fn aims(view: &State, assignment: Assignment) -> impl Iterator<Item = Doctrine> {
    let mut marks: Vec<_> =
        view.fleet(view.roster.lineup.side_of(assignment.seat).enemy()).collect();
    marks.sort_by_key(|&ship| toughness(view, ship) as u32);
    let marked =
        marks.into_iter().take(MOST_MARKS).map(|ship| Doctrine { mark: Some(ship), ..CADET });
    [1.0, 4.0].map(|crowding| Doctrine { crowding, ..CADET }).into_iter().chain(marked)
}

/// Whatever the squadron might do next, up to its next roll.
fn turns(
    view: &State,
    assignment: Assignment,
    squadron: SquadronId,
    memo: &mut moves::Memo,
) -> Vec<Vec<Order>> {
    let seat = assignment.seat;
    let mut follow = |doctrine| {
        let (mut plan, mut state) = (Vec::new(), view.clone());
        act(view, squadron, doctrine, memo, &mut plan);
        // A stance can be changed again, so a plan must go on to something that cannot.
        if let Some(Order::TakeStance(..)) = plan.last() {
            plan.iter().for_each(|order| advice::take(&mut state, seat, order));
            let attacks = gunnery::attacks(&state, squadron, doctrine);
            plan.push(if attacks.is_empty() { Order::EndTurn } else { Order::Fire(attacks) });
        }
        plan
    };
    let mut plans = vec![follow(CADET), follow(Doctrine { saves_missiles: false, ..CADET })];
    if !view.roster.lineup.places().is_empty() {
        plans.push(follow(Doctrine { holds_places: false, ..CADET }));
    }
    let ranges = [Range::Best, Range::Hold]
        .into_iter()
        .chain(moves::ranges_to_try(view, squadron).map(Range::Keep));
    for range in ranges {
        for (stance, rebubbles_below) in
            [(Stance::FullAttack, 0.0), (Stance::FullDefense, 0.0), (Stance::FullAttack, 0.5)]
        {
            plans.push(follow(Doctrine { range, stance, rebubbles_below, ..CADET }));
        }
    }
    if matches!(plans[0].last(), Some(Order::Fire(_))) {
        plans.extend(aims(view, assignment).map(&mut follow));
    }
    let (rest, special) =
        (moves::last_moves(view, squadron, CADET, memo), [Order::Sing, Order::TrySpecial]);
    let singly =
        view.acting(squadron).take(MOST_MARKS).flat_map(|ship| special.map(|order| order(ship)));
    // Special Orders are tried for a lone ship only, or they would crowd out the other plans.
    let singly =
        singly.filter(|order| matches!(order, Order::Sing(_)) || view.squadron(squadron).size == 1);
    let others = [Order::EndTurn, Order::Move(rest)].into_iter().chain(singly);
    plans.extend(
        others.filter(|order| BattleCry::check(view, seat, order).is_ok()).map(|order| vec![order]),
    );
    plans
}
