//! The whole game, worked by clicks and keys in the smallest window, with nothing drawn.

mod by_file;
mod choices;
mod desktop;
mod editors;
mod fairness;
mod following;
mod game_master;
mod hotseat;
mod keyboard;
mod look;
mod monkey;
mod nonsense;
mod online;
mod saves;
mod settings;
mod teaching;
mod touch;

use std::{
    fs,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiInput,
    egui::{self, Event, Key, Modifiers, PointerButton, Pos2, pos2},
};

use super::{
    battle::{Battle, Opening},
    harness::headless,
    shell::{
        screen_text::ScreenText,
        settings::{Animation, Settings},
        window::LEAST_WINDOW,
    },
    tabletop::Tabletop,
};
use crate::{content::Document, game::Controller, workshop::user_files::UserFiles};

const AGAINST_THE_CADET: [Controller; 2] = [Controller::Human, Controller::Cadet];

struct Game(App);

impl Game {
    /// With that data folder.
    fn new(folder: &Path) -> Self {
        let mut game = Self(headless::game(UserFiles { folder: folder.to_owned() }));
        game.0.init_resource::<ScreenText>();
        game.resize(LEAST_WINDOW);
        game
    }

    fn unanimated(folder: &Path) -> Self {
        let mut game = Self::new(folder);
        game.settings().animation = Animation::Off;
        game
    }

    fn settings(&mut self) -> Mut<'_, Settings> {
        self.0.world_mut().resource_mut()
    }

    fn resize(&mut self, size: Vec2) {
        let world = self.0.world_mut();
        let (window, mut settings) =
            world.query::<(Entity, &mut Window)>().single_mut(world).unwrap();
        settings.resolution.set(size.x, size.y);
        world.write_message(bevy::window::WindowResized { window, width: size.x, height: size.y });
        self.frames(3);
    }

    fn play(&mut self, scenario: &str, seats: [Controller; 2]) {
        self.play_seeded(scenario, 1, seats);
    }

    fn play_seeded(&mut self, scenario: &str, seed: u64, seats: [Controller; 2]) {
        self.open(Opening::of(&Document::find(scenario).unwrap(), Some(seed), &seats).unwrap());
    }

    fn open(&mut self, opening: Opening) {
        self.0.insert_resource(opening);
        self.frames(6);
    }

    fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.0.update());
    }

    fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        let world = self.0.world_mut();
        world.query::<&mut EguiInput>().single_mut(world).unwrap().events.extend(events);
        self.0.update();
    }

    fn ctx(&mut self) -> egui::Context {
        let world = self.0.world_mut();
        world.query::<&mut EguiContext>().single_mut(world).unwrap().get_mut().clone()
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.send([true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }));
    }

    fn keys(&mut self, keys: &[Key]) {
        for &key in keys {
            self.press(Modifiers::NONE, key);
            self.frames(4);
        }
    }

    /// A click is a drag that goes nowhere.
    fn drag(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        let event = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.send([Event::PointerMoved(from), event(from, true)]);
        if from != to {
            self.send([Event::PointerMoved(to)]);
        }
        self.send([event(to, false)]);
    }

    fn texts(&self) -> &[(String, i32, i32)] {
        &self.0.world().resource::<ScreenText>().0
    }

    fn shows(&self, wanted: &str) -> bool {
        self.texts().iter().any(|text| text.0.contains(wanted))
    }

    #[track_caller]
    fn expect(&self, wanted: &str) {
        assert!(self.shows(wanted), "no {wanted:?} in {:?}", self.texts());
    }

    /// Clicks each of these texts, which are separated by commas.
    #[track_caller]
    fn click(&mut self, texts: &str) {
        for wanted in texts.split_terminator(", ") {
            self.expect(wanted);
            let found = self.texts().iter().rev().filter(|text| text.0.contains(wanted));
            let &(_, x, y) = found.min_by_key(|text| text.0.len()).unwrap();
            let at = pos2(x as f32, y as f32) / self.ctx().pixels_per_point();
            self.drag(PointerButton::Primary, at, at);
            self.frames(6);
        }
    }

    /// Into the field that shows this text, in place of all that it held.
    #[track_caller]
    fn retype(&mut self, field: &str, text: &str) {
        self.click(field);
        self.press(Modifiers::COMMAND, Key::A);
        self.send([Event::Text(text.to_owned())]);
        self.frames(2);
    }

    /// Until a person is awaited or the battle is over, and the screen has caught up.
    fn settle<R: Tabletop>(&mut self) {
        loop {
            self.frames(2);
            let battle = self.battle::<R>();
            let awaited = battle.awaited_person().is_some() || battle.situation().is_over();
            if battle.is_held() || battle.is_covered() || awaited && !battle.is_busy() {
                return self.frames(4);
            }
        }
    }

    fn is_quitting(&self) -> bool {
        self.0.should_exit().is_some()
    }

    fn battle<R: Tabletop>(&self) -> &Battle<R> {
        self.0.world().resource()
    }
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}
