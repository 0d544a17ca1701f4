//! Changing a lesson's dice and numbers.

use bevy_egui::egui::{CursorIcon, Id, Sense, Ui};

use super::ShownDie;
use crate::{
    app::widgets::forms,
    content::lesson::LessonInput,
    game::D10,
    lesson::{Changes, DieId, ThrownDie},
};

/// The drag that takes a die from its lowest face to its highest, in points.
const FULL_TURN: f32 = 200.0;

/// A die that is being turned, its sides, and the face that it had.
#[derive(Clone, Copy)]
struct Turning(DieId, u8, u8);

/// Lets each die of a diagram be dragged to another face. It is the first of the `thrown` with its face.
pub fn turn_dice(ui: &Ui, shown: &[ShownDie], thrown: &[ThrownDie], changes: &mut Changes) {
    let (id, mut unmatched) = (Id::new("turning"), Vec::from_iter(thrown));
    unmatched.sort_by_key(|die| !die.lit);
    for (place, &ShownDie { rect, face }) in shown.iter().enumerate() {
        // As a digit, a 10 is shown as 0.
        let is_it =
            |die: &&ThrownDie| die.face == face || (die.face, die.sides, face) == (D10, D10, 0);
        let Some(die) = unmatched.iter().position(is_it).map(|found| unmatched.remove(found))
        else {
            continue;
        };
        let response = ui
            .interact(rect, ui.id().with(place), Sense::DRAG)
            .on_hover_cursor(CursorIcon::ResizeHorizontal);
        if response.on_hover_text("Drag to turn this die.").drag_started() {
            ui.data_mut(|data| data.insert_temp(id, Turning(die.id, die.sides, die.face)));
        }
    }
    let drag = ui.input(|input| Some(input.pointer.latest_pos()? - input.pointer.press_origin()?));
    match ui.data(|data| data.get_temp(id)).zip(drag) {
        Some((Turning(die, sides, face), drag)) => {
            let turned = f32::from(face) + (drag.x - drag.y) / FULL_TURN * f32::from(sides);
            let turned = (turned.round() as u8).clamp(1, sides);
            if turned != face || changes.faces.contains_key(&die) {
                changes.faces.insert(die, turned);
            }
        }
        None => ui.data_mut(|data| data.remove::<Turning>(id)),
    }
}

/// A field for each input, which has that one of the `values` unless it is changed.
pub fn fields(ui: &mut Ui, inputs: &[LessonInput], values: &[i32], changes: &mut Changes) {
    for (input, &given) in inputs.iter().zip(values) {
        let held = *changes.numbers.get(&input.path).unwrap_or(&given);
        // A ship may have been dragged beyond the field's range.
        let (mut value, range) = (held, input.range.0.min(held)..=input.range.1.max(held));
        forms::number(ui, &input.label, &mut value, range);
        if value != held {
            changes.numbers.insert(input.path.clone(), value);
        }
    }
}
