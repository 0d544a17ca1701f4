//! A pointer on the table that is worked from the keyboard.

use bevy::prelude::Vec2;
use bevy_egui::egui::{self, Key, Modifiers, PointerButton, Stroke, Ui};

use crate::{
    app::{
        table::{board::Board, camera::ARROWS, surface::Surface},
        theme, widgets,
    },
    game::Unit,
};

#[derive(Default)]
pub struct Cursor {
    /// It is put away until a key brings it out, and again when the mouse moves.
    pub at: Option<Vec2>,
    /// What it was put on by name, which may lie under something else.
    pub on: Option<Unit>,
    /// It has moved since its last click, so Enter is its own and does not confirm an order.
    armed: bool,
    /// In this frame.
    pub click: Option<PointerButton>,
}

/// A ship or a wing that the cursor can go to.
pub struct Mark {
    pub unit: Unit,
    pub at: Vec2,
    pub hostile: bool,
}

impl Cursor {
    /// It starts from `home`. Returns whether it has moved.
    pub fn take_keys(&mut self, ui: &Ui, board: &Board, home: Vec2, mut marks: Vec<Mark>) -> bool {
        if ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
            *self = Self::default();
        }
        let before = (self.at, self.on);
        for (key, direction) in ARROWS.into_iter().filter(|&(key, _)| widgets::is_shortcut(ui, key))
        {
            let is_bare = |event: &&egui::Event| {
                matches!(**event, egui::Event::Key { key: hit, pressed: true, modifiers, .. }
                    if hit == key && modifiers.is_none())
            };
            let presses = ui.input(|input| input.events.iter().filter(is_bare).count());
            for _ in 0..presses {
                (self.at, self.on) = (Some(board.step(self.at.unwrap_or(home), direction)), None);
            }
        }
        // Enemies come nearest first. The player's own keep their order, since one is selected.
        let distance = |mark: &Mark| if mark.hostile { mark.at.distance(home) } else { 0.0 };
        marks.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        for (key, hostile) in [(Key::T, true), (Key::O, false)] {
            let mut marks: Vec<_> = marks.iter().filter(|mark| mark.hostile == hostile).collect();
            if widgets::pressed(ui, Modifiers::SHIFT, key) {
                marks.reverse();
            } else if !widgets::pressed(ui, Modifiers::NONE, key) {
                continue;
            }
            let after = marks.iter().skip_while(|mark| Some(mark.unit) != self.on).nth(1);
            if let Some(next) = after.or(marks.first()) {
                (self.at, self.on, self.armed) = (Some(next.at), Some(next.unit), true);
            }
        }
        let moved = before != (self.at, self.on);
        self.armed |= moved;
        let clicks = [
            (Modifiers::NONE, PointerButton::Primary),
            (Modifiers::SHIFT, PointerButton::Secondary),
        ];
        let click = clicks
            .into_iter()
            .find(|&(held, _)| self.armed && widgets::pressed(ui, held, Key::Enter));
        self.click = click.map(|(_, button)| button);
        self.armed &= self.click.is_none();
        moved
    }

    pub fn draw(&self, surface: &Surface) {
        let Some(centre) = self.at.map(|at| surface.framing.to_screen(at)) else { return };
        for corner in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
            let bracket = [(16.0, 7.0), (16.0, 16.0), (7.0, 16.0)];
            let bracket = bracket.map(|(x, y)| centre + egui::vec2(x * corner.0, y * corner.1));
            surface.painter.line(bracket.to_vec(), Stroke::new(2.5, theme::TEXT));
        }
        if self.armed {
            surface.tag(centre - egui::vec2(38.0, 0.0), "Enter", theme::TEXT);
        }
    }
}
