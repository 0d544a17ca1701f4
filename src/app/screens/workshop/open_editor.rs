//! What every editor has: undo, saving, and a line that says whether the work is valid.

use std::path::Path;

use bevy_egui::egui::{Align, Button, Key, Label, Layout, Margin, Modifiers, Panel, RichText, Ui};

use super::{
    Next,
    origin::Origin,
    recovery::{Slot, Unsaved},
    save_as::{Answer, SaveAs},
};
use crate::{
    Error,
    app::{
        battle::Opening,
        screens::lab::AnyExperiment,
        shell::{notice::Notice, storage::Storage},
        theme, widgets,
    },
    content::{Document, Kind},
    game::GameId,
    workshop::user_files::UserFiles,
};

const MOST_UNDONE: usize = 200;

pub struct Tools<'a> {
    pub storage: &'a Storage,
    pub notice: &'a mut Notice,
    pub request: Option<Request>,
}

pub enum Request {
    Next(Next),
    Menu,
    /// For a file with one of these endings.
    Browse(&'static [&'static str]),
    Play(Opening),
    Test(Box<dyn AnyExperiment>),
}

impl Tools<'_> {
    pub fn ask_for(&mut self, request: Result<Request, Error>) {
        self.request = request.inspect_err(|error| self.notice.warn(error)).ok();
    }
}

/// One kind of editor.
pub trait FileEditor: Send + Sync + 'static {
    /// The data that is edited, undone and saved.
    type Draft: Clone + PartialEq + Send + Sync;

    const KIND: Kind;
    const RULESET: GameId;
    const NAME: &str;

    fn title(draft: &Self::Draft) -> String;
    fn retitle(draft: &mut Self::Draft, title: &str);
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
pub trait AnyEditor: Send + Sync {
    fn show(&mut self, ui: &mut Ui, tools: &mut Tools);
    fn title(&self) -> String;
    fn is_unsaved(&self) -> bool;
    /// Says where it went or why it did not, and returns whether it was saved.
    fn save(&mut self, user_files: &UserFiles, notice: &mut Notice) -> bool;
    /// The file in the player's folders that it was opened from.
    fn set_origin(&mut self, file: &Document);
    /// It was opened from the recovery copy in that slot.
    fn resume(&mut self, origin: Option<Origin>, slot: Slot);
    /// Brings its recovery copy up to date. Saved work has none.
    fn keep_copy(&mut self, user_files: &UserFiles) -> Result<(), Error>;
    /// The player has saved it or given it up, so its recovery copy goes too.
    fn close(self: Box<Self>) -> Result<(), Error>;
    /// Where a picture goes, if this is a design.
    fn silhouette(&mut self) -> Option<&mut std::sync::Arc<str>>;
}

pub struct OpenEditor<W: FileEditor> {
    work: W,
    draft: W::Draft,
    /// As it was opened, or last saved. Recovered work has been neither.
    saved: Option<W::Draft>,
    origin: Option<Origin>,
    slot: Option<Slot>,
    /// What was last sent to the slot.
    copied: Option<W::Draft>,
    saving_as: Option<SaveAs>,
    /// The drafts that undo and redo move between, and the place of the current one.
    steps: Vec<W::Draft>,
    step: usize,
    checked: (W::Draft, Result<(), String>),
}

impl<W: FileEditor> OpenEditor<W> {
    pub fn open(work: W, draft: W::Draft) -> Box<dyn AnyEditor> {
        Box::new(Self {
            saved: Some(draft.clone()),
            origin: None,
            slot: None,
            copied: None,
            saving_as: None,
            steps: vec![draft.clone()],
            step: 0,
            checked: (draft.clone(), work.check(&draft)),
            work,
            draft,
        })
    }

    fn note_step(&mut self) {
        if self.draft != self.steps[self.step] {
            self.steps.truncate(self.step + 1);
            self.steps.push(self.draft.clone());
            self.steps.drain(..self.steps.len().saturating_sub(MOST_UNDONE));
            self.step = self.steps.len() - 1;
        }
    }

