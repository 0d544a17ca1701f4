//! The dialog that makes a new battle from a seed.

use bevy::tasks::{Task, futures::check_ready};
use bevy_egui::egui::{Context, TextEdit, Ui};

use crate::{
    Error,
    app::{
        battle::{Opening, computer_task::spawn, opening::fresh_seed},
        theme,
        widgets::{self, forms, muted},
    },
    game::{Controller, RulesetId},
    rules::with_ruleset,
    workshop::skirmish::{Difficulty, SIZES, skirmish},
};

pub struct Skirmish {
    pub open: bool,
    ruleset: RulesetId,
    ships: usize,
    difficulty: Difficulty,
    opponent: Controller,
    seed: String,
    making: Option<Task<Result<Opening, Error>>>,
}

impl Default for Skirmish {
    fn default() -> Self {
        Self {
            open: false,
            ruleset: RulesetId::ALL[0],
            ships: 4,
            difficulty: Difficulty::Fair,
            opponent: Controller::Cadet,
            seed: String::new(),
            making: None,
        }
    }
}

impl Skirmish {
    pub fn dialog(&mut self, ctx: &Context) -> Option<Result<Opening, Error>> {
        let dismissed = self.open
            && widgets::dialog(ctx, "Skirmish", 460.0, |ui| {
                ui.label(muted("Two factions, terrain and an objective, drawn at random. The lab then adjusts the fleets."));
                ui.add_enabled_ui(self.making.is_none(), |ui| self.choices(ui));
                let seed =
                    Some(self.seed.trim()).filter(|typed| !typed.is_empty()).map(str::parse::<u64>);
                let seed = seed
                    .transpose()
                    .map_err(|_| "The seed must be a whole number, or blank.".to_owned());
                ui.horizontal(|ui| {
                    let allowed = widgets::unless(self.making.is_none(), "It is being made.")
                        .and(seed.clone().map(drop));
                    if widgets::action(
                        ui,
                        widgets::filled("Start the battle", theme::BLUE),
                        allowed,
                        None,
                    ) {
                        self.making =
                            Some(self.make(seed.ok().flatten().unwrap_or_else(fresh_seed)));
                    }
                    self.open = !ui.button("Cancel").clicked();
                    if self.making.is_some() {
                        ui.spinner();
                        ui.label(muted("Playing it in the lab…"));
                    }
                });
            });
        let made = self.making.as_mut().and_then(check_ready);
        self.open &= made.is_none() && !dismissed;
        self.making.take_if(|_| !self.open);
        made
    }

    fn choices(&mut self, ui: &mut Ui) {
        forms::one_of(
            ui,
            &mut self.ruleset,
            &RulesetId::ALL.map(|ruleset| (ruleset, ruleset.title())),
        );
        forms::number(ui, "ships a side, or about that", &mut self.ships, SIZES);
        widgets::caption(ui, "The fight");
        let fights = [
            (Difficulty::Easier, "Easier"),
            (Difficulty::Fair, "Fair"),
            (Difficulty::Harder, "Harder"),
        ];
        forms::one_of(ui, &mut self.difficulty, &fights);
        let [least, most] =
            <[f64; 2]>::from(self.difficulty.share().into_inner()).map(|share| 100.0 * share);
        ui.label(muted(format!("Between cadets, your side would score {least:.0} to {most:.0}%.")));
        widgets::caption(ui, "Against");
        forms::one_of(
            ui,
            &mut self.opponent,
            &Controller::ALL.map(|player| (player, player.title())),
        );
        ui.add(
            TextEdit::singleline(&mut self.seed)
                .hint_text("Seed: blank for a new battle")
                .margin(6),
        );
    }

    fn make(&self, seed: u64) -> Task<Result<Opening, Error>> {
        let Self { ships, difficulty, opponent, .. } = *self;
        with_ruleset!(self.ruleset, R => spawn(async move {
            Opening::between::<R>(skirmish::<R>(ships, difficulty, seed).await?, [Controller::Human, opponent])
        }))
    }
}
