//! Playing out each position of a battle, and drawing the conclusions.

use std::{
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    task::Poll,
};

use super::{
    Cause, MOST_SENTENCES, Review, TurningPoint, in_brief,
    moments::{self, Choice, Moment, is_told},
    ordered,
    scores::{Scores, Swing},
};
use crate::{
    Error,
    ai::{Hint, Trial},
    game::{
        Assignment, Entry, History, Input, Job, LineKind, Log, Losses, Luck, Role, Side, Status,
        Tactics, tactics::cadets_plan,
    },
};

/// How many events of the rules a review may try out.
const EFFORT: u64 = 16_000_000;
const FEWEST_TRIES: u64 = 24;
const MOST_TRIES: u64 = 2000;
const TURNING_POINTS: usize = 3;
/// A smaller swing turns nothing.
const LEAST_TURN: f64 = 0.02;
/// Successes above or below the expected number, of which it is worth telling.
const LEAST_LUCK: f64 = 0.4;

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
    history: History<R>,
    pub(super) effort: u64,
    pub progress: Progress,
    moments: Vec<Moment<R>>,
    /// Each moment's, one or two, and then the battle's last.
    positions: Vec<(R::State, Scores)>,
    trial: Trial<R>,
    played: u64,
}

/// A moment, with what its orders and its dice did to the first side's chance.
struct Weighed<'a, R: Tactics> {
    moment: &'a Moment<R>,
    /// Its place among the moments.
    place: usize,
    /// Before it, after its orders, and after its dice.
    chances: [f64; 3],
    orders: Swing,
    dice: Swing,
}

impl<R: Tactics> Moment<R> {
    /// Whether it is one on which a computer player can advise.
    fn is_decision(&self) -> bool {
        R::status(&self.before) == Status::Awaiting(self.seat)
            && R::standing(&self.before).draw_offered_by.is_none()
    }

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
            effort: EFFORT,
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
        let (state, mut weighed) = (self.history.state(), self.weighed());
        let (lineup, last) = (
            R::lineup(state),
            self.positions.last().map(|(state, scores)| (R::round(state), scores.chance())),
        );
        let starts = weighed.iter().map(|one| (R::round(&one.moment.before), one.chances[0]));
        let (rounds_of_chances, chances) = starts.chain(last).unzip();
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

