//! Each calculator against attacks that the real rules resolve.

use clap::{Args, Command, FromArgMatches};
use serde_json::Value;

use super::*;
use crate::{
    content::{Content, Document, Playable},
    game::{SeededDice, ShipId, SquadronId, chance, conformance::give},
    rules::{battle_cry::BattleCry, encounter_one::EncounterOne, fleet_combat::FleetCombat},
};

const TRIES: u32 = 20_000;

fn question<Question: Args + FromArgMatches>(flags: &str) -> Question {
    let command = Question::augment_args(Command::new("calc").no_binary_name(true));
    Question::from_arg_matches(&command.get_matches_from(flags.split(' '))).unwrap()
}

fn chances(answer: &Value) -> Vec<f64> {
    serde_json::from_value(answer.clone()).unwrap()
}

/// Every count's frequency must be within four standard deviations of its chance.
fn agrees(chances: &[f64], mut attack: impl FnMut() -> usize) {
    let mut seen = vec![0_u32; chances.len()];
    (0..TRIES).for_each(|_| seen[attack()] += 1);
    for (count, (&chance, seen)) in chances.iter().zip(seen).enumerate() {
        let expected = chance * f64::from(TRIES);
        assert!(
            (f64::from(seen) - expected).abs() <= 4.0 * expected.sqrt() + chance.ceil(),
            "{count}: {seen}, not {expected}"
        );
    }
}

/// The battle at the first decision of that kind.
fn asking<R: Content>(scenario: &str, question: &str) -> R::State {
    let mut state = R::start(&R::read_setup(&Document::new("test", scenario)).unwrap()).unwrap();
    let mut dice = SeededDice::new(0);
    while R::question(&state) != Some(question) {
        let least = R::offers(&state).remove(0);
        give::<R>(&mut state, &least, &mut dice);
    }
    state
}

#[test]
fn a_battle_cry_volley_equals_every_way_that_its_dice_can_fall() {
    // Worked by hand from the rules: the TN rises after each ship that hits, and antimatter
    // that strikes armor takes an HP too.
    let (mut hits, mut hp_left) = ([0.0; 6], [0.0; 4]);
    for faces in 0..100_000 {
        let (mut needed, mut total) = (7, 0);
        for pool in [0..2, 2..3, 3..5] {
            let scored = pool.filter(|&die| faces / 10_u32.pow(die) % 10 + 1 >= needed).count();
            (needed, total) = ((needed + u32::from(scored > 0)).min(8), total + scored);
        }
        hits[total] += 1e-5;
        hp_left[3_usize.saturating_sub(total.saturating_sub(2))] += 1e-5;
    }
    let volley: battle_cry::calc::Volley = question(
        "--dice 2,1,2 --tn 7 --weapon antimatter --shields 3 --armor 1 --hp 3 --stance full-attack",
    );
    let answer = volley.answer(BattleCry::example().unwrap().tables()).unwrap().json;
    for (found, expected) in
        [(chances(&answer["hits"]), &hits[..]), (chances(&answer["hp_left"]), &hp_left)]
    {
        assert!(
            found.len() == expected.len()
                && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9),
            "{found:?}"
        );
    }
}

#[test]
fn a_battle_cry_volley_agrees_with_real_attacks() {
    use crate::rules::battle_cry::{firing, orders::Order};
    let state = asking::<BattleCry>(
        r#"(ruleset: "battle-cry", title: "", round_limit: 1, first_initiative: First,
            map: (columns: 4, rows: 4, deployment_depth: 2),
            classes: [(name: "Gun", shields: 2, armor: 1, hp: 13, speed: 1, init: 1, weapons: [(kind: Laser, dice: 6)])],
            sides: [
                (name: "A", squadrons: [(name: "A", commander: (name: ""), ships: [
                    (name: "1", class: "Gun", at: (0, 0)), (name: "2", class: "Gun", at: (0, 1)), (name: "3", class: "Gun", at: (0, 2))])]),
                (name: "B", squadrons: [(name: "B", commander: (name: ""), ships: [(name: "4", class: "Gun", at: (3, 1))])]),
            ])"#,
        "Act",
    );
    let order = Order::Fire(
        (0..3).map(|ship| firing::broadside(&state, ShipId(ship), ShipId(3)).unwrap()).collect(),
    );
    let volley: battle_cry::calc::Volley = question("--dice 6,6,6 --shields 2 --armor 1 --hp 13");
    let mut dice = SeededDice::new(1);
    agrees(&chances(&volley.answer(state.tables()).unwrap().json["hp_left"]), || {
        let mut after = state.clone();
        give::<BattleCry>(&mut after, &order, &mut dice);
        after.ship(ShipId(3)).layers.hp.into()
    });
}

