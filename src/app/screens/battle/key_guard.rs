//! Keeps a key that was meant to hurry the table along from giving an order.

use bevy_egui::egui::{Event, Key, Ui};

use crate::app::widgets;

const ORDER_KEYS: [Key; 5] = [Key::Space, Key::Enter, Key::A, Key::H, Key::Y];
/// Presses closer together than this are one impatient run.
const RUN_SECONDS: f32 = 0.45;

#[derive(Default)]
pub struct KeyGuard {
    /// When a press last came too early, or went to a tip.
    last_early: Option<f32>,
}

/// What an order's key would meet in this frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Meeting {
    Animation,
    Tip,
    Decision,
}

impl KeyGuard {
    /// Drops those that come during an animation, and the rest of any run that began before the decision.
    pub fn filter(&mut self, ui: &Ui, meeting: Meeting, now: f32) {
        let keys: Vec<_> =
            ORDER_KEYS.into_iter().filter(|&key| widgets::is_shortcut(ui, key)).collect();
        let is_press = |event: &Event| matches!(event, Event::Key { key, pressed: true, .. } if keys.contains(key));
        if !ui.input(|input| input.events.iter().any(is_press)) {
            return;
        }
        let in_a_run = self.last_early.is_some_and(|last| now - last < RUN_SECONDS);
        if in_a_run || meeting == Meeting::Animation {
            ui.input_mut(|input| input.events.retain(|event| !is_press(event)));
        }
        self.last_early = (in_a_run || meeting != Meeting::Decision).then_some(now);
    }
}
