use std::path::Path;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::*;
use crate::{
    ai,
    campaign::{StarCruiser, with_game},
    content::{Document, Playable, lesson::LessonFile},
    game::{
        Explained, Role, Seat, Status, Tactics, Terms,
        diagram::{Drawing, Mark, Scene},
    },
    rules::{battle_cry::BattleCry, encounter_one::EncounterOne},
};

/// For each worked example, phrases that hold the numbers that its authors printed, in their order.
const PRINTED: &[(&str, &[&str])] = &[
    (
        "star-cruiser/transit",
        &["speed 3,", "3.5 transit points", "as far as outer Alpha Centauri", "is at Tirane"],
    ),
    ("star-cruiser/recon", &["signature is 4", "rates 10", "adds 6", "needs 14"]),
    ("battle-cry/fairika-alone", &["d10+6", "d10+3", "speed 4 becomes 5"]),
    (
        "battle-cry/fairikas-brigade",
        &["d10+3", "d10+0", "speed 4 becomes 5", "4 becomes 5", "5 becomes 6"],
    ),
    (
        "battle-cry/ship-sizes",
        &["add up to 13", "Space 45", "Space 92", "multiplier: 84.64", "Space 82"],
    ),
    (
        "encounter-one/miami-against-leviathon",
        &[
            "(FF) of 15",
            "becomes 12",
            "Mass 20 becomes 7",
            "TF 8 gives a final FF of 6",
            "strength 3 reads H90*",
            "rolls 52",
            "reads H32",
            "rolls 78",
            "FF 4, which reads 84*",
            "rolls 8, for 1 hit",
            "Red 2 and black 9",
            "19 Hull boxes",
            "Bolt has FF 10",
            "makes that 6",
            "TF 9 gives 5",
            "38%. The rolls are 27, 63",
            "60%",
            "95, 2: 1 success",
            "FF 7, and 4 after",
            "for 7. The final FF of 3 gives 22%",
            "has 0 left",
            "fore Dart launcher. (Red 3, black 4.)",
        ],
    ),
    (
        "encounter-one/ships-tactical-factor",
        &["12 and 3 Turns, for 11", "9 and 3 Turns, for 10", "10 and 5 Turns, for 12"],
    ),
    (
        "fleet-combat/characteristics",
        &[
            "Size 40",
            "Movement is .78c",
            "average, 5,",
            "250 give Ember Offense 13",
            "350 and 500 give Defense 7",
        ],
    ),
    (
        "fleet-combat/initiative-and-pairing",
        &[
            "60, for a margin of 30",
            "91, for −12",
            "16, for 73",
            "27, for 38",
            "28, for 43",
            "Dawn 1, Gleaners 2, Reckoning 3, Vigil 4 and Ember 5",
            "Dawn attacks Reckoning",
            "Gleaners attacks Ember",
            "attacks Gleaners",
        ],
    ),
    ("fleet-combat/complexities", &["needs 62", "needs 46", "needs 31", "needs 15"]),
    (
        "fleet-combat/spreading-damage",
        &["27 damage between 2 ships", "takes 13", "takes 13", "takes 1."],
    ),
    ("fleet-combat/third-wing", &["a step harder than before: Challenging", "Gleaners fires"]),
    ("fleet-combat/battle-length", &["1250 ships against 612", "makes 8 hours", "lasted 6 hours"]),
];

fn performed<R: Playable>(id: &str, changes: &Changes) -> LessonRun<R> {
    perform(&LessonFile::find(id).unwrap().read().unwrap(), changes)
        .unwrap_or_else(|cause| panic!("{id}: {cause}"))
}

fn captions<R: Ruleset>(performance: &LessonRun<R>) -> String {
    performance.slides.iter().map(|slide| slide.caption.as_str()).collect()
}

