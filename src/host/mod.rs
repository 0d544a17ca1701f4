//! The one owner of a battle: its true state, dice, history, autosave, computer seats and permissions.
//!
//! A screen never holds a [`Host`] that is being played. It holds a [`Connection`], which gives it
//! views and redacted steps.

mod campaign;
mod command;
mod computer;
mod connection;
mod local;
mod opening;
#[cfg(feature = "online")]
mod served;

#[cfg(test)]
pub mod tests;

use std::{borrow::Cow, io, path::Path};

pub use command::{Command, Refusal};
pub use connection::{Connection, Elsewhere, Situation};
#[cfg(feature = "online")]
pub use served::{Inputs, Served, Undo};

use crate::game::{
    Entry, History, Input, Phase, Recorder, Role, Ruleset, Scope, Seat, Status, Tactics, Terms,
    save::{Autosave, Journal, as_text, save_as},
};

/// A game that is played in the history of `G`: either `G` itself, or a battle of a campaign.
pub trait PartOf<G: Ruleset>: Tactics {
    fn state_in(whole: &G::State) -> &Self::State;

    fn wrap(input: Input<Self>) -> Input<G>;

    fn events_in(events: &[G::Event]) -> Cow<'_, [Self::Event]>;

    /// `None` if it is not wholly this game's.
    fn entry_in(entry: &Entry<G>) -> Option<Cow<'_, Entry<Self>>>;

    /// Whether a game of this kind begins with those events, as any role sees them.
    fn begins_in(_: &[G::Event]) -> bool {
        false
    }

    /// For a campaign's battle it has the tables and classes, and no ships.
    fn setup_in(whole: &G::Setup) -> Option<&Self::Setup>;
}

impl<R: Tactics> PartOf<R> for R {
    fn state_in(whole: &R::State) -> &R::State {
        whole
    }

    fn wrap(input: Input<R>) -> Input<R> {
        input
    }

    fn events_in(events: &[R::Event]) -> Cow<'_, [R::Event]> {
        Cow::Borrowed(events)
    }

    fn entry_in(entry: &Entry<R>) -> Option<Cow<'_, Entry<R>>> {
        Some(Cow::Borrowed(entry))
    }

    fn setup_in(whole: &R::Setup) -> Option<&R::Setup> {
        Some(whole)
    }
}

/// Plays `R` in the history of `G`, which is what gets saved.
pub struct Host<R: PartOf<G>, G: Ruleset = R> {
    history: History<G>,
    /// How many of the history's entries come before this game's.
    first: usize,
    setup: R::Setup,
    opening: R::State,
    /// A campaign's battle has players of its own, for as long as it is on the table.
    terms: Terms,
    journal: Option<Journal>,
    autosave_failure: Option<String>,
}

/// What a command has done to the battle.
enum Effect<R: Ruleset> {
    /// It has begun an entry, with these events.
    Began(Vec<R::Event>),
    /// Entries have come or gone, and must be read afresh.
    Rewritten,
    NewTerms,
}

impl<R: PartOf<G>, G: Ruleset> Host<R, G> {
    fn state(&self) -> &R::State {
        R::state_in(self.history.state())
    }

    fn entries(&self) -> impl Iterator<Item = Cow<'_, Entry<R>>> {
        self.history.entries()[self.first..].iter().filter_map(R::entry_in)
    }

    fn inputs(&self) -> usize {
        self.history.entries().len() - self.first
    }

    fn scope(&self) -> Scope {
        Scope {
            first: self.first,
            controllers: self.terms.controllers.clone(),
            has_secrets: R::has_secrets(&self.opening),
        }
    }

    fn recorder(&self, role: Role) -> Recorder<R> {
        Recorder::of(&self.opening, self.entries(), role)
    }

    /// The phase of the step that the rules must run next, if they must.
    fn due(&self) -> Option<Phase> {
        let Status::Due(phase) = self.history.status() else { return None };
        Some(phase)
    }

    /// The seats that owe a decision, or a throw of real dice.
    fn awaited(&self) -> Vec<Seat> {
        self.history
            .wanted()
            .map_or_else(|| R::awaited(self.state()), |wanted| vec![wanted.roll.seat])
    }

    /// Runs the step that is due, and returns its true events. One that lacks real dice has none.
    fn step(&mut self) -> Option<Vec<R::Event>> {
        let events = R::events_in(self.history.step(self.due()?)?).into_owned();
        self.autosave();
        Some(events)
    }

    /// Unless it has an autosave already.
    fn autosave_to(&mut self, autosave: Autosave) {
        self.journal.get_or_insert(Journal::new(autosave));
    }

    /// A save holds only whole orders, so it waits until no step is due.
    fn autosave(&mut self) {
        let settled = self.due().is_none();
        let Some(journal) = self.journal.as_mut().filter(|_| settled) else { return };
        let failure = journal.sync(&self.history).err();
        let place = journal.autosave().place().display();
        self.autosave_failure =
            failure.map(|cause| format!("Cannot autosave to {place}: {cause}."));
    }

    /// Writes the battle, or the campaign that it is part of.
    pub fn save_as(&self, path: &Path) -> io::Result<()> {
        save_as(&self.history, path)
    }

    /// What [`Self::save_as`] would write.
    pub fn save_text(&self) -> String {
        as_text(&self.history)
    }

    pub fn setup(&self) -> &R::Setup {
        &self.setup
    }

    /// As [`Connection::branch`], for a screen that has that role's record.
    pub fn branch_as_seen(&self, role: Role, steps: Option<usize>) -> Host<R> {
        self.branch(steps.map_or(self.inputs(), |steps| self.recorder(role).inputs_for(steps)))
    }

    /// A battle by itself, with no autosave, that has had only that many of this one's inputs.
    fn branch(&self, inputs: usize) -> Host<R> {
        let mut history =
            History::from_opening(self.setup.clone(), self.terms.clone(), self.opening.clone());
        self.entries().take(inputs).for_each(|entry| history.append(entry.into_owned()));
        Host::from(history)
    }
}
