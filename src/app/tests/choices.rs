//! What the screen chooses for a player, and what it leaves to them.

use super::*;
use crate::{
    content,
    game::{History, Ruleset, SquadronId, Status},
    host::Host,
    rules::{
        battle_cry::{self, BattleCry},
        fleet_combat::{FleetCombat, orders::Order},
    },
};

#[test]
fn enter_spends_no_missile_on_a_reaction_with_no_dice() {
    let folder = tempfile::tempdir().unwrap();
    let (mut game, scenario) =
        (Game::unanimated(folder.path()), Document::find("battle-cry/first-contact"));
    game.open(
        Opening::of(&scenario.unwrap(), Some(3), &[Controller::Human, Controller::Cadet]).unwrap(),
    );
    game.click("Ready");
    let decided = |game: &Game| game.battle::<BattleCry>().turn().is_some();
    while !decided(&game) {
        game.frames(3);
    }
    game.frames(6);
    game.expect("Reaction fire");
    assert!(!game.shows("0 dice"), "{:?}", game.texts());
    game.keys(&[Key::Enter]);
    let history = game.battle::<BattleCry>().history();
    let answer = history.entries().iter().rfind(|entry| history.is_by_person(entry)).unwrap();
    assert!(format!("{:?}", answer.input).contains("React"));
    let wasted = |event: &_| matches!(event, battle_cry::events::Event::Fired(fired) if fired.roll.is_empty());
    assert!(!answer.events().any(wasted));
}

/// Vigil is lost, and the Concord's other wings have fled.
fn rout() -> History<FleetCombat> {
    let scenario = Document::find("fleet-combat/task-force").unwrap();
    let mut history =
        content::new_battle::<FleetCombat>(&scenario, 1, &[Controller::Human; 2]).unwrap();
    while let Status::Awaiting(seat) = history.status() {
        for wing in (0..3).map(SquadronId) {
            history.play(seat, Order::Withdraw { wing, withdrawing: true }).ok();
        }
        history.play(seat, FleetCombat::offers(history.state()).remove(0)).unwrap();
    }
    history
}

#[test]
fn the_results_let_the_referee_set_the_length_and_the_players_choose_who_pursues() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    game.open(Opening::new(Host::from(rout())));
    game.frames(6);
    game.click(" h");
    game.send([Event::Text("2".to_owned())]);
    game.keys(&[Key::Enter]);
    game.click("Set the length");
    game.frames(6);
    game.expect("lasted 2 hours");

    let (_, x, y) = *game.texts().iter().find(|text| text.0 == "Pursue").unwrap();
    let beside = game
        .texts()
        .iter()
        .find(|text| text.0 == "Gleaners" && text.2.abs_diff(y) < 9 && text.1 < x);
    let at = beside.map(|&(_, x, y)| pos2(x as f32, y as f32)).unwrap();
    game.drag(PointerButton::Primary, at, at);
    game.click("Pursue");
    game.frames(6);
    let view = game.battle::<FleetCombat>().view();
    let wings: Vec<_> = view.wing_ids().map(|wing| view.name(wing)).collect();
    assert_eq!(wings, ["Ember", "Dawn", "Reckoning"]);
}

#[test]
fn a_roster_with_columns_of_the_players_own_opens_with_a_notice() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    let path_buf =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/roster-with-own-columns.csv");
    game.0
        .world_mut()
        .write_message(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf });
    game.frames(8);
    game.expect("Tern");
    game.expect("\"Painted?\" and \"Owner\" columns are not read");
}

#[test]
fn a_typed_roll_says_what_hangs_on_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    game.play("battle-cry/corsair-duel", [Controller::Human; 2]);
    game.click("Referee, Blue throws real dice, Close, Ready, Ready");
    game.expect("Roll 1d10 (Fairika's Command, for initiative: at +6)");
}
