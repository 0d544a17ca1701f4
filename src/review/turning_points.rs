//! Telling what happened at a moment that changed the chances.

use std::ops::Range;

use super::{
    Cause, MOST_SENTENCES, Reviewing, TurningPoint, in_brief,
    job::Weighed,
    moments::{Choice, Moment, is_told},
    ordered,
};
use crate::{
    ai::Hint,
    game::{
        Assignment, Entry, Input, Job, LineKind, Log, Losses, Luck, Side, Status, Tactics,
        tactics::cadets_plan,
    },
};

/// Successes above or below the expected number, of which it is worth telling.
const LEAST_LUCK: f64 = 0.4;

impl<R: Tactics> Moment<R> {
    /// Whether it is one on which a computer player can advise.
    fn is_decision(&self) -> bool {
        R::status(&self.before) == Status::Awaiting(self.seat)
            && R::standing(&self.before).draw_offered_by.is_none()
    }
}

impl<R: Tactics> Reviewing<R> {
    pub(super) fn turning_point(&self, one: &Weighed<R>) -> TurningPoint<R> {
        self.told_as(one, one.dice.if_clear().abs() >= one.orders.if_clear().abs())
    }

    pub(super) fn told_as(
        &self,
        &Weighed { moment, place, chances, orders, dice }: &Weighed<R>,
        by_dice: bool,
    ) -> TurningPoint<R> {
        let cause = match moment.choice {
            _ if by_dice => Cause::Dice,
            Choice::Referees => Cause::Referee,
            Choice::Own | Choice::Usual => Cause::Order,
        };
        let (inputs, seat) = (self.until_told(moment.entries.clone()), moment.seat);
        let entries = &self.history.entries()[inputs.clone()];
        let hint = moment
            .is_decision()
            .then(|| Hint::<R>::job(R::view(&moment.before, seat), seat).finish());
        let (admirals_plan, admiral) = hint.map(|hint| (hint.plan, hint.steps)).unwrap_or_default();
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
                        " That was {} than what the computer would have ordered: {}",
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
                format!("{told} That left {} better placed.", R::lineup(state).team(side))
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
