//! The tips of a guided battle, over the table.

use bevy_egui::egui::{Button, Ui};

use crate::{
    app::{
        battle::Battle,
        tabletop::Tabletop,
        theme,
        widgets::{self, muted},
    },
    lesson::Coach,
};

pub struct CoachCard {
    pub coach: Coach,
    /// The advice, and the battle's revision when it was given.
    advice: (Vec<String>, Option<u64>),
}

impl CoachCard {
    pub fn new(coach: Coach) -> Self {
        Self { coach, advice: (Vec::new(), None) }
    }

    /// Returns whether the player wants no more tips.
    pub fn show<R: Tabletop>(&mut self, ui: &mut Ui, battle: &Battle<R>) -> bool {
        if battle.turn().is_some() && self.advice.1 != Some(battle.revision()) {
            let connection = battle.connection();
            let before_order = connection.steps_of(battle.situation().before_last_by_person);
            self.advice =
                (self.coach.advice(connection.record(), before_order), Some(battle.revision()));
        }
        let row = ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(ui.available_width() - 70.0);
                ui.spacing_mut().item_spacing.y = 3.0;
                // The advice is for the player's last turn until their next comes.
                ui.set_opacity(if battle.turn().is_some() { 1.0 } else { 0.35 });
                widgets::body(ui, |ui| {
                    // What to do now comes first, so that it never needs scrolling to.
                    let Some((task, news)) = self.advice.0.split_last() else { return };
                    ui.label(task);
                    news.iter().for_each(|tip| drop(ui.colored_label(theme::GOLD, tip)));
                });
            });
            ui.add(Button::new(muted("Hide tips")).frame(false)).clicked()
        });
        row.inner
    }
}
