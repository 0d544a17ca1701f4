//! A war's chances, week by week. Its single moments are too many and too slight to be told apart.

use super::{
    Cause, Review, Reviewing, TurningPoint, chance_of, in_brief,
    job::{Weighed, turning},
    moments::Moment,
    turning_points::orders_in_words,
};
use crate::{
    ai::Trial,
    game::{
        Assignment, Controller, Entry, LineKind, SeededDice, Side, Status, Tactics,
        chance::percent, tactics::cadets_plan,
    },
};

/// How often a week's fights are tried, to say how likely their outcomes were.
const TRIES: u64 = 200;
const LEAST_SWING: f64 = 0.1;

type Week<'a, R> = &'a [Weighed<'a, R>];

/// What comes before the first week counts as part of it.
fn week_of<R: Tactics>(one: &Weighed<R>) -> u16 {
    R::round(&one.moment.before).max(1)
}

pub(super) fn weeks<'a, R: Tactics>(all: Week<'a, R>) -> Vec<Week<'a, R>> {
    all.chunk_by(|one, next| week_of(one) == week_of(next)).collect()
}

/// The change in the first side's chance, unless it is too small to be told from the noise of the tries.
fn swing<R: Tactics>(week: Week<R>) -> f64 {
    let swing = week[week.len() - 1].chances[2] - week[0].chances[0];
    if swing.abs() < LEAST_SWING { 0.0 } else { swing }
}

/// What has come up in every try, or in none, is still not certain.
fn uncertain(share: f64) -> f64 {
    share.clamp(0.01, 0.99)
}

impl<R: Tactics> Review<R> {
    /// The week at that place among the chances, with the chance that was `side`'s.
    pub fn week_headline(&self, place: usize, state: &R::State, side: Side) -> String {
        let [before, after] =
            [place, place + 1].map(|place| percent(chance_of(side, self.chances[place])));
        let (week, team) = (self.rounds_of_chances[place], R::lineup(state).team(side));
        format!("Week {week} took {team} from {before} to {after}")
    }
}

impl<R: Tactics> Reviewing<R> {
    /// Each week with the chance at its start, and the weeks that changed it most.
    pub(super) fn by_week(&self, weeks: &[Week<R>]) -> (Vec<(u16, f64)>, Vec<TurningPoint<R>>) {
        let starts = weeks.iter().map(|week| (week_of(&week[0]), uncertain(week[0].chances[0])));
        let turned = turning(weeks, |week| swing(week).abs()).into_iter();
        let points = turned.filter_map(|(place, week)| {
            let point = self.turning_week(week)?;
            let after = if place + 1 < weeks.len() { uncertain(point.after) } else { point.after };
            Some(TurningPoint { place, before: uncertain(point.before), after, ..point })
        });
        (starts.collect(), points.collect())
    }

    /// How each week's fights came out. A planet can fall with no roll, and so in no moment.
    pub(super) fn news(&self, weeks: &[Week<R>]) -> Vec<String> {
        let (state, mut now, mut all) = (self.history.state(), 1, Vec::new());
        for event in self.history.events().filter(|_| !weeks.is_empty()) {
            if let Some(LineKind::Round(week)) = R::report(state, event).map(|line| line.kind) {
                now = week;
            }
            all.extend(R::outcome_in_brief(state, event).map(|outcome| (now, outcome + ".")));
        }
        let news_of = |week: &Week<R>| {
            let own = all.iter().filter(|one| one.0 == week_of(&week[0])).map(|one| one.1.clone());
            own.reduce(|all, next| all + " " + &next).unwrap_or("Nothing was fought.".to_owned())
        };
        weeks.iter().map(news_of).collect()
    }

    /// The outcomes of that moment's dice, if it has any, with their chances.
    fn rolled(&self, one: &Weighed<R>) -> Option<String> {
        let entries = &self.history.entries()[self.until_told(one.moment.entries.clone())];
        let in_brief = |event| R::outcome_in_brief(self.history.state(), event);
        let outcomes = Vec::from_iter(entries.iter().flat_map(Entry::events).filter_map(in_brief));
        (!outcomes.is_empty()).then(|| with_chances(one.moment, &outcomes))
    }

