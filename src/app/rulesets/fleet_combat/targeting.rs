//! Choosing whom a wing attacks.

use std::collections::BTreeMap;

use bevy_egui::egui::{Ui, vec2};

use super::{ControlContext, View, overlays, sheet};
use crate::{
    app::{
        table::surface::{LikelyLoss, Surface},
        theme, widgets,
    },
    rules::fleet_combat::{
        WingId, advice, firing::Shot, maneuver, odds, orders::Order, pairing, terrain,
    },
};

pub struct Targeting {
    pub wing: WingId,
    target: WingId,
    /// The target was clicked, and is not just the one suggested.
    chosen: bool,
    /// The pairings that an attack on each target would force, once they have been asked for.
    forced: BTreeMap<WingId, Vec<[WingId; 2]>>,
}

impl Targeting {
    pub fn new(view: &View, wing: WingId) -> Self {
        Self {
            wing,
            target: advice::target(view, wing).unwrap_or(wing),
            chosen: false,
            forced: BTreeMap::new(),
        }
    }

    fn forced(&mut self, view: &View, target: WingId) -> &[[WingId; 2]] {
        self.forced.entry(target).or_insert_with(|| pairing::forced(view, self.wing, target))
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
                let planet =
                    if terrain::shelter(view, target) > 0 { ", at the planet" } else { "" };
                let name = format!("{}{planet}", view.name(target));
                if widgets::option(ui, self.target == target, name, figures).clicked() {
                    self.aim_at(target, context);
                }
            }
        });
        let forced = self.forced(view, self.target);
        if !forced.is_empty() {
            widgets::caption(ui, "That forces");
        }
        for &[own, enemy] in forced {
            let (dealt, taken) = (odds::plain(view, own, enemy), odds::plain(view, enemy, own));
            let (size, [own, enemy]) =
                (view.figures(own).size, [own, enemy].map(|wing| view.name(wing)));
            let text = format!(
                "{own} against {enemy}: it deals {dealt:.1}, and may take {taken:.1} of its Size {size}."
            );
            ui.label(widgets::muted(text).color(theme::GOLD));
        }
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

    pub fn table(&mut self, surface: &Surface, view: &View) {
        for target in pairing::targets(view, self.wing) {
            overlays::ring(surface, target, if target == self.target { 3.0 } else { 1.0 });
        }
        let target = surface
            .hovered_wing()
            .filter(|&wing| self.may_attack(view, wing))
            .unwrap_or(self.target);
        overlays::arrow(surface, self.wing, target, theme::GOLD, None);
        let (dealt, kill) = (
            odds::plain(view, self.wing, target),
            odds::chance_to_destroy(view, self.wing, target),
        );
        let note = format!("−{dealt:.1} Size · {} to destroy", widgets::percent(kill));
        surface.show_loss(target, LikelyLoss { amounts: [0.0, 0.0, dealt as f32], note });
        for &[own, enemy] in self.forced(view, target) {
            overlays::arrow(surface, own, enemy, theme::MUTED, Some("forced"));
        }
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
