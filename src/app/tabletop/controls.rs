//! How a person gives a rule system's orders.

use bevy::prelude::Vec2;
use bevy_egui::egui::Ui;

use super::{Sheets, Tabletop};
use crate::{
    app::{
        rulebook::RulesWindow,
        table::{
            surface::Surface,
            units::{Focus, Ships, Squadrons},
        },
    },
    game::{Input, Seat, ShipId, SquadronId, Unit, View, listed},
};

/// The order that a player is putting together, and the parts of the screen that serve it.
pub trait Controls<R: Tabletop>: Send + Sync + 'static {
    /// Drops whatever the battle has overtaken. Called when a new decision is awaited.
    fn refresh(&mut self, context: &ControlContext<R>);

    fn focus(&self) -> Focus;

    /// Whether the player is weighing an order, and needs the room that the last round's summary takes.
    fn is_weighing(&self, _: &ControlContext<R>) -> bool {
        self.focus().target.is_some()
    }

    /// Takes one step back, for Esc: from the target, and then from the selection.
    fn deselect(&mut self) {}

    /// The ship was clicked, on the table or in the roster.
    fn pick(&mut self, _: ShipId, _: &mut ControlContext<R>) {}

    /// As [`Self::pick`], where ships fight in wings.
    fn pick_wing(&mut self, _: SquadronId, _: &mut ControlContext<R>) {}

    fn pick_unit(&mut self, unit: Unit, context: &mut ControlContext<R>) {
        match unit {
            Unit::Ship(ship) => self.pick(ship, context),
            Unit::Squadron(wing) => self.pick_wing(wing, context),
        }
    }

    /// Short facts for the top bar, each with whether it is lit.
    fn chips(&self, context: &ControlContext<R>) -> Vec<(String, bool)>;

    /// Adds the prompt line's buttons, from the right, and says what `seat` should do.
    fn prompt(&mut self, ui: &mut Ui, seat: Seat, context: &mut ControlContext<R>) -> String;

    fn sheet(&mut self, ui: &mut Ui, context: &mut ControlContext<R>);

    /// The name of a chart that explains the order that is being put together, if there is one.
    fn chart_name(&mut self, _: &ControlContext<R>) -> Option<&'static str> {
        None
    }

    fn chart(&mut self, _: &mut Ui, _: &mut ControlContext<R>) {}

    /// Places that the decision is about, which the camera keeps in view.
    fn places(&mut self, _: &ControlContext<R>) -> Vec<Vec2> {
        Vec::new()
    }

    /// Whether a drag from this point is the controls', and not a pan.
    fn grabs(&self, _: Vec2, _: &ControlContext<R>) -> bool {
        false
    }

    /// Draws the overlays, and takes clicks on the table.
    fn table(&mut self, surface: &Surface, context: &mut ControlContext<R>);
}

/// What an order would throw away, and the button that gives it all the same.
pub struct Warning {
    pub text: String,
    pub button: &'static str,
}

impl Warning {
    /// If there are any such ships.
    pub fn of_leaving<'a>(ships: impl Iterator<Item = &'a String>) -> Option<Self> {
        let ships = Some(listed(ships)).filter(|ships| !ships.is_empty())?;
        Some(Self {
            text: format!("{ships} will leave the battle, and cannot come back."),
            button: "Leave the table",
        })
    }
}

/// What the controls have before them in one frame.
pub struct ControlContext<'a, R: Tabletop> {
    pub view: &'a View<R>,
    /// The person who owes a decision, if one does.
    pub turn: Option<Seat>,
    /// A click gives an order at once, and what has no alternative is given unasked.
    pub quick: bool,
    /// Both sides are watching, so the view hides the player's own secrets too, and an order is a wish.
    pub shared: bool,
    /// The seats of the people at the screen.
    pub people: Vec<Seat>,
    pub ships: &'a Ships<'a>,
    pub squadrons: &'a Squadrons<'a>,
    pub sheets: &'a Sheets<'a, R>,
    pub rules: &'a mut RulesWindow,
    pub inputs: Vec<(Seat, Input<R>)>,
    /// An order that waits for the player to be sure.
    pub doubted: &'a mut Option<(R::Order, Warning)>,
}

impl<R: Tabletop> ControlContext<'_, R> {
    /// Why the awaited person cannot give this order, if they cannot.
    pub fn check(&self, order: &R::Order) -> Result<(), String> {
        let seat = self.turn.ok_or("No order is awaited from you.")?;
        R::check(self.view, seat, order).map_err(|refusal| refusal.to_string())
    }

    /// The player is asked first, if it would throw something away.
    pub fn give(&mut self, order: R::Order) {
        match self.turn.and_then(|_| R::warning(self.view, &order)) {
            Some(warning) => *self.doubted = Some((order, warning)),
            None => self.give_anyway(order),
        }
    }

    pub fn give_anyway(&mut self, order: R::Order) {
        self.inputs.extend(self.turn.map(|seat| (seat, Input::Order(order))));
    }

    pub fn name(&self, ship: ShipId) -> &str {
        &self.ships[&ship].ship.name
    }
}
