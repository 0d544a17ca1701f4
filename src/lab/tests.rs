use std::{sync::Arc, task::Poll};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use serde_json::Value;

use super::*;
use crate::{
    campaign::StarCruiser,
    content::{self, Content, Document, Playable, to_value},
    game::{Fate, Job, RulesetId, Side, save::SaveText},
    rules::{battle_cry::BattleCry, fleet_combat::FleetCombat, with_ruleset},
};
use Controller::{Cadet, Random};

fn setup<R: Playable>(id: &str) -> R::Setup {
    R::setup_in(&Document::find(id).unwrap()).unwrap()
}

fn mirror<R: Content>() -> History<R> {
    opening(&setup::<R>(&format!("{}/mirror", R::ID.key())), &[]).unwrap()
}

fn played(study: &impl AnyStudy, battles: Range<u64>) -> (Tally, Vec<Record>) {
    let mut all = Vec::new();
    let mut keep = |records: &[Record], _: &Tally| {
        all.extend(records);
        Ok(())
    };
    let tally = study.run(battles, &AtomicBool::new(false), &mut keep);
    (tally.unwrap(), all)
}

/// Counting a draw as half.
fn score(tally: &Tally, side: Side) -> f64 {
    tally.win_rate(side).share + tally.draw_rate().share / 2.0
}

#[test]
fn results_are_the_same_on_any_number_of_threads_and_in_any_number_of_parts() {
    for ruleset in RulesetId::ALL {
        with_ruleset!(ruleset, R => {
            let study = Study::new(mirror::<R>(), &[Cadet; 2], 9).unwrap();
            let on = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| played(&study, 0..60));
            let whole = on(1);
            assert!(whole == on(3) && whole.0.battles == 60);
            let ((mut first, early), (mut second, late)) = (played(&study, 0..25), played(&study, 25..60));
            first.take_from(&mut second);
            assert!((first, [early, late].concat()) == whole);
            assert!(played(&Study::new(mirror::<R>(), &[Cadet; 2], 10).unwrap(), 0..60).0 != whole.0);
        });
    }
}

#[test]
fn a_run_in_slices_finds_what_a_whole_run_finds() {
    for ruleset in RulesetId::ALL {
        with_ruleset!(ruleset, R => {
            let study = Arc::new(Study::new(mirror::<R>(), &[Cadet; 2], 9).unwrap());
            let (mut tally, mut records, mut pauses) = (study.blank().clone(), Vec::new(), 0);
            for place in 0..2 {
                let mut share = Share::new(study.clone());
                share.take(&(0..401), place, 2);
                records.extend(loop {
                    match share.resume() {
                        Poll::Ready(found) => break found.unwrap(),
                        Poll::Pending => pauses += 1,
                    }
                });
                share.add_to(&mut tally);
            }
            assert!(pauses > 0, "{ruleset:?}");
            assert!((tally, records) == played(&*study, 0..401), "{ruleset:?}");
        });
    }
}

/// Each battle, played again with its history, must be the one that was counted.
fn can_be_watched<R: Tactics>(study: &Study<R>) {
    let folder = tempfile::tempdir().unwrap();
    let (_, records) = played(study, 3..7);
    for record in &records {
        let history = study.battle(record.battle).unwrap();
        let outcome = R::outcome(history.state()).unwrap();
        let lost = outcome
            .ships
            .iter()
            .filter(|ship| matches!(ship.fate, Fate::Destroyed | Fate::Disabled))
            .count();
        assert_eq!((outcome.verdict, outcome.rounds), (record.verdict, record.rounds));
        assert_eq!((lost as u32, history.seed()), (record.ships_lost.iter().sum(), record.seed));
        assert!(history.entries().starts_with(study.start.entries()));
    }
    study.save(3, &folder.path().join("3.ron")).unwrap();
    SaveText::new(&std::fs::read_to_string(folder.path().join("3.ron")).unwrap())
        .unwrap()
        .verify::<R>()
        .unwrap();
}

#[test]
fn any_battle_of_a_scenario_or_a_position_can_be_watched() {
    for ruleset in RulesetId::ALL {
        with_ruleset!(ruleset, R => {
            let study = Study::new(mirror::<R>(), &[Cadet, Random], 1).unwrap();
            can_be_watched(&study);
            let mut position = study.battle(0).unwrap().branch(60);
            // It is left waiting for real dice, which the lab must roll itself.
            position.give(Seat(0), Input::RealDice(true)).unwrap();
            while let Some(question) = ai::Question::of(&position) {
                question.answer().into_iter().for_each(|order| position.play(question.seat, order).unwrap());
            }
            assert!(position.wanted().is_some());
            can_be_watched(&Study::new(position, &[Random, Cadet], 2).unwrap());
        });
    }
}

