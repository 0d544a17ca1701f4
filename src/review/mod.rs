//! Why a battle went as it did.
//!
//! Cadets play it out many times from each of its positions, which gives the first side's chance
//! there. The change from before an order to after it is the order's doing, and the rest is the dice's.

mod job;
mod moments;
mod scores;
#[cfg(test)]
mod tests;
mod turning_points;
mod weeks;
mod words;

use std::ops::Range;

use serde::Serialize;

pub use job::{Progress, Reviewing};
pub use weeks::Week;

use crate::game::Tactics;

/// Every chance is the first side's, from 0 to 1, with a draw counted as half a win.
#[derive(Serialize)]
#[serde(bound = "")]
pub struct Review<R: Tactics> {
    /// From the start to the end.
    pub chances: Vec<f64>,
    /// The round in which each of those stood.
    pub rounds_of_chances: Vec<u16>,
    /// In the order of play.
    pub turning_points: Vec<TurningPoint<R>>,
    /// A war's, from the first.
    pub weeks: Vec<Week>,
    /// What the dice gave the first side.
    pub luck: f64,
    /// What both sides' orders gave it, against those that cadets would have given.
    pub orders: f64,
    /// The split between those two is right to within this, about 19 times in 20.
    pub margin: f64,
    /// By side: the chance that its orders gave away.
    pub mistakes: [f64; 2],
    /// By side: what it dealt, and so what the other took.
    pub damage: [f32; 2],
    /// How often each position was played out.
    pub tries: u64,
}

#[derive(Serialize)]
#[serde(bound = "")]
pub struct TurningPoint<R: Tactics> {
    pub round: u16,
    /// The side that gave the order, 0 or 1.
    pub side: usize,
    pub cause: Cause,
    pub before: f64,
    pub after: f64,
    /// What the dice did, or else the order.
    pub description: String,
    /// The order that was given, and the one that the admiral would have given.
    pub order: Vec<String>,
    pub admiral: Vec<String>,
    /// The place among the chances of the moment before it.
    pub place: usize,
    #[serde(skip)]
    pub inputs: Range<usize>,
    #[serde(skip)]
    pub admirals_plan: Vec<R::Order>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    Dice,
    Order,
    Referee,
}

impl<R: Tactics> Review<R> {
    const IS_BY_WEEK: bool = R::GAME.tabletop().is_none();
}
