//! The admiral: it plays each plan on many times, with cadets in every seat, and keeps the best.
//!
//! Its dice are its own and always the same, so its choice depends on nothing but its view.

use std::task::Poll;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{Trial, matched_dice::MatchedDice};
use crate::game::{
    Assignment, Job, Seat, Tactics, View,
    chance::percent,
    counted,
    tactics::{cadets_plan, lead},
};

/// The cadet's plan stands unless another beats it by this many standard errors.
const CONVINCING: f64 = 0.8;
/// With fewer tries than this, a standard error says nothing.
const FEWEST_TRIES: usize = 3;
/// More would only sharpen a choice that hardly matters by then.
const MOST_TRIES: usize = 400;

/// The admiral's choice, for a person.
pub struct Hint<R: Tactics> {
    pub plan: Vec<R::Order>,
    pub steps: Vec<String>,
    pub reason: String,
}

impl<R: Tactics> Hint<R> {
    /// The job of finding it for that seat's decision.
    pub fn job(view: View<R>, seat: Seat) -> impl Job<Output = Self> {
        let mut search = None;
        move || {
            let begin = || Search::<R>::new(&view, Assignment::whole(seat), Default::default());
            search.get_or_insert_with(begin).resume().map(|chosen| chosen.hint(&view))
        }
    }
}

pub(super) struct Candidate<R: Tactics> {
    pub plan: Vec<R::Order>,
    /// What each try was worth, from 0 for a defeat to 1 for a victory.
    tries: Vec<f64>,
    /// For the one that is chosen: how many there were, and the mean of its last rival.
    rivals: Option<(usize, f64)>,
}

impl<R: Tactics> Candidate<R> {
    fn untried(plan: Vec<R::Order>) -> Self {
        Self { plan, tries: Vec::new(), rivals: None }
    }

    fn mean(&self) -> f64 {
        self.tries.iter().sum::<f64>() / self.tries.len().max(1) as f64
    }

    /// The two have had the same dice, so it is the spread of their differences that counts.
    fn clearly_beats(&self, other: &Self) -> bool {
        let (count, gain) = (self.tries.len() as f64, self.mean() - other.mean());
        let gaps = self.tries.iter().zip(&other.tries).map(|(own, theirs)| own - theirs - gain);
        let variance = gaps.map(|gap| gap * gap).sum::<f64>() / (count - 1.0);
        self.tries.len() >= FEWEST_TRIES && gain > CONVINCING * (variance / count).sqrt()
    }

    fn hint(self, view: &R::State) -> Hint<R> {
        let reason = match self.rivals {
            None => "It sees no other plan worth trying.".to_owned(),
            Some((plans, next)) => {
                let tries = counted(self.tries.len() as i64, "time", "times");
                let verdict = match next > self.mean() {
                    true => "That gap could be chance, so it keeps to the simpler plan.",
                    false => "An even fight scores 50%.",
                };
                format!(
                    "It weighed {plans} plans, and played this one on {tries} with dice of its own. \
                     It scored {}, against {} for the best of the others. {verdict}",
                    percent(self.mean()),
                    percent(next),
                )
            }
        };
        Hint { steps: R::describe(view, &self.plan), plan: self.plan, reason }
    }
}

/// Halves the field until one plan is left, spending the same effort at each stage. A slice tries
/// one plan once.
pub(super) struct Search<R: Tactics> {
    view: R::State,
    seat: Seat,
    /// The cadet's is last, and stays to the end.
    field: Vec<Candidate<R>>,
    plans: usize,
    stage: u64,
    effort: u64,
    trial: Trial<R>,
}

impl<R: Tactics> Search<R> {
    pub fn new(view: &R::State, assignment: Assignment, mut memo: R::Memo) -> Self {
        let mut field: Vec<Candidate<R>> = Vec::new();
        let effort = R::effort(view);
        let plans = match effort {
            0 => vec![cadets_plan::<R>(view, assignment, &mut memo)],
            _ => R::plans(view, assignment, &mut memo),
        };
        for plan in plans {
            if !plan.is_empty() && field.iter().all(|known| known.plan != plan) {
                field.push(Candidate::untried(plan));
            }
        }
        let (plans, mut trial) = (field.len(), Trial::new(view.clone()));
        field.rotate_left(plans.min(1));
        trial.memo = memo;
        Self { view: view.clone(), seat: assignment.seat, field, plans, stage: 1, effort, trial }
    }

    /// For the next search in the same set-up.
    pub fn into_memo(self) -> R::Memo {
        self.trial.memo
    }

    /// The place of the plan that is to be tried next, unless this stage has had its effort.
    fn next_try(&self, stages: u64) -> Option<usize> {
        let tries = self.field[0].tries.len();
        // Every plan is tried once, whatever that costs, and as often as the others.
        let again = tries == 0
            || self.trial.work() < self.effort * self.stage / stages && tries < MOST_TRIES;
        self.field.iter().position(|candidate| candidate.tries.len() < tries).or(again.then_some(0))
    }
}

impl<R: Tactics> Job for Search<R> {
    type Output = Candidate<R>;

    fn resume(&mut self) -> Poll<Candidate<R>> {
        if self.plans < 2 {
            return Poll::Ready(self.field.pop().unwrap_or(Candidate::untried(Vec::new())));
        }
        let stages = u64::from((self.plans - 1).ilog2()) + 1;
        if let Some(place) = self.next_try(stages) {
            let Candidate { plan, tries, .. } = &mut self.field[place];
            tries.push(try_out(&mut self.trial, &self.view, self.seat, plan, tries.len() as u64));
            return Poll::Pending;
        }
        let rivals = self.field.len() - 1;
        self.field[..rivals].sort_by(|a, b| b.mean().total_cmp(&a.mean()));
        self.field.drain((rivals / 2).max(1)..rivals);
        if self.stage < stages {
            self.stage += 1;
            return Poll::Pending;
        }
        let (cadets, challenger) = (self.field.remove(self.field.len() - 1), self.field.remove(0));
        let (chosen, rival) = match challenger.clearly_beats(&cadets) {
            true => (challenger, cadets.mean()),
            false => (cadets, challenger.mean()),
        };
        Poll::Ready(Candidate { rivals: Some((self.plans, rival)), ..chosen })
    }
}

pub(super) fn guess_rng(number: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(number)
}

/// What the plan is worth with that try's guesses and dice.
fn try_out<R: Tactics>(
    trial: &mut Trial<R>,
    view: &R::State,
    seat: Seat,
    plan: &[R::Order],
    number: u64,
) -> f64 {
    trial.state.clone_from(view);
    R::guess(&mut trial.state, &mut guess_rng(number));
    let (first_round, side) = (R::round(view), R::lineup(view).side_of(seat));
    let mut dice = MatchedDice::new(number, first_round);
    let given = trial.give((seat, plan), true, &mut dice, &mut |_, _| {});
    // A plan that the rules refuse must never be chosen.
    if given.and_then(|status| trial.play_on(status, dice, first_round + R::HORIZON)).is_err() {
        return 0.0;
    }
    let lead = lead::<R>(&trial.state, side);
    let result = R::standing(&trial.state).verdict.map_or(lead, |verdict| {
        verdict.winner.map_or(0.0, |winner| if winner == side { 1.0 } else { -1.0 })
    });
    0.5 + (3.0 * result + lead) / 8.0
}