#[test]
fn the_damage_that_is_dealt_is_the_damage_that_is_taken() {
    use crate::rules::encounter_one::EncounterOne;
    let study = Study::new(
        opening::<EncounterOne>(&setup::<EncounterOne>("encounter-one/deep-raid"), &[]).unwrap(),
        &[Cadet; 2],
        4,
    )
    .unwrap();
    for battle in 0..10 {
        let (tally, history) =
            (played(&study, battle..battle + 1).0, study.battle(battle).unwrap());
        let state = history.state();
        for side in Side::BOTH {
            let dealt: f64 = tally
                .ships
                .iter()
                .filter(|row| row.side == side)
                .map(|row| row.mean_damage(1))
                .sum();
            let enemies = state.roster.ship_ids().filter(|&id| state.spec(id).side != side);
            assert_eq!(dealt, enemies.map(|id| f64::from(state.ship(id).hits_taken)).sum::<f64>());
        }
    }
}

#[test]
fn a_cancelled_run_keeps_what_it_has_reported() {
    let (study, cancelled, mut heard) =
        (Study::new(mirror::<BattleCry>(), &[Cadet; 2], 0).unwrap(), AtomicBool::new(false), 0);
    let mut cancel = |records: &[Record], _: &Tally| {
        heard += records.len() as u64;
        cancelled.store(true, Ordering::Relaxed);
        Ok(())
    };
    let tally = study.run(0..u64::MAX, &cancelled, &mut cancel).unwrap();
    assert!(tally == played(&study, 0..heard).0 && heard > 0);
}

/// The worked examples in Newcombe's two papers of 1998, in Statistics in Medicine 17.
#[test]
fn the_intervals_are_wilsons_and_newcombes() {
    let ends = |estimate: Estimate| [estimate.low, estimate.high].map(|end| (end * 1e4).round());
    assert_eq!(
        [Estimate::of(81, 263), Estimate::of(0, 20)].map(ends),
        [[2553.0, 3662.0], [0.0, 1611.0]]
    );
    assert_eq!(ends(Estimate::of(56, 70).less(Estimate::of(48, 80))), [524.0, 3339.0]);
}

#[test]
fn the_cadet_beats_random_orders_from_both_sides_and_is_even_with_itself() {
    for ruleset in RulesetId::ALL {
        with_ruleset!(ruleset, R => {
            let tally = |players, battles| played(&Study::new(mirror::<R>(), players, 0).unwrap(), 0..battles).0;
            let least = if ruleset == RulesetId::FleetCombat { 0.85 } else { 0.9 };
            assert!(score(&tally(&[Cadet, Random], 100), Side::First) >= least, "{ruleset:?}");
            assert!(score(&tally(&[Random, Cadet], 100), Side::Second) >= least, "{ruleset:?}");
            let even = tally(&[Cadet, Cadet], 2000);
            assert!((0.45..=0.55).contains(&score(&even, Side::First)) && even.draw_rate().share < 0.1, "{even:?}");
        });
    }
}

#[test]
fn every_scenario_is_a_fair_fight_that_usually_ends_within_15_rounds() {
    for (scenario, synopsis) in content::built_in_scenarios().unwrap() {
        let (tally, records) = with_ruleset!(synopsis.ruleset.tabletop().unwrap(), R => {
            let study = Study::new(opening::<R>(&setup::<R>(&scenario.name), &[]).unwrap(), &[Cadet; 2], 0).unwrap();
            played(&study, 0..if study.rows.ships() > 50 { 100 } else { 400 })
        });
        let (score, quick) = (
            score(&tally, Side::First),
            records
                .iter()
                .filter(|record| tally::is_decisive(record.verdict) && record.rounds <= 15),
        );
        assert!((0.35..=0.65).contains(&score), "{}: {score}", scenario.name);
        assert!(
            quick.count() * 3 > records.len() * 2,
            "{}: {}",
            scenario.name,
            tally.length_in_words()
        );
    }
}

#[test]
fn the_first_initiative_is_an_edge_in_fleet_combat_and_does_not_decide_it() {
    let favoured = ["scenario.first_initiative=First".parse().unwrap()];
    let start = opening::<FleetCombat>(&setup::<FleetCombat>("fleet-combat/mirror"), &favoured);
    let (tally, _) = played(&Study::new(start.unwrap(), &[Cadet; 2], 0).unwrap(), 0..1000);
    assert!((0.55..=0.70).contains(&score(&tally, Side::First)), "{}", score(&tally, Side::First));
}

