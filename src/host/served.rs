//! A host that several screens share, each with a record of its own. Nothing here is a socket.

use std::task::{Poll, ready};

use super::{Command, Effect, Host, Refusal};
use crate::{
    ai::Question,
    game::{
        AnyJob, Controller, DiceSeed, Entry, Input, Record, Recorder, Role, Seat, Status, Tactics,
        Terms, UndoRefusal, Wanted, save::Autosave,
    },
};

pub type Inputs<R> = Vec<(Seat, Input<R>)>;

pub struct Served<R: Tactics> {
    host: Host<R>,
    /// One for each role that somebody holds now.
    recorders: Vec<Recorder<R>>,
}

/// What taking back a player's last order would mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Undo {
    /// How many entries it leaves.
    pub kept: usize,
    /// It takes back a roll, a secret that was shown, or another person's order.
    pub needs_consent: bool,
}

impl<R: Tactics> Served<R> {
    pub fn new(mut host: Host<R>, autosave: Autosave) -> Self {
        host.history.settle();
        host.autosave_to(autosave);
        Self { host, recorders: Vec::new() }
    }

    pub fn host(&self) -> &Host<R> {
        &self.host
    }

    pub fn terms(&self) -> &Terms {
        &self.host.terms
    }

    pub fn entries(&self) -> &[Entry<R>] {
        self.host.history.entries()
    }

    pub fn state(&self) -> &R::State {
        self.host.state()
    }

    pub fn has_real_dice(&self, seat: Seat) -> bool {
        self.host.history.has_real_dice(seat)
    }

    /// The real dice that are awaited, and in words what they are for.
    pub fn throw(&self) -> Option<(Wanted, String)> {
        self.host.throw(false)
    }

    /// The people who owe a decision or a throw.
    pub fn awaited_people(&self) -> Vec<Seat> {
        let mut seats = self.host.awaited();
        let computers = match R::status(self.state()) {
            Status::Awaiting(seat) if self.host.question().is_some() => Some(seat),
            _ => None,
        };
        seats.retain(|&seat| {
            self.terms().controllers[seat.index()] == Controller::Human && Some(seat) != computers
        });
        seats
    }

    pub fn recorder(&mut self, role: Role) -> &Recorder<R> {
        let known = self.recorders.iter().position(|recorder| recorder.role() == role);
        let place = known.unwrap_or_else(|| {
            self.recorders.push(self.host.recorder(role));
            self.recorders.len() - 1
        });
        &self.recorders[place]
    }

    /// The role's record, made afresh if it has forgotten any step from that one on.
    pub fn record_from(&mut self, role: Role, first: usize) -> &Record<R> {
        self.recorders.retain(|recorder| recorder.role() != role || recorder.has_steps_from(first));
        self.recorder(role).record()
    }

    pub fn forget_steps(&mut self) {
        self.recorders.iter_mut().for_each(Recorder::forget_steps);
    }

    pub fn keep_recorders(&mut self, is_held: impl Fn(Role) -> bool) {
        self.recorders.retain(|recorder| is_held(recorder.role()));
    }

    /// Carries the command out to the next decision. Unless that is on disk, nothing has changed.
    pub fn obey(&mut self, role: Role, command: Command<R>) -> Result<(), Refusal> {
        self.saving(|served| {
            if let Effect::Began(events) = served.host.obey(role, command)? {
                served.follow(&events);
            }
            Ok(())
        })
    }

    /// As [`Self::obey`], for inputs that are no person's. Undo does not stop at them.
    pub fn give_automatic(&mut self, inputs: Inputs<R>) -> Result<(), Refusal> {
        self.saving(|served| inputs.into_iter().try_for_each(|input| served.begin_automatic(input)))
    }

    pub fn take_dice(&mut self, seed: DiceSeed, may_be_typed: bool) -> Result<(), Refusal> {
        let typing = R::lineup(self.state()).seats().filter(|&seat| self.has_real_dice(seat));
        let put_down = typing.filter(|_| !may_be_typed).map(|seat| (seat, Input::RealDice(false)));
        let inputs = [(Seat(0), Input::HostedDice(seed))].into_iter().chain(put_down).collect();
        self.give_automatic(inputs)
    }

    fn begin_automatic(&mut self, (seat, input): (Seat, Input<R>)) -> Result<(), Refusal> {
        let events = self.host.begin(seat, input)?;
        self.host.history.mark_automatic();
        self.follow(&events);
        Ok(())
    }

