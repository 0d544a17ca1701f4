//! Autosaves that two copies of the game share, and ones that cannot be trusted.

use super::*;
use crate::{
    campaign::with_game, content, game::save::forgery::Forger, rules::battle_cry::BattleCry,
    workshop::tests::hostile::cases,
};

#[test]
fn a_second_copy_that_continues_a_battle_says_so_and_leaves_the_first_ones_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = Game::unanimated(folder.path());
    first.play("battle-cry/corsair-duel", [Controller::Human; 2]);
    first.click("Ready");
    let mut second = Game::unanimated(folder.path());
    second.frames(6);
    second.click("Continue");
    second.expect("Another copy of Starboard is playing this battle");

    first.click("Ready");
    first.keys(&[Key::ArrowUp, Key::Enter]);
    let path = |game: &Game| {
        game.battle::<BattleCry>().connection().autosave().unwrap().place().to_owned()
    };
    let further_on = fs::read(path(&first)).unwrap();
    second.click("Dismiss, Ready");
    assert!(path(&second).is_file() && path(&second) != path(&first));
    assert!(fs::read(path(&first)).unwrap() == further_on);

    let own = path(&second);
    second.click("Menu, Leave for the main menu, Continue");
    assert!(path(&second) == own && !second.shows("Another copy"));
}

#[test]
fn a_forged_autosave_is_refused_and_the_game_still_starts() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("autosaves")).unwrap();
    let forged = include_str!("../../../tests/cases/save-that-panics-on-load.ron");
    fs::write(folder.path().join("autosaves/Forged.ron"), forged).unwrap();
    let mut game = Game::unanimated(folder.path());
    game.frames(6);
    game.click("Continue");
    game.expect("damaged at line 19");
}

#[test]
fn a_forged_save_that_opens_can_be_shown_and_replayed() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    for id in [
        "battle-cry/first-contact",
        "encounter-one/deep-raid",
        "fleet-combat/task-force",
        "star-cruiser/centauri-crisis",
    ] {
        let scenario = Document::find(id).unwrap();
        let forger = with_game!(scenario.game().unwrap(), R => {
            let mut history = content::new_battle::<R>(&scenario, 1, &[Controller::Cadet; 2]).unwrap();
            crate::ai::play_on(&mut history).unwrap();
            Forger::of(&history)
        });
        let open = |seed| {
            Opening::of(&Document::new(id, &forger.forge(seed)), None, &[Controller::Human; 2]).ok()
        };
        for seed in (0..).filter(|&seed| open(seed).is_some()).take(cases(4) as usize) {
            println!("{id}, seed {seed}");
            game.open(open(seed).unwrap());
            game.keys(&[Key::Space, Key::T, Key::Enter]);
            game.open(open(seed).unwrap().replaying());
            game.keys(&[Key::Space, Key::Space, Key::Backspace]);
            assert!(game.shows("Replay · ") || game.shows("show the table"), "{:?}", game.texts());
        }
    }
}