#[test]
fn every_lesson_runs_and_gives_the_printed_numbers() {
    for LessonFile { document, synopsis } in LessonFile::built_in().unwrap() {
        let id = document.name;
        let told = with_game!(synopsis.scenario.ruleset, R => captions(&performed::<R>(&id, &Changes::default())));
        let printed = PRINTED.iter().find(|(printed, _)| *printed == id);
        assert_eq!(synopsis.printed, printed.is_some(), "{id}");
        printed.into_iter().flat_map(|(_, phrases)| *phrases).fold(
            told.as_str(),
            |rest, phrase| {
                rest.split_once(phrase)
                    .unwrap_or_else(|| panic!("{id}: no {phrase:?} in {rest:?}"))
                    .1
            },
        );
    }
}

#[test]
fn no_figure_in_a_caption_is_typed_by_hand() {
    for file in LessonFile::built_in().unwrap() {
        let captions: Vec<String> = with_game!(file.synopsis.scenario.ruleset, R => {
            file.read::<R>().unwrap().steps.into_iter().map(|step| step.say).collect()
        });
        for caption in captions.iter().chain(file.synopsis.tips.iter().map(|tip| &tip.say)) {
            let words: String = caption.split(['{', '}']).step_by(2).collect();
            let words =
                ["d100", "d10", "d3"].iter().fold(words, |words, die| words.replace(die, ""));
            assert!(!words.contains(|letter: char| letter.is_ascii_digit()), "{caption}");
        }
    }
}

#[test]
fn a_changed_die_changes_what_follows() {
    let id = "encounter-one/miami-against-leviathon";
    let beam =
        Changes { faces: [((3, "a beam against a shield", 1), 1)].into(), ..Changes::default() };
    assert!(captions(&performed::<EncounterOne>(id, &beam)).contains("She rolls 8, for 2 hits."));
    let bolt = Changes { faces: [((10, "a lock-on", 0), 100)].into(), ..Changes::default() };
    let missed = captions(&performed::<EncounterOne>(id, &bolt));
    assert!(
        missed.contains("The rolls are 100, 63.")
            && !missed.contains("point defence mounts at")
            && missed.contains("off the lesson’s path")
    );
}

fn survives_changes<R: Playable>(file: &LessonFile, rng: &mut Xoshiro256PlusPlus) {
    let lesson = file.read::<R>().unwrap();
    let dice: Vec<_> = perform(&lesson, &Changes::default())
        .unwrap()
        .slides
        .into_iter()
        .flat_map(|slide| slide.dice)
        .collect();
    for _ in 0..6 {
        let mut changes = Changes::default();
        for input in &lesson.inputs {
            changes
                .numbers
                .extend(rng.random_bool(0.5).then(|| {
                    (input.path.clone(), rng.random_range(input.range.0..=input.range.1))
                }));
        }
        for _ in 0..3 {
            changes
                .faces
                .extend(dice.choose(rng).map(|die| (die.id, rng.random_range(1..=die.sides))));
        }
        let performance = perform(&lesson, &changes)
            .unwrap_or_else(|cause| panic!("{}, {changes:?}: {cause}", file.document.name));
        let mut battle =
            performance.taken_over(rng.random_range(0..performance.slides.len())).unwrap();
        while let Status::Due(phase) = battle.status() {
            battle.step(phase);
        }
        assert_eq!(battle.wanted(), None, "whoever takes over has the game's dice");
    }
}

#[test]
fn any_change_makes_a_lesson_that_can_be_taken_over() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(5);
    for file in LessonFile::built_in().unwrap() {
        with_game!(file.synopsis.scenario.ruleset, R => survives_changes::<R>(&file, &mut rng));
    }
}

