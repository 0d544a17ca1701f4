//! The small parts that every panel is made of.

pub mod dice;
mod floating;
pub mod forms;
mod keyboard;

use std::sync::Arc;

use bevy_egui::egui::{
    Align, Align2, Button, Color32, ComboBox, Context, FontId, Galley, Id, Key, Label, LayerId,
    Layout, Modal, Modifiers, Painter, Pos2, Rect, Response, RichText, ScrollArea, Sense, Sides,
    Ui, UiBuilder, WidgetText,
    text::{LayoutJob, TextWrapping},
    vec2,
};

use super::theme;
use crate::game::Side;
pub use crate::game::chance::percent;
pub use floating::{Floats, body, foot};
pub use keyboard::{Scrolling, is_shortcut, pressed, with_own_keys};

/// The whole window, to be divided into panels.
pub fn screen(ctx: &Context) -> Ui {
    let builder = UiBuilder::new().layer_id(LayerId::background()).max_rect(ctx.viewport_rect());
    Ui::new(ctx.clone(), Id::new("screen"), builder)
}

/// Shows a dialog, and says whether the player dismissed it.
pub fn dialog(ctx: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let modal = Modal::new(Id::new(title))
        .frame(theme::card())
        .backdrop_color(Color32::from_black_alpha(150));
    let shown = modal.show(ctx, |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.heading(title);
        contents(ui);
    });
    shown.should_close()
}

/// The part of a dialog that scrolls, in a window that needs `rest` points for the other parts.
pub fn dialog_body(ctx: &Context, rest: f32) -> ScrollArea {
    let height = ctx.viewport_rect().height() - rest;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height)
}

pub fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::bold(14.0))
}

pub fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).size(13.0).color(theme::MUTED)
}

pub fn of_side(side: Side, text: &str) -> RichText {
    strong(format!("{} {text}", theme::side_mark(side))).color(theme::side_colour(side))
}

/// The heading of a part of a panel.
pub fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text.to_uppercase()).font(theme::bold(11.0)).color(theme::MUTED));
}

/// A label on the left, and its value on the right.
pub fn row(ui: &mut Ui, label: impl Into<WidgetText>, value: impl Into<WidgetText>) -> Response {
    let sides = Sides::new().height(16.0).shrink_left().wrap();
    sides.show(ui, |ui| ui.label(label), |ui| ui.label(value)).0
}

pub fn filled(text: &str, colour: Color32) -> Button<'static> {
    Button::new(strong(text).color(theme::SPACE)).fill(colour)
}

/// A button that is lit while it is the choice in force.
pub fn choice(text: &str, chosen: bool) -> Button<'static> {
    let text = RichText::new(text).size(13.0);
    if chosen { Button::new(text.color(theme::SPACE)).fill(theme::BLUE) } else { Button::new(text) }
}

/// One of a list of choices, at the full width, with its figures on the right.
pub fn option(
    ui: &mut Ui,
    chosen: bool,
    name: impl Into<String>,
    figures: impl Into<String>,
) -> Response {
    ui.scope(|ui| {
        ui.spacing_mut().button_padding = vec2(6.0, 2.0);
        let [name, figures] =
            [name.into(), figures.into()].map(|text| muted(text).color(theme::TEXT));
        let row = Button::selectable(chosen, name).right_text(figures).wrap();
        ui.add_sized([ui.available_width(), 22.0], row)
    })
    .inner
}

/// The button that gives the current order, which Enter presses too.
pub fn confirm(ui: &mut Ui, label: &str, allowed: Result<(), String>) -> bool {
    wide(ui, |ui| {
        action(ui, filled(&format!("{label} (Enter)"), theme::GOLD), allowed, Some(Key::Enter))
    })
}

/// Returns the line that was clicked. `all` is asked only while the list is open.
pub fn drop_down<T: Copy + PartialEq, All: IntoIterator<Item = T>>(
    ui: &mut Ui,
    id: &str,
    held: T,
    all: impl FnOnce() -> All,
    name: impl Fn(T) -> String,
) -> Option<T> {
    let list = ComboBox::from_id_salt(id)
        .width(ui.available_width().min(190.0))
        .height(420.0)
        .truncate()
        .selected_text(name(held));
    let lines = |ui: &mut Ui| {
        all()
            .into_iter()
            .filter(|&line| ui.selectable_label(line == held, name(line)).clicked())
            .last()
    };
    list.show_ui(ui, lines).inner.flatten()
}

/// The first line of a panel, which leaves room for its [`fold_button`].
pub fn sheet_title(ui: &mut Ui, title: RichText) {
    ui.scope(|ui| {
        ui.set_max_width(ui.available_width() - 26.0);
        ui.add(Label::new(title).wrap());
    });
}

