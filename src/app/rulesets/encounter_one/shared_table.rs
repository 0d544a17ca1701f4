//! Attacking and defending while both players watch, with neither's record sheets on show.

use bevy_egui::egui::{Button, Key, Stroke, Ui};

use super::{ControlContext, View};
use crate::{
    app::{table::surface::Surface, theme, widgets},
    game::{ShipId, SquadronId},
    rules::encounter_one::{forecast, orders::Order, salvo, state::StandingOrders, wishes},
};

pub struct OpenAttack {
    squadron: SquadronId,
    pub target: ShipId,
    /// The target was clicked, and is not just the nearest.
    chosen: bool,
}

impl OpenAttack {
    pub fn new(view: &View, ship: ShipId) -> Option<Self> {
        Some(Self {
            squadron: view.spec(ship).squadron,
            target: salvo::by_nearness(view, ship).next()?,
            chosen: false,
        })
    }

    fn fire(&self, context: &mut ControlContext) {
        context.give(wishes::to_attack(context.view, self.squadron, self.target));
    }

    /// A second click on the same ship fires.
    pub fn aim_at(&mut self, target: ShipId, context: &mut ControlContext) {
        let again = self.chosen && self.target == target;
        (self.target, self.chosen) = (target, true);
        if again || context.quick {
            self.fire(context);
        }
    }

    pub fn prompt(&self, ui: &mut Ui, context: &mut ControlContext) -> String {
        if widgets::action(
            ui,
            widgets::filled("Fire (Enter)", theme::GOLD),
            Ok(()),
            Some(Key::Enter),
        ) {
            self.fire(context);
        }
        if widgets::action(ui, Button::new("Hold fire (H)"), Ok(()), Some(Key::H)) {
            context.give(Order::Attack(self.squadron, Vec::new()));
        }
        format!("fire all that bears on {}, or click another target.", context.name(self.target))
    }

    pub fn table(&self, surface: &Surface, view: &View) {
        surface.reticle(self.target, Stroke::new(3.0, theme::GOLD));
        let mut hits = 0.0;
        for ship in view.members(self.squadron) {
            let known = salvo::broadside(view, ship, self.target);
            if view.hides(ship) || known.is_some() {
                surface.line_of_fire(ship, self.target);
            }
            hits += known.map_or(0.0, |salvo| forecast::mean_hits(view, &salvo));
        }
        if hits > 0.0 {
            surface.tag_above(
                self.target,
                &format!("{hits:.1} hits, by the systems seen so far"),
                theme::GOLD,
            );
        }
    }
}

/// It is asked even of a ship with no mount, since passing that over would give it away.
pub fn defence_prompt(ui: &mut Ui, context: &mut ControlContext) -> String {
    if widgets::action(ui, widgets::filled("Always (Enter)", theme::GOLD), Ok(()), Some(Key::Enter))
    {
        context.give(Order::SetStandingOrders(StandingOrders {
            automatic_defence: true,
            ..StandingOrders::default()
        }));
        context.give(Order::Defend(Vec::new()));
    }
    if ui.button("Just this once").clicked() {
        context.give(Order::Defend(Vec::new()));
    }
    "leave your point defence to the game, or choose it in private.".to_owned()
}