    /// Returns whether Save was pressed.
    fn top_bar(&mut self, ui: &mut Ui, tools: &mut Tools) -> bool {
        let button = |ui: &mut Ui, label, allowed: Result<(), String>, key| {
            let by_key = allowed.is_ok() && widgets::pressed(ui, Modifiers::COMMAND, key);
            widgets::action(ui, Button::new(label), allowed, None) || by_key
        };
        self.work.buttons(ui, &self.draft, &self.checked.1, tools);
        if ui.button("Save as…").clicked()
            || widgets::pressed(ui, Modifiers::COMMAND | Modifiers::SHIFT, Key::S)
        {
            let (user_files, own) =
                (&tools.storage.user_files, self.origin.clone().map(|file| file.title));
            self.saving_as =
                Some(SaveAs::new(&self.title(), own, (W::KIND, W::RULESET), user_files));
        }
        let saving = button(ui, "Save", Ok(()), Key::S);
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
                tools.request = Some(Request::Next(Next::Library(W::KIND)));
            }
            ui.label(RichText::new(W::NAME).font(theme::bold(17.0)));
            let state = match (&self.origin, self.is_unsaved()) {
                (Some(_), false) => "saved",
                _ => "not saved",
            };
            let about = format!("{} · {} · {state}", self.title(), W::RULESET.title());
            ui.add(Label::new(RichText::new(about).color(theme::MUTED)).truncate());
        });
        saving
    }

    fn ask_for_title(&mut self, ui: &Ui, tools: &mut Tools) {
        let Some(answer) = self.saving_as.as_mut().and_then(|dialog| dialog.show(ui.ctx())) else {
            return;
        };
        self.saving_as = None;
        if let Answer::Title(title) = answer {
            W::retitle(&mut self.draft, &title);
            self.origin = None;
            self.save(&tools.storage.user_files, tools.notice);
        }
    }
}

impl<W: FileEditor> AnyEditor for OpenEditor<W> {
    fn show(&mut self, ui: &mut Ui, tools: &mut Tools) {
        if self.draft != self.checked.0 {
            self.checked = (self.draft.clone(), self.work.check(&self.draft));
        }
        let bar = |panel: Panel, height| {
            panel.exact_size(height).resizable(false).frame(theme::panel(Margin::symmetric(16, 0)))
        };
        let saving = bar(Panel::top("editor"), 50.0).show(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.top_bar(ui, tools)).inner
        });
        bar(Panel::bottom("soundness"), 32.0).show(ui, |ui| {
            let line = match &self.checked.1 {
                Ok(()) => widgets::muted("Ready for battle."),
                Err(fault) => RichText::new(format!("Not ready. {fault}")).color(theme::GOLD),
            };
            ui.horizontal_centered(|ui| ui.add(Label::new(line).truncate()));
        });
        self.work.show(ui, &mut self.draft, tools);
        // Only now does the draft include this frame's typing.
        if saving.inner {
            self.save(&tools.storage.user_files, tools.notice);
        }
        self.ask_for_title(ui, tools);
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
        self.saved.as_ref() != Some(&self.draft)
    }

    fn save(&mut self, user_files: &UserFiles, notice: &mut Notice) -> bool {
        let (title, text) = (self.title(), W::text(&self.draft));
        let earlier =
            self.origin.as_ref().map(|file| file.replaceable(&title, W::KIND, user_files));
        let (earlier, spared) =
            (earlier.clone().and_then(Result::ok), earlier.and_then(Result::err));
        let kept = user_files.keep(W::KIND, &title, &text, earlier.as_deref());
        let Ok(path) = kept.inspect_err(|error| notice.warn(error)) else { return false };
        match spared {
            Some(why) => notice.warn(format!("Saved as a new file, {}\n{why}", path.display())),
            None => notice.tell(format!("Saved as {}", path.display())),
        }
        (self.saved, self.origin) =
            (Some(self.draft.clone()), Some(Origin::new(&path, title, &text)));
        true
    }

    fn set_origin(&mut self, file: &Document) {
        self.origin = Some(Origin::new(Path::new(&file.name), self.title(), file.text()));
    }

    fn resume(&mut self, origin: Option<Origin>, slot: Slot) {
        (self.saved, self.origin) = (None, origin);
        (self.slot, self.copied) = (Some(slot), Some(self.draft.clone()));
    }

    fn keep_copy(&mut self, user_files: &UserFiles) -> Result<(), Error> {
        let wanted = self.is_unsaved().then_some(&self.draft);
        if wanted == self.copied.as_ref() {
            return Ok(());
        }
        self.copied = wanted.cloned();
        let Some(text) = wanted.map(W::text) else {
            return self.slot.take().map_or(Ok(()), Slot::discard);
        };
        let (title, origin) = (self.title(), self.origin.clone());
        let slot = self.slot.take().map_or_else(|| Slot::new(user_files), Ok)?;
        self.slot.insert(slot).write(&Unsaved {
            kind: W::KIND,
            ruleset: W::RULESET,
            title,
            origin,
            text,
        })
    }

    fn close(self: Box<Self>) -> Result<(), Error> {
        self.slot.map_or(Ok(()), Slot::discard)
    }

    fn silhouette(&mut self) -> Option<&mut std::sync::Arc<str>> {
        W::silhouette(&mut self.draft)
    }
}
