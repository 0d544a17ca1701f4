//! Two players, each with a game of their own.

use super::*;
use crate::rules::battle_cry::BattleCry;

#[test]
fn a_turn_is_sent_recapped_and_played_on() {
    let [here, there] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut sender = Game::unanimated(here.path());
    sender.play("battle-cry/corsair-duel", [Controller::Human; 2]);
    sender.click("Ready, Ready, Menu, Play by file, Back to the battle");
    sender.keys(&[Key::ArrowUp, Key::Enter, Key::Space]);
    if sender.shows("Hand over") {
        sender.click("Hand over");
    }
    sender.expect("rests on trust");
    assert!(!sender.shows("ORDER OF PLAY"));
    sender.click("Save the file to send");

    let sent = Document::open(&files_in(&here.path().join("exports"))[0]).unwrap();
    let mut receiver = Game::new(there.path());
    receiver.open(Opening::of(&sent, None, &[]).unwrap());
    receiver.click("show the table");
    receiver.expect("while you were away");
    assert!(receiver.battle::<BattleCry>().is_recapping() && receiver.shows("ORDER OF PLAY"));
    receiver.settings().animation = Animation::Off;
    receiver.settle::<BattleCry>();
    receiver.click("Log");
    receiver.expect("New since the last order");
    assert_eq!(receiver.texts().iter().filter(|text| text.0.contains("moves 1 hex")).count(), 1);
    receiver.keys(&[Key::Space, Key::Y]);
    assert!(receiver.shows("Send the battle to") || receiver.shows("Round 2"));
}
