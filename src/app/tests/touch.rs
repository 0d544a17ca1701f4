//! A tablet, worked by fingers alone.

use bevy::input::touch::TouchPhase::{self, Ended, Moved, Started};

use super::*;
use crate::{
    app::table::{camera::TableCamera, framing::Framing},
    rules::battle_cry::BattleCry,
};

const TABLET: Vec2 = Vec2::new(1024.0, 768.0);

impl Game {
    fn touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        let world = self.0.world_mut();
        let window = world.query_filtered::<Entity, With<Window>>().single(world).unwrap();
        world.write_message(TouchInput { phase, position, window, force: None, id });
        self.frames(1);
    }

    fn middle_of(&self, wanted: &str) -> Vec2 {
        self.expect(wanted);
        let &(_, x, y) = self.texts().iter().rfind(|text| text.0.starts_with(wanted)).unwrap();
        Vec2::new(x as f32, y as f32)
    }

    fn hold(&mut self, at: Vec2, frames: usize) {
        self.touch(0, Started, at);
        self.frames(frames);
        self.touch(0, Ended, at);
        self.frames(12);
    }
}

fn at_the_first_move(folder: &Path) -> Game {
    let mut game = look::game(folder, TABLET);
    game.play("battle-cry/first-contact", AGAINST_THE_CADET);
    game.go_on_to("move Shadiyah");
    game
}

#[test]
fn a_tap_clicks_and_a_long_press_only_points() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = at_the_first_move(folder.path());
    game.expect_no_overprinting();
    let fold = game.middle_of("–");
    game.hold(fold, 10);
    assert!(game.shows("Fold this away") && game.shows("ORDER OF PLAY"));
    game.hold(fold, 1);
    assert!(!game.shows("Fold this away") && !game.shows("ORDER OF PLAY"));
}

#[test]
fn one_finger_pans_and_two_zoom_and_neither_gives_an_order() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = at_the_first_move(folder.path());
    let camera = |game: &Game| game.0.world().resource::<TableCamera>().shown;
    let inputs = |game: &Game| game.battle::<BattleCry>().situation().inputs;
    let (before, given, middle) = (camera(&game), inputs(&game), Vec2::new(450.0, 560.0));
    game.touch(0, Started, middle);
    [20.0, 40.0, 60.0].into_iter().for_each(|x| game.touch(0, Moved, middle + x * Vec2::X));
    game.touch(0, Ended, middle + 60.0 * Vec2::X);
    game.frames(3);
    let (panned, left) = (camera(&game), |framing: Framing| framing.to_screen(Vec2::ZERO).x);
    assert!(panned.zoom == before.zoom && left(panned) > left(before) + 30.0);

    for (phase, spread) in
        [(Started, 40.0), (Moved, 45.0), (Moved, 60.0), (Moved, 80.0), (Ended, 80.0)]
    {
        game.touch(0, phase, middle - spread * Vec2::X);
        game.touch(1, phase, middle + spread * Vec2::X);
    }
    game.frames(3);
    assert!((1.7..2.1).contains(&(camera(&game).zoom / panned.zoom)));
    assert_eq!(inputs(&game), given);
}