    /// Runs the steps that follow the entry which has begun with those events.
    fn follow(&mut self, events: &[R::Event]) {
        let Self { host, recorders } = self;
        for (recorder, entry) in
            recorders.iter_mut().zip(host.history.entries().last().iter().cycle())
        {
            recorder.note_input(entry.seat, &entry.input);
            recorder.note_step(None, events, host.state());
        }
        while let Some(phase) = host.due() {
            let events = host.history.step(phase).unwrap_or_default().to_vec();
            recorders.iter_mut().for_each(|one| one.note_step(Some(phase), &events, host.state()));
        }
    }

    fn saving(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let (kept, terms) = (self.entries().len(), self.terms().clone());
        // The host would otherwise write after each part of the change.
        let journal = self.host.journal.take();
        let changed = change(self).and_then(|()| self.close_what_is_over());
        self.host.journal = journal;
        let saved = changed.and_then(|()| self.save());
        if saved.is_err() {
            self.host.history.terms_mut().clone_from(&terms);
            self.host.terms = terms;
            if self.entries().len() > kept {
                self.cut_to(kept);
            }
        }
        saved
    }

    fn close_what_is_over(&mut self) -> Result<(), Refusal> {
        match (R::status(self.state()), R::formality(self.state())) {
            (Status::Awaiting(seat), Some(order)) => {
                self.begin_automatic((seat, Input::Order(order)))
            }
            _ => Ok(()),
        }
    }

    fn save(&mut self) -> Result<(), Refusal> {
        let Some(journal) = &mut self.host.journal else { return Ok(()) };
        // The cause has no path in it, since players read it.
        journal.sync(&self.host.history).map_err(|cause| Refusal::Unsaved(cause.kind().to_string()))
    }

    fn cut_to(&mut self, kept: usize) {
        self.host.history.undo_to(kept);
        self.host.history.forget_undone();
        self.host.history.settle();
        self.recorders.clear();
    }

    /// Of the seat's last order, or with `None` of anybody's.
    pub fn undo_of(&self, seat: Option<Seat>) -> Result<Undo, UndoRefusal> {
        let (history, entries) = (&self.host.history, self.entries());
        let is_own = |entry: &Entry<R>| {
            seat.is_none_or(|seat| entry.seat == seat && !matches!(entry.input, Input::Edit(_)))
        };
        let kept = entries.iter().rposition(|entry| !entry.automatic && is_own(entry));
        let kept = kept.ok_or(UndoRefusal::Nothing)?;
        if entries[kept..].iter().any(|entry| entry.input.changes_dice()) {
            return Err(UndoRefusal::NewDice);
        }
        let events = || entries[kept..].iter().flat_map(Entry::events);
        let needs_consent = history.rolled_since(kept)
            || entries[kept..].iter().any(|entry| matches!(entry.input, Input::Faces(_)))
            || entries[kept + 1..].iter().any(|entry| !entry.automatic)
            || self.host.scope().has_secrets && events().any(R::reveals);
        Ok(Undo { kept, needs_consent })
    }

    pub fn undo_to(&mut self, kept: usize) -> Result<(), Refusal> {
        let undone = self.entries()[kept..].to_vec();
        self.cut_to(kept);
        self.save().inspect_err(|_| {
            undone.into_iter().for_each(|entry| self.host.history.append(entry));
            self.host.history.settle();
        })
    }

    /// The computer's thinking, if the battle waits for it or for one of the `late` seats.
    pub fn thinking(&self, late: &[Seat]) -> Option<AnyJob<Inputs<R>>> {
        let awaited = self.host.awaited();
        let is_computers = |seat: &Seat| {
            late.contains(seat) || self.terms().controllers[seat.index()] != Controller::Human
        };
        let stand_in = awaited.iter().copied().find(is_computers);
        if self.host.history.wanted().is_some() {
            // The computer has no dice of its own to throw.
            let seat = stand_in?;
            return Some(Box::new(move || Poll::Ready(vec![(seat, Input::RealDice(false))])));
        }
        let for_stand_in = || {
            let (seat, seed) = (stand_in?, self.host.random_seed());
            let player = self.terms().controllers[seat.index()];
            let player = if player == Controller::Human { Controller::Cadet } else { player };
            Some(Question::on(&R::view(self.state(), seat), seat, player, seed))
        };
        let question = self.host.question().or_else(for_stand_in)?;
        // As at one screen, cadets fight a war's battle in which no person commands.
        let is_watched = !R::is_unwatched(self.state(), &self.terms().controllers);
        let (seat, within) = (question.seat, is_watched.then(|| question.think_within()).flatten());
        let mut thinking = within.unwrap_or_else(|| Box::new(question.think()));
        Some(Box::new(move || {
            let plan = ready!(thinking.resume()).into_iter();
            Poll::Ready(plan.map(|order| (seat, Input::Order(order))).collect())
        }))
    }
}
