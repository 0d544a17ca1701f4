//! The cadet where it must guess, heed terrain or play for an objective.

use std::collections::{BTreeMap, HashSet};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::*;
use crate::{
    game::{Assignment, SeededDice, Status, Tactics, tactics::cadets_plan},
    rules::fleet_combat::{advice, odds::Prospects, pairing, reading},
};

const GUESSING: [&str; 4] = ["toll-gate", "last-ferry", "shoals", "blockade"];

/// How a player chooses a wing's patterns from their view. With none, the cadet does.
type Style = Option<fn(&State, WingId) -> Plan>;

/// The row at the top of the chooser.
fn best_looking(view: &State, wing: WingId) -> Plan {
    advice::plan(view, wing, StandingOrders::BY_THE_ODDS)
}

/// The best answer to an enemy who takes the best-looking row.
fn expecting_that(view: &State, wing: WingId) -> Plan {
    let way = |pattern| reading::course(view, pattern);
    let target = pairing::attack_of(view, wing)
        .map(|(_, attack)| way(best_looking(view, attack.target).evasion));
    let attacks: Vec<_> =
        reading::guessers(view, wing).map(|foe| way(best_looking(view, foe).attack)).collect();
    let prospects = Prospects::of(view, wing);
    let value = |&plan: &Plan| {
        let forecast =
            |read| if read { prospects.forecast_if_read(plan) } else { prospects.forecast(plan) };
        forecast(target == Some(way(plan.attack))).dealt
            - forecast(attacks.contains(&way(plan.evasion))).taken
    };
    game::tactics::best(plans::legal(view, wing), |plan| value(plan) as f32).unwrap().0
}

/// The first side's score over so many battles, in which all but the patterns are the cadet's choice.
fn score(
    setup: &Setup,
    styles: [Style; 2],
    battles: u64,
    mut watch: impl FnMut(&State, &Event),
) -> f64 {
    let (opening, mut memo, mut points) =
        (FleetCombat::start(setup).unwrap(), Default::default(), 0.0);
    for seed in 0..battles {
        let (mut state, mut dice) = (opening.clone(), SeededDice::new(seed));
        while let Status::Awaiting(seat) = state.status() {
            let view = FleetCombat::view(&state, seat);
            let orders = match (styles[seat.index()], view.decision()) {
                (Some(style), Some((_, Decision::Patterns))) => {
                    vec![Order::Seal(
                        plans::owed(&view, seat).map(|wing| (wing, style(&view, wing))).collect(),
                    )]
                }
                _ => cadets_plan::<FleetCombat>(&view, Assignment::whole(seat), &mut memo),
            };
            for order in orders {
                let events = game::conformance::give::<FleetCombat>(&mut state, &order, &mut dice);
                events.iter().for_each(|event| watch(&state, event));
            }
        }
        points += state
            .standing
            .verdict
            .unwrap()
            .winner
            .map_or(0.5, |side| f64::from(side == Side::First));
    }
    points / battles as f64
}

/// Over as many battles from each side.
fn score_against(setup: &Setup, own: Style, theirs: Style, battles: u64) -> f64 {
    let [first, second] =
        [[own, theirs], [theirs, own]].map(|styles| score(setup, styles, battles, |_, _| {}));
    (first + 1.0 - second) / 2.0
}

/// The commonest attack pattern and evasion, each with its share of the patterns of its kind.
fn favourites(setup: &Setup) -> [(String, f64); 2] {
    let mut counts = [(); 2].map(|()| BTreeMap::<String, u32>::new());
    score(setup, [None; 2], 200, |state, event| {
        let chosen = match event {
            Event::Revealed { plan, .. } => plan.patterns().collect(),
            Event::Combined(group) => vec![group.combined.unwrap(); group.attackers.len()],
            _ => Vec::new(),
        };
        for pattern in chosen.into_iter().map(|id| state.roster.pattern(id)) {
            *counts[pattern.role as usize].entry(pattern.title()).or_default() += 1;
        }
    });
    counts.map(|counts| {
        let all: u32 = counts.values().sum();
        let (title, most) = counts.into_iter().max_by_key(|(_, count)| *count).unwrap();
        (title, f64::from(most) / f64::from(all))
    })
}

#[test]
fn while_the_enemy_can_be_read_no_pattern_is_over_30_percent_of_the_cadets_choices() {
    let mut mirror = built_in("mirror");
    assert!(
        favourites(&mirror).iter().any(|(_, share)| *share > 0.3),
        "without the option, one is"
    );
    mirror.scenario.options.reading_the_enemy = true;
    let found: Vec<_> = GUESSING
        .map(built_in)
        .into_iter()
        .chain([mirror])
        .map(|setup| (favourites(&setup), setup.scenario.title))
        .collect();
    println!("{found:.3?}");
    assert!(found.iter().flat_map(|found| &found.0).all(|(_, share)| *share <= 0.3), "{found:.3?}");
}

#[test]
fn the_best_looking_row_scores_under_40_percent_against_one_who_expects_it() {
    let score = score_against(&built_in("toll-gate"), Some(best_looking), Some(expecting_that), 50);
    println!("{score}");
    assert!(score < 0.4, "{score}");
}

#[test]
fn the_cadet_learns_to_read_a_player_who_always_takes_the_best_looking_row() {
    let right_guesses = |enemy: Style| {
        let (mut right, mut all) = (0, 0);
        score(&built_in("toll-gate"), [None, enemy], 100, |state, event| {
            if let Event::Guessed(guess) = event
                && state.wing(guess.wing).side == Side::First
            {
                (right, all) = (right + u32::from(guess.attack == guess.evasion), all + 1);
            }
        });
        f64::from(right) / f64::from(all)
    };
    let [of_a_habit, of_a_cadet] = [right_guesses(Some(best_looking)), right_guesses(None)];
    println!("{of_a_habit} {of_a_cadet}");
    assert!(of_a_habit > of_a_cadet + 0.05, "{of_a_habit}, {of_a_cadet}");
}

