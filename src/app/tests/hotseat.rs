//! Two people at one screen: how often it is covered, and what it shows in between.

use super::*;
use crate::{
    campaign::{
        StarCruiser,
        orders::Order,
        state::{Method, Stage},
    },
    content::Playable,
    game::{
        Assignment, Entry, History, Input, Role, Ruleset, Status, Terms, conformance,
        tactics::cadets_plan,
    },
    host::Host,
    rules::{
        encounter_one::{EncounterOne, scenario::Setup},
        fleet_combat::FleetCombat,
    },
};

const PEOPLE: [Controller; 2] = [Controller::Human; 2];

#[derive(Clone, Copy, Debug, Default)]
struct Cost {
    covers: u32,
    inputs: u32,
}

/// Answers the first prompt on the screen with its keys, until that many rounds are over. Calls
/// `look` before each answer.
fn cost_of_rounds<R: Tabletop>(
    game: &mut Game,
    rounds: u16,
    answers: &[(&str, &[Key])],
    mut look: impl FnMut(&Game),
) -> Vec<Cost> {
    let mut costs = vec![Cost::default(); usize::from(rounds) + 1];
    loop {
        game.settle::<R>();
        let battle = game.battle::<R>();
        let cost = costs.get_mut(usize::from(R::round(battle.view())));
        let Some(cost) = cost.filter(|_| !battle.situation().is_over()) else {
            return costs.split_off(1);
        };
        let always: [(&str, &[Key]); 2] = [("I am ", &[Key::I]), ("Hand over", &[Key::Space])];
        let answer = always.iter().chain(answers).find(|(prompt, _)| game.shows(prompt));
        let (_, keys) = answer
            .filter(|_| cost.inputs < 50)
            .unwrap_or_else(|| panic!("stuck at {:?}", game.texts()));
        cost.covers += u32::from(battle.is_covered());
        cost.inputs += keys.len() as u32;
        look(game);
        game.keys(keys);
    }
}

pub(super) fn deep_raid(game: &mut Game, seed: u64, change: impl Fn(&mut Setup)) {
    let mut setup =
        EncounterOne::setup_in(&Document::find("encounter-one/deep-raid").unwrap()).unwrap();
    setup.scenario.options.hidden_sheets = true;
    change(&mut setup);
    game.open(Opening::new(
        Host::<EncounterOne>::new(setup, Terms::new(seed, false, PEOPLE.into())).unwrap(),
    ));
}

/// Each move is steered by one key, and then made.
const RAIDING: &[(&str, &[Key])] = &[
    ("align shields", &[Key::Space]),
    ("ghost", &[Key::Q, Key::Enter]),
    ("fire all that bears", &[Key::Enter]),
    ("your point defence", &[Key::Enter]),
];

#[test]
fn a_round_with_hidden_sheets_takes_two_covers_and_shows_no_secret_between_them() {
    let folder = tempfile::tempdir().unwrap();
    let (mut game, mut defences) = (Game::unanimated(folder.path()), 0);
    for seed in 1..4 {
        deep_raid(&mut game, seed, |_| {});
        let costs = cost_of_rounds::<EncounterOne>(&mut game, 3, RAIDING, |game| {
            let battle = game.battle::<EncounterOne>();
            let private = game.shows("align shields");
            assert!(battle.is_covered() || private || battle.role() == Role::Watcher);
            let secrets =
                ["Miami Cruiser", "Leviathon Cruiser", "Acc/Dec", "Reactor", "aligns", "loses one"];
            assert_eq!(
                secrets.iter().any(|secret| game.shows(secret)),
                private,
                "{:?}",
                game.texts()
            );
            assert!(!game.shows("Fire 0"));
            defences += u32::from(game.shows("your point defence"));
        });
        assert!(costs.iter().all(|cost| cost.covers == 2 && cost.inputs <= 14), "{costs:?}");
        assert!(
            game.battle::<EncounterOne>()
                .log()
                .log
                .lines()
                .iter()
                .any(|line| line.text.contains("Beams"))
        );
    }
    assert!((1..=6).contains(&defences), "each player is asked at most once: {defences}");
}

