//! Saving a battle under a name, or to be sent to the other player.

use bevy_egui::egui::{Context, Key, RichText, TextEdit};

use crate::{
    app::{
        battle::Battle,
        shell::{
            notice::Notice,
            storage::{self, Storage},
        },
        tabletop::Tabletop,
        theme, widgets,
    },
    disk,
    file_names::file_stem,
    game::{Ruleset, View},
};

pub const ON_TRUST: &str =
    "The file holds every secret and the dice to come, so this rests on trust.";

/// Saves the battle among the exports, under a name that says whose turn it is.
pub fn send<R: Tabletop>(battle: &mut Battle<R>, storage: &Storage, notice: &mut Notice) {
    battle.finish_order();
    let lineup = R::lineup(battle.view());
    let name = match battle.awaited_person() {
        Some(seat) => format!("For {}, {}", lineup.player(seat), lineup.title),
        None => lineup.title.clone(),
    };
    let path = storage.new_export(&name, "ron");
    notice.exported(path.and_then(|path| battle.save_as(&path).map(|()| path)));
}

pub struct SaveDialog {
    name: String,
    failure: Option<String>,
}

impl SaveDialog {
    pub fn new<R: Ruleset>(view: &View<R>) -> Self {
        Self {
            name: format!("{} {} {}", file_stem(&R::lineup(view).title), R::ROUND, R::round(view)),
            failure: None,
        }
    }

    /// Returns whether it is finished with.
    pub fn show<R: Tabletop>(
        &mut self,
        ctx: &Context,
        battle: &mut Battle<R>,
        storage: &Storage,
        notice: &mut Notice,
    ) -> bool {
        let mut finished = false;
        let dismissed = widgets::dialog(ctx, "Save the battle", 460.0, |ui| {
            let field =
                ui.add(TextEdit::singleline(&mut self.name).desired_width(f32::INFINITY).margin(8));
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            let path = storage.save_named(&self.name);
            let replacing = path.as_deref().is_ok_and(disk::exists);
            let replacing_note = replacing.then(|| "A save of that name exists.".to_owned());
            if let Some(warning) = path.clone().err().or(self.failure.clone()).or(replacing_note) {
                ui.label(RichText::new(warning).color(theme::GOLD));
            }
            ui.label(widgets::muted(storage::whereabouts(&storage.saves())));
            ui.horizontal(|ui| {
                let button = widgets::filled(
                    if replacing { "Replace it" } else { "Save battle" },
                    theme::BLUE,
                );
                let clicked = widgets::action(ui, button, path.clone().map(drop), None);
                if let Some(path) = path.ok().filter(|_| clicked || entered && !replacing) {
                    let saved =
                        disk::make_folder(&storage.saves()).and_then(|()| battle.save_as(&path));
                    self.failure =
                        saved.err().map(|cause| format!("The battle was not saved: {cause}."));
                    if self.failure.is_none() {
                        notice.tell(format!("Saved as “{}”.", self.name.trim()));
                        finished = true;
                    }
                }
                finished |= ui.button("Cancel").clicked();
            });
        });
        finished || dismissed
    }
}
