//! The tips of a guided battle, over the table.

use bevy_egui::egui::{Button, Ui};

use super::log;
use crate::app::{
    battle::Battle,
    tabletop::Tabletop,
    theme,
    widgets::{self, muted},
};

/// Whether there is a tip on what has just happened, or on the decision that the player faces.
pub fn has_tip<R: Tabletop>(battle: &Battle<R>) -> bool {
    battle.is_held() || task(battle).is_some()
}

fn task<R: Tabletop>(battle: &Battle<R>) -> Option<&str> {
    battle.turn().and(battle.guidance.coach.as_ref())?.task::<R>(battle.view())
}

/// Returns whether the player wants no more tips.
pub fn show<R: Tabletop>(ui: &mut Ui, battle: &Battle<R>) -> bool {
    let news = battle.guidance.coach.as_ref().and_then(|coach| coach.unread());
    let row = ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(ui.available_width() - 70.0);
            ui.spacing_mut().item_spacing.y = 3.0;
            widgets::body(ui, |ui| match news {
                Some(news) => {
                    news.line.iter().for_each(|line| drop(log::sentence(ui, line, theme::TEXT)));
                    ui.colored_label(theme::GOLD, &news.tip)
                }
                None => ui.label(task(battle).unwrap_or_default()),
            });
        });
        ui.add(Button::new(muted("Hide tips")).frame(false)).clicked()
    });
    row.inner
}
