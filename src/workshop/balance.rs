//! Finding the smallest change that makes a fight fair, by playing it in the lab.

use std::ops::RangeInclusive;

use super::handicaps::{self, Handicap};
use crate::{
    Error,
    content::Content,
    game::{Scenario, ShipRules, Side, chance::percent},
    lab::{Effort, Forecast, Score},
};

/// The first side's share of a fair fight.
pub const FAIR: RangeInclusive<f64> = 0.4..=0.6;

/// Enough to rank the changes, and enough to trust one.
const GLANCE: Effort = Effort { battles: 100, events: 120_000 };
pub const PROOF: Effort = Effort { battles: 1000, events: 1_500_000 };
/// A change must land this far inside the range, so that chance does not put it outside.
const MARGIN: f64 = 0.03;
/// How many changes are followed up, after each of the first two steps.
const FOLLOWED: usize = 4;
/// A miss that is no larger needs only fine tuning.
const NEARLY: f64 = 0.2;
/// Each is a ship, or a twelfth of a large fleet.
const MOST_STEPS: usize = 40;

pub struct Balanced<R: ShipRules> {
    pub setup: R::Setup,
    pub before: Score,
    pub after: Score,
    /// A sentence each. There are none if it was fair already.
    pub changes: Vec<String>,
}

/// A set-up, the handicaps that led to it, and how it plays.
struct Attempt<R: ShipRules> {
    setup: R::Setup,
    handicaps: Vec<Handicap>,
    forecast: Forecast<R>,
    score: Score,
}

impl<R: ShipRules> Attempt<R> {
    async fn of(setup: R::Setup, handicaps: Vec<Handicap>) -> Result<Self, Error> {
        let mut forecast = Forecast::<R>::between_cadets(setup.clone())?;
        let score = forecast.play(GLANCE).await?;
        Ok(Self { setup, handicaps, forecast, score })
    }

    /// With one more handicap, unless the rules refuse that.
    async fn with(&self, handicap: Handicap) -> Option<Self> {
        let mut setup = self.setup.clone();
        let done = handicap.impose(R::scenario_mut(&mut setup))?;
        R::checked(&setup).ok()?;
        Self::of(setup, [&self.handicaps[..], &[done]].concat()).await.ok()
    }

    /// Plays more battles if it may be near enough to the aim, and says whether it is.
    async fn hits(&mut self, aim: Aim) -> Result<bool, Error> {
        if aim.miss(self.score).abs() <= 2.0 * aim.slack {
            self.score = self.forecast.play(PROOF).await?;
        }
        Ok(aim.miss(self.score).abs() <= aim.slack)
    }
}

#[derive(Clone, Copy)]
struct Aim {
    share: f64,
    slack: f64,
    stronger: Side,
}

impl Aim {
    /// How much too well the stronger side does. It is negative if a change went too far.
    fn miss(self, score: Score) -> f64 {
        [score.share - self.share, self.share - score.share][self.stronger.index()]
    }
}

/// Changes the fleets until the first side's share between cadets is in the `wanted` range: by whole
/// ships while that does not go too far, then by the weaker side's skill, then by the stronger's damage.
pub async fn balance<R: ShipRules>(
    setup: R::Setup,
    wanted: RangeInclusive<f64>,
) -> Result<Balanced<R>, Error> {
    let mut best = Attempt::<R>::of(setup, Vec::new()).await?;
    best.score = best.forecast.play(PROOF).await?;
    let (before, share) = (best.score, wanted.start().midpoint(*wanted.end()));
    let stronger = if before.share > share { Side::First } else { Side::Second };
    let aim = Aim { share, slack: wanted.end() - share - MARGIN, stronger };
    if !wanted.contains(&before.share) {
        best = by_ships(best, aim).await?;
        best = by_skill(best, aim).await?;
        best = by_damage(best, aim).await?;
    }
    let (after, scenario) = (best.forecast.play(PROOF).await?, R::scenario(&best.setup));
    if !wanted.contains(&after.share) {
        let cause = format!(
            "no change of ships, skill or damage was found that does it. The nearest left the first side at {}",
            percent(after.share)
        );
        return Err(Error::new(format!("{} cannot be made fair", scenario.title), cause));
    }
    let changes = handicaps::in_words(&best.handicaps, scenario);
    Ok(Balanced { setup: best.setup, before, after, changes })
}

/// Goes a ship further at each step, from the few changes that have come nearest without going too far.
async fn by_ships<R: ShipRules>(start: Attempt<R>, aim: Aim) -> Result<Attempt<R>, Error> {
    let mut nearest = vec![start];
    for step in 0..MOST_STEPS {
        let mut attempts: Vec<Attempt<R>> = Vec::new();
        for from in &nearest {
            for handicap in handicaps::of_ships::<R>(&from.setup, aim.stronger) {
                attempts.extend(from.with(handicap).await);
            }
        }
        // The sort is stable, so of those that all fall as far short, the costliest comes first.
        attempts.sort_by(|a, b| aim.miss(a.score).abs().total_cmp(&aim.miss(b.score).abs()));
        let mut short = Vec::new();
        for mut attempt in attempts {
            if attempt.hits(aim).await? {
                return Ok(attempt);
            }
            let helps = (0.0..=aim.miss(nearest[0].score)).contains(&aim.miss(attempt.score));
            short.extend(helps.then_some(attempt));
        }
        // A last few per cent are better found in skill or damage than in yet another ship.
        if short.is_empty() || step >= 2 && aim.miss(nearest[0].score) < NEARLY {
            break;
        }
        short.truncate(if step < 2 { FOLLOWED } else { 1 });
        nearest = short;
    }
    Ok(nearest.swap_remove(0))
}

async fn by_skill<R: ShipRules>(mut best: Attempt<R>, aim: Aim) -> Result<Attempt<R>, Error> {
    while !best.hits(aim).await?
        && let Some(mut trained) = best.with(Handicap::training(aim.stronger.enemy())).await
        && (trained.hits(aim).await?
            || (0.0..aim.miss(best.score)).contains(&aim.miss(trained.score)))
    {
        best = trained;
    }
    Ok(best)
}

/// Halves the range of the damage until an amount hits.
async fn by_damage<R: ShipRules>(mut best: Attempt<R>, aim: Aim) -> Result<Attempt<R>, Error> {
    if best.hits(aim).await? {
        return Ok(best);
    }
    let (mut too_little, mut too_much) =
        (0, most_damage(R::scenario(&best.setup), aim.stronger) + 1);
    let mut nearest: Option<Attempt<R>> = None;
    while too_much - too_little > 1 {
        let points = usize::midpoint(too_little, too_much);
        let Some(mut damaged) = best.with(Handicap::Damage { side: aim.stronger, points }).await
        else {
            too_much = points;
            continue;
        };
        if damaged.hits(aim).await? {
            return Ok(damaged);
        }
        *(if aim.miss(damaged.score) > 0.0 { &mut too_little } else { &mut too_much }) = points;
        let miss = |attempt: &Attempt<R>| aim.miss(attempt.score).abs();
        if miss(&damaged) < miss(nearest.as_ref().unwrap_or(&best)) {
            nearest = Some(damaged);
        }
    }
    Ok(nearest.unwrap_or(best))
}

fn most_damage<R: ShipRules>(scenario: &Scenario<R>, side: Side) -> usize {
    handicaps::blows::<R>(&mut scenario.sides[side.index()].clone(), &scenario.classes).len()
}
