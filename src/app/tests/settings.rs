use super::*;
use crate::{app::table::camera::TableCamera, rules::battle_cry::BattleCry};

#[test]
fn settings_persist_and_a_file_with_a_mistake_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    Game::new(folder.path()).click("Settings, 200%, Fastest");
    let mut game = Game::new(folder.path());
    assert_eq!(game.settings().animation, Animation::Fastest);
    game.resize(Vec2::new(3840.0, 2160.0));
    assert_eq!(game.ctx().viewport_rect().size(), egui::vec2(1920.0, 1080.0));

    let path = folder.path().join("settings.ron");
    fs::write(&path, "(volum: 3)").unwrap();
    let mut game = Game::new(folder.path());
    game.expect("settings.ron:1");
    game.click("Dismiss, Settings, Fastest");
    assert_eq!(fs::read_to_string(path).unwrap(), "(volum: 3)");
}

#[test]
fn scrolling_zooms_or_pans_and_a_pinch_zooms() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::new(folder.path());
    game.play("battle-cry/mirror", [Controller::Human; 2]);
    let scroll = Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: egui::vec2(0.0, 5.0),
        modifiers: Modifiers::NONE,
        phase: egui::TouchPhase::Move,
    };
    for (pans, gesture, zooms) in
        [(false, scroll.clone(), true), (true, scroll, false), (true, Event::Zoom(1.2), true)]
    {
        game.settings().scrolling_pans = pans;
        game.send([Event::PointerMoved(pos2(500.0, 300.0))]);
        let before = game.0.world().resource::<TableCamera>().shown;
        game.send([gesture]);
        game.frames(10);
        let after = game.0.world().resource::<TableCamera>().shown;
        assert!(after != before && (after.zoom > before.zoom) == zooms, "{before:?} to {after:?}");
    }
}

#[test]
fn a_quick_turn_ends_by_itself_and_can_still_be_undone() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    game.settings().quick_orders = true;
    game.resize(Vec2::new(1280.0, 720.0));
    game.click("New battle, The Corsair, Friendly game, Seed: blank");
    game.send([Event::Text("1".to_owned())]);
    game.click("Start the battle, Ready, Ready");
    let turn = |game: &Game| game.battle::<BattleCry>().turn().unwrap();
    let first = turn(&game);
    game.keys(&[Key::ArrowUp, Key::Enter]);
    game.frames(6);
    assert_ne!(turn(&game), first);
    game.click("Undo");
    assert_eq!(turn(&game), first);
}

#[test]
fn the_camera_closes_in_on_the_computers_fire_unless_it_is_told_not_to() {
    for follows in [true, false] {
        let folder = tempfile::tempdir().unwrap();
        let mut game = Game::new(folder.path());
        *game.settings() = Settings {
            camera_follows: follows,
            animation: Animation::Fastest,
            volume: 0,
            ..default()
        };
        game.play("battle-cry/first-contact", [Controller::Cadet; 2]);
        let zoom = |game: &Game| game.0.world().resource::<TableCamera>().shown.zoom;
        let (whole, mut closest) = (zoom(&game), 0.0_f32);
        while game.battle::<BattleCry>().view().round < 4
            && game.battle::<BattleCry>().view().standing.verdict.is_none()
        {
            game.frames(1);
            closest = closest.max(zoom(&game));
        }
        assert_eq!(closest > whole * 1.2, follows, "from {whole} to {closest}");
    }
}
