//! How much of the table can be seen, and whether every word can be read.

use bevy_egui::{
    EguiFullOutput, EguiPostUpdateSet,
    egui::{LayerId, Rect, Shape},
};

use super::*;
use crate::{
    app::table::{camera::TableCamera, counters::Counter},
    rules::encounter_one::EncounterOne,
};

pub(super) const WINDOW: Vec2 = Vec2::new(1280.0, 720.0);

/// Each text of the last frame, its extent, and the extent that it is cut to. Then those that end in "…".
#[derive(Resource, Default)]
struct Extents(Vec<(String, Rect, Rect)>, Vec<String>);

pub(super) fn game(folder: &Path, window: Vec2) -> Game {
    let mut game = Game::unanimated(folder);
    let list = |output: Single<&EguiFullOutput>, mut extents: ResMut<Extents>| {
        let texts = output.0.iter().flat_map(|output| &output.shapes).filter_map(|clipped| {
            let Shape::Text(text) = &clipped.shape else { return None };
            Some((text.galley.text().to_owned(), text.visual_bounding_rect(), clipped.clip_rect))
        });
        extents.0 = texts.filter(|(_, rect, clip)| clip.intersects(*rect)).collect();
        let shortened = output.0.iter().flat_map(|output| &output.shapes).filter_map(|clipped| {
            let Shape::Text(text) = &clipped.shape else { return None };
            text.galley.elided.then(|| text.galley.text().to_owned())
        });
        extents.1 = shortened.collect();
    };
    let list = list.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput);
    game.0.init_resource::<Extents>().add_systems(PostUpdate, list);
    game.resize(window);
    game
}

impl Game {
    /// Presses Space whenever it is offered, until that text is shown and the camera has settled.
    pub(super) fn go_on_to(&mut self, wanted: &str) {
        for _ in 0..200 {
            self.frames(2);
            if self.shows(wanted) {
                return self.frames(25);
            } else if self.shows("(Y)") {
                self.keys(&[Key::Y]);
            } else if self.shows("(Space)") {
                self.keys(&[Key::Space]);
            } else if self.shows("Hold fire") {
                self.keys(&[Key::H]);
            }
        }
        self.expect(wanted);
    }

    /// A list that scrolls may cut a text at its top or bottom, but only a field that scrolls may cut one at its sides.
    #[track_caller]
    fn expect_whole_words(&self) {
        let in_a_field = |clip: &Rect| clip.height() < 32.0;
        let texts = &self.0.world().resource::<Extents>().0;
        for (text, rect, clip) in texts.iter().filter(|text| !in_a_field(&text.2)) {
            assert!(clip.x_range().expand(1.0).contains(rect.left()), "{text:?} is cut off");
            assert!(clip.x_range().expand(1.0).contains(rect.right()), "{text:?} is cut off");
        }
    }

    #[track_caller]
    pub(super) fn expect_no_overprinting(&self) {
        self.expect_whole_words();
        let texts = &self.0.world().resource::<Extents>().0;
        for (place, (text, rect, clip)) in texts.iter().enumerate() {
            let seen = rect.intersect(*clip).shrink(1.0);
            let under = texts[..place]
                .iter()
                .find(|(_, rect, clip)| rect.intersect(*clip).intersects(seen));
            assert!(under.is_none() || !seen.is_positive(), "{text:?} is printed over {under:?}");
        }
    }

    /// Only a player's own long name may end in "…".
    #[track_caller]
    fn expect_nothing_shortened(&self) {
        assert_eq!(self.0.world().resource::<Extents>().1, [""; 0]);
    }

    /// Asks for a hint, or follows the one on show.
    pub(super) fn press_hint(&mut self) {
        self.keys(&[Key::F3]);
        while self.shows("is thinking") {
            self.frames(2);
        }
    }

