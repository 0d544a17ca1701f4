//! Two players, each with a game of their own.

use super::*;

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
    let mut receiver = Game::unanimated(there.path());
    receiver.open(Opening::of(&sent, None, &[]).unwrap());
    receiver.click("show the table");
    receiver.expect("While you were away");
    receiver.click("Log");
    let moves = receiver.texts().iter().filter(|text| text.0.contains("moves 1 hex"));
    assert_eq!(moves.count(), 2, "once in the recap and once in the log");
    receiver.click("Watch it");
    receiver.expect("Replay · ");
    receiver.click("Back to the battle");
    receiver.keys(&[Key::Space]);
    assert!(receiver.shows("Send the battle to") || receiver.shows("Round 2"));
}
