//! What a real desktop does to a window: its monitors, its keyboards and its files.

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key as Meaning, KeyboardInput},
    },
    window::{Monitor, OnMonitor, WindowEvent, WindowFocused},
};

use super::*;

/// What egui's shortcuts are held with here.
const COMMAND: (KeyCode, Meaning) = match cfg!(target_os = "macos") {
    true => (KeyCode::SuperLeft, Meaning::Super),
    false => (KeyCode::ControlLeft, Meaning::Control),
};
const SHIFT: (KeyCode, Meaning) = (KeyCode::ShiftLeft, Meaning::Shift);
const ALT: (KeyCode, Meaning) = (KeyCode::AltLeft, Meaning::Alt);

fn letter(code: KeyCode, text: &str) -> (KeyCode, Meaning) {
    (code, Meaning::Character(text.into()))
}

impl Game {
    fn window(&mut self) -> Entity {
        let world = self.0.world_mut();
        world.query_filtered::<Entity, With<Window>>().single(world).unwrap()
    }

    /// As winit reports it, with no frame after it.
    fn report<News: Message + Clone + Into<WindowEvent>>(&mut self, news: News) {
        self.0.world_mut().write_message::<WindowEvent>(news.clone().into());
        self.0.world_mut().write_message(news);
    }

    fn report_key(&mut self, (key_code, logical_key): (KeyCode, Meaning), state: ButtonState) {
        let window = self.window();
        self.report(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        });
    }

    /// Presses each, and then lets each go.
    fn strike(&mut self, keys: &[(KeyCode, Meaning)]) {
        keys.iter().for_each(|key| self.report_key(key.clone(), ButtonState::Pressed));
        keys.iter().rev().for_each(|key| self.report_key(key.clone(), ButtonState::Released));
    }
}

#[test]
fn the_window_outlives_its_monitor() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    let window = game.window();
    let monitor = game.0.world_mut().spawn(Monitor {
        name: None,
        physical_height: 1080,
        physical_width: 1920,
        physical_position: IVec2::ZERO,
        refresh_rate_millihertz: None,
        scale_factor: 1.0,
        video_modes: Vec::new(),
    });
    let monitor = monitor.id();
    game.0.world_mut().entity_mut(window).insert(OnMonitor(monitor));
    game.frames(1);
    game.0.world_mut().despawn(monitor);
    game.frames(1);
    assert!(!game.is_quitting());
    game.click("Settings");
    game.expect("Reduce motion");
}

#[test]
fn everything_fits_a_dense_screen_with_few_points() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    // 1920 by 1080 at 200%, less a task bar and a title.
    let screen = Vec2::new(960.0, 480.0);
    let window = game.window();
    let least = game.0.world().get::<Window>(window).unwrap().resize_constraints;
    assert!(least.min_width <= screen.x && least.min_height <= screen.y);
    game.resize(screen);
    assert_eq!(game.ctx().viewport_rect().size(), egui::vec2(1280.0, LEAST_WINDOW.y));
    game.click("Keys");
    game.expect("Undo, redo, save");
}

#[test]
fn shortcuts_within_one_frame_type_nothing_and_miss_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    game.click("Scenarios, New for Battle Cry, New Scenario");
    game.strike(&[COMMAND, letter(KeyCode::KeyA, "a")]);
    game.strike(&[SHIFT, letter(KeyCode::KeyX, "X")]);
    game.strike(&[COMMAND, letter(KeyCode::KeyS, "s")]);
    game.frames(3);
    game.expect("X · Battle Cry · saved");
    assert_eq!(
        files_in(&folder.path().join("scenarios")),
        [folder.path().join("scenarios/X 1.ron")]
    );
}

#[test]
fn alt_does_not_stick() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    let window = game.window();
    let alt_tab = |game: &mut Game| {
        [false, true]
            .into_iter()
            .for_each(|focused| game.report(WindowFocused { window, focused }));
    };
    // With Shift down, X11 calls it another key.
    let renamed = |game: &mut Game| game.report_key((ALT.0, Meaning::Meta), ButtonState::Released);
    for let_go in [&alt_tab as &dyn Fn(&mut Game), &renamed] {
        game.report_key(ALT, ButtonState::Pressed);
        game.frames(1);
        assert!(game.ctx().input(|input| input.modifiers.alt));
        let_go(&mut game);
        game.frames(2);
        assert!(game.ctx().input(|input| input.modifiers.is_none()));
    }
}

#[test]
fn the_top_row_gives_numbers_on_any_keyboard() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    for (keys, wanted) in [
        (vec![letter(KeyCode::Digit4, "4")], (Key::Num4, Modifiers::NONE)),
        // AZERTY.
        (vec![letter(KeyCode::Digit4, "'")], (Key::Num4, Modifiers::NONE)),
        (vec![letter(KeyCode::Digit6, "-")], (Key::Num6, Modifiers::NONE)),
        (vec![SHIFT, letter(KeyCode::Digit1, "1")], (Key::Num1, Modifiers::NONE)),
        (vec![letter(KeyCode::Minus, ")")], (Key::Minus, Modifiers::NONE)),
        (vec![letter(KeyCode::KeyQ, "a")], (Key::A, Modifiers::NONE)),
        // Swiss.
        (vec![SHIFT, letter(KeyCode::Digit1, "+")], (Key::Plus, Modifiers::SHIFT)),
    ] {
        game.strike(&keys);
        game.frames(1);
        let last_press = game.ctx().input(|input| {
            input.events.iter().rev().find_map(|event| match *event {
                Event::Key { key, modifiers, pressed: true, .. } => Some((key, modifiers)),
                _ => None,
            })
        });
        assert_eq!(last_press, Some(wanted), "{keys:?}");
    }
}

#[test]
fn a_mac_is_told_of_cmd() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    game.ctx().set_os(egui::os::OperatingSystem::Mac);
    for (clicks, label) in [("Keys", "Cmd+S"), ("Done, Settings", "scroll with Cmd held")] {
        game.click(clicks);
        game.expect(label);
        assert!(!game.shows("Ctrl"));
    }
}

#[test]
fn the_file_dialog_lists_endings_in_either_case() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["FLEET.CSV", "fleet.Ron", "notes.txt"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    let mut game = Game::unanimated(folder.path());
    // The dialog begins where the last file came from.
    let (window, path_buf) = (game.window(), folder.path().join("notes.txt"));
    game.report(FileDragAndDrop::DroppedFile { window, path_buf });
    game.frames(4);
    game.click("Dismiss, Open a file…");
    assert!(game.shows("FLEET.CSV") && game.shows("fleet.Ron") && !game.shows("notes.txt"));
}

#[test]
fn every_typeface_in_the_program_is_credited() {
    let folder = tempfile::tempdir().unwrap();
    let credits = include_str!("../../../README.md").split_once("## Credits").unwrap().1;
    let ctx = Game::unanimated(folder.path()).ctx();
    let names: Vec<_> = ctx.fonts(|fonts| fonts.definitions().font_data.keys().cloned().collect());
    for name in names {
        let family = match name.as_str() {
            "regular" | "bold" => "Inter",
            name => name.trim_end_matches("-Regular").trim_end_matches("-Light"),
        };
        assert!(credits.replace(' ', "").contains(&format!("|{family}")), "{name}");
    }
}
