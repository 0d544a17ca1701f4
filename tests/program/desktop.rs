//! A virtual display with the game on it, worked with real clicks and keys.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, ExitStatus, Stdio},
    sync::{Mutex, MutexGuard},
    thread::sleep,
    time::Duration,
};

use tempfile::TempDir;

use crate::PROGRAM;

const POLL: Duration = Duration::from_millis(50);
/// Only so that a broken screen fails the test instead of hanging it.
const MOST_POLLS: usize = 2400;
const POLLS_OF_REST: usize = 30;

/// Software rendering takes every core, so the window tests take turns.
static TURN: Mutex<()> = Mutex::new(());

pub type Point = (i32, i32);
type Frame = (u64, Vec<(String, i32, i32)>);

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Desktop {
    game: Option<Running>,
    _server: Running,
    display: String,
    pub home: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn new() -> Self {
        let turn = TURN.lock().unwrap_or_else(|failed| failed.into_inner());
        let server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                "1600x900x24",
                "-nolisten",
                "tcp",
                "-noreset",
            ])
            .stdout(Stdio::piped())
            .spawn();
        let mut server = Running(server.expect("Xvfb is needed, and scripts/test installs it"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let home = tempfile::tempdir().unwrap();
        Self { game: None, _server: server, display: format!(":{number}"), home, _turn: turn }
    }

    pub fn starboard(&self, arguments: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(arguments.split_whitespace()).current_dir(self.home.path());
        command.env("DISPLAY", &self.display).env("WGPU_BACKEND", "vulkan");
        command.env("XDG_DATA_HOME", self.home.path()).env("XDG_RUNTIME_DIR", self.home.path());
        command.env("XDG_CONFIG_HOME", self.home.path());
        command
    }

    /// For the next launch.
    pub fn settings(&self, text: &str) {
        let data = self.home.path().join("starboard");
        fs::create_dir_all(&data).unwrap();
        fs::write(data.join("settings.ron"), text).unwrap();
    }

    /// Kills any game that is running, with no chance to tidy up.
    pub fn launch(&mut self, arguments: &str) {
        self.game = None;
        fs::remove_file(self.screen_text()).ok();
        let mut game = self.starboard(arguments);
        game.stderr(fs::File::create(self.home.path().join("stderr")).unwrap());
        self.game =
            Some(Running(game.env("STARBOARD_SCREEN_TEXT", self.screen_text()).spawn().unwrap()));
        self.find("STARBOARD");
        // With no window manager, nothing else gives the window the keyboard.
        self.xdotool("search --sync --onlyvisible --name Starboard windowfocus");
    }

    /// What the game has written to its terminal.
    pub fn complaints(&self) -> String {
        fs::read_to_string(self.home.path().join("stderr")).unwrap()
    }

    /// Sends the game that signal, and waits for it to end.
    pub fn end_by(&mut self, signal: &str) -> ExitStatus {
        let mut game = self.game.take().unwrap();
        let kill = format!("kill -s {signal} {}", game.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self.until("its end", || game.0.try_wait().unwrap().is_some());
        game.0.wait().unwrap()
    }

    /// Waits until the game has stopped drawing.
    pub fn rest(&self) {
        let (mut frame, mut polls) = (Vec::new(), 0);
        self.until("rest", || {
            let last = std::mem::replace(&mut frame, fs::read(self.screen_text()).unwrap());
            polls = if last == frame { polls + 1 } else { 0 };
            polls == POLLS_OF_REST
        });
    }

    /// Waits with no input to wake the game.
    pub fn until(&self, what: &str, mut has_come: impl FnMut() -> bool) {
        assert!((0..MOST_POLLS).inspect(|_| sleep(POLL)).any(|_| has_come()), "{what} never came");
    }

    /// Waits for text that holds `wanted`, and returns where the topmost is.
    pub fn find(&mut self, wanted: &str) -> Point {
        self.wait(wanted, |(_, texts)| {
            let shortest = texts
                .iter()
                .rev()
                .filter(|text| text.0.contains(wanted))
                .min_by_key(|text| text.0.len());
            shortest.map(|&(_, x, y)| (x, y))
        })
    }

    /// Of the texts that are exactly that, the one nearest the top of the screen.
    pub fn highest(&mut self, wanted: &str) -> Point {
        self.wait(wanted, |(_, texts)| {
            let places = texts.iter().filter(|text| text.0 == wanted).map(|&(_, x, y)| (x, y));
            places.min_by_key(|&(_, y)| y)
        })
    }

    pub fn texts(&mut self) -> Vec<String> {
        self.wait("any frame", |(_, texts)| Some(texts.iter().map(|text| text.0.clone()).collect()))
    }

    /// The counter of the ship with this label, which is written beneath it.
    pub fn counter(&mut self, label: &str) -> Point {
        let (x, y) = self.place_of(label);
        (x, y - 32)
    }

    pub fn click(&mut self, text: &str) {
        let place = self.place_of(text);
        self.click_at(place);
    }

    pub fn click_at(&mut self, (x, y): Point) {
        self.input(&format!("mousemove {x} {y}"));
        self.input("click 1");
    }

    /// Runs an `xdotool` command, and waits until the game has drawn what comes of it.
    pub fn input(&mut self, command: &str) {
        self.xdotool(command);
        self.settle();
    }

    /// Panels find their sizes over a few frames, so a place is trusted only once they have.
    pub fn place_of(&mut self, text: &str) -> Point {
        self.find(text);
        self.settle();
        self.find(text)
    }

    fn settle(&mut self) {
        let start = self.wait("any frame", |&(number, _)| Some(number));
        self.wait("more frames", |&(number, _)| (number >= start + 4).then_some(()));
    }

    fn wait<T>(&mut self, what: &str, found: impl Fn(&Frame) -> Option<T>) -> T {
        let mut frame = Frame::default();
        for poll in 0..MOST_POLLS {
            assert_eq!(
                self.game.as_mut().unwrap().0.try_wait().unwrap(),
                None,
                "the game has quit: {}",
                self.complaints()
            );
            if let Ok(text) = fs::read_to_string(self.screen_text()) {
                frame = serde_json::from_str(&text).unwrap();
                if let Some(found) = found(&frame) {
                    return found;
                }
                // An idle window draws only on input, and this key means nothing to it. It waits
                // for a first frame, since libXi can crash on a key that comes while it starts.
                if poll % 4 == 3 {
                    self.xdotool("key Pause");
                }
            }
            sleep(POLL);
        }
        panic!("{what:?} never came. The screen shows {frame:?}");
    }

    fn xdotool(&self, command: &str) {
        let status =
            Command::new("xdotool").args(command.split(' ')).env("DISPLAY", &self.display).status();
        assert!(
            status.expect("xdotool is needed, and scripts/test installs it").success(),
            "{command}"
        );
    }

    fn screen_text(&self) -> PathBuf {
        self.home.path().join("screen.json")
    }
}
