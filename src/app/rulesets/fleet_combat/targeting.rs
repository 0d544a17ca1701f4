//! Choosing whom a wing attacks.

use bevy_egui::egui::{Ui, vec2};

use super::{ControlContext, View, overlays, sheet};
use crate::{
    app::{table::surface::Surface, theme, widgets},
    rules::fleet_combat::{WingId, advice, firing::Shot, maneuver, orders::Order, pairing},
};

pub struct Targeting {
    pub wing: WingId,
    target: WingId,
    /// The target was clicked, and is not just the one suggested.
    chosen: bool,
}

impl Targeting {
    pub fn new(view: &View, wing: WingId) -> Self {
        Self { wing, target: advice::target(view, wing).unwrap_or(wing), chosen: false }
    }

    fn order(&self) -> Order {
        Order::Attack { wing: self.wing, target: self.target }
    }

    pub fn may_attack(&self, view: &View, target: WingId) -> bool {
        pairing::check_target(view, self.wing, target).is_ok()
    }

    /// A second click on the same wing attacks it.
    pub fn aim_at(&mut self, target: WingId, context: &mut ControlContext) {
        let again = self.chosen && self.target == target;
        (self.target, self.chosen) = (target, true);
        if again || context.quick {
            context.give(self.order());
        }
    }

    pub fn prompt(&self, view: &View) -> String {
        format!(
            "click a ringed wing for {} to attack, and confirm with Enter.",
            view.name(self.wing)
        )
    }

    pub fn sheet(&mut self, ui: &mut Ui, context: &mut ControlContext) {
        let (view, wing) = (context.view, self.wing);
        widgets::caption(ui, "Targets · expected damage");
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for target in pairing::targets(view, wing) {
                let exchange = advice::exchange(view, wing, target);
                let figures = match view.wing(target).withdrawing
                    && !maneuver::catches(view, wing, target)
                {
                    true => "too fast to catch".to_owned(),
                    false => format!("deals {:.1}, takes {:.1}", exchange.dealt, exchange.taken),
                };
                if widgets::option(ui, self.target == target, view.name(target), figures).clicked()
                {
                    self.aim_at(target, context);
                }
            }
        });
        sheet::volley(ui, context, Shot::plain(view, wing, self.target));
    }

    pub fn trigger(&self, ui: &mut Ui, context: &mut ControlContext) {
        if widgets::confirm(
            ui,
            &format!("Attack {}", context.view.name(self.target)),
            context.check(&self.order()),
        ) {
            context.give(self.order());
        }
        context.rules.link(ui, "Pairing");
    }

    pub fn table(&self, surface: &Surface, view: &View) {
        for target in pairing::targets(view, self.wing) {
            overlays::ring(surface, target, if target == self.target { 3.0 } else { 1.0 });
        }
        overlays::arrow(surface, self.wing, self.target, theme::GOLD, None);
        let hovered = surface
            .hovered_wing()
            .filter(|&wing| view.wing(wing).side != view.wing(self.wing).side);
        if let Some((wing, Err(refusal))) =
            hovered.map(|wing| (wing, pairing::check_target(view, self.wing, wing)))
        {
            let at = surface.framing.to_screen(surface.wings[&wing].at);
            surface.tag(at - vec2(0.0, 34.0), &refusal.to_string(), theme::GOLD);
        }
    }
}
