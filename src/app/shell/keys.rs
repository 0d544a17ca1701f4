//! Passes the keyboard to egui, in the order that it was worked.
//!
//! bevy_egui gives every key of a frame the modifiers that were held at its end, so a quick Ctrl+S
//! types an "s". It also keeps a modifier held if the focus goes and returns within one frame.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    platform::collections::HashMap,
    prelude::*,
    window::WindowEvent,
};
use bevy_egui::{
    EguiClipboard, EguiContext, EguiGlobalSettings, EguiInputSet, EguiPreUpdateSet,
    egui::{self, Event},
    helpers::{bevy_to_egui_key, bevy_to_egui_physical_key},
    input::{EguiInputEvent, ModifierKeysState},
};

use crate::app::widgets::forms;

pub fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    settings.input_system_settings.run_write_modifiers_keys_state_system = false;
    settings.input_system_settings.run_write_keyboard_input_messages_system = false;
    let between = pass_on.after(EguiInputSet::FocusContext).before(EguiInputSet::ReadBevyMessages);
    app.add_systems(PreUpdate, between.in_set(EguiPreUpdateSet::ProcessInput));
}

/// Each key that is down, with what it meant when it was pressed. It may mean something else by the
/// time that it is let go.
#[derive(Default)]
struct Held(HashMap<KeyCode, (Key, Option<egui::Key>)>);

impl Held {
    fn modifiers(&self) -> ModifierKeysState {
        let has = |wanted: Key| self.0.values().any(|(key, _)| *key == wanted);
        let mut state = ModifierKeysState::default();
        (state.shift, state.ctrl, state.alt) = (has(Key::Shift), has(Key::Control), has(Key::Alt));
        state.win = has(Key::Super) || has(Key::Meta);
        state
    }

    fn press(
        &mut self,
        input: &KeyboardInput,
        paste: impl FnOnce() -> Option<String>,
    ) -> Vec<Event> {
        let state = self.modifiers();
        let mut modifiers = state.to_egui_modifiers();
        let named = bevy_to_egui_key(&input.logical_key);
        let placed = bevy_to_egui_physical_key(&input.key_code);
        // On AZERTY the top row needs Shift for its digits. As shortcuts, they work either way.
        let key = match placed {
            Some(_) if !modifiers.shift && is_top_row_digit(input.key_code) => placed,
            _ => named.or(placed),
        };
        modifiers.shift &= !named.is_some_and(is_digit);
        self.0.insert(input.key_code, (input.logical_key.clone(), key));
        let typed = match &input.logical_key {
            Key::Character(text) if !text.contains(char::is_control) => Some(text.to_string()),
            Key::Space => Some(" ".to_owned()),
            _ => None,
        };
        let clipboard = match key.filter(|_| modifiers.command && !modifiers.alt) {
            Some(egui::Key::C) => Some(Event::Copy),
            Some(egui::Key::X) => Some(Event::Cut),
            Some(egui::Key::V) => paste().map(Event::Paste),
            _ => None,
        };
        let typed = typed.filter(|_| state.text_input_is_allowed()).map(Event::Text);
        let key = key.map(|key| key_event(key, true, modifiers));
        [typed, key, clipboard].into_iter().flatten().collect()
    }

    fn release(&mut self, code: KeyCode) -> Option<Event> {
        let key = self.0.remove(&code)?.1?;
        Some(key_event(key, false, self.modifiers().to_egui_modifiers()))
    }

    fn release_all(&mut self) -> Vec<Event> {
        let keys = self.0.drain().filter_map(|(_, (_, key))| key);
        keys.map(|key| key_event(key, false, egui::Modifiers::NONE)).collect()
    }
}

fn is_top_row_digit(code: KeyCode) -> bool {
    (KeyCode::Digit0..=KeyCode::Digit9).contains(&code)
}

fn is_digit(key: egui::Key) -> bool {
    (egui::Key::Num0..=egui::Key::Num9).contains(&key)
}

/// egui tells a repeat for itself.
fn key_event(key: egui::Key, pressed: bool, modifiers: egui::Modifiers) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }
}

fn pass_on(
    mut from_window: MessageReader<WindowEvent>,
    mut to_egui: MessageWriter<EguiInputEvent>,
    egui: Single<(Entity, &mut EguiContext)>,
    (mut modifiers, mut clipboard): (ResMut<ModifierKeysState>, ResMut<EguiClipboard>),
    mut held: Local<Held>,
) {
    let (context, mut egui) = egui.into_inner();
    for event in from_window.read() {
        let events = match event {
            WindowEvent::KeyboardInput(input) if input.state.is_pressed() => {
                held.press(input, || Some(forms::pasted(egui.get_mut(), &clipboard.get_text()?)))
            }
            WindowEvent::KeyboardInput(input) => Vec::from_iter(held.release(input.key_code)),
            // Another window is told when these keys are let go.
            WindowEvent::WindowFocused(focus) if !focus.focused => held.release_all(),
            _ => continue,
        };
        to_egui.write_batch(events.into_iter().map(|event| EguiInputEvent { context, event }));
    }
    *modifiers = held.modifiers();
}