/// Plays a guided battle out, with some of the player's orders at random. Returns each tip that is
/// shown, after the log's line if an event set it off.
fn tips_met<R: Playable + Tactics>(id: &str, seed: u64) -> Vec<(Option<String>, String)> {
    let performance = performed::<R>(id, &Changes::default());
    let (mut coach, mut battle) =
        (performance.coach.clone().unwrap(), performance.taken_over(0).unwrap());
    let (mut rng, mut met, mut seen) = (Xoshiro256PlusPlus::seed_from_u64(seed), Vec::new(), 0);
    battle.reseed(seed).unwrap();
    loop {
        ai::play_on(&mut battle).unwrap();
        for event in battle.events().skip(std::mem::replace(&mut seen, battle.events().count())) {
            coach.notice::<R>(battle.state(), event);
        }
        met.extend(
            std::iter::from_fn(|| coach.mark_read())
                .map(|news| (news.line.map(|line| line.text), news.tip)),
        );
        let Status::Awaiting(seat) = battle.status() else { return met };
        if let Some(question) = R::question(battle.state()) {
            met.push((None, coach.task::<R>(battle.state()).expect(question).to_owned()));
        }
        let any = R::offers(battle.state())
            .choose(&mut rng)
            .cloned()
            .filter(|_| seed.is_multiple_of(2) || rng.random_bool(0.2));
        battle.play(seat, any.unwrap_or_else(|| cadets_order(&battle))).unwrap();
    }
}

#[test]
fn a_guided_battle_has_a_tip_for_every_question_and_no_tip_in_vain() {
    for file in
        LessonFile::built_in().unwrap().into_iter().filter(|file| !file.synopsis.tips.is_empty())
    {
        let id = &file.document.name;
        with_game!(file.synopsis.scenario.ruleset, R => {
            let met: Vec<_> = (0..30).flat_map(|seed| tips_met::<R>(id, seed)).collect();
            for tip in performed::<R>(id, &Changes::default()).coach.unwrap().tips {
                assert!(met.iter().any(|(_, said)| *said == tip.say), "{id}: {}", tip.say);
            }
        });
    }
}

fn cadets_order<R: Tactics>(battle: &History<R>) -> R::Order {
    let mut battle = battle.clone();
    battle.set_controller(Seat(0), Controller::Cadet);
    ai::Question::of(&battle).unwrap().answer().remove(0)
}

#[test]
fn sensible_play_wins_each_guided_battle_with_most_dice() {
    for file in
        LessonFile::built_in().unwrap().into_iter().filter(|file| !file.synopsis.tips.is_empty())
    {
        with_game!(file.synopsis.scenario.ruleset, R => {
            let start = performed::<R>(&file.document.name, &Changes::default()).taken_over(0).unwrap();
            let won = |&seed: &u64| {
                let mut battle = start.clone();
                battle.set_controller(Seat(0), Controller::Cadet);
                battle.reseed(seed).unwrap();
                ai::play_on(&mut battle).unwrap();
                R::standing(battle.state()).verdict.unwrap().winner == Some(Side::First)
            };
            let wins = (0..40).filter(won).count();
            assert!(wins >= 30, "{}: {wins}", file.document.name);
        });
    }
}

#[test]
fn following_the_tips_meets_every_stage_of_encounter_one_and_wins() {
    let performance = performed::<EncounterOne>("encounter-one/first-battle", &Changes::default());
    let (mut battle, mut asked) = (performance.taken_over(0).unwrap(), Vec::new());
    while let (Ok(()), Status::Awaiting(seat)) = (ai::play_on(&mut battle), battle.status()) {
        asked.extend(EncounterOne::question(battle.state()));
        // The cadet does as the tips say: it closes, keeps its bow to the enemy, and fires all that bears.
        battle.play(seat, cadets_order(&battle)).unwrap();
    }
    let outcome = EncounterOne::outcome(battle.state()).unwrap();
    assert!(
        ["Align", "Move", "Attack", "Defend"].iter().all(|stage| asked.contains(stage)),
        "{asked:?}"
    );
    assert!(outcome.rounds >= 3, "{asked:?}");
    assert_eq!(outcome.verdict.winner, Some(Side::First));
}