    /// Its replay begins at the moment that did most.
    fn turning_week(&self, week: Week<R>) -> Option<TurningPoint<R>> {
        let (first, last, way) = (week.first()?, week.last()?, swing(week).signum());
        let by_dice =
            week.iter().map(|one| way * (one.dice.size - one.orders.size)).sum::<f64>() >= 0.0;
        let share = |one: &Weighed<R>| way * if by_dice { one.dice.size } else { one.orders.size };
        let chief = week.iter().max_by(|a, b| share(a).total_cmp(&share(b)))?;
        let (mut point, entries) = (self.told_as(chief, by_dice), self.history.entries());
        let description = match point.cause {
            Cause::Dice => self.rolled(chief).unwrap_or(point.description),
            Cause::Order => {
                let rest_of_week = &entries[chief.moment.entries.start..last.moment.entries.end];
                let orders = against_the_computers_turn(chief.moment, rest_of_week, way);
                let luckiest = week
                    .iter()
                    .max_by(|a, b| (way * a.dice.size).total_cmp(&(way * b.dice.size)))?;
                match self.rolled(luckiest).filter(|_| way * luckiest.dice.size >= LEAST_SWING) {
                    Some(luck) => format!("{orders}\nThe dice did their part too. {luck}"),
                    None => orders,
                }
            }
            Cause::Referee => point.description,
        };
        // The admiral plans an order at a time, so it can speak only of the first.
        let is_told = point.admiral.iter().all(|step| description.contains(step));
        if by_dice || is_told || point.order.starts_with(&point.admiral) {
            point.admiral.clear();
        }
        Some(TurningPoint {
            round: week_of(first),
            before: first.chances[0],
            after: last.chances[2],
            description,
            order: Vec::new(),
            inputs: point.inputs.start..point.inputs.end.max(last.moment.entries.end),
            ..point
        })
    }
}

/// Those outcomes, each with how often it comes of that moment's dice when cadets finish the week.
fn with_chances<R: Tactics>(moment: &Moment<R>, outcomes: &[String]) -> String {
    let start = moment.before_dice.as_ref().unwrap_or(&moment.before);
    let (mut trial, week) = (Trial::<R>::new(start.clone()), R::round(start));
    let mut counts = vec![0_u16; outcomes.len()];
    for seed in 0..TRIES {
        let (mut dice, mut seen) = (SeededDice::new(seed), Vec::new());
        let mut watch = |state: &_, event: &_| seen.extend(R::outcome_in_brief(state, event));
        trial.state.clone_from(start);
        let mut status = Ok(trial.settle(&mut dice, &mut watch));
        while let Ok(Status::Awaiting(seat)) = status
            && R::round(&trial.state) == week
        {
            status = trial.play((seat, Controller::Cadet), &mut dice, &mut watch);
        }
        counts
            .iter_mut()
            .zip(outcomes)
            .for_each(|(count, one)| *count += u16::from(seen.contains(one)));
    }
    let told = outcomes.iter().zip(counts).map(|(outcome, count)| {
        format!(
            "{outcome}: the chance of that was about {}.",
            percent(uncertain(f64::from(count) / TRIES as f64))
        )
    });
    in_brief(&Vec::from_iter(told))
}

/// Where the turn, from that moment on, differed from the cadet's. `way` is the sign of its swing.
fn against_the_computers_turn<R: Tactics>(
    moment: &Moment<R>,
    entries: &[Entry<R>],
    way: f64,
) -> String {
    let (lineup, seat) = (R::lineup(&moment.before), moment.seat);
    let (given, usual) = (orders_in_words(moment, entries), cadets_turn(moment));
    let without = |all: &[String], other: &[String]| {
        Vec::from_iter(all.iter().filter(|order| !other.contains(order)).cloned())
    };
    let team = lineup.team(lineup.side_of(seat));
    let worth =
        if (way > 0.0) == (lineup.side_of(seat) == Side::First) { "better" } else { "worse" };
    let ordered = |orders: &[String]| format!("{team} went on to order: {}", orders.join(" "));
    match [without(&given, &usual), without(&usual, &given)]
        .map(|orders| (orders.is_empty(), orders))
    {
        [(true, _), (true, _)] => ordered(&given),
        [(true, _), (_, left_out)] => {
            format!(
                "{team} did {worth} by leaving out what the computer would have ordered: {}",
                in_brief(&left_out)
            )
        }
        [(_, own), (true, _)] => {
            format!("{} That was {worth} than leaving it out.", ordered(&own))
        }
        [(_, own), (_, instead)] => format!(
            "{}\nThat was {worth} than what the computer would then have ordered: {}",
            ordered(&own),
            in_brief(&instead)
        ),
    }
}

/// In words. It stops at a battle, or whatever else the other side has to answer.
fn cadets_turn<R: Tactics>(moment: &Moment<R>) -> Vec<String> {
    let (mut trial, mut dice) = (Trial::<R>::new(moment.before.clone()), SeededDice::new(0));
    let (seat, week, mut words) = (moment.seat, R::round(&moment.before), Vec::new());
    while R::status(&trial.state) == Status::Awaiting(seat) && R::round(&trial.state) == week {
        let view = R::view(&trial.state, seat);
        let plan = cadets_plan::<R>(&view, Assignment::whole(seat), &mut Default::default());
        words.extend(R::describe(&view, &plan));
        if trial.play((seat, Controller::Cadet), &mut dice, &mut |_, _| {}).is_err() {
            break;
        }
    }
    words
}
