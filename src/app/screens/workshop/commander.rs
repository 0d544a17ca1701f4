//! The editor of a commander's file, and putting a saved commander in charge of a group.

use std::marker::PhantomData;

use bevy_egui::egui::{Panel, Ui};

use super::open_editor::{AnyEditor, FileEditor, OpenEditor, Tools};
use crate::{
    Error,
    app::{
        tabletop::Buildable,
        widgets::{self, forms, muted},
    },
    content::{Document, Kind},
    game::GameId,
    workshop::{
        commanders::{Character, Lot},
        user_files::UserFiles,
    },
};

/// The player's own.
pub struct Commanders<R: Buildable>(Vec<Character<R>>);

impl<R: Buildable> Commanders<R> {
    pub fn of(user_files: &UserFiles) -> Self {
        Self(user_files.characters().into_iter().map(|(_, character)| character).collect())
    }

    pub fn show(&mut self, ui: &mut Ui, fleet: &mut R::Fleet, group: usize, tools: &mut Tools) {
        let serving: Vec<_> =
            self.0.iter().filter(|character| character.now == Lot::Serving).collect();
        let names: Vec<_> = serving.iter().map(|character| character.commander.as_str()).collect();
        if let Some(place) =
            (!names.is_empty()).then(|| forms::menu(ui, "Appoint a commander…", &names)).flatten()
        {
            R::appoint(fleet, group, &serving[place].commander, &serving[place].skills);
        }
        let Some((name, skills)) = R::commander(fleet, group) else { return };
        let known = self.0.iter().find(|character| character.commander == name);
        known.map(|character| ui.label(muted(format!("{name}: {}", character.record_in_words()))));
        if known.is_none_or(|character| character.skills != skills)
            && ui.add(forms::small("Save the commander as a character")).clicked()
        {
            let user_files = &tools.storage.user_files;
            match user_files.update_character::<R>((&name, &skills), |character| {
                character.skills = skills.clone()
            }) {
                Ok(_) => tools.notice.tell(format!("{name} is among your commanders.")),
                Err(error) => tools.notice.warn(error),
            }
            *self = Self::of(user_files);
        }
    }
}

struct CommanderEditor<R>(PhantomData<R>);

pub fn open<R: Buildable>(file: Option<&Document>) -> Result<Box<dyn AnyEditor>, Error> {
    let character = file
        .map_or_else(|| Ok(Character::new("New Commander", Default::default())), Document::parse)?;
    Ok(OpenEditor::open(CommanderEditor::<R>(PhantomData), character))
}

impl<R: Buildable> FileEditor for CommanderEditor<R> {
    type Draft = Character<R>;

    const KIND: Kind = Kind::Commander;
    const RULESET: GameId = R::GAME;
    const NAME: &str = "Commander";

    fn title(character: &Character<R>) -> String {
        character.commander.clone()
    }

    fn retitle(character: &mut Character<R>, title: &str) {
        title.clone_into(&mut character.commander);
    }

    fn text(character: &Character<R>) -> String {
        character.text()
    }

    fn check(&self, character: &Character<R>) -> Result<(), String> {
        character.check().map_err(|cause| cause.sentence())
    }

    fn show(&mut self, ui: &mut Ui, character: &mut Character<R>, _: &mut Tools) {
        forms::column(ui, Panel::left("commander"), 340.0, |ui| {
            forms::text(ui, "Commander’s name", &mut character.commander);
            R::skills_form(ui, &mut character.skills);
            widgets::caption(ui, "If their ship is lost");
            forms::one_of(ui, &mut character.if_ship_is_lost, &Lot::CHOICES);
            ui.label(muted("The results propose this, and you have the last word."));
            widgets::caption(ui, "Now");
            let lots = Lot::CHOICES.map(|(lot, _)| (lot, format!("{lot:?}")));
            forms::one_of(ui, &mut character.now, &lots);
        });
        forms::middle(ui, |ui| {
            ui.heading(character.record_in_words());
            if character.record.is_empty() {
                ui.label(muted("A battle is added to the record from its results."));
            }
            for action in &character.record {
                ui.label(widgets::strong(&action.battle));
                ui.label(muted(action.in_words()));
            }
        });
    }
}
