//! What a rule system supplies to the editors.

use bevy::prelude::Vec2;
use bevy_egui::egui::Ui;

use crate::{
    app::table::board::Board,
    game::{Scenario, ShipRules, Side},
    workshop::files::Design,
};

/// Each `setup` here is read for its tables alone.
pub trait Forms: ShipRules {
    fn design_form(ui: &mut Ui, setup: &Self::Setup, design: &mut Design<Self>);
    fn ship_form(ui: &mut Ui, setup: &Self::Setup, class: &Self::Class, ship: &mut Self::Ship);
    fn group_form(ui: &mut Ui, fleet: &mut Self::Fleet, side: Side, group: usize);
    fn fleet_form(_: &mut Ui, _: &mut Self::Fleet) {}

    /// The table's size. Ships that it no longer holds lose their places.
    fn table_form(_: &mut Ui, _: &mut Scenario<Self>) {}

    /// The table and the hexes of each side's deployment zone, where position counts.
    fn ground(_: &Scenario<Self>) -> Option<(Board, [Vec<Vec2>; 2])> {
        None
    }

    /// Where the ship stands, and its heading in radians.
    fn place(_: &Self::Group, _: &Self::Ship, _: Side) -> Option<(Vec2, f32)> {
        None
    }

    /// Moves the ship as near to that point as it may start, or clears its place.
    fn put_down(_: &mut Scenario<Self>, _: Pick, _: Option<Vec2>) {}

    /// Each calculator's name, such as "volley", and the question that it starts with.
    fn calculators() -> Vec<(&'static str, Self::Calculation)>;
    fn calculator_form(ui: &mut Ui, question: &mut Self::Calculation);
}

/// A squadron or wing of a scenario, or one of its ships.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pick {
    pub side: Side,
    pub group: usize,
    pub ship: Option<usize>,
}
