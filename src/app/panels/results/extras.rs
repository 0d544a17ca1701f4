//! What some rule systems add to the results: a pursuit, and a length that the referee can set.

use bevy_egui::egui::{DragValue, InnerResponse, Ui};

use super::again;
use crate::{
    app::{
        battle::{Battle, Opening},
        tabletop::{Tabletop, results::Extras},
        widgets,
    },
    game::SetupError,
};

impl<R: Tabletop> Extras<R> {
    pub fn ask_length(&mut self, ui: &mut Ui) -> Option<R::Edit> {
        let length = self.length.as_mut()?;
        let set = row(ui, |ui| {
            ui.label(widgets::muted(
                "For the story, the referee may set how long the battle lasted:",
            ));
            ui.add(DragValue::new(&mut length.hours).range(0..=999).suffix(" h"));
            ui.add(DragValue::new(&mut length.minutes).range(0..=59).suffix(" min"));
            ui.add(widgets::choice("Set the length", false)).clicked()
        });
        set.inner.then(|| (length.edit)(length.hours * 60 + length.minutes))
    }

    pub fn offer_pursuit(
        &mut self,
        ui: &mut Ui,
        fought: &Battle<R>,
    ) -> Option<Result<Opening, SetupError>> {
        let pursuit = self.pursuit.as_mut()?;
        let chosen = row(ui, |ui| {
            ui.label(widgets::muted("Send after the wings that fled:"));
            for (_, name, goes) in &mut pursuit.able {
                ui.checkbox(goes, &*name);
            }
            let sent: Vec<_> =
                pursuit.able.iter().filter(|wing| wing.2).map(|wing| wing.0).collect();
            let any = if sent.is_empty() { Err("No wing is ticked.".to_owned()) } else { Ok(()) };
            widgets::action(ui, widgets::choice("Pursue", false), any, None).then_some(sent)
        });
        let setup = (pursuit.chase)(fought.connection().setup()?, fought.view(), &chosen.inner?);
        let too_few = || SetupError::new("Those ships are too few to form a wing.");
        Some(setup.ok_or_else(too_few).and_then(|setup| again::with_setup(fought, setup)))
    }
}

/// As high as a button from the start, so that the label before one is level with it.
fn row<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> InnerResponse<T> {
    ui.horizontal_wrapped(|ui| {
        ui.set_row_height(28.0);
        contents(ui)
    })
}