/// A small dash with its middle at that point, which folds its panel away. It takes no room.
pub fn fold_button(ui: &Ui, centre: Pos2) -> bool {
    let rect = Rect::from_center_size(centre, vec2(18.0, 18.0));
    let response =
        ui.interact(rect, ui.id().with("fold"), Sense::click()).on_hover_text("Fold this away");
    let ink = if response.hovered() { theme::TEXT } else { theme::MUTED };
    ui.painter().text(centre, Align2::CENTER_CENTER, "–", theme::bold(14.0), ink);
    response.clicked()
}

/// It must be pressed twice, and `sure` says that it has been once.
pub fn delete_button(ui: &mut Ui, sure: bool) -> bool {
    ui.add(if sure { filled("Yes, delete", theme::GOLD) } else { Button::new("Delete") }).clicked()
}

/// For [`action`]: `why` it cannot be used, unless it is allowed.
pub fn unless(allowed: bool, why: impl ToString) -> Result<(), String> {
    if allowed { Ok(()) } else { Err(why.to_string()) }
}

/// Adds a button that says why when it cannot be used, and returns whether it was.
pub fn action(ui: &mut Ui, button: Button, allowed: Result<(), String>, key: Option<Key>) -> bool {
    let response = ui.add_enabled(allowed.is_ok(), button);
    match allowed {
        Ok(()) => response.clicked() || key.is_some_and(|key| pressed(ui, Modifiers::NONE, key)),
        Err(why) => {
            response.on_disabled_hover_text(why);
            false
        }
    }
}

/// Lays out what `contents` adds at the full width, with its text centred.
pub fn wide<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.with_layout(Layout::top_down_justified(Align::Center), |ui| {
        ui.spacing_mut().button_padding.y = 9.0;
        contents(ui)
    })
    .inner
}

/// Two columns, whose text is ragged where egui's own columns would stretch it.
pub fn halves(ui: &mut Ui, contents: impl FnOnce(&mut [Ui; 2])) {
    let (left, right) = ui.available_rect_before_wrap().split_left_right_at_fraction(0.5);
    let rects = [left.with_max_x(left.right() - 14.0), right.with_min_x(right.left() + 14.0)];
    let mut columns = rects.map(|rect| ui.new_child(UiBuilder::new().max_rect(rect)));
    contents(&mut columns);
    ui.advance_cursor_after_rect(columns[0].min_rect().union(columns[1].min_rect()));
}

/// A row of equal cells, each filled by `cell`.
pub fn cells<T>(ui: &mut Ui, items: &[T], mut cell: impl FnMut(&mut Ui, &T)) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 2.0;
        ui.columns(items.len().max(1), |columns| {
            for (ui, item) in columns.iter_mut().zip(items) {
                ui.vertical_centered_justified(|ui| cell(ui, item));
            }
        });
    });
}

/// One line of text to paint, which ends in "…" if it is too long for the width.
pub fn fitted(
    painter: &Painter,
    text: &str,
    font: FontId,
    ink: Color32,
    width: f32,
) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, ink);
    job.wrap = TextWrapping::truncate_at_width(width);
    painter.layout_job(job)
}

pub fn bar(painter: &Painter, rect: Rect, share: f32, colour: Color32) {
    painter.rect_filled(rect, 2.0, theme::LINE);
    painter.rect_filled(rect.with_max_x(rect.left() + rect.width() * share), 2.0, colour);
}

/// A box for each point, with the number beside it.
pub fn pips(ui: &mut Ui, label: &str, gauge: Gauge, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
    let (painter, font) = (ui.painter(), theme::regular(13.0));
    painter.text(rect.left_center(), Align2::LEFT_CENTER, label, font.clone(), theme::MUTED);
    let reading = format!("{}/{}", gauge.left, gauge.full);
    let reading =
        painter.text(rect.right_center(), Align2::RIGHT_CENTER, reading, font, theme::TEXT);
    let track = rect.shrink2(vec2(54.0, 1.5));
    let track = track.with_max_x(track.right().min(reading.left() - 6.0));
    let step = (track.width() / gauge.full).min(16.0);
    if step < 4.0 {
        return bar(painter, track, gauge.share(), colour);
    }
    for point in (0..gauge.full.ceil() as u16).map(f32::from) {
        let pip = Rect::from_min_size(
            track.min + vec2(point * step, 0.0),
            vec2(step * 0.8, track.height()),
        );
        bar(painter, pip, (gauge.left - point).clamp(0.0, 1.0), colour);
    }
}

/// How much of a bar is filled.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gauge {
    pub left: f32,
    pub full: f32,
}

impl Gauge {
    pub fn new(left: impl Into<f32>, full: impl Into<f32>) -> Self {
        Self { left: left.into(), full: full.into() }
    }

    pub fn less(self, lost: f32) -> Self {
        Self { left: (self.left - lost).max(0.0), ..self }
    }

    pub fn share(self) -> f32 {
        if self.full > 0.0 { self.left / self.full } else { 0.0 }
    }
}