#[test]
fn pools_of_500_dice_keep_their_total_and_their_mean() {
    let volley: battle_cry::calc::Volley = question("--dice 500,500,500,500 --hp 20");
    let hits =
        chances(&volley.answer(BattleCry::example().unwrap().tables()).unwrap().json["hits"]);
    // Each pool is all but sure to hit, so they are rolled at TN 6, 7, 8 and 8.
    assert!(
        (hits.iter().sum::<f64>() - 1.0).abs() < 1e-12
            && (chance::mean(&hits) - 750.0).abs() < 1e-8
    );
}

#[test]
fn a_beam_agrees_with_real_attacks() {
    use crate::rules::encounter_one::{design::Item, orders::Order, salvo};
    let state = asking::<EncounterOne>(
        r#"(ruleset: "encounter-one", title: "", round_limit: 1, first_initiative: First, sides: [
            (name: "A", squadrons: [(name: "A", heading: 0, speed: 0, ships: [(name: "1", class: "Miami Cruiser", at: (10, 50))])]),
            (name: "B", squadrons: [(name: "B", heading: 180, speed: 0, ships: [(name: "2", class: "Leviathon Cruiser", at: (40, 50))])]),
        ])"#,
        "Attack",
    );
    let beams = |slot| matches!(state.sheet(ShipId(0)).system(slot).item, Item::Beam(..));
    let order = Order::Attack(
        SquadronId(0),
        Vec::from_iter(salvo::of_chosen(&state, ShipId(0), ShipId(1), beams)),
    );
    let beam: encounter_one::calc::Beam =
        question("--strength 15 --range 30 --mass 20 --tf 0 --shields 4,3,4");
    let mut dice = SeededDice::new(1);
    agrees(&chances(&beam.answer(state.chart()).unwrap().json["hits"]), || {
        let mut after = state.clone();
        give::<EncounterOne>(&mut after, &order, &mut dice);
        after.ship(ShipId(1)).hits_taken.into()
    });
}

#[test]
fn a_maneuver_and_a_fleet_volley_agree_with_real_rounds() {
    use crate::rules::fleet_combat::{
        events::Event, orders::Order, patterns::PatternId, plans::Plan,
    };
    let mut state = asking::<FleetCombat>(
        r#"(ruleset: "fleet-combat", title: "", round_limit: 9, first_initiative: First, sides: [
            (name: "A", crew: 62, command: 50, wings: [(name: "A", ships: [(class: "Torch", count: 9, rank: Flagship)])]),
            (name: "B", crew: 50, command: 50, wings: [(name: "B", ships: [(class: "Reaper", count: 9, rank: Flagship)])]),
        ])"#,
        "Patterns",
    );
    let mut dice = SeededDice::new(1);
    let plan = Plan { attack: Some(PatternId(2)), ..Plan::default() };
    give::<FleetCombat>(&mut state, &Order::Seal(vec![(SquadronId(0), plan)]), &mut dice);
    let mut round = || {
        give::<FleetCombat>(
            &mut state.clone(),
            &Order::Seal(vec![(SquadronId(1), Plan::default())]),
            &mut dice,
        )
        .into_iter()
    };

    let maneuver =
        question::<fleet_combat::calc::Maneuver>("--skill 62 --complexity challenging --small")
            .answer(state.tables())
            .json;
    let [success, dramatic] =
        ["success", "dramatic_failure"].map(|key| maneuver[key].as_f64().unwrap());
    agrees(&[success, 1.0 - success - dramatic, dramatic], || {
        round()
            .find_map(
                |event| {
                    if let Event::Flown(test) = event { Some(test.grade as usize) } else { None }
                },
            )
            .unwrap()
    });
    // The counter-volley, with its command ship's bonus.
    let volley = question::<fleet_combat::calc::Volley>("--skill 55 --offense 18 --defense 5")
        .answer(state.tables());
    agrees(&volley.plots[0].chances, || {
        let counter = |event| {
            if let Event::Fired(volley) = event {
                volley.impact.filter(|_| volley.counter)
            } else {
                None
            }
        };
        round().find_map(counter).unwrap().damage as usize
    });
}