#[test]
fn the_coach_tells_news_once_and_only_beside_what_shows_it() {
    for seed in 0..10 {
        let met = tips_met::<BattleCry>("battle-cry/first-battle", seed);
        assert!(met[0].1.contains("press Ready"));
        assert_eq!(
            met.iter().filter(|(_, said)| said.contains("rolls for extra speed")).count(),
            1
        );
        for (line, tip) in met.iter().filter_map(|(line, tip)| Some((line.as_ref()?, tip))) {
            assert_eq!(
                line.contains("burns through armor"),
                tip.contains("Antimatter is the exception"),
                "{line} {tip}"
            );
        }
    }
}

#[test]
fn a_caption_with_any_blanks_is_filled_in_or_refused() {
    const PIECES: &str = "{ } { } . . | : event log tables total bonus count 0 1 99999999999999999999 size: \
        minutes: ship: wing: é aim skill roll dice shot hits impact damage margin weapons rows Laser";
    let pieces: Vec<_> = PIECES.split(' ').collect();
    let (mut filled, mut refused) = (0, 0);
    for file in LessonFile::built_in().unwrap() {
        with_game!(file.synopsis.scenario.ruleset, R => {
            let lesson = file.read::<R>().unwrap();
            let history = perform(&lesson, &Changes::default()).unwrap().history;
            let tables = &crate::content::to_value(history.setup())["tables"];
            let (events, rng) = (Vec::from_iter(history.events()), &mut Xoshiro256PlusPlus::seed_from_u64(0));
            for _ in 0..crate::workshop::tests::hostile::cases(3) {
                let context = caption::Context::new::<R>(history.state(), tables, events.choose(rng).copied());
                for step in &lesson.steps {
                    let mut parts: Vec<_> = step.say.split_inclusive(['{', '}', '.']).collect();
                    for _ in 0..rng.random_range(0..3) {
                        let (at, taken) = (rng.random_range(0..parts.len()), rng.random_range(0..2));
                        parts.splice(at..at + taken, pieces.sample(rng, 2).copied());
                    }
                    *(if context.fill(&parts.concat()).is_ok() { &mut filled } else { &mut refused }) += 1;
                }
            }
        });
    }
    assert!(filled > 50 && refused > 50, "{filled} filled, {refused} refused");
}

#[test]
fn a_fault_in_a_script_is_refused_at_its_line() {
    let built_in = LessonFile::find("battle-cry/ship-sizes").unwrap();
    let text = built_in.document.text();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lesson.ron");
    for (right, wrong, cause) in [
        ("show: [\"Kilij\"]", "show: [\"Nobody\"]", "step 2: nothing is named \"Nobody\""),
        ("{Kilij.space}", "{nothing}", "step 2: there is no value for {nothing}"),
        ("range: (0, 6)", "range: (6, 0)", "input 1: the `range` runs backwards, from 6 to 0"),
        (
            "show: [\"Kilij\"]",
            "rolls: [2]",
            "step 2: `rolls` names die 2, counting from 0, and the step has 0 dice",
        ),
        (
            "show: [\"Kilij\"]",
            "dice: {\"initiative\": [4, 5, 11]}, pass_until: \"Act\"",
            "step 2: \"initiative\" is rolled on a d10, which has no 11",
        ),
    ] {
        let line = text[..text.find(right).unwrap()].lines().count();
        std::fs::write(&path, text.replacen(right, wrong, 1)).unwrap();
        let file = LessonFile::find(path.to_str().unwrap()).unwrap();
        let error = perform::<BattleCry>(&file.read().unwrap(), &Changes::default()).err().unwrap();
        let message = file.document.fault(&error).to_string();
        assert!(message.ends_with(&format!("lesson.ron:{line}: {cause}")), "{message}");
    }
}

#[test]
fn every_step_of_every_lesson_has_a_picture() {
    for file in LessonFile::built_in().unwrap() {
        let id = &file.document.name;
        let slides = with_game!(file.synopsis.scenario.ruleset, R => performed::<R>(id, &Changes::default()).slides);
        for slide in slides {
            assert!(!slide.diagram.parts.is_empty(), "{id}, step {}", slide.step + 1);
        }
    }
}

