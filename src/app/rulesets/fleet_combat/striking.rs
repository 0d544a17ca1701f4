//! The Narrator's choice of which ships take a volley's damage.

use bevy_egui::egui::Ui;

use super::{ControlContext, View};
use crate::{
    app::widgets::{self, muted},
    game::{ShipId, counted},
    rules::fleet_combat::{WingId, orders::Order},
};

/// Of the nameless ships of one class that are as damaged as each other.
const MOST_ALIKE: usize = 6;

pub struct Striking {
    pub wing: WingId,
    chosen: Vec<ShipId>,
}

impl Striking {
    pub fn new(wing: WingId) -> Self {
        Self { wing, chosen: Vec::new() }
    }

    pub fn prompt(&self, view: &View) -> String {
        let damage = view.next_damage().unwrap_or(0);
        format!(
            "as the Narrator, choose which ships of {} take {damage} damage.",
            view.name(self.wing)
        )
    }

    pub fn sheet(&mut self, ui: &mut Ui, view: &View) {
        widgets::caption(ui, "Ships that share the damage");
        let mut listed = Vec::new();
        for &ship in view.wing(self.wing).plan.ships.iter().filter(|&&ship| view.left(ship) > 0) {
            let (spec, kind) =
                (view.roster.ship(ship), (&view.roster.class(ship).name, view.left(ship)));
            if spec.name.is_none()
                && listed.iter().filter(|&&other| other == kind).count() >= MOST_ALIKE
            {
                continue;
            }
            listed.push(kind);
            let (was, size) =
                (self.chosen.contains(&ship), format!("Size {} of {}", view.left(ship), spec.size));
            if widgets::option(ui, was, view.roster.ship_name(ship), size).clicked() {
                self.chosen.retain(|&other| other != ship);
                self.chosen.extend((!was).then_some(ship));
            }
        }
        ui.label(muted("What they cannot take goes to other ships, by lot."));
    }

    pub fn trigger(&self, ui: &mut Ui, context: &mut ControlContext) {
        let label = match self.chosen.len() {
            0 => "Let the dice choose".to_owned(),
            ships => format!("Strike {}", counted(ships as i64, "ship", "ships")),
        };
        let order = Order::Strike(self.chosen.clone());
        if widgets::confirm(ui, &label, context.check(&order)) {
            context.give(order);
        }
    }
}
