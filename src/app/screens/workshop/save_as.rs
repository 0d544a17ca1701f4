//! Asking for the title of a copy.

use bevy_egui::egui::{Context, Key, RichText};

use crate::{
    any_file,
    app::{
        theme,
        widgets::{self, forms, muted},
    },
    content::Kind,
    game::GameId,
    workshop::{fleets::unused_name, user_files::UserFiles},
};

pub struct SaveAs {
    kind: Kind,
    title: String,
    /// Two of one title could not be told apart in any list.
    taken: Vec<String>,
}

pub enum Answer {
    Title(String),
    Cancel,
}

impl SaveAs {
    /// `own` is the title of the work's file, which the player's folders do not show if the file is invalid.
    pub fn new(
        title: &str,
        own: Option<String>,
        (kind, ruleset): (Kind, GameId),
        user_files: &UserFiles,
    ) -> Self {
        let items = any_file::items_of(user_files, kind)
            .into_iter()
            .filter(|item| item.ruleset == Some(ruleset));
        let taken: Vec<_> = items.map(|item| item.title).chain(own).collect();
        let title = unused_name(title, |title| taken.iter().any(|taken| taken == title));
        Self { kind, title, taken }
    }

    pub fn show(&mut self, ctx: &Context) -> Option<Answer> {
        let mut answer = None;
        let dismissed = widgets::dialog(ctx, "Save as", 440.0, |ui| {
            let field = ui.add(forms::line("Title", &mut self.title));
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            let title = self.title.trim();
            let allowed = widgets::unless(!title.is_empty(), "Type a title.").and(widgets::unless(
                self.taken.iter().all(|taken| taken != title),
                format!("You have a {} of that title.", self.kind.noun()),
            ));
            ui.label(match &allowed {
                Ok(()) => muted("It gets a new file, and you go on editing that."),
                Err(why) => RichText::new(why).size(13.0).color(theme::GOLD),
            });
            ui.horizontal(|ui| {
                let (entered, button) =
                    (entered && allowed.is_ok(), widgets::filled("Save the copy", theme::BLUE));
                if widgets::action(ui, button, allowed, None) || entered {
                    answer = Some(Answer::Title(title.to_owned()));
                }
                if ui.button("Cancel").clicked() {
                    answer = Some(Answer::Cancel);
                }
            });
        });
        answer.or(dismissed.then_some(Answer::Cancel))
    }
}
