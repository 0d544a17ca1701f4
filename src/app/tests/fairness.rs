//! Forecasts, fair fights, skirmishes, painted terrain, and the record of victories.

use super::*;
use crate::{
    any_file,
    app::{screen::Screen, shell::storage::Storage, shell::victories::Victories},
    content::{Content, Kind},
    game::{Input, Objective, Parley, Ruleset, Seat, Terrain},
    rules::battle_cry::BattleCry,
};

impl Game {
    /// Work behind the screen is given far longer than it needs on a busy machine.
    #[track_caller]
    fn wait_for(&mut self, wanted: &str) {
        for _ in 0..10_000 {
            if self.shows(wanted) {
                break;
            }
            std::thread::sleep(std::time::Duration::from_millis(20));
            self.frames(1);
        }
        self.expect(wanted);
        self.frames(3);
    }
}

#[test]
fn an_unfair_scenario_is_changed_only_once_that_is_approved() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    game.click("Scenarios, New for Battle Cry");
    for (tab, ships) in [(140.0, "Heavy Cruiser, Heavy Cruiser"), (226.0, "Heavy Cruiser")] {
        game.drag(PointerButton::Primary, pos2(tab, 74.0), pos2(tab, 74.0));
        game.frames(3);
        for class in ships.split(", ") {
            let &(_, x, y) = game.texts().iter().find(|text| text.0 == class).unwrap();
            game.drag(PointerButton::Primary, pos2(x as f32, y as f32), pos2(x as f32, y as f32));
            game.frames(3);
        }
    }
    let forecast = |game: &mut Game| {
        game.wait_for("over 1000 battles");
        game.texts().iter().find(|text| text.0.contains("over 1000 battles")).unwrap().0.clone()
    };
    let unfair = forecast(&mut game);
    game.click("Make it fair");
    game.wait_for("Then: ");
    let promised =
        game.texts().iter().find_map(|text| text.0.strip_prefix("Then: ")).unwrap().to_owned();
    game.click("Leave it as it is");
    assert_eq!(forecast(&mut game), unfair);

    game.click("Make it fair");
    game.wait_for("Then: ");
    game.click("Make the change");
    assert!(forecast(&mut game) == promised && promised != unfair, "{promised}");
}

#[test]
fn a_skirmish_starts_from_its_seed() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    game.click("Skirmish, Easier, Recruit");
    game.retype("Seed: blank", "7");
    game.click("Start the battle");
    game.wait_for("Skirmish 7");
    let battle = game.battle::<BattleCry>();
    assert_eq!(battle.situation().terms.controllers, [Controller::Human, Controller::Recruit]);
    assert!(!BattleCry::lineup(battle.view()).terrain.is_empty());
}

#[test]
fn terrain_and_places_are_painted_erased_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    game.click("New battle, First Contact, Edit a copy");
    let stroke = |game: &mut Game, tool, [from, to]: [Pos2; 2]| {
        game.click(tool);
        game.drag(PointerButton::Primary, from, to);
        game.frames(3);
    };
    let [high, middle, low] = [190.0, 270.0, 350.0].map(|y| pos2(545.0, y));
    stroke(&mut game, "Asteroids", [high, high + egui::vec2(60.0, 0.0)]);
    stroke(&mut game, "Nebula", [middle; 2]);
    stroke(&mut game, "Erase", [middle; 2]);
    stroke(&mut game, "Place", [low; 2]);
    game.click("Back, Save them");
    let file = any_file::items_of(&UserFiles { folder: folder.path().to_owned() }, Kind::Scenario)
        .remove(0);
    let scenario = BattleCry::read_setup(&Document::open(&file.path).unwrap()).unwrap().scenario;
    assert_eq!(
        scenario.terrain.iter().map(|patch| patch.kind).collect::<Vec<_>>(),
        [Terrain::Asteroids; 2]
    );
    assert!(
        matches!(scenario.objective, Some(Objective::Hold { places, .. }) if places.len() == 1)
    );
}

#[test]
fn only_a_persons_win_over_the_computer_is_marked_on_the_list() {
    use Controller::{Human, Recruit};
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    let beaten = |game: &Game| {
        Victories::read(game.0.world().resource::<Storage>())
            .unwrap()
            .beaten(BattleCry::GAME, "The Relay")
    };
    for (loser, opponent, expected) in
        [(0, Recruit, vec![]), (1, Human, vec![]), (1, Recruit, vec![Recruit])]
    {
        game.play("battle-cry/the-relay", [Human; 2]);
        game.0.world_mut().resource_mut::<Battle<BattleCry>>().set_player(Seat(1), opponent);
        game.frames(2);
        game.0
            .world_mut()
            .resource_mut::<Battle<BattleCry>>()
            .give(Seat(loser), Input::Order(Parley::Concede.into()));
        game.frames(20);
        game.expect("conceded");
        assert_eq!(beaten(&game), expected);
    }
    game.0.world_mut().resource_mut::<NextState<Screen>>().set(Screen::SetUp);
    game.frames(4);
    game.expect("★ Recruit");
}
