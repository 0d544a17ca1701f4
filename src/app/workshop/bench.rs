//! What every editor has: undo, saving, and a line that says whether the work is sound.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Align, Button, Key, Label, Layout, Margin, Modifiers, Panel, RichText, Ui};

use super::Next;
use crate::{
    Error,
    app::{
        Opening, panels::notice::Notice, screens::lab::AnyExperiment, shell::storage::Storage,
        theme, widgets,
    },
    content::Kind,
    game::RulesetId,
    workshop::shelf::Shelf,
};

const MOST_UNDONE: usize = 200;

pub struct Tools<'a> {
    pub storage: &'a Storage,
    pub notice: &'a mut Notice,
    pub wish: Option<Wish>,
}

pub enum Wish {
    Next(Next),
    Menu,
    /// For a file with one of these endings.
    Browse(&'static [&'static str]),
    Play(Opening),
    Test(Box<dyn AnyExperiment>),
}

impl Tools<'_> {
    pub fn grant(&mut self, wish: Result<Wish, Error>) {
        self.wish = wish.inspect_err(|error| self.notice.warn(error)).ok();
    }
}

/// One kind of editor.
pub trait Work: Send + Sync + 'static {
    /// All that undo takes back, and that is saved.
    type Draft: Clone + PartialEq + Send + Sync;

    const KIND: Kind;
    const RULESET: RulesetId;
    const NAME: &str;

    fn title(draft: &Self::Draft) -> String;
    fn text(draft: &Self::Draft) -> String;

    /// What is wrong with it, as a sentence.
    fn check(&self, draft: &Self::Draft) -> Result<(), String>;

    /// Its own buttons in the top bar, from the right.
    fn buttons(&mut self, _: &mut Ui, _: &Self::Draft, _sound: &Result<(), String>, _: &mut Tools) {
    }

    fn show(&mut self, ui: &mut Ui, draft: &mut Self::Draft, tools: &mut Tools);

    fn silhouette(_: &mut Self::Draft) -> Option<&mut std::sync::Arc<str>> {
        None
    }
}

/// An editor of whatever kind and rule system.
pub trait AnyBench: Send + Sync {
    fn show(&mut self, ui: &mut Ui, tools: &mut Tools);
    fn title(&self) -> String;
    fn is_unsaved(&self) -> bool;
    fn save(&mut self, shelf: &Shelf) -> Result<PathBuf, Error>;
    /// The file on the shelf that it is saved over.
    fn set_path(&mut self, path: Option<&Path>);
    /// Where a picture goes, if this is a design.
    fn silhouette(&mut self) -> Option<&mut std::sync::Arc<str>>;
}

pub struct Bench<W: Work> {
    work: W,
    draft: W::Draft,
    /// As it was opened, or last saved.
    saved: W::Draft,
    path: Option<PathBuf>,
    /// The drafts that undo and redo move between, and the place of the one in hand.
    steps: Vec<W::Draft>,
    step: usize,
    checked: (W::Draft, Result<(), String>),
}

impl<W: Work> Bench<W> {
    pub fn open(work: W, draft: W::Draft) -> Box<dyn AnyBench> {
        let (saved, steps, checked) =
            (draft.clone(), vec![draft.clone()], (draft.clone(), work.check(&draft)));
        Box::new(Self { work, draft, saved, path: None, steps, step: 0, checked })
    }

    fn note_step(&mut self) {
        if self.draft != self.steps[self.step] {
            self.steps.truncate(self.step + 1);
            self.steps.push(self.draft.clone());
            self.steps.drain(..self.steps.len().saturating_sub(MOST_UNDONE));
            self.step = self.steps.len() - 1;
        }
    }

    fn top_bar(&mut self, ui: &mut Ui, tools: &mut Tools) {
        let button = |ui: &mut Ui, label, allowed: Result<(), String>, key| {
            let by_key = allowed.is_ok() && widgets::pressed(ui, Modifiers::COMMAND, key);
            widgets::action(ui, Button::new(label), allowed, None) || by_key
        };
        self.work.buttons(ui, &self.draft, &self.checked.1, tools);
        if button(ui, "Save", Ok(()), Key::S) {
            match self.save(&tools.storage.shelf) {
                Ok(path) => tools.notice.tell(format!("Saved as {}", path.display())),
                Err(error) => tools.notice.warn(error),
            }
        }
        let changing = self.draft != self.steps[self.step];
        let redo = widgets::unless(
            !changing && self.step + 1 < self.steps.len(),
            "There is nothing to redo.",
        );
        let undo = widgets::unless(changing || self.step > 0, "There is nothing to undo.");
        for (label, allowed, key, way) in [("Redo", redo, Key::Y, 1), ("Undo", undo, Key::Z, -1)] {
            if button(ui, label, allowed, key) {
                self.note_step();
                self.step = self.step.saturating_add_signed(way).min(self.steps.len() - 1);
                self.draft = self.steps[self.step].clone();
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if ui.button("Back").clicked() {
                tools.wish = Some(Wish::Next(Next::Library(W::KIND)));
            }
            ui.label(RichText::new(W::NAME).font(theme::bold(17.0)));
            let state = match (&self.path, self.is_unsaved()) {
                (Some(_), false) => "saved",
                _ => "not saved",
            };
            let about = format!("{} · {} · {state}", self.title(), W::RULESET.title());
            ui.add(Label::new(RichText::new(about).color(theme::MUTED)).truncate());
        });
    }
}

impl<W: Work> AnyBench for Bench<W> {
    fn show(&mut self, ui: &mut Ui, tools: &mut Tools) {
        if self.draft != self.checked.0 {
            self.checked = (self.draft.clone(), self.work.check(&self.draft));
        }
        let bar = |panel: Panel, height| {
            panel.exact_size(height).resizable(false).frame(theme::panel(Margin::symmetric(16, 0)))
        };
        bar(Panel::top("bench"), 50.0).show(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.top_bar(ui, tools));
        });
        bar(Panel::bottom("soundness"), 32.0).show(ui, |ui| {
            let line = match &self.checked.1 {
                Ok(()) => widgets::muted("Ready for battle."),
                Err(fault) => RichText::new(format!("Not ready. {fault}")).color(theme::GOLD),
            };
            ui.horizontal_centered(|ui| ui.add(Label::new(line).truncate()));
        });
        self.work.show(ui, &mut self.draft, tools);
        // A drag, or a stretch of typing, is one step.
        if !ui.ctx().egui_wants_keyboard_input()
            && !ui.input(|input| input.pointer.any_down() && !input.pointer.any_pressed())
        {
            self.note_step();
        }
    }

    fn title(&self) -> String {
        W::title(&self.draft)
    }

    fn is_unsaved(&self) -> bool {
        self.draft != self.saved
    }

    fn save(&mut self, shelf: &Shelf) -> Result<PathBuf, Error> {
        let path =
            shelf.keep(W::KIND, &self.title(), &W::text(&self.draft), self.path.as_deref())?;
        (self.saved, self.path) = (self.draft.clone(), Some(path.clone()));
        Ok(path)
    }

    fn set_path(&mut self, path: Option<&Path>) {
        self.path = path.map(Path::to_owned);
    }

    fn silhouette(&mut self) -> Option<&mut std::sync::Arc<str>> {
        W::silhouette(&mut self.draft)
    }
}
