//! Exact odds, from the same functions that resolve a shot. Each is the chance of each number of
//! hits, from 0.

use super::{
    chart::Chart,
    defence::{self, Remainder},
    firing::{self, Aim, Barrier, Passage},
    state::{Inbound, State},
};
use crate::game::{
    ShipId,
    chance::{self, binomial, of_percent},
};

/// A strike as things stand, before any point defence.
pub fn of_strike(state: &State, aim: &Aim) -> Vec<f64> {
    if let Some(missile) = state.tables().missiles.of(aim.strike.weapon) {
        let mut hits = Vec::new();
        let locks = binomial(aim.strike.size, of_percent(firing::lock_on_percent(state, aim)));
        for (count, odds) in locks.into_iter().enumerate() {
            chance::add(&mut hits, count * usize::from(missile.hits), odds);
        }
        return hits;
    }
    of_beam(state.chart(), aim.fire_factor, &firing::barriers(state, aim.strike))
}

pub fn of_beam(chart: &Chart, fire_factor: u8, barriers: &[Barrier]) -> Vec<f64> {
    let (mut hits, mut rows) = (Vec::new(), Vec::new());
    chance::add(&mut rows, fire_factor.into(), 1.0);
    for (met, barrier) in barriers.iter().enumerate() {
        for (odds, row) in std::mem::take(&mut rows).into_iter().zip(0..=u8::MAX) {
            let success = of_percent(chart.shields.cell(row, barrier.column).percent);
            for (succeeded, odds) in [(true, odds * success), (false, odds * (1.0 - success))] {
                match barrier.meet(chart, row, succeeded, met + 1 == barriers.len()) {
                    Passage::Through(row) => chance::add(&mut rows, row.into(), odds),
                    Passage::Hits(count) => chance::add(&mut hits, count.into(), odds),
                }
            }
        }
    }
    hits
}

/// One missile or flight, met by the mounts assigned to it.
fn past_defence(state: &State, inbound: Inbound) -> Vec<f64> {
    let mut hits = Vec::new();
    for (odds, stopped) in
        binomial(inbound.mounts.into(), of_percent(inbound.percent)).into_iter().zip(0..)
    {
        match defence::remainder(state, inbound.strike, stopped) {
            Remainder::Missile { hits: count } => chance::add(&mut hits, count.into(), odds),
            Remainder::Flight(None) => chance::add(&mut hits, 0, odds),
            Remainder::Flight(Some(aim)) => {
                for (count, then) in of_strike(state, &aim).into_iter().enumerate() {
                    chance::add(&mut hits, count, odds * then);
                }
            }
        }
    }
    hits
}

/// The mean of [`past_defence`], which for a missile needs no distribution.
pub(super) fn mean_past_defence(state: &State, inbound: Inbound) -> f64 {
    match defence::remainder(state, inbound.strike, 0) {
        Remainder::Missile { hits } => {
            let missed = 1.0 - of_percent(inbound.percent);
            (0..inbound.mounts).fold(hits.into(), |hits, _| hits * missed)
        }
        Remainder::Flight(_) => chance::mean(&past_defence(state, inbound)),
    }
}

/// All that is inbound at the ship, if it fires that many mounts.
pub fn defended(state: &State, ship: ShipId, mounts: u8) -> Vec<f64> {
    let threats = defence::spread(state, ship, mounts).into_iter();
    threats.fold(vec![1.0], |hits, (_, inbound)| chance::sum(&hits, &past_defence(state, inbound)))
}

/// How many of an inbound flight its mounts are expected to kill.
pub fn fighters_killed(inbound: Inbound) -> f64 {
    let successes =
        binomial(inbound.mounts.into(), of_percent(inbound.percent)).into_iter().zip(0..);
    successes.map(|(odds, count)| odds * f64::from(inbound.strike.size.min(count))).sum()
}
