//! Whole battles with no mouse.

use super::*;
use crate::{
    game::{Input, Ruleset, Status},
    rules::{battle_cry::BattleCry, encounter_one::EncounterOne, fleet_combat::FleetCombat},
};

/// Answers the first prompt on the screen with its keys, to the end. Returns the orders given.
fn play<R: Tabletop>(scenario: &str, answers: &[(&str, &[Key])]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    game.play(scenario, [Controller::Human, Controller::Cadet]);
    let mut answered = 0;
    while game.battle::<R>().history().status() != Status::Over {
        game.frames(3);
        if game.battle::<R>().turn().is_some() {
            game.frames(3);
            let answer = answers.iter().find(|(prompt, _)| game.shows(prompt));
            assert!(answer.is_some() && answered < 300, "stuck at {:?}", game.texts());
            game.keys(answer.unwrap().1);
            answered += 1;
        }
    }
    game.frames(6);
    game.expect("ROUND BY ROUND");
    let history = game.battle::<R>().history();
    let own = history.entries().iter().filter(|entry| history.is_by_person(entry));
    own.filter_map(|entry| match &entry.input {
        Input::Order(order) => Some(format!("{order:?} ")),
        _ => None,
    })
    .collect()
}

#[test]
fn battle_cry() {
    let orders = play::<BattleCry>(
        "battle-cry/corsair-duel",
        &[
            ("anyway (Y)", &[Key::Y]),
            ("to redeploy", &[Key::Space]),
            ("reaction fire", &[Key::Enter]),
            ("marked enemy", &[Key::T, Key::Enter, Key::Enter]),
            ("lit hex", &[Key::ArrowRight, Key::ArrowUp, Key::Enter, Key::Space]),
            ("End the turn", &[Key::Space]),
        ],
    );
    assert!(orders.contains("Move(") && orders.contains("Fire("), "{orders}");
}

#[test]
fn encounter_one() {
    let ahead = [Key::ArrowRight, Key::ArrowRight, Key::ArrowDown, Key::Enter, Key::Enter];
    let orders = play::<EncounterOne>(
        "encounter-one/deep-raid",
        &[
            ("(Y)", &[Key::Y]),
            ("align shields", &[Key::A, Key::Space]),
            ("your point defence", &[Key::Enter]),
            ("ghost", &ahead),
            ("off the table for good", &[Key::Enter]),
            ("marked enemy", &[Key::A, Key::Enter]),
        ],
    );
    assert!(orders.contains("Move(") && orders.contains("Salvo"), "{orders}");
}

#[test]
fn fleet_combat() {
    let orders = play::<FleetCombat>(
        "fleet-combat/task-force",
        &[
            ("Keep these wings", &[Key::Space]),
            ("withdraw any wing", &[Key::Space]),
            ("ringed wing", &[Key::T, Key::Enter, Key::Enter]),
            ("(Enter)", &[Key::Enter]),
        ],
    );
    assert!(orders.contains("Attack {") && orders.contains("Seal("), "{orders}");
}

#[test]
fn tab_reaches_the_menus_and_a_shortcut_gives_the_keyboard_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    game.keys(&[Key::Tab, Key::Tab, Key::Enter]);
    game.expect("Start the battle");
    game.keys(&[Key::Enter, Key::Tab, Key::T, Key::Space, Key::Space]);
    assert_eq!(BattleCry::round(game.battle::<BattleCry>().view()), 1);
}

#[test]
fn function_keys_work_while_real_dice_are_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    game.play("battle-cry/first-contact", [Controller::Human, Controller::Cadet]);
    game.click("Referee, throws real dice, Close, Ready");
    game.keys(&[Key::R]);
    game.expect("roll 1d10");
    assert!(!game.shows("Drag to measure"), "a letter is for the field");
    game.keys(&[Key::F1]);
    game.expect("Battle Cry rulebook");
}

#[test]
fn house_rules_are_saved_in_the_middle_of_typing() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    game.click("Scenarios, House rules, New for Battle Cry, As text");
    game.drag(PointerButton::Primary, pos2(900.0, 70.0), pos2(900.0, 70.0));
    game.send([Event::Text("before".to_owned())]);
    game.press(Modifiers::COMMAND, Key::S);
    game.send([Event::Text(" and after".to_owned())]);
    game.press(Modifiers::COMMAND, Key::S);
    let saved = files_in(&folder.path().join("house-rules"));
    assert!(
        saved.iter().any(|path| fs::read_to_string(path).unwrap().contains("before and after"))
    );
}
