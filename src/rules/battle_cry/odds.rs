//! Exact odds, from the same functions that resolve a shot.

use std::collections::BTreeMap;

use super::{
    damage::{Layers, Shielding},
    firing::{self, Aim},
    map::Cell,
    refusal::Refusal,
    state::{Attack, State},
    tables::{Hit, Tables},
};
use crate::game::{
    D10, ShipId,
    chance::{self, binomial, mean},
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

    /// What it takes from each of those layers on average, from the outermost.
    pub fn mean_loss(&self, before: Layers) -> [f32; 3] {
        let lost = |layer: usize| {
            self.outcomes
                .iter()
                .map(|(after, &chance)| after.lost_since(before)[layer].1 * chance as f32)
                .sum()
        };
        [0, 1, 2].map(lost)
    }

    pub fn chance_to_destroy(&self) -> f64 {
        self.chance(|layers| layers.hp == 0)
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
    let mut hits = Track::new(vec![1.0], hit_by.len(), D10.into());
    let mut outcomes = Track::new(BTreeMap::from([(ship.layers, 1.0)]), hit_by.len(), D10.into());
    let mut aims = Vec::new();
    for attack in attacks {
        hits.next_ship(hit_by.contains(&attack.ship));
        outcomes.next_ship(hit_by.contains(&attack.ship));
        for shot in attack.shots() {
            let aim = firing::aim(state, shot, at, aa_spent)?;
            let (hit, roll) =
                (firing::weapon_of(state, shot).row.hit, (aim.pool(), aim.unraised_target));
            hits.fire(state.tables(), roll, |before, chances, after| {
                count_hits(hit, before, chances, after)
            });
            outcomes.fire(state.tables(), roll, |before, chances, after| {
                take_hits(shielding, hit, before, chances, after)
            });
            aa_spent = aim.aa_spent;
            aims.push(aim);
        }
    }
    Ok(Forecast { aims, hits: hits.results(), outcomes: outcomes.results() })
}

/// For final pools of one kind of weapon, fired by one ship each: the chance of each number of
/// hits, and of each number of HP left.
pub fn of_pools(
    tables: &Tables,
    pools: &[u16],
    target_number: u8,
    hit: Hit,
    shielding: Shielding,
    mut layers: Layers,
) -> [Vec<f64>; 2] {
    let raises = tables.fire.highest_raised_target.saturating_sub(target_number);
    let mut hits = Track::new(vec![1.0], 0, raises.into());
    for &pool in pools {
        hits.next_ship(false);
        hits.fire(tables, (pool, target_number.into()), |before, chances, after| {
            count_hits(hit, before, chances, after)
        });
    }
    let (hits, mut hp_left) = (hits.results(), vec![0.0; usize::from(layers.hp) + 1]);
    for chance in &hits {
        hp_left[usize::from(layers.hp)] += chance;
        layers = shielding.after_hit(layers, hit, 0);
    }
    [hits, hp_left]
}

/// Adds to `after` what comes of one or more successes, whose `chances` start from none.
fn count_hits(hit: Hit, before: &[f64], chances: &[f64], after: &mut Vec<f64>) {
    for (successes, &chance) in chances.iter().enumerate().skip(1).rev() {
        chance::add_shifted(after, before, successes * usize::from(hit.per_success), chance);
    }
}

/// As [`count_hits`], for the state in which they leave the target.
fn take_hits(
    shielding: Shielding,
    hit: Hit,
    before: &BTreeMap<Layers, f64>,
    chances: &[f64],
    after: &mut BTreeMap<Layers, f64>,
) {
    let mut states = before.clone();
    for &chance in &chances[1..] {
        for _ in 0..hit.per_success {
            for (layers, so_far) in std::mem::take(&mut states) {
                for (next, step) in after_hit(shielding, layers, hit) {
                    *states.entry(next).or_default() += so_far * step;
                }
            }
        }
        after.add(&states, chance);
    }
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
#[derive(Clone, Copy, PartialEq)]
struct Hitters {
    others: usize,
    this_ship: bool,
}

trait Distribution: Default {
    fn add(&mut self, other: &Self, weight: f64);
}

impl Distribution for Vec<f64> {
    fn add(&mut self, other: &Self, weight: f64) {
        chance::add_shifted(self, other, 0, weight);
    }
}

impl Distribution for BTreeMap<Layers, f64> {
    fn add(&mut self, other: &Self, weight: f64) {
        other
            .iter()
            .for_each(|(&layers, chance)| *self.entry(layers).or_default() += chance * weight);
    }
}

/// The distribution of something that hits change, kept apart by who has hit.
struct Track<D> {
    parts: Vec<(Hitters, D)>,
    /// More other ships than this need not be told apart.
    most_others: usize,
}

impl<D: Distribution> Track<D> {
    fn new(start: D, others: usize, most_others: usize) -> Self {
        Self { parts: vec![(Hitters { others, this_ship: false }, start)], most_others }
    }

    fn part(&mut self, hitters: Hitters) -> &mut D {
        let place = self.parts.iter().position(|part| part.0 == hitters).unwrap_or_else(|| {
            self.parts.push((hitters, D::default()));
            self.parts.len() - 1
        });
        &mut self.parts[place].1
    }

    fn next_ship(&mut self, has_hit: bool) {
        for (Hitters { others, this_ship }, values) in std::mem::take(&mut self.parts) {
            let others =
                (others + usize::from(this_ship) - usize::from(has_hit)).min(self.most_others);
            self.part(Hitters { others, this_ship: has_hit }).add(&values, 1.0);
        }
    }

    fn fire(
        &mut self,
        tables: &Tables,
        (pool, unraised_target): (u16, i32),
        strike: impl Fn(&D, &[f64], &mut D),
    ) {
        for (hitters, values) in std::mem::take(&mut self.parts) {
            let chances = successes(
                pool,
                faces_reaching(firing::raised(unraised_target, hitters.others, tables)),
            );
            self.part(hitters).add(&values, chances[0]);
            strike(&values, &chances, self.part(Hitters { this_ship: true, ..hitters }));
        }
    }

    fn results(self) -> D {
        let mut results = D::default();
        self.parts.iter().for_each(|(_, values)| results.add(values, 1.0));
        results
    }
}