#[test]
fn every_campaign_is_a_fair_fight() {
    for id in content::CAMPAIGNS {
        let start = opening::<StarCruiser>(&setup::<StarCruiser>(id), &[]).unwrap();
        let (tally, _) = played(&Study::new(start, &[Cadet; 2], 0).unwrap(), 0..150);
        let score = score(&tally, Side::First);
        assert!((0.35..=0.65).contains(&score), "{id}: {score}");
    }
}

#[test]
fn a_change_finds_its_place_by_name_or_says_what_is_there() {
    let duel = setup::<BattleCry>("battle-cry/corsair-duel");
    let with = |text: &str| text.parse().and_then(|change| opening::<BattleCry>(&duel, &[change]));
    let changed =
        with("scenario.sides.Amber.squadrons.0.ships.Carrion Kite.class = Battleship").unwrap();
    assert_eq!(changed.setup().scenario.sides[1].squadrons[0].ships[0].class, "Battleship");
    for (text, cause) in [
        ("early_lances", "PATH=VALUE"),
        ("scenario.options.early_lance=true", "early_lances"),
        ("scenario.sides.Green.name=X", "Blue, Amber"),
        ("scenario.round_limit.more=1", "already reached the value 12"),
        ("scenario.round_limit=soon", "expected u16"),
        ("scenario.round_limit=0", "`round_limit` must be from 1"),
    ] {
        let message = with(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

fn leaves(tree: &Value, path: String, found: &mut Vec<(String, bool)>) {
    match tree {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, part)| leaves(part, format!("{path}{key}."), found))
        }
        // Further rows of a table are like its first.
        Value::Array(parts) => parts
            .iter()
            .take(3)
            .enumerate()
            .for_each(|(place, part)| leaves(part, format!("{path}{place}."), found)),
        Value::Number(_) | Value::Bool(_) => {
            found.push((path.trim_end_matches('.').to_owned(), tree.is_boolean()))
        }
        Value::String(_) | Value::Null => {}
    }
}

#[test]
fn whatever_is_changed_it_is_refused_or_the_computer_plays_it_out() {
    let (mut rng, mut playable) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
    for id in [
        "battle-cry/first-contact",
        "battle-cry/battle-line",
        "encounter-one/deep-raid",
        "encounter-one/convoy",
        "fleet-combat/task-force",
        "fleet-combat/swarm",
    ] {
        with_ruleset!(Document::find(id).unwrap().ruleset().unwrap(), R => {
            let (setup, mut paths) = (setup::<R>(id), Vec::new());
            leaves(&to_value(&setup), String::new(), &mut paths);
            paths.retain(|(path, _)| !path.ends_with("round_limit") && !path.ends_with("count"));
            for _ in 0..150 {
                let changes = [(); 2].map(|()| {
                    let (path, flag) = paths.choose(&mut rng).unwrap().clone();
                    Change { path, value: if flag { true.into() } else { [0, 1, 2, 100, 255, 65535].choose(&mut rng).copied().into() } }
                });
                let Ok(start) = opening::<R>(&setup, &changes) else { continue };
                println!("{id}: {changes:?}");
                for players in [[Cadet; 2], [Cadet, Random]] {
                    playable += played(&Study::new(start.clone(), &players, 0).unwrap(), 0..1).0.battles;
                }
            }
        });
    }
    assert!(playable > 500, "{playable}");
}

/// IEEE 754 does not fix what these give, so with any of them a seed could mean another battle on
/// another machine.
#[test]
fn no_rule_or_choice_uses_arithmetic_that_differs_between_machines() {
    const LOOSE: &str =
        "powi powf exp exp2 ln log2 log10 cbrt hypot sin cos tan sin_cos atan atan2 tanh";
    let source = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut paths, mut read) =
        (["ai", "campaign", "game", "rules"].map(|name| source.join(name)).to_vec(), 0);
    while let Some(path) = paths.pop() {
        paths.extend(path.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()));
        if path.is_file()
            && !path.strip_prefix(&source).unwrap().to_string_lossy().contains("tests")
        {
            let text = std::fs::read_to_string(&path).unwrap();
            assert_eq!(
                LOOSE.split(' ').find(|name| text.contains(&format!(".{name}("))),
                None,
                "{path:?}"
            );
            read += 1;
        }
    }
    assert!(read > 100);
}
