//! Carrying a side's ships and commanders on to another battle.

use bevy_egui::egui::Ui;

use crate::{
    app::{
        shell::{notice::Notice, storage::Storage},
        widgets::{self, forms, muted},
    },
    game::{Named, ShipRules, listed},
    workshop::commanders::{Homecoming, Lot},
};

/// A side's, in whatever rule system.
pub trait Survivors: Send + Sync {
    fn offer(&mut self, ui: &mut Ui, storage: &Storage, notice: &mut Notice);
}

impl<R: ShipRules> Survivors for Homecoming<R> {
    fn offer(&mut self, ui: &mut Ui, storage: &Storage, notice: &mut Notice) {
        for service in &mut self.commanders {
            ui.checkbox(
                &mut service.is_recorded,
                format!("Add this battle to {}’s record", service.name),
            );
            ui.label(muted(service.action.in_words()).size(12.0));
            if service.action.lost_their_ship {
                ui.label(muted("Choose what became of them.").size(12.0));
                forms::one_of(ui, &mut service.lot, &Lot::CHOICES);
            }
        }
        let has_ships = self.fleet.is_some();
        if !has_ships && !self.commanders.iter().any(|service| service.is_recorded) {
            return;
        }
        let label = if has_ships { "Save the survivors as a fleet" } else { "Save the records" };
        let pressed = ui.horizontal_wrapped(|ui| {
            let pressed = ui.add(widgets::choice(label, false)).clicked();
            if has_ships {
                ui.checkbox(&mut self.is_refitted, "Repaired and rearmed");
            }
            pressed
        });
        let is_rescued = |post: &&String| {
            self.commanders
                .iter()
                .all(|one| one.lot == Lot::Serving || !post.starts_with(&one.name))
        };
        let posts: Vec<_> = self.new_posts.iter().filter(is_rescued).map(String::as_str).collect();
        if has_ships && !posts.is_empty() {
            ui.label(muted(format!("In that fleet, {}", posts.join(" "))));
        }
        if pressed.inner {
            let names: Vec<_> = self
                .fleets_to_keep()
                .iter()
                .map(|file| format!("“{}”", file.fleet.name()))
                .collect();
            match (self.keep(&storage.user_files), &names[..]) {
                (Ok(()), []) => notice.tell("The records are among your commanders."),
                (Ok(()), [name]) => notice.tell(format!("{name} is now among your fleets.")),
                (Ok(()), _) => {
                    notice.tell(format!("{} are now among your fleets.", listed(names.iter())))
                }
                (Err(error), _) => notice.warn(error),
            }
        }
    }
}
