//! A roll, die by die.

use bevy_egui::egui::{self, Label, Sense, Ui, vec2};

use crate::{
    app::{theme, widgets},
    game::ShownRoll,
};

const TRAY_HEIGHT: f32 = 56.0;
const TUMBLE_SECONDS: f32 = 0.25;

/// `age` is the time since the roll was made.
pub fn show(ui: &mut Ui, roll: Option<&ShownRoll>, age: f32) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    let Some(roll) = roll else {
        widgets::caption(ui, "Dice");
        ui.add(Label::new(widgets::muted("Every roll will be shown here.")));
        return;
    };
    widgets::caption(ui, &roll.title);
    let (tray, _) = ui.allocate_exact_size(vec2(ui.available_width(), TRAY_HEIGHT), Sense::hover());
    let count = roll.dice.len().max(1);
    let size_in =
        |rows: usize| (TRAY_HEIGHT / rows as f32).min(tray.width() / count.div_ceil(rows) as f32);
    let rows = (1..=4).max_by(|&a, &b| size_in(a).total_cmp(&size_in(b))).unwrap_or(1);
    let (size, across) = (size_in(rows).min(52.0), count.div_ceil(rows));
    let still = ui.style().animation_time == 0.0;
    let landed = if still { 1.0 } else { (age / TUMBLE_SECONDS).min(1.0) };
    for (index, &(face, look)) in roll.dice.iter().enumerate() {
        let centre =
            tray.min + vec2((index % across) as f32 + 0.5, (index / across) as f32 + 0.5) * size;
        let spin = (1.0 - landed) * 2.0;
        ui.painter().extend(widgets::dice::die(
            ui.painter(),
            centre,
            size,
            spin,
            Some((face, look)),
        ));
    }
    if landed < 1.0 {
        ui.ctx().request_repaint();
    }
    // A long sum would lose its total to the edge of the tray. The log has all of it.
    let width =
        ui.painter().layout_no_wrap(roll.result.clone(), theme::bold(14.0), theme::TEXT).size().x;
    let total = roll.result.rsplit_once(" = ").filter(|_| width > ui.available_width());
    ui.label(widgets::strong(
        total.map_or(roll.result.clone(), |(_, total)| format!("In all, {total}")),
    ));
}
