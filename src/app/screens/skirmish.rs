//! The dialog that starts a battle between two equal fleets.

use bevy_egui::egui::Context;

use crate::{
    Error,
    app::{
        battle::{Opening, opening::fresh_seed},
        theme,
        widgets::{self, forms, muted},
    },
    game::{Controller, RulesetId},
    rules::with_ruleset,
    workshop::skirmish::{SIZES, skirmish},
};

pub struct Skirmish {
    pub open: bool,
    ruleset: RulesetId,
    ships: usize,
    opponent: Controller,
}

impl Default for Skirmish {
    fn default() -> Self {
        Self { open: false, ruleset: RulesetId::ALL[0], ships: 4, opponent: Controller::Cadet }
    }
}

impl Skirmish {
    pub fn dialog(&mut self, ctx: &Context) -> Option<Result<Opening, Error>> {
        let (mut starting, mut leaving) = (false, false);
        leaving |= self.open
            && widgets::dialog(ctx, "Skirmish", 440.0, |ui| {
                ui.label(muted("Both sides get the same ships, drawn at random."));
                forms::one_of(
                    ui,
                    &mut self.ruleset,
                    &RulesetId::ALL.map(|ruleset| (ruleset, ruleset.title())),
                );
                forms::number(ui, "ships a side", &mut self.ships, SIZES);
                widgets::caption(ui, "Against");
                forms::one_of(
                    ui,
                    &mut self.opponent,
                    &Controller::ALL.map(|player| (player, player.title())),
                );
                ui.horizontal(|ui| {
                    starting = ui.add(widgets::filled("Start the battle", theme::BLUE)).clicked();
                    self.open = !ui.button("Cancel").clicked();
                });
            });
        self.open &= !starting && !leaving;
        starting.then(|| with_ruleset!(self.ruleset, R => {
            Opening::between::<R>(skirmish::<R>(self.ships, fresh_seed())?, [Controller::Human, self.opponent])
        }))
    }
}
