//! The prompt line while a player throws real dice.

use bevy_egui::egui::{Button, Key, TextEdit, Ui};

use crate::{
    app::{
        tabletop::{ControlContext, Tabletop},
        theme, widgets,
    },
    game::{Input, Wanted},
};

#[derive(Default)]
pub struct TypedDice {
    typed: String,
    /// Why the last try was refused.
    fault: Option<String>,
}

impl TypedDice {
    /// Adds the line's field and buttons, and names the roll.
    pub fn prompt<R: Tabletop>(
        &mut self,
        ui: &mut Ui,
        wanted: Wanted,
        context: &mut ControlContext<R>,
    ) -> String {
        let seat = wanted.roll.seat;
        if ui
            .add(Button::new("Use the game’s dice"))
            .on_hover_text("From now on. The Referee button gives you your own again.")
            .clicked()
        {
            *self = Self::default();
            context.inputs.push((seat, Input::RealDice(false)));
        }
        let clicked = ui.add(widgets::filled("Enter", theme::BLUE)).clicked();
        let hint = if wanted.count == 1 { "Its face" } else { "Faces, with spaces" };
        let field = ui.add(
            TextEdit::singleline(&mut self.typed).hint_text(hint).desired_width(170.0).margin(6),
        );
        if field.changed() {
            self.fault = None;
        }
        if clicked || field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            self.fault = wanted
                .read(&self.typed)
                .map_err(|bad| bad.to_string())
                .map(|faces| context.inputs.push((seat, Input::Faces(faces))))
                .err();
            if self.fault.is_none() {
                self.typed.clear();
            }
        }
        if ui.memory(|memory| {
            memory.focused().is_none() && memory.is_above_modal_layer(ui.layer_id())
        }) {
            field.request_focus();
        }
        format!("roll {wanted}. {}", self.fault.as_deref().unwrap_or_default())
    }
}
