//! Answering a move with reaction fire.

use bevy_egui::egui::{Button, Key, Panel, Ui};

use super::{
    ControlContext, View,
    layout::{centre, path},
    volley::Volley,
};
use crate::{
    app::{
        table::surface::Surface,
        theme,
        widgets::{self, muted, percent},
    },
    game::{Seat, ShipId},
    rules::battle_cry::{
        orders::Order,
        reaction,
        state::{Attack, Reaction, ReactionPolicy},
    },
};

/// A wall of ships has more defenders than anyone would look through, and each more targets.
const MOST_SHOWN: usize = 12;

#[derive(Default)]
pub struct Reactions(Vec<Defender>);

struct Defender {
    chances: Vec<Reaction>,
    /// One of them, with the weapons that the player has left on.
    chosen: Reaction,
    trying: bool,
    volley: Option<Volley>,
}

impl Defender {
    fn choose(&mut self, view: &View, reaction: Reaction) {
        self.chosen = reaction;
        self.volley = Volley::weigh(view, vec![reaction.attack], reaction.at);
    }

    fn attack(&self) -> Option<Attack> {
        Some(self.chosen.attack).filter(|attack| self.trying && !attack.weapons.is_empty())
    }

    fn card(&mut self, ui: &mut Ui, context: &mut ControlContext) {
        let (view, chosen) = (context.view, self.chosen);
        let Attack { ship, target, weapons } = chosen.attack;
        ui.checkbox(
            &mut self.trying,
            widgets::strong(format!("{} on {}", context.name(ship), context.name(target))),
        );
        if !self.trying {
            if !weapons.is_empty() && reaction::without_waste(view, chosen).is_none() {
                ui.label(muted("AA would stop every die."));
            }
            return;
        }
        let mut changed = None;
        if self.chances.len() > 1 {
            ui.horizontal_wrapped(|ui| {
                for &chance in self.chances.iter().take(MOST_SHOWN) {
                    let other = chance.attack.target;
                    if ui.add(widgets::choice(context.name(other), other == target)).clicked() {
                        changed = reaction::without_waste(view, chance).or(Some(chance));
                    }
                }
            });
        }
        let on_target = self.chances.iter().filter(|chance| chance.attack.target == target);
        let bearing: Vec<u8> = on_target.flat_map(|chance| chance.attack.weapons.iter()).collect();
        for &slot in bearing.iter().filter(|_| bearing.len() > 1) {
            let name = &view.spec(ship).weapons[usize::from(slot)].row.name;
            if ui.checkbox(&mut weapons.contains(slot), name).clicked() {
                let attack = Attack { weapons: weapons.toggled(slot), ..chosen.attack };
                changed = Some(Reaction { attack, ..chosen });
            }
        }
        if let Some(volley) = self.volley.as_ref().filter(|_| !weapons.is_empty()) {
            let winning = percent(reaction::chance_to_win(view, chosen.attack));
            let prospects = volley.prospects(view).join(", ");
            ui.label(muted(format!("{winning} to win the roll-off. Then {prospects}.")));
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                volley.by_weapon(ui, context);
            });
        }
        changed.into_iter().for_each(|reaction| self.choose(view, reaction));
    }
}

impl Reactions {
    pub fn offered_to(view: &View, seat: Seat) -> Self {
        let prompt = reaction::prompt(view, seat);
        let crowd = prompt.len() > MOST_SHOWN;
        let defender = |(place, (_, chances)): (usize, (ShipId, Vec<Reaction>))| {
            // A crowd would otherwise all fire on the first to come into range.
            let (earlier, later) = chances.split_at(if crowd { place % chances.len() } else { 0 });
            let useful = later
                .iter()
                .chain(earlier)
                .find_map(|&chance| reaction::without_waste(view, chance));
            let (chosen, trying) = (useful.unwrap_or(later[0]), useful.is_some());
            let mut defender = Defender { chosen, chances, trying, volley: None };
            defender.choose(view, defender.chosen);
            defender
        };
        Self(prompt.into_iter().enumerate().map(defender).collect())
    }

    pub fn sheet(&mut self, ui: &mut Ui, context: &mut ControlContext) {
        widgets::foot(ui, Panel::bottom("react"), |ui| self.buttons(ui, context));
        ui.heading("Reaction fire");
        ui.label(muted(
            "A ship that wins its roll-off fires now, and those weapons are spent for the round.",
        ));
        widgets::body(ui, |ui| {
            for defender in self.0.iter_mut().take(MOST_SHOWN) {
                ui.separator();
                defender.card(ui, context);
            }
            if let more @ 1.. = self.0.iter().skip(MOST_SHOWN).filter(|one| one.trying).count() {
                ui.label(muted(format!(
                    "{more} more will try too, each on the target drawn on the table."
                )));
            }
        });
    }

    fn buttons(&self, ui: &mut Ui, context: &mut ControlContext) {
        let attacks: Vec<_> = self.0.iter().filter_map(Defender::attack).collect();
        let label = if attacks.is_empty() { "Let it pass (Enter)" } else { "React (Enter)" };
        ui.add_space(8.0);
        widgets::wide(ui, |ui| {
            if widgets::action(ui, widgets::filled(label, theme::GOLD), Ok(()), Some(Key::Enter)) {
                context.give(Order::React(attacks.clone()));
            }
            if widgets::action(ui, Button::new("Hold fire (H)"), Ok(()), Some(Key::H)) {
                context.give(Order::React(Vec::new()));
            }
        });
        widgets::caption(ui, "Stop asking, for all my ships");
        let view = context.view;
        let own = view.roster.ship_ids().filter(|&ship| {
            Some(view.spec(ship).seat) == context.turn && view.ship(ship).in_action()
        });
        let own: Vec<_> = own.collect();
        let policies = [
            ("Always react", ReactionPolicy::Always, attacks),
            ("Never react", ReactionPolicy::Never, Vec::new()),
        ];
        widgets::cells(ui, &policies, |ui, (label, policy, answer)| {
            let button = ui.add(widgets::choice(label, false));
            if button.on_hover_text("Each ship’s record sheet can change this later.").clicked() {
                context.give(Order::SetPolicy(own.clone(), *policy));
                context.give(Order::React(answer.clone()));
            }
        });
        context.rules.link(ui, "Reaction fire");
    }

    pub fn draw(&self, surface: &Surface, view: &View) {
        for course in &view.courses {
            surface.course(path(course), theme::side_colour(view.spec(course.ship).side));
        }
        for defender in self.0.iter().filter(|defender| defender.attack().is_some()) {
            let Reaction { attack, at, .. } = defender.chosen;
            surface.hex(centre(at), theme::GOLD.gamma_multiply(0.12), (1.0, theme::GOLD).into());
            surface.dashes([view.ship(attack.ship).at, at].map(centre), theme::GOLD);
        }
    }
}
