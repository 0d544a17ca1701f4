//! The fields that forms are made of.

use std::ops::RangeInclusive;

use bevy_egui::egui::{
    Button, Context, DragValue, Frame, Id, Margin, Panel, ScrollArea, TextEdit, Ui,
    emath::Numeric,
    text::{CCursor, CCursorRange},
};

use crate::{
    app::{
        theme,
        widgets::{self, Scrolling},
    },
    game::Named,
};

pub const LONGEST_NAME: usize = 200;

/// A side panel that scrolls.
pub fn column(ui: &mut Ui, panel: Panel, width: f32, contents: impl FnOnce(&mut Ui)) {
    let panel =
        panel.exact_size(width).resizable(false).frame(theme::panel(Margin::symmetric(14, 10)));
    panel.show(ui, |ui| ScrollArea::vertical().auto_shrink(false).reaching(ui, contents));
}

/// What the side panels leave.
pub fn middle(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    Frame::new()
        .inner_margin(14)
        .show(ui, |ui| ScrollArea::vertical().auto_shrink(false).reaching(ui, contents));
}

pub fn line<'a>(hint: &str, value: &'a mut String) -> TextEdit<'a> {
    let field = TextEdit::singleline(value).hint_text(hint).char_limit(LONGEST_NAME);
    field.desired_width(f32::INFINITY).margin(6)
}

pub fn text(ui: &mut Ui, hint: &str, value: &mut String) -> bool {
    ui.add(line(hint, value)).changed()
}

/// Marks the id of a field that takes many lines.
#[derive(Clone)]
struct ManyLines;

/// Adds a field that keeps the line breaks of what is pasted into it.
pub fn lines(ui: &mut Ui, field: TextEdit) {
    let id = ui.add(field).id;
    takes_lines(ui, id);
}

pub fn title_and_summary(ui: &mut Ui, title: &mut String, summary: &mut String) {
    text(ui, "Title", title);
    let field = TextEdit::multiline(summary).hint_text("A few words for the players");
    lines(ui, field.desired_rows(2).desired_width(f32::INFINITY).char_limit(1000).margin(6));
}

/// What is pasted while that widget has the keyboard keeps its tabs and line breaks.
pub fn takes_lines(ui: &Ui, id: Id) {
    ui.data_mut(|data| data.insert_temp(id, ManyLines));
}

/// Fields that say what they are for while the pointer is over them.
pub fn explained(ui: &mut Ui, rule: impl FnOnce() -> String, fields: impl FnOnce(&mut Ui)) {
    let area = ui.scope(fields).response;
    if ui.rect_contains_pointer(area.rect) && !ui.input(|input| input.pointer.any_down()) {
        area.show_tooltip_text(rule());
    }
}

/// The clipboard's text, as the field that has the keyboard should take it.
pub fn pasted(ctx: &Context, text: &str) -> String {
    let field = ctx.memory(|memory| memory.focused());
    if field.and_then(|id| ctx.data(|data| data.get_temp::<ManyLines>(id))).is_some() {
        return text.replace("\r\n", "\n");
    }
    // A spreadsheet ends each cell with a tab or a line break.
    text.split(char::is_control).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

pub fn name(ui: &mut Ui, hint: &str, named: &mut impl Named) {
    let mut name = named.name().to_owned();
    if text(ui, hint, &mut name) {
        named.rename(&name);
    }
}

pub fn small(label: &str) -> Button<'static> {
    widgets::choice(label, false).min_size([24.0, 22.0].into())
}

