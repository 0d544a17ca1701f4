//! A battle cut into the moments at which its chances could change.

use std::{collections::VecDeque, ops::Range};

use crate::game::{
    Assignment, Entry, History, Input, Seat, SeededDice, Status, Tactics, tactics::cadets_plan,
};

/// In a longer battle, runs of rolls with no decision of note between them count as one.
const MOST_APART: usize = 250;

/// One seat's orders up to a roll, and that roll. Orders that roll nothing and are the cadet's own
/// change no chance, and make no moment.
pub struct Moment<R: Tactics> {
    pub entries: Range<usize>,
    pub seat: Seat,
    pub before: R::State,
    pub choice: Choice,
    /// The state with the orders given and the dice still to roll, if any were.
    pub before_dice: Option<R::State>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Choice {
    /// What the cadet would have ordered.
    Usual,
    Own,
    Referees,
}

pub fn of<R: Tactics>(history: &History<R>) -> Vec<Moment<R>> {
    let (mut state, mut dice) =
        (history.opening().clone(), (SeededDice::new(history.terms().seed), 0));
    let (mut moments, mut cadet) = (Vec::<Moment<R>>::new(), Cadet::<R>::default());
    let (mut ordered, stride) = (state.clone(), history.entries().len().div_ceil(MOST_APART));
    for (place, entry) in history.entries().iter().enumerate() {
        let choice = match &entry.input {
            Input::Order(order) if cadet.agrees(&state, entry.seat, order) => Some(Choice::Usual),
            Input::Order(_) => Some(Choice::Own),
            Input::Edit(_) => Some(Choice::Referees),
            Input::RealDice(_)
            | Input::Faces(_)
            | Input::Reseed(_)
            | Input::HostedDice(_)
            | Input::Mix(_) => None,
        };
        if let Some(choice) = choice
            && moments.last().is_none_or(|last| !last.goes_on_with(entry.seat, choice))
        {
            close(&mut moments, history, stride);
            moments.push(Moment {
                entries: place..place,
                seat: entry.seat,
                before: state.clone(),
                choice,
                before_dice: None,
            });
        }
        for (step, events) in entry.steps.iter().enumerate() {
            events.iter().for_each(|event| R::apply(&mut state, event));
            if step == 0 && choice.is_some() {
                ordered.clone_from(&state);
            }
        }
        let rolled =
            has_rolled(entry, &std::mem::replace(&mut dice, (entry.dice.clone(), entry.drawn)));
        if let Some(last) = moments.last_mut() {
            (last.entries.end, last.choice) =
                (place + 1, choice.map_or(last.choice, |choice| choice.max(last.choice)));
            last.before_dice = last.before_dice.take().or_else(|| rolled.then(|| ordered.clone()));
        }
    }
    close(&mut moments, history, stride);
    moments
}

fn has_rolled<R: Tactics>(entry: &Entry<R>, (dice, drawn): &(SeededDice, u64)) -> bool {
    match entry.input {
        Input::Faces(_) => true,
        Input::Reseed(seed) => entry.dice != SeededDice::new(seed),
        Input::HostedDice(_) | Input::Mix(_) => entry.drawn > 0,
        _ => (&entry.dice, entry.drawn) != (dice, *drawn),
    }
}

/// Whether the log has a line for it.
pub fn is_told<R: Tactics>(state: &R::State, entry: &Entry<R>) -> bool {
    entry.events().any(|event| R::report(state, event).is_some())
}

/// Drops the last moment if it changes nothing. It joins a roll before it in the same round if that is
/// short, or if the log tells of neither.
fn close<R: Tactics>(moments: &mut Vec<Moment<R>>, history: &History<R>, stride: usize) {
    let is_silent = |place: usize| !is_told(history.state(), &history.entries()[place]);
    let Some(last) = moments.pop_if(|last| last.choice == Choice::Usual) else { return };
    match moments.last_mut() {
        _ if last.before_dice.is_none() => {}
        Some(earlier)
            if earlier.before_dice.is_some()
                && R::round(&earlier.before) == R::round(&last.before)
                && (earlier.entries.len() < stride
                    || [earlier.entries.end - 1, last.entries.end - 1]
                        .into_iter()
                        .all(is_silent)) =>
        {
            earlier.entries.end = last.entries.end
        }
        _ => moments.push(last),
    }
}

impl<R: Tactics> Moment<R> {
    fn goes_on_with(&self, seat: Seat, choice: Choice) -> bool {
        self.before_dice.is_none()
            && self.seat == seat
            && (self.choice == Choice::Referees) == (choice == Choice::Referees)
    }
}

/// Follows a battle, to say which of its orders are those that the cadet would have given.
struct Cadet<R: Tactics> {
    memo: R::Memo,
    rest_of_plan: VecDeque<R::Order>,
}

impl<R: Tactics> Default for Cadet<R> {
    fn default() -> Self {
        Self { memo: Default::default(), rest_of_plan: VecDeque::new() }
    }
}

impl<R: Tactics> Cadet<R> {
    fn agrees(&mut self, state: &R::State, seat: Seat, order: &R::Order) -> bool {
        if self.rest_of_plan.is_empty() && R::status(state) == Status::Awaiting(seat) {
            self.rest_of_plan =
                cadets_plan::<R>(&R::view(state, seat), Assignment::whole(seat), &mut self.memo)
                    .into();
        }
        let agrees = self.rest_of_plan.pop_front().as_ref() == Some(order);
        self.rest_of_plan.retain(|_| agrees);
        agrees
    }
}
