//! Diagrams, what-ifs and presentations.

use bevy_egui::{EguiFullOutput, EguiPostUpdateSet, egui::Shape};

use super::{
    look::{WINDOW, game},
    *,
};
use crate::{
    app::{
        battle::ShownLog,
        shell::presenting::Presenting,
        table::{camera::TableCamera, counters::Counter, units::Ship},
    },
    content::lesson::LessonFile,
    rules::{battle_cry::BattleCry, encounter_one::EncounterOne},
};

const MIAMI: &str = "encounter-one/miami-against-leviathon";

/// The smallest text of the last frame, and its size in pixels.
#[derive(Resource, Default)]
struct Smallest(String, f32);

impl Game {
    fn open_lesson(&mut self, id: &str, step: usize) {
        self.open(Opening::of_lesson(&LessonFile::find(id).unwrap()).unwrap());
        self.keys(&vec![Key::PageDown; step - 1]);
        self.frames(20);
    }

    /// Of the last text that is just that.
    pub(super) fn place_of(&mut self, wanted: &str) -> Pos2 {
        let found = self.texts().iter().filter(|text| text.0 == wanted).max_by_key(|text| text.2);
        let &(_, x, y) = found.unwrap_or_else(|| panic!("no {wanted:?} in {:?}", self.texts()));
        pos2(x as f32, y as f32) / self.ctx().pixels_per_point()
    }

    fn watch_text_sizes(&mut self) {
        let find = |output: Single<&EguiFullOutput>, mut smallest: ResMut<Smallest>| {
            let Some(output) = &output.0 else { return };
            let sizes = output.shapes.iter().filter_map(|clipped| {
                let Shape::Text(text) = &clipped.shape else { return None };
                let size = text
                    .galley
                    .job
                    .sections
                    .iter()
                    .map(|part| part.format.font_id.size)
                    .reduce(f32::min)?;
                // A side's mark on a small counter is no word or figure.
                text.galley.text().contains(char::is_alphanumeric).then(|| {
                    Smallest(text.galley.text().to_owned(), size * output.pixels_per_point)
                })
            });
            *smallest = sizes.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        };
        let find = find.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput);
        self.0.init_resource::<Smallest>().add_systems(PostUpdate, find);
    }

    #[track_caller]
    fn expect_fit_for_a_room(&self) {
        let Smallest(text, size) = self.0.world().resource();
        assert!(*size >= WINDOW.y / 30.0 - 0.01, "{text:?} is {size} pixels high");
        assert!(!["ORDER OF PLAY", "What if", "Rules"].iter().any(|panel| self.shows(panel)));
    }

    fn lines(&self) -> usize {
        self.0.world().resource::<ShownLog>().log.lines().len()
    }
}

#[test]
fn every_lesson_can_be_read_at_the_desk_and_from_the_back_row() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game(folder.path(), WINDOW);
    game.watch_text_sizes();
    for lesson in LessonFile::built_in().unwrap() {
        game.open_lesson(&lesson.document.name, 1);
        let mut steps = 1;
        while game.shows("Next (Space)") {
            game.expect_no_overprinting();
            game.keys(&[Key::PageDown]);
            steps += 1;
        }
        game.keys(&[Key::F11]);
        for step in (1..=steps).rev() {
            game.expect(&format!("{step} of {steps}"));
            game.expect_fit_for_a_room();
            game.expect_no_overprinting();
            game.keys(&[Key::PageUp]);
        }
        game.keys(&[Key::Escape]);
        game.expect("All lessons");
    }
}

