//! Autosaves that two copies of the game share, and ones that cannot be trusted.

use super::*;
use crate::rules::battle_cry::BattleCry;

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
    let path = |game: &Game| game.battle::<BattleCry>().autosave().unwrap().place().to_owned();
    let further_on = fs::read(path(&first)).unwrap();
    second.click("Dismiss, Ready");
    assert!(path(&second).is_file() && path(&second) != path(&first));
    assert!(fs::read(path(&first)).unwrap() == further_on);

    let own = path(&second);
    second.click("Menu, Leave for the main menu, Continue");
    assert!(path(&second) == own && !second.shows("Another copy"));
}
