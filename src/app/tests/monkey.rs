//! Random clicks and keys on every screen. `STARBOARD_CLICKS` sets how many each gets.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::*;
use crate::{
    app::{
        panels::help::Help,
        screen::Screen,
        screens::workshop::{Workshop, editor_for, recovery::Unsaved},
        shell::file_picker::FilePicker,
    },
    host::Host,
};

/// It is put back on its screen after this many.
const VISIT: usize = 50;

/// The clicks that lead to each from the main menu.
const SCREENS: [&str; 23] = [
    "",
    "Settings",
    "Keys",
    "New battle",
    "Campaign",
    "Skirmish",
    "Learn to play, Miami against Leviathon",
    "Learn to play, Your first Fleet Combat",
    "Load a battle",
    "Calculators",
    "Quick Battle",
    "Battle lab",
    "Shipyard, New for Battle Cry",
    "Shipyard, New for Encounter One",
    "Shipyard, New for Fleet Combat",
    "Fleets, New for Battle Cry",
    "Fleets, New for Encounter One",
    "Fleets, New for Fleet Combat",
    "New battle, First Contact, Edit a copy",
    "New battle, Deep Raid, Edit a copy",
    "Scenarios, New for Fleet Combat",
    "Scenarios, House rules, New for Encounter One",
    "Learn to play",
];

const BATTLES: [&str; 4] = [
    "battle-cry/last-orbit",
    "encounter-one/convoy",
    "fleet-combat/swarm",
    "star-cruiser/centauri-crisis",
];

/// The clicks that lead to each from a battle.
const IN_BATTLE: [&str; 5] = ["", "", "Referee", "Menu", "Rules"];

const KEYS: &str = "Enter Enter Enter Enter Space Space Space Escape Escape Tab Tab Backspace Delete \
    Left Right Up Down T T O N G A H I D E Q W R F S Y Z 0 1 2 8 + - F1 F2 F3 F3 F3 F4 F5 F6 F10";
const TYPED: [&str; 8] = ["0", "7", "-1", "99999999999", "NaN", " ", "é/\"", "1e9"];

impl Game {
    fn back_to_the_menu(&mut self) {
        self.keys(&[Key::Escape, Key::Escape]);
        let world = self.0.world_mut();
        world.insert_resource(Workshop::default());
        world.insert_resource(FilePicker::default());
        world.insert_resource(crate::app::shell::notice::Notice::default());
        world.remove_resource::<Help>();
        world.remove_resource::<Opening>();
        world.resource_mut::<NextState<Screen>>().set(Screen::Menu);
        self.frames(3);
        self.keys(&[Key::Escape]);
    }

    fn fumble(&mut self, rng: &mut Xoshiro256PlusPlus) {
        let mut anywhere =
            || pos2(rng.random_range(0.0..LEAST_WINDOW.x), rng.random_range(0.0..LEAST_WINDOW.y));
        let (here, there) = (anywhere(), anywhere());
        let on_text = self.texts().choose(rng).map_or(here, |&(_, x, y)| pos2(x as f32, y as f32));
        match rng.random_range(0..20) {
            0..7 => self.drag(PointerButton::Primary, on_text, on_text),
            7..10 => self.drag(PointerButton::Primary, here, here),
            10 => self.drag(PointerButton::Secondary, here, here),
            11 => self.drag(PointerButton::Primary, on_text, there),
            12 => self.send([Event::Text(TYPED.choose(rng).unwrap().to_string())]),
            13 => self.send([
                Event::PointerMoved(here),
                Event::MouseWheel {
                    unit: egui::MouseWheelUnit::Line,
                    delta: egui::vec2(0.0, rng.random_range(-9.0..9.0)),
                    modifiers: Modifiers::NONE,
                    phase: egui::TouchPhase::Move,
                },
            ]),
            _ => {
                let keys: Vec<_> = KEYS.split_whitespace().collect();
                let held =
                    [Modifiers::SHIFT, Modifiers::COMMAND].get(rng.random_range(0..12)).copied();
                self.press(
                    held.unwrap_or_default(),
                    Key::from_name(keys.choose(rng).unwrap()).unwrap(),
                );
            }
        }
    }