#[test]
fn a_clicker_steps_a_computer_battle_both_ways() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game(folder.path(), WINDOW);
    game.watch_text_sizes();
    game.play("battle-cry/battle-line", [Controller::Cadet; 2]);
    game.keys(&[Key::F11, Key::PageDown]);
    let mut turn = |key| {
        game.keys(&[key]);
        while game.battle::<BattleCry>().is_busy()
            || key == Key::PageDown
                && !game.battle::<BattleCry>().paused
                && game.battle::<BattleCry>().is_thinking()
        {
            game.frames(1);
        }
        game.frames(30);
        game.expect_fit_for_a_room();
        game.lines()
    };
    let [first, waited, second, back] =
        [Key::PageDown, Key::A, Key::PageDown, Key::PageUp].map(&mut turn);
    assert!(first == waited && first < second && back < second, "{first} {waited} {second} {back}");
    assert!((0..4).map(|_| turn(Key::PageDown)).last() > Some(second));
    assert!(game.0.world().contains_resource::<Presenting>());
}

#[test]
fn dragging_a_die_or_a_ship_changes_the_picture_and_the_caption() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game(folder.path(), WINDOW);
    game.open_lesson(MIAMI, 8);
    game.expect("rolls 78. That fails");
    let die = game.place_of("78");
    game.drag(PointerButton::Primary, die, die - egui::vec2(136.0, 0.0));
    game.frames(4);
    game.expect("rolls 10. That succeeds");

    game.open_lesson("battle-cry/ecm-and-aa", 2);
    game.expect("Range 7");
    let world = game.0.world_mut();
    let framing = world.resource::<TableCamera>().shown;
    let mut counters = world.query::<(&Ship, &Counter)>();
    let at = counters.iter(world).find(|(ship, _)| ship.name == "Sabre").unwrap().1.at;
    game.drag(PointerButton::Primary, framing.to_screen(at), framing.to_screen(at + Vec2::X * 3.0));
    game.frames(6);
    game.expect("Range 4");
    game.expect("At range 4 the ECM takes 1");
}

#[test]
fn a_line_of_the_log_is_explained_and_the_battle_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game(folder.path(), WINDOW);
    game.play("battle-cry/first-contact", AGAINST_THE_CADET);
    game.go_on_to("move Shadiyah");
    game.keys(&[Key::L]);
    game.click("Cavalry Brigade rolls, Explain this");
    game.frames(10);
    ["Cavalry Brigade rolls for initiative", "Command ship", "The highest goes first"]
        .iter()
        .for_each(|words| game.expect(words));
    game.click("Back to the battle");
    game.expect("move Shadiyah");
}

#[test]
fn letters_are_explained_where_they_are_written() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game(folder.path(), WINDOW);
    game.open_lesson(MIAMI, 4);
    let letters = game.place_of("FF");
    game.send([Event::PointerMoved(letters - egui::vec2(2.0, 0.0))]);
    game.frames(8);
    game.expect("FF: Fire Factor");
}

#[test]
fn a_rulebook_has_its_reference_and_its_examples_can_be_changed() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game(folder.path(), WINDOW);
    game.play("battle-cry/corsair-duel", AGAINST_THE_CADET);
    game.keys(&[Key::F1]);
    game.expect("Special Order: with one 6");
    game.click("Special Orders");
    game.expect("It passes");
    let die = game
        .texts()
        .iter()
        .rfind(|text| text.0 == "8")
        .map(|text| pos2(text.1 as f32, text.2 as f32))
        .unwrap();
    game.drag(PointerButton::Primary, die, die - egui::vec2(100.0, 0.0));
    game.frames(3);
    game.expect("It fails");
}

#[test]
fn a_film_shows_no_hidden_sheet_until_the_battle_is_over() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game(folder.path(), WINDOW);
    hotseat::deep_raid(&mut game, 1, |setup| setup.scenario.options.open_table = true);
    let save = folder.path().join("film.ron");
    let hidden_in_film = |game: &mut Game| {
        game.0.world_mut().resource_mut::<Battle<EncounterOne>>().save_as(&save).unwrap();
        let mut film = Game::unanimated(folder.path());
        film.open(Opening::of_film(&Document::open(&save).unwrap(), 1..=9).unwrap());
        film.frames(40);
        film.battle::<EncounterOne>().view().hidden
    };

    assert_eq!(hidden_in_film(&mut game), [true; 2]);
    game.click("Menu, Concede, Yes");
    assert_eq!(hidden_in_film(&mut game), [false; 2]);
}