    fn share_left_clear(&mut self) -> f32 {
        let covered: f32 = self.ctx().memory(|memory| {
            let layers = memory.areas().visible_layer_ids().into_iter();
            let panels = layers.filter(|&layer| layer != LayerId::background());
            panels.filter_map(|layer| memory.area_rect(layer.id)).map(|rect| rect.area()).sum()
        });
        1.0 - covered / WINDOW.element_product()
    }
}

#[test]
fn an_ordinary_turn_leaves_most_of_the_window_to_the_table() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game(folder.path(), WINDOW);
    let mut shares = Vec::new();
    for (scenario, prompt) in [
        ("battle-cry/first-contact", "move Shadiyah"),
        ("encounter-one/deep-raid", "ghost"),
        ("fleet-combat/task-force", "ringed wing"),
        ("star-cruiser/near-stars", "click a place"),
    ] {
        game.play(scenario, AGAINST_THE_CADET);
        game.go_on_to(prompt);
        game.expect_no_overprinting();
        shares.push(game.share_left_clear());
    }
    assert!(shares.iter().all(|share| (0.7..0.9).contains(share)), "{shares:?}");
}

#[test]
fn every_turn_of_every_scenario_leaves_the_table_clear_and_its_names_whole() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game(folder.path(), WINDOW);
    for scenario in crate::scenarios().unwrap() {
        game.play(&scenario.id, AGAINST_THE_CADET);
        for order in 0..24 {
            game.frames(2);
            while game.shows("Skip ahead") {
                game.frames(2);
            }
            game.frames(8);
            if game.shows("CHANCE OF WINNING") {
                break;
            }
            let share = game.share_left_clear();
            assert!(share >= 0.7, "{}, order {order}: {share}", scenario.id);
            game.expect_nothing_shortened();
            game.press_hint();
            game.press_hint();
        }
    }
}

#[test]
fn a_hint_has_room_though_its_panel_shrank_while_the_admiral_thought() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game(folder.path(), WINDOW);
    for (scenario, prompt) in [
        ("battle-cry/first-contact", "move Shadiyah"),
        ("star-cruiser/centauri-crisis", "click a place"),
    ] {
        game.play(scenario, AGAINST_THE_CADET);
        game.go_on_to(prompt);
        game.press_hint();
        game.frames(8);
        game.expect("Back to the record sheet");
        game.expect_no_overprinting();
    }
}

#[test]
fn no_screen_shortens_the_games_own_words() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game(folder.path(), WINDOW);

    for clicks in [
        "New battle",
        "Back, Campaign",
        "Back, Learn to play",
        "Back, Shipyard",
        "New for Battle Cry",
        "Back, New for Encounter One",
        "Back, New for Fleet Combat",
        "Back, Back, Fleets",
        "New for Battle Cry",
        "Back, New for Encounter One",
        "Back, New for Fleet Combat",
        "Back, Back, Scenarios",
        "New for Battle Cry",
        "Back, New for Encounter One",
        "Back, New for Fleet Combat",
        "Back, Back, Battle lab",
        "Back, Quick Battle",
        "Back, Calculators",
    ] {
        game.click(clicks);
        game.expect_nothing_shortened();
    }
}

#[test]
fn the_panels_fold_away_and_the_log_opens() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game(folder.path(), WINDOW);
    game.play("battle-cry/first-contact", AGAINST_THE_CADET);
    game.go_on_to("move Shadiyah");
    game.click("–, –");
    assert!(
        game.share_left_clear() > 0.88 && !game.shows("ORDER OF PLAY") && !game.shows("WEAPONS")
    );
    game.click("Roster, Record sheet");
    ["ORDER OF PLAY", "WEAPONS"].iter().for_each(|heading| game.expect(heading));
    game.click("Log");
    game.expect("All ships");
}

#[test]
fn a_folded_record_sheet_still_takes_its_keys() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game(folder.path(), WINDOW);
    game.play("encounter-one/deep-raid", AGAINST_THE_CADET);
    game.go_on_to("ghost");
    game.drag(PointerButton::Primary, pos2(1261.0, 62.0), pos2(1261.0, 62.0));
    game.frames(3);
    game.expect("Record sheet");
    let orders = |game: &Game| game.battle::<EncounterOne>().situation().inputs;
    let before = orders(&game);
    game.keys(&[Key::Enter]);
    assert!(orders(&game) > before);
}

