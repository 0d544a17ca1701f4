//! Playing out each position of a battle, and drawing the conclusions.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    task::Poll,
};

use super::{
    Review, TurningPoint,
    moments::{self, Choice, Moment},
    scores::{Scores, Swing},
};
use crate::{
    Error,
    ai::Trial,
    game::{History, Job, Role, Side, Tactics},
};

/// How many events of the rules a review may try out.
const EFFORT: u64 = 16_000_000;
const FEWEST_TRIES: u64 = 24;
const MOST_TRIES: u64 = 2000;
const TURNING_POINTS: usize = 3;
/// A smaller swing turns nothing.
const LEAST_TURN: f64 = 0.02;

/// How far a review has got. A copy can be read while the job runs elsewhere.
#[derive(Clone, Default)]
pub struct Progress(Arc<AtomicU32>);

impl Progress {
    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        f32::from_bits(self.0.load(Ordering::Relaxed))
    }
}

/// A slice plays one position out once.
pub struct Reviewing<R: Tactics> {
    pub(super) history: History<R>,
    pub(super) effort: u64,
    pub progress: Progress,
    pub(super) moments: Vec<Moment<R>>,
    /// Each moment's, one or two, and then the battle's last.
    positions: Vec<(R::State, Scores)>,
    trial: Trial<R>,
    played: u64,
}

/// A moment, with what its orders and its dice did to the first side's chance.
pub(super) struct Weighed<'a, R: Tactics> {
    pub moment: &'a Moment<R>,
    /// Its place among the moments.
    pub place: usize,
    /// Before it, after its orders, and after its dice.
    pub chances: [f64; 3],
    pub orders: Swing,
    pub dice: Swing,
}

/// Those of most weight, in the order in which they came.
pub(super) fn turning<T>(all: &[T], weight: impl Fn(&T) -> f64) -> Vec<(usize, &T)> {
    let mut chosen =
        Vec::from_iter(all.iter().enumerate().filter(|one| weight(one.1) >= LEAST_TURN));
    chosen.sort_by(|a, b| weight(b.1).total_cmp(&weight(a.1)));
    chosen.truncate(TURNING_POINTS);
    chosen.sort_by_key(|one| one.0);
    chosen
}

impl<R: Tactics> Moment<R> {
    /// The position between its orders and its dice, if both could change the chances.
    fn middle(&self) -> Option<&R::State> {
        self.before_dice.as_ref().filter(|_| self.choice != Choice::Usual)
    }
}

impl<R: Tactics> Reviewing<R> {
    pub fn new(history: History<R>) -> Self {
        let trial = Trial::new(history.opening().clone());
        Self {
            history,
            // A war's events take longer, and only its weeks need to be told apart.
            effort: if Review::<R>::IS_BY_WEEK { EFFORT / 3 } else { EFFORT },
            progress: Progress::default(),
            moments: Vec::new(),
            positions: Vec::new(),
            trial,
            played: 0,
        }
    }

    fn find_positions(&mut self) {
        self.moments = moments::of(&self.history);
        let states = self
            .moments
            .iter()
            .flat_map(|moment| [&moment.before].into_iter().chain(moment.middle()));
        self.positions = states
            .chain([self.history.state()])
            .map(|state| (state.clone(), Scores::default()))
            .collect();
    }

    fn weighed(&self) -> Vec<Weighed<'_, R>> {
        let mut rest = &self.positions[..];
        let weigh = |(place, moment): (usize, _)| {
            let moment: &Moment<R> = moment;
            let last = 1 + usize::from(moment.middle().is_some());
            let (before, after) = (&rest[0].1, &rest[last].1);
            let middle = &rest[usize::from(moment.choice != Choice::Usual)].1;
            rest = &rest[last..];
            Weighed {
                moment,
                place,
                chances: [before, middle, after].map(Scores::chance),
                orders: before.swing_to(middle),
                dice: middle.swing_to(after),
            }
        };
        self.moments.iter().enumerate().map(weigh).collect()
    }

    fn conclude(&self, tries: u64) -> Review<R> {
        let (state, weighed) = (self.history.state(), self.weighed());
        let (lineup, last) = (
            R::lineup(state),
            self.positions.last().map(|(state, scores)| (R::round(state), scores.chance())),
        );
        let weeks = if Review::<R>::IS_BY_WEEK { self.weeks() } else { Vec::new() };
        let (starts, turning_points) = match weeks.is_empty() {
            true => self.by_moment(&weighed),
            false => self.by_week(&weighed, &weeks),
        };
        let (rounds_of_chances, chances) = starts.into_iter().chain(last).unzip();
        let by = |side| {
            let is_own = move |moment: &Moment<R>| {
                moment.choice == Choice::Own && lineup.side_of(moment.seat) == side
            };
            weighed.iter().filter(move |one| is_own(one.moment)).map(|one| one.orders)
        };
        // Many slight mistakes show only in their sum.
        let mistakes = Side::BOTH.map(|side| {
            let loss = |swing: Swing| (swing.if_clear() * [-1.0, 1.0][side.index()]).max(0.0);
            by(side).map(loss).fold(0.0, |sum, loss| sum + loss).max(loss(Swing::total(by(side))))
        });
        let (luck, orders) = (
            Swing::total(weighed.iter().map(|one| one.dice)),
            Swing::total(Side::BOTH.into_iter().flat_map(by)),
        );
        Review {
            chances,
            rounds_of_chances,
            turning_points,
            weeks,
            luck: luck.size,
            orders: orders.size,
            margin: 2.0 * orders.variance.sqrt(),
            mistakes,
            damage: self.damage(),
            tries,
        }
    }

    /// The round and the chance at the start of each moment, and the turning points.
    fn by_moment(&self, weighed: &[Weighed<R>]) -> (Vec<(u16, f64)>, Vec<TurningPoint<R>>) {
        let starts = weighed.iter().map(|one| (R::round(&one.moment.before), one.chances[0]));
        let weight = |one: &Weighed<R>| one.orders.if_clear().abs().max(one.dice.if_clear().abs());
        let points = turning(weighed, weight).into_iter().map(|(_, one)| self.turning_point(one));
        (starts.collect(), points.collect())
    }

    fn damage(&self) -> [f32; 2] {
        let (state, losses) =
            (self.history.state(), self.history.record_for(Role::Referee).losses());
        Side::BOTH.map(|side| losses.dealt_by(|unit| R::who(state, unit).0 == side))
    }
}

impl<R: Tactics> Job for Reviewing<R> {
    type Output = Result<Review<R>, Error>;

    fn resume(&mut self) -> Poll<Self::Output> {
        if self.positions.is_empty() {
            self.find_positions();
        }
        let count = self.positions.len() as u64;
        let (tries, next) = (self.played / count, (self.played % count) as usize);
        if next == 0 {
            let spent = (self.trial.work() as f32 / self.effort as f32)
                .min(tries as f32 / FEWEST_TRIES as f32);
            let share = spent.max(tries as f32 / MOST_TRIES as f32);
            self.progress.0.store(share.min(1.0).to_bits(), Ordering::Relaxed);
            if share >= 1.0 {
                return Poll::Ready(Ok(self.conclude(tries)));
            }
        }
        let (position, scores) = &mut self.positions[next];
        scores.add(
            self.trial
                .winner_from(position, tries)
                .map_err(|cause| Error::new("the review could not play the battle on", cause))?,
        );
        self.played += 1;
        Poll::Pending
    }
}
