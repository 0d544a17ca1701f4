//! What the admiral would do in the player's place.

use bevy_egui::egui::{Button, Key, Panel, Ui};

use crate::{
    ai::Hint,
    app::{
        battle::{Battle, computer_task::ComputerTask},
        tabletop::{ControlContext, Tabletop},
        theme,
        widgets::{self, muted},
    },
    game::Input,
};

/// A wall of ships has more steps than anyone would read.
const MOST_STEPS: usize = 24;

pub struct HintCard<R: Tabletop> {
    /// The battle's, when the hint was asked for.
    revision: u64,
    thinking: Option<ComputerTask<Hint<R>>>,
    hint: Option<Hint<R>>,
}

impl<R: Tabletop> HintCard<R> {
    pub fn ask(battle: &Battle<R>) -> Option<Self> {
        let (job, revision) = (battle.connection().hint_job()?, battle.revision());
        Some(Self { revision, thinking: Some(ComputerTask::begin(revision, job)), hint: None })
    }

    pub fn is_current(&self, battle: &Battle<R>) -> bool {
        self.revision == battle.revision() && battle.turn().is_some()
    }

    pub fn is_thinking(&self) -> bool {
        self.hint.is_none()
    }

    pub fn plan(&self) -> &[R::Order] {
        self.hint.as_ref().map_or(&[], |hint| &hint.plan)
    }

    pub fn follow(&self, battle: &mut Battle<R>) {
        let Some(seat) = battle.turn() else { return };
        self.plan().iter().for_each(|order| battle.give(seat, Input::Order(order.clone())));
    }

    /// Takes the record sheet's place. Returns whether it is finished with.
    pub fn show(&mut self, ui: &mut Ui, context: &mut ControlContext<R>) -> bool {
        self.hint =
            self.hint.take().or_else(|| ComputerTask::collect(&mut self.thinking, self.revision));
        let Some(hint) = &self.hint else {
            ui.heading("The admiral is thinking…");
            return ui.button("Never mind").clicked();
        };
        let buttons = |ui: &mut Ui| {
            ui.add_space(8.0);
            ui.label(muted(&hint.reason));
            widgets::wide(ui, |ui| {
                if ui.add(widgets::filled("Do it (F3)", theme::BLUE)).clicked() {
                    hint.plan.iter().for_each(|order| context.give_anyway(order.clone()));
                }
                widgets::action(
                    ui,
                    Button::new("Back to the record sheet (Esc)"),
                    Ok(()),
                    Some(Key::Escape),
                )
            })
        };
        let finished = widgets::foot(ui, Panel::bottom("hint"), buttons);
        ui.heading("The admiral would");
        widgets::body(ui, |ui| {
            for step in hint.steps.iter().take(MOST_STEPS) {
                ui.label(step);
            }
            if let more @ 1.. = hint.steps.len().saturating_sub(MOST_STEPS) {
                ui.label(muted(format!("And {more} more, as drawn on the table.")));
            }
        });
        finished
    }
}