#[test]
fn the_shared_table_looks_the_same_whatever_the_hidden_drives_are() {
    let screens = [12, 5].map(|acceleration| {
        let folder = tempfile::tempdir().unwrap();
        let mut game = Game::unanimated(folder.path());
        deep_raid(&mut game, 1, |setup| {
            setup.scenario.classes.iter_mut().filter(|class| class.fighters == 0).for_each(
                |class| (class.acceleration, class.turns) = (acceleration, acceleration / 4),
            )
        });
        game.keys(&[
            Key::I,
            Key::Space,
            Key::I,
            Key::Space,
            Key::Q,
            Key::Q,
            Key::Q,
            Key::Q,
            Key::Q,
        ]);
        game.frames(40);
        game.expect("hidden Drives");
        Vec::from_iter(game.texts().iter().map(|text| text.0.clone()))
    });
    assert_eq!(screens[0], screens[1]);
}

#[test]
fn a_player_can_go_private_for_one_order() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    deep_raid(&mut game, 1, |_| {});
    game.keys(&[Key::I, Key::Space, Key::I, Key::Space, Key::P]);
    game.expect("please look away");
    game.keys(&[Key::I]);
    game.expect("Acc/Dec");
    game.keys(&[Key::Enter]);
    game.settle::<EncounterOne>();
    assert!(game.shows("hidden Drives") && !game.shows("Acc/Dec"));
}

#[test]
fn an_open_table_shows_hidden_sheets_with_no_cover() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    deep_raid(&mut game, 1, |setup| setup.scenario.options.open_table = true);
    game.click("Leviathon");
    game.expect("Leviathon Cruiser");
    let answers: &[(&str, &[Key])] = &[("marked enemy", &[Key::A, Key::Enter])];
    let costs = cost_of_rounds::<EncounterOne>(&mut game, 2, &[RAIDING, answers].concat(), |_| {});
    assert!(costs.iter().all(|cost| cost.covers == 0 && cost.inputs > 0), "{costs:?}");
}

#[test]
fn a_round_of_fleet_combat_takes_two_covers() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    game.play("fleet-combat/task-force", PEOPLE);
    let answers: &[(&str, &[Key])] = &[("(Space)", &[Key::Space]), ("(Enter)", &[Key::Enter])];
    let costs = cost_of_rounds::<FleetCombat>(&mut game, 3, answers, |_| {});
    assert!(costs.iter().all(|cost| cost.covers == 2), "{costs:?}");
}

/// Cadets' orders, up to the first meeting of task forces.
fn first_meeting() -> History<StarCruiser> {
    let setup =
        StarCruiser::setup_in(&Document::find("star-cruiser/centauri-crisis").unwrap()).unwrap();
    let mut war = conformance::battle::<StarCruiser>(&setup, 1);
    while let Status::Awaiting(seat) = war.status()
        && !matches!(war.state().stage, Stage::Asking(..))
    {
        let (view, whole) = (StarCruiser::view(war.state(), seat), Assignment::whole(seat));
        war.play(seat, cadets_plan::<StarCruiser>(&view, whole, &mut ()).remove(0)).unwrap();
    }
    war
}

#[test]
fn how_to_fight_is_chosen_with_both_watching() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    game.open(Opening::new(Host::from(first_meeting())));
    for _ in 0..2 {
        let battle = game.battle::<StarCruiser>();
        assert!(
            battle.role() == Role::Watcher && battle.view().forces().all(|(_, force)| force.shown)
        );
        game.click("Offer a quick battle");
    }
    let quick =
        |entry: &&Entry<StarCruiser>| entry.input == Input::Order(Order::Fight(Method::Quick));
    assert_eq!(game.battle::<StarCruiser>().history().entries().iter().filter(quick).count(), 2);
    game.expect("Hand over");
}