    /// Fails unless a recovery copy, however unsound, opens as the work that it was made from.
    fn check_recovery(&mut self, folder: &Path) {
        let Some(editor) = self.0.world_mut().resource_mut::<Workshop>().editor.take() else {
            return;
        };
        if !editor.is_unsaved() {
            return;
        }
        let copy = |path: &PathBuf| path.extension().is_some_and(|ending| ending == "ron");
        let copy = files_in(&folder.join("recovery")).into_iter().find(copy).unwrap();
        let work: Unsaved = Document::open(&copy).unwrap().parse().unwrap();
        let elsewhere = tempfile::tempdir().unwrap();
        let user_files = UserFiles { folder: elsewhere.path().to_owned() };
        let file = Document::new("copy", &work.text);
        let mut reopened = editor_for((work.kind, work.ruleset), Some(&file), &user_files).unwrap();
        assert!(reopened.save(&user_files, &mut default()));
        let saved = fs::read_to_string(&files_in(&user_files.folder_for(work.kind))[0]).unwrap();
        assert_eq!((reopened.title(), saved), (editor.title(), work.text));
        editor.close().unwrap();
    }

    /// Fails if a dialog, once it has found its size, reaches outside the window.
    fn check_dialog(&mut self) {
        let ctx = self.ctx();
        let outside = || {
            let dialog = ctx.memory(|memory| memory.area_rect(memory.top_modal_layer()?.id))?;
            (!ctx.viewport_rect().expand(1.0).contains_rect(dialog)).then_some(dialog)
        };
        if outside().is_some() {
            self.frames(5);
            assert_eq!(outside(), None, "{:?}", self.texts());
        }
    }
}

/// `arrive` is told which visit it is.
fn fumble_on<Place: std::fmt::Debug>(places: &[Place], arrive: impl Fn(&mut Game, &Place, usize)) {
    let clicks = std::env::var("STARBOARD_CLICKS").map_or(100, |clicks| clicks.parse().unwrap());
    for (seed, place) in (clicks as u64..).zip(places) {
        let folder = tempfile::tempdir().unwrap();
        let (mut game, mut rng) =
            (Game::new(folder.path()), Xoshiro256PlusPlus::seed_from_u64(seed));
        for visit in 0..clicks / VISIT {
            println!("{place:?}, visit {visit}");
            game.back_to_the_menu();
            arrive(&mut game, place, visit);
            for _ in 0..VISIT {
                game.check_dialog();
                game.fumble(&mut rng);
            }
            game.check_recovery(folder.path());
        }
    }
}

#[test]
fn on_every_screen() {
    fumble_on(&SCREENS, |game, clicks, _| game.click(clicks));
}

#[test]
fn in_every_kind_of_battle() {
    let places: Vec<_> =
        BATTLES.iter().flat_map(|battle| IN_BATTLE.map(|clicks| (battle, clicks))).collect();
    fumble_on(&places, |game, &(scenario, clicks), visit| {
        let opponent = [Controller::Cadet, Controller::Human][visit % 2];
        let animation = [Animation::Off, Animation::Fastest, Animation::Off][visit % 3];
        *game.settings() =
            Settings { animation, quick_orders: visit % 4 == 3, volume: 0, ..default() };
        let document = Document::find(scenario).unwrap();
        crate::campaign::with_game!(document.game().unwrap(), R => {
            // Each visit takes the battle up at a later point.
            let mut history = crate::content::new_battle::<R>(&document, visit as u64, &[Controller::Cadet; 2]).unwrap();
            crate::ai::play_on(&mut history).unwrap();
            let mut history = history.branch(history.steps().count() * (visit * 3 % 11) / 10);
            for seat in <R as crate::game::Ruleset>::lineup(history.state()).seats() {
                history.set_controller(seat, if seat.0 == 0 { Controller::Human } else { opponent });
            }
            game.open(Opening::new(Host::from(history)));
        });
        game.keys(&[Key::I]);
        if game.shows(clicks) {
            game.click(clicks);
        }
    });
}
