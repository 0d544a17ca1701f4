//! What a rule system supplies to the referee's edit mode and to the workshop's editors.

use std::fmt::Display;

use bevy::prelude::Vec2;
use bevy_egui::egui::Ui;

use super::ControlContext;
use super::Tabletop;
use crate::{
    app::{art::Look, table::board::Board},
    content::{Content, hulls::Figures},
    game::{ClassParts, Modifier, Modifiers, Scenario, ShipId, ShipRules, Side, View},
    workshop::files::Design,
};

/// A tabletop system, whose ships and battles players can build.
pub trait Buildable: Tabletop + Editable + Forms {}

impl<R: Tabletop + Editable + Forms> Buildable for R {}

/// The edits of one rule system. Each is asked about a ship that is in action.
pub trait Editable: Content {
    /// What a named modifier can change. The first is the usual one.
    type Stat: Copy + PartialEq + Display + Send + Sync;
    const STATS: &[Self::Stat];

    /// Edits that would leave the ship as it is, for [`Self::form`] to change.
    fn settings(view: &View<Self>, ship: ShipId) -> Vec<Self::Edit>;
    fn form(ui: &mut Ui, view: &View<Self>, setting: &mut Self::Edit);
    /// Moves the ship to that point, where position counts.
    fn put(view: &View<Self>, ship: ShipId, at: Vec2) -> Option<Self::Edit>;
    /// The ship's own, or its wing's.
    fn modifiers(view: &View<Self>, ship: ShipId) -> Option<&Modifiers<Self::Stat>>;
    fn modify(
        view: &View<Self>,
        ship: ShipId,
        stat: Self::Stat,
        modifier: Modifier,
    ) -> Option<Self::Edit>;
    fn remove(ship: ShipId) -> Self::Edit;
    /// What else the referee can do in this rule system.
    fn referees_options(_: &mut Ui, _: &mut ControlContext<Self>)
    where
        Self: Tabletop,
    {
    }

    /// Adds a ship to that one's squadron, at its side.
    fn bring_in(
        view: &View<Self>,
        beside: ShipId,
        class: &Self::Class,
        name: &str,
    ) -> Option<Self::Edit>;
}

/// Each `setup` here is read for its tables alone.
pub trait Forms: ShipRules {
    fn figures(class: &Self::Class) -> Figures;

    fn look(class: &Self::Class) -> Look {
        Look::of(class.silhouette(), Self::figures(class))
    }

    fn design_form(ui: &mut Ui, setup: &Self::Setup, design: &mut Design<Self>);
    fn ship_form(ui: &mut Ui, setup: &Self::Setup, class: &Self::Class, ship: &mut Self::Ship);
    fn group_form(ui: &mut Ui, fleet: &mut Self::Fleet, side: Side, group: usize);
    fn skills_form(_: &mut Ui, _: &mut Self::Skills) {}

    fn fleet_form(_: &mut Ui, _: &mut Self::Fleet) {}

    /// The table's size. Ships that it no longer holds lose their places.
    fn table_form(_: &mut Ui, _: &mut Scenario<Self>) {}

    /// The table and the hexes along its edge in which each side deploys, where position counts.
    fn ground(_: &Scenario<Self>) -> Option<(Board, [Vec<Vec2>; 2])> {
        None
    }

    /// Where the ship stands, and its heading in radians.
    fn place(_: &Self::Group, _: &Self::Ship, _: Side) -> Option<(Vec2, f32)> {
        None
    }

    /// Moves the ship as near to that point as a ship can be, or clears its place.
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
