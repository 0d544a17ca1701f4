//! A roll, die by die.

use bevy_egui::egui::{Sense, Ui, vec2};

use crate::{app::widgets, game::ShownRoll};

const TRAY_HEIGHT: f32 = 56.0;

pub fn show(ui: &mut Ui, roll: &ShownRoll) {
    widgets::caption(ui, &roll.title);
    let (tray, _) = ui.allocate_exact_size(vec2(ui.available_width(), TRAY_HEIGHT), Sense::hover());
    let count = roll.dice.len().max(1);
    let size_in =
        |rows: usize| (TRAY_HEIGHT / rows as f32).min(tray.width() / count.div_ceil(rows) as f32);
    let rows = (1..=4).max_by(|&a, &b| size_in(a).total_cmp(&size_in(b))).unwrap_or(1);
    let (size, across) = (size_in(rows).min(52.0), count.div_ceil(rows));

    for (index, &(face, look)) in roll.dice.iter().enumerate() {
        let centre =
            tray.min + vec2((index % across) as f32 + 0.5, (index / across) as f32 + 0.5) * size;

        ui.painter().extend(widgets::dice::die(
            ui.painter(),
            centre,
            (size, 8.0),
            0.0,
            Some((face, look)),
        ));
    }
    ui.label(widgets::strong(&roll.result));
}
