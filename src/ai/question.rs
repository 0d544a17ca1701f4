//! Putting a battle's awaited decision to the computer.

use std::task::Poll;

use super::{Stuck, admiral::Search, trial::decide};
use crate::game::{
    AnyJob, Assignment, Controller, History, Job, RandomSeed, Seat, SquadronId, Status, Tactics,
    Terms, View,
};

/// All that the computer is told.
pub struct Question<R: Tactics> {
    view: View<R>,
    pub seat: Seat,
    player: Controller,
    squadrons: Option<Vec<SquadronId>>,
    random_seed: RandomSeed,
}

impl<R: Tactics> Question<R> {
    /// The awaited decision, if it is the computer's to make.
    pub fn of(history: &History<R>) -> Option<Self> {
        let random_seed = RandomSeed { seed: history.seed(), inputs: history.entries().len() };
        Self::for_computer(history.state(), history.terms(), random_seed)
    }

    /// As [`Self::of`], from the parts of a battle that it needs.
    pub fn for_computer(state: &R::State, terms: &Terms, random_seed: RandomSeed) -> Option<Self> {
        let Status::Awaiting(seat) = R::status(state) else { return None };
        let ask = |player, squadrons| Self {
            view: R::view(state, seat),
            seat,
            player,
            squadrons,
            random_seed,
        };
        match terms.controllers[seat.index()] {
            Controller::Human if R::is_delegated(state, seat) => {
                return Some(ask(Controller::Cadet, None));
            }
            Controller::Human => {}
            player => return Some(ask(player, None)),
        }
        // A decision that spans both deputies' squadrons falls to the cadet.
        let (admiral, cadet) = (Controller::Admiral, Controller::Cadet);
        let deputies = [(admiral, Some(admiral)), (cadet, Some(cadet)), (cadet, None)];
        let mut questions = deputies.into_iter().filter_map(|(player, only)| {
            let led = terms.deputies.iter().filter(|&(_, &by)| only.is_none_or(|only| only == by));
            let squadrons: Vec<_> = led.map(|(&squadron, _)| squadron).collect();
            (!squadrons.is_empty()).then(|| ask(player, Some(squadrons)))
        });
        questions.find(|question| !question.answer_as(cadet).is_empty())
    }

    /// The awaited decision, whoever's it is.
    pub fn for_cadet(state: &R::State, random_seed: RandomSeed) -> Option<Self> {
        let Status::Awaiting(seat) = R::status(state) else { return None };
        Some(Self::on(&R::view(state, seat), seat, Controller::Cadet, random_seed))
    }

    /// What an awaited seat owes, from its own view.
    pub fn on(view: &View<R>, seat: Seat, player: Controller, random_seed: RandomSeed) -> Self {
        Self { view: view.asking(seat), seat, player, squadrons: None, random_seed }
    }

    fn assignment(&self) -> Assignment<'_> {
        Assignment { squadrons: self.squadrons.as_deref(), ..Assignment::whole(self.seat) }
    }

    pub fn answer(&self) -> Vec<R::Order> {
        self.answer_as(self.player)
    }

    fn answer_as(&self, player: Controller) -> Vec<R::Order> {
        let (mut plan, memo) = (Vec::new(), &mut R::Memo::default());
        decide::<R>(&self.view, (player, self.assignment()), self.random_seed, memo, &mut plan);
        plan
    }

    /// As [`Self::think`], for a decision of a game within this one, such as a war's battle.
    pub fn think_within(&self) -> Option<AnyJob<Vec<R::Order>>> {
        R::thinking_within(&self.view, (self.seat, self.player), self.random_seed)
    }

    pub fn think(self) -> Thinking<R> {
        Thinking { question: self, search: None }
    }
}

/// The job of answering a question.
pub struct Thinking<R: Tactics> {
    question: Question<R>,
    search: Option<Search<R>>,
}

impl<R: Tactics> Thinking<R> {
    pub fn seat(&self) -> Seat {
        self.question.seat
    }
}

impl<R: Tactics> Job for Thinking<R> {
    type Output = Vec<R::Order>;

    fn resume(&mut self) -> Poll<Vec<R::Order>> {
        let Self { question, search } = self;
        // Only the admiral's search is long enough to need slices.
        if question.player != Controller::Admiral
            || R::standing(&question.view).draw_offered_by.is_some()
        {
            return Poll::Ready(question.answer());
        }
        let begin = || Search::<R>::new(&question.view, question.assignment(), Default::default());
        search.get_or_insert_with(begin).resume().map(|chosen| chosen.plan)
    }
}

/// Plays on until the battle ends or a person must decide.
pub fn play_on<R: Tactics>(history: &mut History<R>) -> Result<(), Stuck> {
    while let Some(question) = Question::of(history) {
        let plan = question.answer();
        if plan.is_empty() {
            return Err(Stuck::NoOrder);
        }
        for order in plan {
            history
                .play(question.seat, order.clone())
                .map_err(|refusal| Stuck::refused(&order, refusal))?;
            history.mark_automatic();
        }
    }
    Ok(())
}
