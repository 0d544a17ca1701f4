//! A review, in words.

use std::fmt::Display;

use super::{Cause, Review, TurningPoint, Week};
use crate::game::{Lineup, Side, Tactics, capitalised, chance::percent, counted};

pub const MOST_SENTENCES: usize = 4;

const BATTLES_METHOD: &str = "To find each chance, the computer’s quick player, the cadet, played the battle on from there many times. Each order is measured against the cadet’s. Hints come from a stronger player, the admiral.";
const WARS_METHOD: &str = "To find the chances, the computer played the war on from the start of each week many times. They are estimates, so small ups and downs mean nothing.";

pub struct Summary {
    /// The chief reason for the result of a battle, if there is a winner.
    pub reason: Option<String>,
    pub details: Vec<String>,
    /// How the chances were found.
    pub method: &'static str,
}

/// That side's chance, from the first side's.
fn chance_of(side: Side, chance: f64) -> f64 {
    [chance, 1.0 - chance][side.index()]
}

pub fn in_brief(sentences: &[String]) -> String {
    let more = if sentences.len() > MOST_SENTENCES { " …" } else { "" };
    sentences[..sentences.len().min(MOST_SENTENCES)].join(" ") + more
}

pub fn ordered(team: impl Display, orders: &[String]) -> String {
    format!("{team} ordered: {}", in_brief(orders))
}

/// What has come up in every try, or in none, is still not certain.
fn estimate(chance: f64) -> String {
    percent(chance.clamp(0.01, 0.99))
}

/// In whole percentage points.
fn points(chance: f64) -> i64 {
    (chance * 100.0).round() as i64
}

fn held(lineup: &Lineup, last: &Week, side: Side) -> String {
    let (planets, ships) = (last.planets[side.index()], last.ships[side.index()]);
    let ships = counted(ships as i64, "ship", "ships");
    format!("{} ended with planets worth {planets}, and {ships}.", lineup.team(side))
}

impl<R: Tactics> Review<R> {
    /// How it came out and why, as `side` would want to know.
    pub fn summary(&self, state: &R::State, side: Side) -> Summary {
        match self.weeks.last() {
            None => Summary {
                reason: self.reason(state),
                details: self.shares(state, side),
                method: BATTLES_METHOD,
            },
            // Over a whole war, the sums of luck and of orders are too rough to be told.
            Some(last) => Summary {
                reason: None,
                details: [side, side.enemy()].map(|side| held(R::lineup(state), last, side)).into(),
                method: WARS_METHOD,
            },
        }
    }

    fn reason(&self, state: &R::State) -> Option<String> {
        let winner = R::standing(state).verdict?.winner?;
        let (lineup, towards_winner) =
            (R::lineup(state), |swing: f64| swing * [1.0, -1.0][winner.index()]);
        let (start, end) = (self.chances[0], chance_of(winner, 1.0));
        let reasons = [
            (start - 0.5, "the odds were with it from the start"),
            (self.luck, "it had the better luck"),
            (self.orders, "it gave the better orders"),
            (end - start - self.luck - self.orders, "of the referee’s changes"),
        ];
        let (_, reason) = reasons
            .into_iter()
            .max_by(|a, b| towards_winner(a.0).total_cmp(&towards_winner(b.0)))?;
        Some(format!("{} won mainly because {reason}.", lineup.team(winner)))
    }

    /// How the dice and the orders changed the chance that was `side`'s, and what mistakes cost.
    fn shares(&self, state: &R::State, side: Side) -> Vec<String> {
        let lineup = R::lineup(state);
        let [start, end] = [self.chances[0], self.chances[self.chances.len() - 1]]
            .map(|chance| percent(chance_of(side, chance)));
        let in_points = |count: i64| counted(count, "percentage point", "percentage points");
        let [dice, orders] =
            [self.luck, self.orders].map(|swing| match points(swing * [1.0, -1.0][side.index()]) {
                0 => "made little difference".to_owned(),
                gain @ 1.. => format!("added {}", in_points(gain)),
                loss => format!("took off {}", in_points(-loss)),
            });
        let sureness = match points(self.margin) {
            ..5 => String::new(),
            margin => format!(" Each figure is an estimate, and may be out by {margin}."),
        };
        let mistakes = |side: Side| {
            let is_ahead = points(self.orders * [1.0, -1.0][side.index()]) > 0;
            let outweighed =
                if is_ahead { ", but the other orders more than made up for them" } else { "" };
            match points(self.mistakes[side.index()]) {
                0 => format!("{} made no clear mistake.", lineup.team(side)),
                101.. => format!(
                    "Mistakes cost {} most of its chance more than once{outweighed}.",
                    lineup.team(side)
                ),
                cost => format!(
                    "Mistakes, large and small, cost {} about {}{outweighed}.",
                    lineup.team(side),
                    in_points(cost)
                ),
            }
        };
        vec![
            format!("The chance that {} would win went from {start} to {end}.", lineup.team(side)),
            format!("All the dice together {dice}, and all the orders {orders}.{sureness}"),
            match self.mistakes.map(points) {
                [0, 0] => "Neither side made a clear mistake.".to_owned(),
                _ => [side, side.enemy()].map(mistakes).join(" "),
            },
        ]
    }