fn cadets_orders(state: &State, heeds_terrain: bool) -> Vec<Order> {
    let assignment = Assignment { heeds_terrain, ..Assignment::whole(state.decision().unwrap().0) };
    cadets_plan::<FleetCombat>(state, assignment, &mut Default::default())
}

#[test]
fn its_first_guess_differs_between_battles_and_the_admiral_cannot_work_it_out() {
    let mut setup = fleets(&[LARGE], &[LARGE]);
    setup.scenario.options.reading_the_enemy = true;
    let opening = |roll: u8| {
        let mut table = Table::of(&setup);
        table.load("initiative", &[roll, 99]).begin_round();
        table.state
    };
    let way = |state: &State| {
        let [Order::Seal(sealed)] = &cadets_orders(state, true)[..] else { panic!("no patterns") };
        reading::course(state, sealed[0].1.attack) as usize
    };
    assert_eq!((1..40).map(|roll| way(&opening(roll))).collect::<HashSet<_>>().len(), 4);
    let imagined = |seed| {
        let mut state = opening(1);
        FleetCombat::guess(&mut state, &mut Xoshiro256PlusPlus::seed_from_u64(seed));
        way(&state)
    };
    assert_eq!((1..40).map(imagined).collect::<HashSet<_>>().len(), 4);
}

#[test]
fn among_asteroids_it_mixes_its_ships_to_make_its_wings_small_unless_it_is_careless() {
    let mut setup = among(fleets(&[SMALL, LARGE], &[LARGE]), &[Terrain::Asteroids]);
    setup.scenario.sides[0].wings[1].ships[0].count = 4;
    let small_wings = |heeds| {
        let mut state = FleetCombat::start(&setup).unwrap();
        let order = cadets_orders(&state, heeds).remove(0);
        game::conformance::give::<FleetCombat>(&mut state, &order, &mut SeededDice::new(0));
        state.wings_of(Side::First).filter(|&wing| state.is_small(wing)).count()
    };
    assert_eq!([true, false].map(small_wings), [2, 1]);
}

#[test]
fn it_sends_a_wing_to_the_planet_and_attacks_another_than_the_one_that_holds_it() {
    let mut table = Table::of(&among(fleets(&[LARGE], &[LARGE, LARGE]), &[Terrain::Planet]));
    assert_eq!(
        cadets_orders(&table.state, true),
        [Order::SendToPlanet { wing: W(0) }, Order::Ready]
    );
    assert_eq!(cadets_orders(&table.state, false), [Order::Ready]);
    table.give(Order::Ready).give(Order::SendToPlanet { wing: W(1) }).begin_round();
    let attack = |target| vec![Order::Attack { wing: W(0), target: W(target) }];
    assert_eq!(
        [true, false].map(|heeds| cadets_orders(&table.state, heeds)),
        [attack(2), attack(1)]
    );
}

#[test]
fn an_escort_engages_the_only_wing_that_could_catch_its_charge() {
    let convoy = r#"(class: "Small", name: "Mercy"), (class: "Large")"#;
    let mut setup = fleets(
        &[LARGE, convoy],
        &[r#"(class: "Large", count: 2)"#, r#"(class: "Small", count: 40)"#],
    );
    let target = |setup: &Setup| {
        let mut table = Table::of(setup);
        for order in cadets_orders(&table.state, true) {
            table.give(order);
        }
        cadets_orders(&table.begin_round().state, true)
    };
    assert_eq!(target(&setup), [Order::Attack { wing: W(0), target: W(2) }]);
    setup.scenario.objective = Some(game::Objective::Escape {
        ships: vec!["Mercy".to_owned()],
        needed: 1,
        edge: Default::default(),
    });
    assert_eq!(target(&setup), [Order::Attack { wing: W(0), target: W(3) }]);
}

#[test]
fn every_plan_that_the_admiral_or_the_recruit_may_pick_is_legal() {
    for setup in GUESSING.map(built_in) {
        let (mut state, mut dice, mut picked) =
            (FleetCombat::start(&setup).unwrap(), SeededDice::new(1), 0);
        while let Status::Awaiting(seat) = state.status() {
            let view = FleetCombat::view(&state, seat);
            let plans = FleetCombat::plans(&view, Assignment::whole(seat), &mut Default::default());
            let after = |plan: &Vec<Order>| {
                let mut next = state.clone();
                plan.iter().for_each(|order| {
                    drop(game::conformance::give::<FleetCombat>(&mut next, order, &mut dice))
                });
                next
            };
            picked += plans.len() - 1;
            state = plans.iter().map(after).last().unwrap();
        }
        assert!(picked > 20, "{}: {picked}", setup.scenario.title);
    }
}

#[test]
fn the_admirals_effort_falls_as_a_battle_grows_and_ends_after_four_targets() {
    let effort = |setup: &Setup| FleetCombat::effort(&Table::of(setup).state);
    assert_eq!(effort(&built_in("mirror")), FleetCombat::EFFORT);
    let vast = r#"(class: "Small", count: 10000)"#;
    assert!(effort(&fleets(&[vast], &[vast])) < FleetCombat::EFFORT / 40);

    let mut table = Table::between(&[SMALL; 6], &[SMALL; 6]);
    table.load("initiative", &Vec::from_iter(1..=12)).begin_round();
    for wing in 0..5 {
        assert_eq!(FleetCombat::effort(&table.state) > 0, wing < 4);
        table.attack(wing, 6 + wing);
    }
}
