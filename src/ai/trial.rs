//! A battle with no history, for those that are played by the thousand.

use std::{convert::Infallible, sync::Arc};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Stuck, admiral, answer_to_draw, matched_dice::MatchedDice, recruit};
use crate::game::{
    Assignment, Controller, Dice, InputRefusal, Job, Parley, RandomSeed, Seat, Side, Status,
    Tactics,
};

fn rng(RandomSeed { seed, inputs }: RandomSeed) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(xxh3_64_with_seed(&(inputs as u64).to_le_bytes(), seed))
}

/// Adds the player's plan, or nothing if the decision is not its to make.
pub(super) fn decide<R: Tactics>(
    view: &R::State,
    (player, assignment): (Controller, Assignment),
    random_seed: RandomSeed,
    memo: &mut R::Memo,
    plan: &mut Vec<R::Order>,
) {
    match (player, answer_to_draw::<R>(view, assignment.seat)) {
        (Controller::Human, _) => {}
        (Controller::Random, _) => {
            let chosen = R::offers(view).choose(&mut rng(random_seed)).cloned();
            plan.push(chosen.unwrap_or_else(|| Parley::Concede.into()));
        }
        (_, Some(answer)) => plan.extend(assignment.squadrons.is_none().then(|| answer.into())),
        (Controller::Cadet, None) => R::cadet(view, assignment, memo, plan),
        (Controller::Careless, None) => {
            R::cadet(view, Assignment { heeds_terrain: false, ..assignment }, memo, plan);
        }
        (Controller::Recruit, None) => {
            plan.extend(recruit::plan::<R>(view, assignment, memo, &mut rng(random_seed)));
        }
        (Controller::Admiral, None) => {
            let mut search = admiral::Search::<R>::new(view, assignment, std::mem::take(memo));
            plan.extend(search.finish().plan);
            *memo = search.into_memo();
        }
    }
}

pub struct Trial<R: Tactics> {
    pub state: R::State,
    pub random_seed: RandomSeed,
    /// How many events it has applied.
    work: u64,
    pub(super) memo: R::Memo,
    events: Vec<R::Event>,
    plan: Vec<R::Order>,
}

impl<R: Tactics> Trial<R> {
    pub fn new(state: R::State) -> Self {
        let (random_seed, memo) = (RandomSeed { seed: 0, inputs: 0 }, R::Memo::default());
        Self { state, random_seed, work: 0, memo, events: Vec::new(), plan: Vec::new() }
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    /// Lets the player answer the seat's decision, and runs the rules to the next. `watch` sees
    /// each event just before it is applied.
    pub fn play(
        &mut self,
        (seat, player): (Seat, Controller),
        dice: &mut impl Dice<Error = Infallible>,
        watch: &mut impl FnMut(&R::State, &R::Event),
    ) -> Result<Status, Stuck> {
        let (mut plan, random_seed, memo) =
            (std::mem::take(&mut self.plan), self.random_seed, &mut self.memo);
        let assignment = Assignment::whole(seat);
        // The cadet's path is the one that is taken millions of times.
        if player == Controller::Cadet && R::standing(&self.state).draw_offered_by.is_none() {
            R::peek(&mut self.state, seat, |view| R::cadet(view, assignment, memo, &mut plan));
        } else {
            R::peek(&mut self.state, seat, |view| {
                decide::<R>(view, (player, assignment), random_seed, memo, &mut plan)
            });
        }
        // Checking the cadet's orders takes a tenth of the time, so a release build trusts the tests.
        let checked = cfg!(debug_assertions) || player != Controller::Cadet;
        let status = self.give((seat, &plan), checked, dice, watch);
        plan.clear();
        self.plan = plan;
        status
    }

    pub(super) fn give(
        &mut self,
        (seat, plan): (Seat, &[R::Order]),
        checked: bool,
        dice: &mut impl Dice<Error = Infallible>,
        watch: &mut impl FnMut(&R::State, &R::Event),
    ) -> Result<Status, Stuck> {
        let mut status = None;
        for order in plan {
            if checked {
                R::check(&self.state, seat, order).map_err(|refusal| {
                    Stuck::refused(order, InputRefusal::Order(Arc::new(refusal)))
                })?;
            }
            R::accept(&self.state, seat, order, &mut self.events);
            self.random_seed.inputs += 1;
            status = Some(self.settle(dice, watch));
        }
        status.ok_or(Stuck::NoOrder)
    }

    /// Lets cadets play on to the end of that round.
    pub(super) fn play_on(
        &mut self,
        mut status: Status,
        mut dice: MatchedDice,
        last_round: u16,
    ) -> Result<(), Stuck> {
        while let Status::Awaiting(seat) = status
            && let round = R::round(&self.state)
            && round <= last_round
        {
            if round != dice.round {
                dice = MatchedDice::new(dice.number, round);
            }
            status = self.play((seat, Controller::Cadet), &mut dice, &mut |_, _| {})?;
        }
        Ok(())
    }

    /// Who wins when cadets play that position out. Tries with the same number get much the same
    /// dice, wherever they start.
    pub fn winner_from(&mut self, position: &R::State, number: u64) -> Result<Option<Side>, Stuck> {
        self.state.clone_from(position);
        let mut dice = MatchedDice::new(number, R::round(position));
        let status = self.settle(&mut dice, &mut |_, _| {});
        self.play_on(status, dice, u16::MAX)?;
        Ok(R::standing(&self.state).verdict.and_then(|verdict| verdict.winner))
    }

    /// Applies the pending events, and runs the rules until they need a decision.
    pub fn settle(
        &mut self,
        dice: &mut impl Dice<Error = Infallible>,
        watch: &mut impl FnMut(&R::State, &R::Event),
    ) -> Status {
        loop {
            for event in &self.events {
                watch(&self.state, event);
                R::apply(&mut self.state, event);
            }
            self.work += self.events.len() as u64;
            self.events.clear();
            match R::status(&self.state) {
                Status::Due(phase) => {
                    let Ok(()) = R::step(&self.state, phase, dice, &mut self.events);
                }
                status => return status,
            }
        }
    }
}
