//! What a rule system supplies to the editors, and the fields that its forms are made of.

use std::ops::RangeInclusive;

use bevy::prelude::Vec2;
use bevy_egui::egui::{
    Button, DragValue, Frame, Margin, Panel, ScrollArea, TextEdit, Ui, emath::Numeric,
};

use crate::{
    app::{
        table::board::Board,
        theme,
        widgets::{self, Scrolling},
    },
    content::Named,
    game::Side,
    sheets::Printable,
    workshop::{Yard, files::Design},
};

const LONGEST_NAME: usize = 60;

/// Each `setup` here is read for its tables alone.
pub trait Forms: Yard + Printable {
    fn design_form(ui: &mut Ui, setup: &Self::Setup, design: &mut Design<Self>);
    fn ship_form(ui: &mut Ui, setup: &Self::Setup, class: &Self::Class, ship: &mut Self::Ship);
    fn group_form(ui: &mut Ui, fleet: &mut Self::Fleet, side: Side, group: usize);
    fn fleet_form(_: &mut Ui, _: &mut Self::Fleet) {}

    /// The table's size. Ships that it no longer holds lose their places.
    fn table_form(_: &mut Ui, _: &mut Self::Scenario) {}

    /// The table and the hexes of each side's deployment zone, where position counts.
    fn ground(_: &Self::Scenario) -> Option<(Board, [Vec<Vec2>; 2])> {
        None
    }

    /// Where the ship stands, and its heading in radians.
    fn place(_: &Self::Group, _: &Self::Ship, _: Side) -> Option<(Vec2, f32)> {
        None
    }

    /// Moves the ship as near to that point as it may start, or takes its place away.
    fn put_down(_: &mut Self::Scenario, _: Pick, _: Option<Vec2>) {}
}

/// A squadron or wing of a scenario, or one of its ships.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pick {
    pub side: Side,
    pub group: usize,
    pub ship: Option<usize>,
}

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

pub fn text(ui: &mut Ui, hint: &str, value: &mut String) -> bool {
    let field = TextEdit::singleline(value).hint_text(hint).char_limit(LONGEST_NAME);
    ui.add(field.desired_width(f32::INFINITY).margin(6)).changed()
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
        ui.add(bevy_egui::egui::Label::new(label).truncate());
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
pub fn one_of<T: PartialEq + Copy>(ui: &mut Ui, held: &mut T, choices: &[(T, &str)]) {
    widgets::cells(ui, choices, |ui, &(choice, label)| {
        if ui.add(widgets::choice(label, choice == *held).truncate()).clicked() {
            *held = choice;
        }
    });
}
