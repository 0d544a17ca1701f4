//! Exact odds, from the same functions that resolve a shot.

use std::collections::BTreeMap;

use super::{
    damage::{Layers, Shielding},
    firing::{self, Aim},
    map::Cell,
    refusal::Refusal,
    state::{Attack, State},
    tables::Hit,
};
use crate::game::{
    D10, ShipId,
    chance::{binomial, mean},
};

/// What a volley at one target may do, if all of it is fired.
#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    pub aims: Vec<Aim>,
    /// The chance of each number of hits, from 0.
    pub hits: Vec<f64>,
    /// The chance of each state in which it may leave the target.
    pub outcomes: BTreeMap<Layers, f64>,
}

impl Forecast {
    pub fn mean_hits(&self) -> f64 {
        mean(&self.hits)
    }

    pub fn chance(&self, of: impl Fn(Layers) -> bool) -> f64 {
        let matching = self.outcomes.iter().filter(|&(&layers, _)| of(layers));
        matching.fold(0.0, |sum, (_, chance)| sum + chance)
    }
}

/// The chance of each number of successes, from 0, among `dice` d10s of which `faces` succeed.
pub fn successes(dice: u16, faces: i32) -> Vec<f64> {
    binomial(dice, f64::from(faces.clamp(0, D10.into())) / f64::from(D10))
}

/// How many of a d10's faces reach `target`.
pub fn faces_reaching(target: impl Into<i32>) -> i32 {
    i32::from(D10) + 1 - target.into()
}

/// The odds of `attacks`, made in turn on `target` where it stands at `at`.
pub fn forecast(
    state: &State,
    attacks: &[Attack],
    target: ShipId,
    at: Cell,
) -> Result<Forecast, Refusal> {
    let (ship, shielding) = (state.ship(target), Shielding::of(state, target));
    let mut aa_spent = ship.this_round.aa_spent;
    let hit_by = &ship.this_round.hit_by;
    let mut hits = Track::new(0, hit_by.len());
    let mut outcomes = Track::new(ship.layers, hit_by.len());
    let mut aims = Vec::new();
    for attack in attacks {
        hits.next_ship(hit_by.contains(&attack.ship));
        outcomes.next_ship(hit_by.contains(&attack.ship));
        for shot in attack.shots() {
            let aim = firing::aim(state, shot, at, aa_spent)?;
            let hit = firing::weapon_of(state, shot).row.hit;
            hits.fire(state, &aim, hit, |count: usize| vec![(count + 1, 1.0)]);
            outcomes.fire(state, &aim, hit, |layers| after_hit(shielding, layers, hit));
            aa_spent = aim.aa_spent;
            aims.push(aim);
        }
    }
    let by_count = hits.results();
    let most = by_count.keys().last().copied().unwrap_or(0);
    let hits = (0..=most).map(|count| by_count.get(&count).copied().unwrap_or(0.0)).collect();
    Ok(Forecast { aims, hits, outcomes: outcomes.results() })
}

fn after_hit(shielding: Shielding, layers: Layers, hit: Hit) -> Vec<(Layers, f64)> {
    let saves = successes(shielding.flux_dice(layers, hit), shielding.flux.unwrap_or(0).into());
    (0..=u8::MAX)
        .zip(saves)
        .map(|(saved, chance)| (shielding.after_hit(layers, hit, saved), chance))
        .collect()
}

/// The target after each hit of a volley in which every die succeeds and nothing is saved, which
/// tells how deep each number of hits goes.
pub fn worst_case(state: &State, aims: &[Aim]) -> Vec<Layers> {
    let Some(target) = aims.first().map(|aim| aim.shot.target) else { return Vec::new() };
    let shielding = Shielding::of(state, target);
    let hits = aims.iter().flat_map(|aim| {
        let hit = firing::weapon_of(state, aim.shot).row.hit;
        std::iter::repeat_n(hit, usize::from(aim.pool()) * usize::from(hit.per_success))
    });
    hits.scan(state.ship(target).layers, |layers, hit| {
        *layers = shielding.after_hit(*layers, hit, 0);
        Some(*layers)
    })
    .collect()
}

/// Which ships have hit the target, as far as later target numbers care.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Hitters {
    others: usize,
    this_ship: bool,
}

/// The distribution of something that hits change, kept apart by who has hit.
struct Track<T>(BTreeMap<Hitters, BTreeMap<T, f64>>);

impl<T: Copy + Ord> Track<T> {
    fn new(start: T, hitters: usize) -> Self {
        Self([(Hitters { others: hitters, this_ship: false }, [(start, 1.0)].into())].into())
    }

    fn add(&mut self, hitters: Hitters, values: &BTreeMap<T, f64>, weight: f64) {
        let sum = self.0.entry(hitters).or_default();
        values
            .iter()
            .for_each(|(&value, chance)| *sum.entry(value).or_default() += chance * weight);
    }

    fn next_ship(&mut self, has_hit: bool) {
        for (Hitters { others, this_ship }, values) in std::mem::take(&mut self.0) {
            let others = (others + usize::from(this_ship) - usize::from(has_hit)).min(D10.into());
            self.add(Hitters { others, this_ship: has_hit }, &values, 1.0);
        }
    }

    fn fire(&mut self, state: &State, aim: &Aim, hit: Hit, one_hit: impl Fn(T) -> Vec<(T, f64)>) {
        for (hitters, mut values) in std::mem::take(&mut self.0) {
            let target = firing::raised(aim.unraised_target, hitters.others, state.tables());
            let chances = successes(aim.pool(), faces_reaching(target));
            self.add(hitters, &values, chances[0]);
            for &chance in &chances[1..] {
                for _ in 0..hit.per_success {
                    for (value, before) in std::mem::take(&mut values) {
                        for (after, step) in one_hit(value) {
                            *values.entry(after).or_default() += before * step;
                        }
                    }
                }
                self.add(Hitters { this_ship: true, ..hitters }, &values, chance);
            }
        }
    }

    fn results(self) -> BTreeMap<T, f64> {
        let mut results = BTreeMap::new();
        for (value, chance) in self.0.into_values().flatten() {
            *results.entry(value).or_default() += chance;
        }
        results
    }
}
