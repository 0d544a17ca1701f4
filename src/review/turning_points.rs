//! Telling what happened at a moment that changed the chances.

use std::ops::Range;

use super::{
    Cause, Reviewing, TurningPoint,
    job::Weighed,
    moments::{Choice, Moment, is_told},
    words::{MOST_SENTENCES, in_brief, ordered},
};
use crate::{
    ai::Hint,
    game::{
        Assignment, Entry, Input, Job, LineKind, Log, Losses, Luck, Report, Side, Status, Tactics,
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
                let mut told = ordered(team, &order);
                if !gained
                    && let Some(usual) =
                        usual_plan(moment).filter(|usual| !order.starts_with(usual))
                {
                    told += &format!(
                        "\nThe computer’s cadet would have done better: {}",
                        in_brief(&usual)
                    );
                }
                let losses = self.losses_in(&self.history.entries()[self.rest_of_round(moment)]);
                if !losses.is_empty() {
                    told +=
                        &format!("\nIn the rest of that {}: {}", R::ROUND, lines_in_brief(&losses));
                }
                ([chances[0], chances[1]], told)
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

    /// The entries from that moment to the first of a later round.
    fn rest_of_round(&self, moment: &Moment<R>) -> Range<usize> {
        let later =
            self.moments.iter().find(|one| R::round(&one.before) > R::round(&moment.before));
        moment.entries.start..later.map_or(self.history.entries().len(), |one| one.entries.start)
    }

    /// The gravest first.
    fn losses_in(&self, entries: &[Entry<R>]) -> Vec<Report> {
        let (state, mut losses) = (self.history.state(), Losses::default());
        let events = entries.iter().flat_map(Entry::events);
        events.for_each(|event| R::note_losses(state, event, &mut losses));
        losses.summary(|unit| R::who(state, unit))
    }

    /// The losses, or else the last news, or else the rolls, or else what was done.
    fn what_came_of(&self, entries: &[Entry<R>], favoured: Option<Side>) -> String {
        let (state, losses) = (self.history.state(), self.losses_in(entries));
        if !losses.is_empty() {
            let lead = match favoured {
                None => String::new(),
                Some(side) if losses.iter().all(|line| line.side == favoured) => {
                    format!("{} got off lightly in that attack: ", R::lineup(state).team(side))
                }
                Some(_) => "In that exchange of fire: ".to_owned(),
            };
            return format!("{lead}{}", lines_in_brief(&losses));
        }
        let mut log = Log::default();
        entries.iter().flat_map(Entry::events).for_each(|event| _ = log.add::<R>(state, event));
        let told = log.lines().iter().filter(|line| line.kind != LineKind::Summary);
        let news: Vec<_> = told.clone().filter(|line| line.kind == LineKind::News).collect();
        let choices: [Vec<_>; 3] = [
            news[news.len().saturating_sub(MOST_SENTENCES)..].to_vec(),
            told.clone().filter(|line| line.roll.is_some()).collect(),
            told.filter(|line| !matches!(line.kind, LineKind::Round(_))).collect(),
        ];
        let told =
            lines_in_brief(choices.into_iter().find(|lines| !lines.is_empty()).unwrap_or_default());
        match favoured.filter(|_| news.is_empty()) {
            // Where nothing is lost, as in a roll-off, what it leads to is the reason.
            Some(side) => {
                format!("{told} That left {} better placed.", R::lineup(state).team(side))
            }
            None => told,
        }
    }
}

fn lines_in_brief<'a>(lines: impl IntoIterator<Item = &'a Report>) -> String {
    in_brief(&Vec::from_iter(lines.into_iter().map(|line| line.text.clone())))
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