#[test]
fn the_shot_that_a_planet_blocks_is_measured_between_the_ships_that_its_caption_names() {
    let slides = performed::<EncounterOne>("encounter-one/terrain", &Changes::default()).slides;
    let slide = slides.iter().find(|slide| slide.caption.contains("in the way")).unwrap();
    assert!(matches!(&slide.diagram.marks[..], [Mark::Range { ends, .. }] if slide.units == ends));
}

#[test]
fn the_lessons_of_format_1_still_play_and_get_pictures() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1/lessons");
    let paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(paths.len(), 22);
    for path in paths.iter().map(|path| path.to_str().unwrap()) {
        let ruleset = LessonFile::find(path).unwrap().synopsis.scenario.ruleset;
        let slides = with_game!(ruleset, R => performed::<R>(path, &Changes::default()).slides);
        assert!(slides.iter().any(|slide| !slide.diagram.parts.is_empty()), "{path}");
    }
}

/// The strength of the beam beyond each gate that it has passed.
fn beam_in(slide: &Slide) -> Vec<f32> {
    let Drawing::Beam { gates, passed } = &slide.diagram.parts[0].drawing else {
        panic!("{:?}", slide.diagram)
    };
    gates[..*passed].iter().map(|gate| gate.strength).collect()
}

#[test]
fn the_beam_narrows_step_by_step_and_its_caption_follows_the_die() {
    let id = "encounter-one/miami-against-leviathon";
    let slides = performed::<EncounterOne>(id, &Changes::default()).slides;
    assert_eq!(beam_in(&slides[3]), [15.0, 12.0]);
    assert_eq!(beam_in(&slides[7]), [15.0, 12.0, 7.0, 6.0, 6.0, 4.0]);
    assert!(slides[7].caption.contains("rolls 78. That fails"), "{}", slides[7].caption);

    let changes =
        Changes { faces: [((3, "a beam against a shield", 1), 10)].into(), ..Changes::default() };
    let slides = performed::<EncounterOne>(id, &changes).slides;
    assert_eq!(beam_in(&slides[7]), [15.0, 12.0, 7.0, 6.0, 6.0, 6.0]);
    assert!(slides[7].caption.contains("rolls 10. That succeeds"), "{}", slides[7].caption);
}

#[test]
fn a_caption_chooses_its_words_by_a_condition() {
    let id = "star-cruiser/recon";
    let told = |face| {
        let changes = Changes { faces: [((1, "recon", 0), face)].into(), ..Changes::default() };
        performed::<StarCruiser>(id, &changes).slides.pop().unwrap().caption
    };
    assert!(told(8).starts_with("Lower the die") && told(7).starts_with("Here the scan fails"));
}

#[test]
fn every_roll_of_any_battle_has_a_picture_for_whoever_may_see_it() {
    for scenario in
        crate::scenarios().unwrap().iter().filter(|scenario| !scenario.id.ends_with("/wall"))
    {
        let document = Document::find(&scenario.id).unwrap();
        with_game!(document.game().unwrap(), R => {
            let setup = R::setup_in(&document).unwrap();
            let players = R::lineup(&R::start(&setup).unwrap()).by_seat([Controller::Random, Controller::Cadet]);
            let mut history = History::<R>::new(setup, Terms::new(2, false, players)).unwrap();
            ai::play_on(&mut history).unwrap();
            for role in [Role::Referee, Role::Watcher, Seat(0).into()] {
                let record = history.record_for(role);
                let mut before = record.opening().clone();
                record.retrace(|step, after| {
                    for (place, event) in step.events.iter().enumerate() {
                        let stages = Scene::<R> { before: &before, after, step: &step.events, place }.diagrams();
                        let rolled = R::report(after, event).is_some_and(|line| line.roll.is_some());
                        assert!(!rolled || stages.iter().any(|stage| !stage.parts.is_empty()), "{event:?}");
                    }
                    before = after.clone();
                });
            }
        });
    }
}