/// A number to type, drag or step. One that is out of range is left as it is until it is changed.
pub fn stepper<N: Numeric>(ui: &mut Ui, value: &mut N, range: RangeInclusive<N>, step: f64) {
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.spacing_mut().button_padding = [5.0, 2.0].into();
    let (least, most) = (range.start().to_f64(), range.end().to_f64());
    let button = |ui: &mut Ui, value: &mut N, label, by: f64| {
        let next = (value.to_f64() + by).clamp(least, most);
        if ui.add_enabled(next != value.to_f64(), small(label)).clicked() {
            *value = N::from_f64(next);
        }
    };
    button(ui, value, "−", -step);
    let field =
        DragValue::new(value).range(range).clamp_existing_to_range(false).speed(step / 10.0);
    ui.add_sized([46.0, 22.0], field.custom_formatter(|value, _| value.to_string()));
    button(ui, value, "+", step);
    ui.add_space(5.0);
}

pub fn stepped<N: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut N,
    range: RangeInclusive<N>,
    step: f64,
) {
    ui.horizontal(|ui| {
        stepper(ui, value, range, step);
        ui.add(bevy_egui::egui::Label::new(label).wrap());
    });
}

pub fn number<N: Numeric>(ui: &mut Ui, label: &str, value: &mut N, range: RangeInclusive<N>) {
    stepped(ui, label, value, range, 1.0);
}

/// A checkbox for whether there is a value. Returns the value, for the fields that follow.
pub fn optional<'a, T>(
    ui: &mut Ui,
    label: &str,
    value: &'a mut Option<T>,
    usual: impl FnOnce() -> T,
) -> Option<&'a mut T> {
    let mut on = value.is_some();
    if ui.checkbox(&mut on, label).changed() {
        *value = on.then(usual);
    }
    value.as_mut()
}

/// A row of buttons, of which one is lit.
pub fn one_of<T: PartialEq + Copy>(ui: &mut Ui, held: &mut T, choices: &[(T, impl AsRef<str>)]) {
    widgets::cells(ui, choices, |ui, (choice, label)| {
        if ui.add(widgets::choice(label.as_ref(), choice == held).truncate()).clicked() {
            *held = *choice;
        }
    });
}

/// Fields under a heading that opens. The `summary` has a line of its own, since a heading cannot wrap.
pub fn folded(ui: &mut Ui, heading: &str, summary: &str, fields: impl FnOnce(&mut Ui)) {
    if ui.collapsing(heading, fields).fully_closed() {
        ui.label(widgets::muted(summary));
    }
}

/// The row that leads to each page of a dialog.
pub fn tabs<T: PartialEq + Copy>(ui: &mut Ui, open: &mut T, pages: &[(T, &str)]) {
    ui.horizontal(|ui| {
        pages.iter().for_each(|&(page, title)| drop(ui.selectable_value(open, page, title)));
    });
    ui.separator();
}

/// A list that always shows its `prompt`. Returns the place of the name that was clicked.
pub fn menu(ui: &mut Ui, prompt: &str, names: &[&str]) -> Option<usize> {
    let name = |place: Option<usize>| place.map_or(prompt, |place| names[place]).to_owned();
    widgets::drop_down(ui, prompt, None, || (0..names.len()).map(Some), name).flatten()
}

/// Numbers in a row, with buttons for more and fewer.
pub fn list<N: Numeric>(
    ui: &mut Ui,
    label: &str,
    numbers: &mut Vec<N>,
    lengths: RangeInclusive<usize>,
    range: RangeInclusive<N>,
) {
    widgets::caption(ui, label);
    ui.horizontal_wrapped(|ui| {
        for number in numbers.iter_mut() {
            ui.add(DragValue::new(number).range(range.clone()).speed(0.1));
        }
        if numbers.len() < *lengths.end() && ui.button("More").clicked() {
            numbers.push(*numbers.last().unwrap_or(range.start()));
        }
        if numbers.len() > *lengths.start() && ui.button("Fewer").clicked() {
            numbers.pop();
        }
    });
}

/// Gives a field the keyboard, so that typing replaces its `text`.
pub fn select_all(ui: &Ui, id: Id, text: &str) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(
        CCursor::new(0),
        CCursor::new(text.chars().count()),
    )));
    state.store(ui.ctx(), id);
    ui.memory_mut(|memory| memory.request_focus(id));
}
