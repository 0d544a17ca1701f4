//! Declaring a pattern that several wings fly together.

use bevy_egui::egui::Ui;

use super::{ControlContext, View};
use crate::{
    app::widgets::{self, muted, percent},
    rules::fleet_combat::{WingId, advice, odds, orders::Order, pairing, patterns::PatternId},
};

pub struct Combining {
    target: WingId,
    wings: Vec<WingId>,
    pattern: Option<PatternId>,
    /// Each choice's expected damage with these wings, or why they cannot fly it.
    choices: Vec<(Option<PatternId>, Result<f64, String>)>,
}

impl Combining {
    pub fn new(view: &View, target: WingId) -> Self {
        let best = advice::combination(view, target);
        let wings = best
            .as_ref()
            .map_or(pairing::attackers(view, target).collect(), |best| best.attackers.to_vec());
        let mut combining = Self {
            target,
            wings,
            pattern: best.and_then(|best| best.combined),
            choices: Vec::new(),
        };
        combining.weigh(view);
        combining
    }

    fn weigh(&mut self, view: &View) {
        let known = view.roster.fleet(view.wing(self.target).side.enemy()).patterns.iter().copied();
        let joint = known.filter(|&pattern| *view.roster.pattern(pattern).wings().end() > 1);
        let weigh = |pattern: Option<PatternId>| {
            let group = pattern
                .map(|pattern| pairing::combination(view, self.target, pattern, &self.wings))
                .transpose();
            (
                pattern,
                group
                    .map(|group| advice::damage_on(view, self.target, group.as_ref()))
                    .map_err(|why| why.to_string()),
            )
        };
        self.choices = [None].into_iter().chain(joint.map(Some)).map(weigh).collect();
    }

    pub fn prompt(&self, view: &View) -> String {
        format!(
            "several wings attack {}. Say whether they fly a pattern together.",
            view.name(self.target)
        )
    }

    pub fn sheet(&mut self, ui: &mut Ui, context: &ControlContext) {
        let view = context.view;
        widgets::caption(ui, &format!("Against {} · expected damage", view.name(self.target)));
        for (choice, damage) in &self.choices {
            let name =
                choice.map_or("Each by itself", |pattern| &view.roster.pattern(pattern).name);
            let figure = damage.as_ref().map_or(String::new(), |damage| format!("{damage:.1}"));
            let row = ui
                .add_enabled_ui(damage.is_ok(), |ui| {
                    widgets::option(ui, self.pattern == *choice, name, figure)
                })
                .inner;
            if row.on_disabled_hover_text(damage.clone().err().unwrap_or_default()).clicked() {
                self.pattern = *choice;
            }
        }
        if let Some(pattern) = self.pattern {
            ui.label(muted(&view.roster.pattern(pattern).description));
        }
        widgets::caption(ui, "Wings that take part");
        for wing in pairing::attackers(view, self.target) {
            let mut joins = self.wings.contains(&wing);
            let chance = self
                .pattern
                .map(|pattern| odds::attack_chances(view, wing, pattern, self.wings.len())[0]);
            let chance =
                chance.map_or(String::new(), |chance| format!(": {} to fly it", percent(chance)));
            if ui.checkbox(&mut joins, format!("{}{chance}", view.name(wing))).changed() {
                self.wings.retain(|&other| other != wing);
                self.wings.extend(joins.then_some(wing));
                self.weigh(view);
            }
        }
    }

    pub fn trigger(&self, ui: &mut Ui, context: &mut ControlContext) {
        let (label, order) = match self.pattern {
            None => ("Attack separately".to_owned(), Order::AttackSeparately),
            Some(pattern) => (
                format!("Declare {}", context.view.roster.pattern(pattern).name),
                Order::Combine { pattern, wings: self.wings.clone() },
            ),
        };
        if widgets::confirm(ui, &label, context.check(&order)) {
            context.give(order);
        }
        context.rules.link(ui, "Attacking together");
    }
}
