//! The computer's seats. The host puts its thinking in a job, and the caller schedules that.

use std::task::{Poll, ready};

use super::{Command, Effect, Host, PartOf, Refusal};
use crate::{
    ai::{Hint, Question, Thinking},
    game::{AnyJob, Controller, Input, Job, RandomSeed, Role, Ruleset, Seat, Status},
    review::Reviewing,
};

/// Only a host makes these, so no screen can pass an order off as the computer's.
pub struct ComputerInputs<R: Ruleset> {
    inputs: Vec<(Seat, Input<R>)>,
    /// Their steps are run at once, and not shown.
    unwatched: bool,
}

impl<R: PartOf<G>, G: Ruleset> Host<R, G> {
    pub(super) fn random_seed(&self) -> RandomSeed {
        RandomSeed { seed: self.history.seed(), inputs: self.inputs() }
    }

    pub(super) fn question(&self) -> Option<Question<R>> {
        let (state, seed) = (self.state(), self.random_seed());
        Question::for_computer(state, &self.terms, seed)
            .or_else(|| self.has_one_answer().then(|| Question::for_cadet(state, seed))?)
    }

    /// Whether a person would be asked in vain.
    fn has_one_answer(&self) -> bool {
        let (state, entries) = (self.state(), self.history.entries());
        let Status::Awaiting(seat) = R::status(state) else { return false };
        // Taking back an order that rolled no dice is a second answer.
        let may_undo = entries.last().is_some_and(|last| {
            last.seat == seat
                && !last.automatic
                && matches!(last.input, Input::Order(_) | Input::Faces(_))
                && !self.history.rolled_since(entries.len() - 1)
        });
        // Passing a question over must tell a person on the other side nothing.
        let lineup = R::lineup(state);
        let opposed =
            self.terms.people().any(|other| lineup.side_of(other) != lineup.side_of(seat));
        let role = if opposed && !R::is_open_table(state) { Role::Watcher } else { seat.into() };
        !may_undo && R::has_one_answer(&R::view(state, role))
    }

    /// The person who owes a decision or a throw, unless they have left it to the computer.
    pub(super) fn awaited_person(&self) -> Option<Seat> {
        let seat = *self.awaited().first()?;
        (self.terms.controllers[seat.index()] == Controller::Human && self.question().is_none())
            .then_some(seat)
    }

    /// The work of deciding for the computer, if the battle waits for it.
    pub(super) fn computer_job(&self) -> Option<AnyJob<Vec<Command<R>>>> {
        let watched =
            |input| Command::Computer(ComputerInputs { inputs: vec![input], unwatched: false });
        if let (Some(wanted), None) = (self.history.wanted(), self.awaited_person()) {
            // The computer has no dice of its own to throw.
            let input = move || (wanted.roll.seat, Input::RealDice(false));
            return Some(Box::new(move || Poll::Ready(vec![watched(input())])));
        }
        let mut thinking = self.question()?.think();
        if R::is_unwatched(self.state(), &self.terms.controllers) {
            let mut rehearsal = self
                .branch(self.inputs())
                .playing_while(|host| R::is_unwatched(host.state(), &host.terms.controllers));
            let known = self.inputs();
            return Some(Box::new(move || {
                let played = ready!(rehearsal.resume()).0;
                let inputs =
                    played.entries().skip(known).map(|entry| (entry.seat, entry.input.clone()));
                Poll::Ready(vec![Command::Computer(ComputerInputs {
                    inputs: inputs.collect(),
                    unwatched: true,
                })])
            }));
        }
        Some(Box::new(move || {
            let plan = ready!(thinking.resume()).into_iter();
            Poll::Ready(plan.map(|order| watched((thinking.seat(), Input::Order(order)))).collect())
        }))
    }

    /// The work of finding out why the battle went as it did.
    pub fn review_job(&self) -> Reviewing<R> {
        Reviewing::new(self.branch(self.inputs()).history)
    }

    /// The work of finding what the admiral would do at the awaited decision.
    pub(super) fn hint_job(&self, role: Role) -> Option<AnyJob<Hint<R>>> {
        let Status::Awaiting(seat) = R::status(self.state()) else { return None };
        // A hint that both sides can read must know no more than they both do.
        let role = if role == Role::Watcher { role } else { seat.into() };
        Some(Box::new(Hint::job(R::view(self.state(), role), seat)))
    }

    pub(super) fn follow_computer(
        &mut self,
        given: ComputerInputs<R>,
    ) -> Result<Effect<R>, Refusal> {
        let mut events = Vec::new();
        for (seat, input) in given.inputs {
            events = self.begin(seat, input)?;
            self.history.mark_automatic();
            if given.unwatched {
                self.history.settle();
            }
        }
        Ok(if given.unwatched { Effect::Rewritten } else { Effect::Began(events) })
    }

    /// Lets the computer play, an order to a slice, for as long as it is awaited and `goes_on` holds.
    /// The host comes back with whether its orders were all accepted.
    pub fn playing_while(
        self,
        goes_on: impl Fn(&Self) -> bool + Send + 'static,
    ) -> impl Job<Output = (Self, Result<(), Refusal>)> {
        let (mut playing, mut thinking) = (Some(self), None::<Thinking<R>>);
        move || {
            let host = playing.as_mut().expect("a finished job is not resumed");
            if thinking.is_none() && goes_on(host) {
                thinking = host.question().map(Question::think);
            }
            let mut result = Ok(());
            if let Some(job) = &mut thinking {
                let (plan, seat) = (ready!(job.resume()), job.seat());
                thinking = None;
                result = host.give_unwatched(seat, plan);
                if result.is_ok() {
                    return Poll::Pending;
                }
            }
            playing.take().map_or(Poll::Pending, |host| Poll::Ready((host, result)))
        }
    }

    fn give_unwatched(&mut self, seat: Seat, plan: Vec<R::Order>) -> Result<(), Refusal> {
        if plan.is_empty() {
            return Err(Refusal::NoOrder);
        }
        let inputs = plan.into_iter().map(|order| (seat, Input::Order(order))).collect();
        self.follow_computer(ComputerInputs { inputs, unwatched: true })?;
        self.autosave();
        Ok(())
    }

    /// Plays on until the battle ends or a person must decide.
    pub fn played_on(self) -> Result<Self, crate::Error> {
        let (host, result) = self.playing_while(|_| true).finish();
        result.map(|()| host).map_err(Refusal::of_computer)
    }

    pub fn round(&self) -> u16 {
        R::round(self.state())
    }
}