        let weight = |one: &Weighed<R>| one.orders.if_clear().abs().max(one.dice.if_clear().abs());
        weighed.retain(|one| weight(one) >= LEAST_TURN);
        weighed.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        weighed.truncate(TURNING_POINTS);
        weighed.sort_by_key(|one| one.place);
        Review {
            chances,
            rounds_of_chances,
            turning_points: weighed.iter().map(|one| self.turning_point(one)).collect(),
            luck: luck.size,
            orders: orders.size,
            margin: 2.0 * orders.variance.sqrt(),
            mistakes,
            damage: self.damage(),
            tries,
        }
    }

    fn damage(&self) -> [f32; 2] {
        let (state, losses) =
            (self.history.state(), self.history.record_for(Role::Referee).losses());
        Side::BOTH.map(|side| losses.dealt_by(|unit| R::who(state, unit).0 == side))
    }

    fn turning_point(
        &self,
        &Weighed { moment, place, chances, orders, dice }: &Weighed<R>,
    ) -> TurningPoint<R> {
        let (inputs, seat) = (self.until_told(moment.entries.clone()), moment.seat);
        let entries = &self.history.entries()[inputs.clone()];
        let hint = moment
            .is_decision()
            .then(|| Hint::<R>::job(R::view(&moment.before, seat), seat).finish());
        let (admirals_plan, admiral) = hint.map(|hint| (hint.plan, hint.steps)).unwrap_or_default();
        let cause = match moment.choice {
            _ if dice.if_clear().abs() >= orders.if_clear().abs() => Cause::Dice,
            Choice::Referees => Cause::Referee,
            Choice::Own | Choice::Usual => Cause::Order,
        };
        let order = orders_in_words(moment, &entries[..moment.entries.len()]);
        let lineup = R::lineup(&moment.before);
        let team = lineup.team(lineup.side_of(seat));
        let ([before, after], description) = match cause {
            Cause::Dice => {
                let favoured = Side::BOTH[usize::from(dice.size < 0.0)];
                let sentences =
                    [self.luck_of(entries, favoured), self.what_came_of(entries, Some(favoured))];
                ([chances[1], chances[2]], sentences.join(" ").trim().to_owned())
            }
            Cause::Order if !order.is_empty() => {
                let gained = orders.size * [1.0, -1.0][lineup.side_of(seat).index()] > 0.0;
                let usual = usual_plan(moment).filter(|usual| !order.starts_with(usual));
                let against = usual.map_or(String::new(), |usual| {
                    format!(
                        " That was {} than what the cadet would have ordered: {}",
                        if gained { "better" } else { "worse" },
                        in_brief(&usual)
                    )
                });
                ([chances[0], chances[1]], ordered(team, &order) + &against)
            }
            Cause::Order | Cause::Referee => {
                ([chances[0], chances[1]], self.what_came_of(entries, None))
            }
        };
        TurningPoint {
            round: R::round(&moment.before),
            side: lineup.side_of(seat).index(),
            cause,
            before,
            after,
            description,
            order,
            admiral,
            place,
            inputs,
            admirals_plan,
        }
    }

    /// Those entries, and if the log says nothing of them, all up to the next of which it does. So it is
    /// with a campaign's battle, which the map tells of only at its end.
    fn until_told(&self, entries: Range<usize>) -> Range<usize> {
        let rest = self.history.entries()[entries.start..]
            .iter()
            .position(|entry| is_told(self.history.state(), entry));
        entries.start..rest.map_or(entries.end, |told| entries.end.max(entries.start + told + 1))
    }

    /// The rolls that did most for the `favoured` side, its own or its enemy's, if any stand out.
    fn luck_of(&self, entries: &[Entry<R>], favoured: Side) -> String {
        let (state, mut luck) = (self.history.state(), Luck::default());
        entries.iter().flat_map(Entry::events).for_each(|event| R::tally(state, event, &mut luck));
        let rolls = [(favoured, 1.0, "well"), (favoured.enemy(), -1.0, "badly")]
            .into_iter()
            .flat_map(|(side, sign, how)| {
                luck.trials_of(side, R::lineup(state)).into_iter().map(move |(purpose, trials)| {
                    (
                        sign * (f64::from(trials.successes) - trials.expected),
                        side,
                        how,
                        purpose,
                        trials,
                    )
                })
            });
        let most = rolls.filter(|roll| roll.0 >= LEAST_LUCK).max_by(|a, b| a.0.total_cmp(&b.0));
        most.map_or(String::new(), |(_, side, how, purpose, trials)| {
            format!("{} rolled {how}. {purpose}: {trials}.", R::lineup(state).team(side))
        })
    }

    /// The gravest losses, or else the last news, or else the rolls, or else what was done.
    fn what_came_of(&self, entries: &[Entry<R>], favoured: Option<Side>) -> String {
        let (state, mut log, mut losses) =
            (self.history.state(), Log::default(), Losses::default());
        for event in entries.iter().flat_map(Entry::events) {
            log.add::<R>(state, event);
            R::note_losses(state, event, &mut losses);
        }
        let (summary, told) = (
            losses.summary(|unit| R::who(state, unit)),
            log.lines().iter().filter(|line| line.kind != LineKind::Summary),
        );
        let news: Vec<_> = told.clone().filter(|line| line.kind == LineKind::News).collect();
        let was_spared = !summary.is_empty()
            && favoured.is_some()
            && summary.iter().all(|line| line.side == favoured);
        let choices: [Vec<_>; 4] = [
            summary.iter().collect(),
            news[news.len().saturating_sub(MOST_SENTENCES)..].to_vec(),
            told.clone().filter(|line| line.roll.is_some()).collect(),
            told.filter(|line| !matches!(line.kind, LineKind::Round(_))).collect(),
        ];
        let lines = choices.into_iter().find(|lines| !lines.is_empty()).unwrap_or_default();
        let told = in_brief(&Vec::from_iter(lines.iter().map(|line| line.text.clone())));
        match favoured {
            _ if was_spared => format!("It could have been worse: {told}"),
            // Where nothing is lost, as in a roll-off, what it leads to is the reason.
            Some(side) if summary.is_empty() && news.is_empty() => {
                format!("{told} That helped {}.", R::lineup(state).team(side))
            }
            _ => told,
        }
    }
}

/// What a cadet would have ordered, against which the moment's orders are weighed.
fn usual_plan<R: Tactics>(moment: &Moment<R>) -> Option<Vec<String>> {
    let (view, seat) = (R::view(&moment.before, moment.seat), moment.seat);
    let plan = moment
        .is_decision()
        .then(|| cadets_plan::<R>(&view, Assignment::whole(seat), &mut Default::default()))?;
    Some(R::describe(&view, &plan)).filter(|words| !words.is_empty())
}

fn orders_in_words<R: Tactics>(moment: &Moment<R>, entries: &[Entry<R>]) -> Vec<String> {
    let (mut state, mut words) = (moment.before.clone(), Vec::new());
    for entry in entries.iter().take_while(|entry| entry.seat == moment.seat) {
        if let Input::Order(order) = &entry.input {
            words.extend(R::describe(&R::view(&state, entry.seat), std::slice::from_ref(order)));
        }
        entry.events().for_each(|event| R::apply(&mut state, event));
    }
    words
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
