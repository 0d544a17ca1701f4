//! Sharing the keyboard between shortcuts and the control that Tab has reached.

use bevy_egui::egui::{
    Event, Key, Modifiers, Response, ScrollArea, Ui, scroll_area::ScrollAreaOutput,
};

/// Whether a key is free to be a shortcut, and is not for a dialog, a text field or the control
/// that the keyboard has reached.
pub fn is_shortcut(ui: &Ui, key: Key) -> bool {
    let works_controls = matches!(
        key,
        Key::Enter | Key::Space | Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown
    );
    // A text field has no use for these.
    let saves = key == Key::S && ui.input(|input| input.events.iter().any(is_command));
    let passes_text = saves || (Key::F1..=Key::F12).contains(&key);
    let taken = ui.ctx().text_edit_focused() && !passes_text
        || works_controls && ui.ctx().egui_wants_keyboard_input();
    !taken && ui.memory(|memory| memory.is_above_modal_layer(ui.layer_id()))
}

fn is_command(event: &Event) -> bool {
    matches!(event, Event::Key { modifiers, .. } if modifiers.command)
}

/// Takes a fresh press of a shortcut. A held key does not repeat, so it cannot end one turn after
/// another.
pub fn pressed(ui: &Ui, held: Modifiers, wanted: Key) -> bool {
    let fresh = |event: &Event| {
        matches!(*event, Event::Key { key, pressed: true, repeat: false, modifiers, .. }
            if key == wanted && modifiers.matches_exact(held))
    };
    let pressed = is_shortcut(ui, wanted)
        && ui.input_mut(|input| input.events.iter().any(fresh) && input.consume_key(held, wanted));
    if pressed && !ui.ctx().text_edit_focused() {
        // So that Enter and Space are shortcuts again.
        ui.memory_mut(|memory| memory.stop_text_input());
    }
    pressed
}

/// The text, with its keys named as this keyboard names them.
pub fn with_own_keys(ui: &Ui, text: &str) -> String {
    if ui.ctx().os().is_mac() { text.replace("Ctrl", "Cmd") } else { text.to_owned() }
}

pub trait Scrolling {
    /// Shows the contents, and scrolls to a control among them when the keyboard reaches it.
    fn reaching<T>(self, ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> ScrollAreaOutput<T>;
}

impl Scrolling for ScrollArea {
    fn reaching<T>(self, ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> ScrollAreaOutput<T> {
        self.show(ui, |ui| {
            let shown = contents(ui);
            let focused =
                ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
            let is_here = |control: &Response| {
                control.layer_id == ui.layer_id()
                    && ui.min_rect().expand(1.0).contains_rect(control.rect)
            };
            if let Some(control) = focused.filter(Response::gained_focus).filter(is_here) {
                ui.scroll_to_rect(control.rect, None);
            }
            shown
        })
    }
}