#[test]
fn the_camera_stays_where_the_player_puts_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::new(folder.path());
    game.settings().animation = Animation::Fastest;
    game.play("battle-cry/corsair-duel", [Controller::Cadet; 2]);
    game.keys(&[Key::Plus; 6]);
    let framing = |game: &Game| game.0.world().resource::<TableCamera>().shown;
    let chosen = framing(&game);
    game.frames(60);
    assert_eq!(framing(&game), chosen);
    game.keys(&[Key::F]);
    assert!(framing(&game).zoom < chosen.zoom);
}

#[test]
fn what_was_clicked_stays_under_the_pointer_until_that_moves() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game(folder.path(), WINDOW);
    game.play("encounter-one/deep-raid", AGAINST_THE_CADET);
    game.go_on_to("ghost");
    let framing = |game: &Game| game.0.world().resource::<TableCamera>().shown;
    let spot = Pos2::new(600.0, 300.0);
    game.drag(PointerButton::Primary, spot, spot);
    let clicked = framing(&game);
    game.resize(WINDOW * 2.0);
    game.frames(25);
    assert_eq!(framing(&game), clicked);
    game.send([Event::PointerMoved(Pos2::new(700.0, 300.0))]);
    game.frames(25);
    assert_ne!(framing(&game), clicked);
}

#[test]
fn in_a_small_fight_each_ship_is_large() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game(folder.path(), WINDOW);
    for (scenario, prompt) in
        [("battle-cry/corsair-duel", "lit hex"), ("encounter-one/deep-raid", "ghost")]
    {
        game.play(scenario, AGAINST_THE_CADET);
        game.go_on_to(prompt);
        let world = game.0.world_mut();
        let zoom = world.resource::<TableCamera>().shown.zoom;
        let lengths: Vec<_> =
            world.query::<&Counter>().iter(world).map(|ship| ship.width * zoom).collect();
        assert!(
            lengths.len() > 1 && lengths.iter().all(|&length| length >= 64.0),
            "{scenario}: {lengths:?}"
        );
    }
}

#[test]
fn crowded_tables_have_no_word_over_another() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game(folder.path(), LEAST_WINDOW);
    for (scenario, prompt) in
        [("battle-cry/battle-line", "Round 2"), ("fleet-combat/armada", "withdraw any wing")]
    {
        game.play(scenario, AGAINST_THE_CADET);
        game.go_on_to(prompt);
        for x in (250..800).step_by(50) {
            game.send([Event::PointerMoved(pos2(x as f32, 330.0))]);
            game.frames(1);
            game.expect_no_overprinting();
        }
    }
}

#[test]
fn long_names_and_damage_fit_the_editors_and_the_table() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("fleets")).unwrap();
    fs::write(
        folder.path().join("fleets/worn.ron"),
        include_str!("../../../tests/cases/worn-fleet.ron"),
    )
    .unwrap();
    let mut game = game(folder.path(), LEAST_WINDOW);
    let look_after = |game: &mut Game, clicks: &[&str]| {
        for click in clicks {
            game.click(click);
            game.frames(6);
            game.expect_no_overprinting();
        }
    };
    look_after(
        &mut game,
        &[
            "Fleets",
            "Edit",
            "Rigel",
            "Damage",
            "His Imperial",
            "Back, Scenarios, New for Battle Cry",
        ],
    );
    for page in [140.0, 226.0] {
        game.drag(PointerButton::Primary, pos2(page, 74.0), pos2(page, 74.0));
        game.frames(3);
        look_after(&mut game, &["Use one of my fleets, Vega's Lancers after Ambush at Tannhauser"]);
    }
    look_after(&mut game, &["Play", "His Imperial", "Rigel"]);
    game.click("Menu, Concede, Yes");
    game.expect("ROUND BY ROUND");
    game.expect_whole_words();
}
