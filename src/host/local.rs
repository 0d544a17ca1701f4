//! A connection to a host in this process.

use std::any::Any;

use super::{Command, Connection, Effect, Host, PartOf, Refusal, Situation};
use crate::{
    ai::Hint,
    campaign::StarCruiser,
    game::{AnyJob, History, Input, Record, Recorder, Role, Ruleset, Side, Wanted, save::Autosave},
};

struct Local<R: PartOf<G>, G: Ruleset> {
    host: Host<R, G>,
    recorder: Recorder<R>,
    edition: u64,
    situation: Situation,
}

impl<R: PartOf<G>, G: Ruleset> Host<R, G> {
    pub fn connect(self) -> Box<dyn Connection<R>> {
        let situation = self.situation();
        let seat = situation.first_viewer();
        Box::new(Local { recorder: self.recorder(seat.into()), host: self, edition: 0, situation })
    }

    fn has_secrets(&self) -> bool {
        R::has_secrets(self.state()) && !R::is_open_table(self.state())
    }

    /// The real dice that are awaited, in words for their thrower, or for all if they are `public`.
    pub(super) fn throw(&self, public: bool) -> Option<(Wanted, String)> {
        let wanted = self.history.wanted()?;
        let role = if public { Role::Watcher } else { wanted.roll.seat.into() };
        let view = R::view(self.state(), role);
        Some((wanted, wanted.in_words::<R>(&view, self.history.wanted_detail())))
    }

    fn situation(&self) -> Situation {
        let (history, scope, lineup) = (&self.history, self.scope(), R::lineup(self.state()));
        let entries = &history.entries()[self.first..];
        let after_last_by = |side| {
            entries
                .iter()
                .rposition(|entry| !entry.automatic && lineup.side_of(entry.seat) == side)
                .map_or(0, |last| last + 1)
        };
        let public = R::is_public(self.state());
        Situation {
            due: self.due(),
            awaited: self.awaited(),
            person: self.awaited_person(),
            throw: self.throw(public),
            terms: self.terms.clone(),
            real_dice: lineup.seats().map(|seat| history.has_real_dice(seat)).collect(),
            has_secrets: self.has_secrets(),
            public,
            open_table: R::is_open_table(self.state()),
            in_campaign: R::GAME != G::GAME,
            undo: history.undo_point_in(&scope).map(drop),
            can_redo: history.can_redo(),
            inputs: entries.len(),
            last_seat: entries.last().map(|entry| entry.seat),
            last_had_dice: entries.last().is_some_and(|entry| {
                matches!(entry.input, Input::Faces(_))
                    || history.rolled_since(history.entries().len() - 1)
            }),

            after_last_by: Side::BOTH.map(after_last_by),
            autosave_failure: self.autosave_failure.clone(),
            elsewhere: None,
        }
    }
}

impl<R: PartOf<G>, G: Ruleset> Local<R, G> {
    fn record_afresh(&mut self, role: Role) {
        (self.recorder, self.edition) = (self.host.recorder(role), self.edition + 1);
    }
}

impl<R: PartOf<G>, G: Ruleset> Connection<R> for Local<R, G> {
    fn record(&self) -> &Record<R> {
        self.recorder.record()
    }

    fn edition(&self) -> u64 {
        self.edition
    }

    fn look_as(&mut self, role: Role) {
        if role != self.recorder.role() {
            self.record_afresh(role);
        }
    }

    fn situation(&self) -> &Situation {
        &self.situation
    }

    fn send(&mut self, command: Command<R>) -> Result<(), Refusal> {
        let inputs = self.host.inputs();
        let effect = self.host.obey(Role::Referee, command);
        match &effect {
            Ok(Effect::Began(events)) => {
                let last = self.host.history.entries().last().and_then(R::entry_in);
                last.into_iter()
                    .for_each(|entry| self.recorder.note_input(entry.seat, &entry.input));
                self.recorder.note_step(None, events, self.host.state());
            }
            Ok(Effect::Rewritten) => self.record_afresh(self.recorder.role()),
            // Some of the computer's inputs may have been taken before one was refused.
            Err(_) if inputs != self.host.inputs() => self.record_afresh(self.recorder.role()),
            Ok(Effect::NewTerms) | Err(_) => {}
        }
        self.situation = self.host.situation();
        effect.map(drop)
    }

    fn run_step(&mut self) {
        let phase = self.host.due();
        let Some(events) = self.host.step() else { return };
        self.recorder.note_step(phase, &events, self.host.state());
        // The rest can wait until the order is finished, and takes a walk through the history.
        match self.host.due() {
            Some(next) => {
                (self.situation.due, self.situation.has_secrets) =
                    (Some(next), self.host.has_secrets())
            }
            None => self.situation = self.host.situation(),
        }
    }

    fn steps_of(&self, inputs: usize) -> usize {
        self.recorder.steps_of(inputs)
    }

    fn computer_job(&self) -> Option<AnyJob<Vec<Command<R>>>> {
        self.host.computer_job()
    }

    fn hint_job(&self) -> Option<AnyJob<Hint<R>>> {
        self.host.hint_job(self.recorder.role())
    }

    fn setup(&self) -> Option<&R::Setup> {
        Some(&self.host.setup)
    }

    fn autosave_to(&mut self, autosave: Autosave) {
        self.host.autosave_to(autosave);
    }

    #[cfg(test)]
    fn autosave(&self) -> Option<&Autosave> {
        self.host.journal.as_ref().map(|journal| journal.autosave())
    }

    fn save_text(&self) -> Option<String> {
        Some(self.host.save_text())
    }

    fn branch(&self, steps: Option<usize>) -> Option<Host<R>> {
        Some(self.host.branch_as_seen(self.recorder.role(), steps))
    }

    fn into_campaign(self: Box<Self>) -> Option<Host<StarCruiser>> {
        let Host { history, journal, .. } = self.host;
        let war = (Box::new(history) as Box<dyn Any>).downcast::<History<StarCruiser>>().ok()?;
        Some(Host { journal, ..Host::from(*war) })
    }
}