    /// When and why, with the chance that was `side`'s.
    pub fn headline(&self, point: &TurningPoint<R>, state: &R::State, side: Side) -> String {
        let lineup = R::lineup(state);
        let giver = Side::BOTH[point.side];
        let cause = match point.cause {
            Cause::Dice => "the dice".to_owned(),
            Cause::Order if Self::IS_BY_WEEK => "the orders that were given".to_owned(),
            Cause::Order if giver == side => "its own orders".to_owned(),
            Cause::Order => format!("the orders of {}", lineup.team(giver)),
            Cause::Referee => "the referee".to_owned(),
        };
        let when = match point.round {
            0 => format!("Before {} 1", R::ROUND),
            round => format!("{} {round}", capitalised(R::ROUND)),
        };
        let [before, after] = [point.before, point.after].map(|chance| chance_of(side, chance));
        let is_end = point.place + 2 == self.chances.len() && R::standing(state).verdict.is_some();
        let is_sure = is_end && self.chances.last() == Some(&point.after);
        format!(
            "{when}: the chance for {} {} from {} to {}, mostly by {cause}.",
            lineup.team(side),
            if after > before { "rose" } else { "fell" },
            estimate(before),
            if is_sure { percent(after) } else { estimate(after) }
        )
    }

    /// All of it, as plain text.
    pub fn text(&self, state: &R::State) -> String {
        let Summary { reason, details, .. } = self.summary(state, Side::First);
        let mut lines = Vec::from_iter(reason.into_iter().chain(details));
        for side in Side::BOTH.into_iter().filter(|_| self.damage != [0.0; 2]) {
            let [dealt, taken] = [side, side.enemy()].map(|side| self.damage[side.index()]);
            lines.push(format!(
                "{} dealt {dealt:.0} damage, and took {taken:.0}.",
                R::lineup(state).team(side)
            ));
        }
        for (week, number) in self.weeks.iter().zip(1..) {
            lines.push(format!("Week {number}: {} {}", week.news, week.standing(Side::First)));
        }
        for point in &self.turning_points {
            lines.push(format!("\n{}", self.headline(point, state, Side::First)));
            lines.extend(
                [point.description.clone()]
                    .into_iter()
                    .chain(point.orders(state))
                    .map(|line| format!("  {}", line.replace('\n', "\n  "))),
            );
        }
        lines.join("\n")
    }
}

impl<R: Tactics> TurningPoint<R> {
    /// What was ordered, and what the admiral would have.
    pub fn orders(&self, state: &R::State) -> Vec<String> {
        let mut lines = Vec::new();
        let given = ordered(R::lineup(state).team(Side::BOTH[self.side]), &self.order);
        if !self.order.is_empty() && !self.description.contains(&given) {
            lines.push(given);
        }
        if self.order.starts_with(&self.admiral) && !self.admiral.is_empty() {
            let lost = chance_of(Side::BOTH[self.side], self.after)
                < chance_of(Side::BOTH[self.side], self.before);
            let excuse = if lost && self.cause == Cause::Order {
                ", so the danger was hard to see"
            } else {
                ""
            };
            lines.push(format!(
                "The admiral, the strongest computer player, would have done the same{excuse}."
            ));
        } else if !self.admiral.is_empty() {
            let plan = in_brief(&self.admiral);
            let what = match self.description.contains(&plan) {
                true => " what the cadet would.".to_owned(),
                false => format!(": {plan}"),
            };
            lines.push(format!(
                "The admiral, the strongest computer player, would have ordered{what}"
            ));
        }
        lines
    }
}
