//! A war, week by week. Its single moments are too many and too slight to be told apart, so a change
//! in its chances is explained only by what is certain: its fights, and where they left each side.

use serde::Serialize;

use super::{
    Reviewing, TurningPoint,
    job::{Weighed, turning},
};
use crate::game::{
    Lineup, ShipId, Side, Tactics, counted,
    tactics::{Fact, WarPosition},
};

/// A smaller swing could be the noise of the tries.
const LEAST_SWING: f64 = 0.15;

#[derive(Serialize)]
pub struct Week {
    /// How its fights came out, and what ships it brought.
    pub news: String,
    /// By side, at its end: what its planets were worth, and how many ships it had.
    pub planets: [u32; 2],
    pub ships: [usize; 2],
    /// Its outcomes, and the prospects that it brought.
    #[serde(skip)]
    facts: Vec<Fact>,
}

impl Week {
    fn new(lineup: &Lineup, outcomes: Vec<Fact>, [start, end]: [&WarPosition; 2]) -> Self {
        let mut news = match outcomes.is_empty() {
            true => "Nothing was fought.".to_owned(),
            false => sentences(&outcomes),
        };
        for side in Side::BOTH {
            let had = |side: Side, ship| start.ships[side.index()].contains(ship);
            let new = end.ships[side.index()].iter().filter(|ship| !had(side, ship));
            let (prizes, built): (Vec<&ShipId>, _) = new.partition(|ship| had(side.enemy(), ship));
            for (verb, ships) in [("captured", prizes), ("built", built)] {
                if !ships.is_empty() {
                    let ships = counted(ships.len() as i64, "ship", "ships");
                    news += &format!(" {} {verb} {ships}.", lineup.team(side));
                }
            }
        }
        let prospects = end.prospects.iter().filter(|fact| !start.prospects.contains(fact));
        let facts = outcomes.into_iter().chain(prospects.cloned()).collect();
        Self { news, planets: end.planets, ships: end.ships.each_ref().map(Vec::len), facts }
    }

    /// With that side's figures first.
    pub fn standing(&self, side: Side) -> String {
        let (own, theirs) = (side.index(), side.enemy().index());
        let (planets, ships) = (self.planets, self.ships);
        format!(
            "Planets worth {} to {}, ships {} to {}.",
            planets[own], planets[theirs], ships[own], ships[theirs]
        )
    }

    fn good_news(&self, side: Side) -> String {
        sentences(self.facts.iter().filter(|fact| fact.favours == Some(side)))
    }
}

fn sentences<'a>(facts: impl IntoIterator<Item = &'a Fact>) -> String {
    Vec::from_iter(facts.into_iter().map(|fact| fact.text.as_str())).join(" ")
}

/// What comes before the first week counts as part of it.
fn week_of<R: Tactics>(one: &Weighed<R>) -> u16 {
    R::round(&one.moment.before).max(1)
}

/// The change in the first side's chance over those moments.
fn swing<R: Tactics>(moments: &[Weighed<R>]) -> f64 {
    moments[moments.len() - 1].chances[2] - moments[0].chances[0]
}

fn gainer<R: Tactics>(moments: &[Weighed<R>]) -> Side {
    Side::BOTH[usize::from(swing(moments) < 0.0)]
}

impl<R: Tactics> Reviewing<R> {
    /// From the first to the last. A planet can fall with no roll, and so in no moment.
    pub(super) fn weeks(&self) -> Vec<Week> {
        let (mut before, mut after) =
            (self.history.opening().clone(), self.history.opening().clone());
        let (mut weeks, mut start, mut outcomes) =
            (Vec::new(), R::position_in_brief(&before), Vec::new());
        let mut close = |state: &R::State, outcomes| {
            let end = R::position_in_brief(state);
            weeks.push(Week::new(R::lineup(state), outcomes, [&start, &end]));
            start = end;
        };
        for event in self.history.events() {
            outcomes.extend(R::outcome_in_brief(&before, event));
            R::apply(&mut after, event);
            if (1..R::round(&after)).contains(&R::round(&before)) {
                close(&before, std::mem::take(&mut outcomes));
            }
            R::apply(&mut before, event);
        }
        if R::round(&after) > 0 {
            close(&after, outcomes);
        }
        weeks
    }

    /// Each week with the chance at its start, and the weeks that changed it most for a plain reason.
    pub(super) fn by_week(
        &self,
        weighed: &[Weighed<R>],
        weeks: &[Week],
    ) -> (Vec<(u16, f64)>, Vec<TurningPoint<R>>) {
        let all = Vec::from_iter(weighed.chunk_by(|one, next| week_of(one) == week_of(next)));
        let reason = |moments: &[Weighed<R>]| {
            let news = weeks.get(usize::from(week_of(&moments[0])) - 1)?.good_news(gainer(moments));
            (swing(moments).abs() >= LEAST_SWING && !news.is_empty()).then_some(news)
        };
        let turned = turning(&all, |moments| reason(moments).map_or(0.0, |_| swing(moments).abs()));
        let points = turned.into_iter().filter_map(|(place, moments)| {
            Some(TurningPoint { place, ..self.turning_week(moments, &reason(moments)?)? })
        });
        let starts = all.iter().map(|moments| (week_of(&moments[0]), moments[0].chances[0]));
        (starts.collect(), points.collect())
    }

    /// Its replay begins at the moment that did most.
    fn turning_week(&self, moments: &[Weighed<R>], reason: &str) -> Option<TurningPoint<R>> {
        let (first, last, way) = (moments.first()?, moments.last()?, swing(moments).signum());
        let by_dice =
            moments.iter().map(|one| way * (one.dice.size - one.orders.size)).sum::<f64>() >= 0.0;
        let share = |one: &Weighed<R>| way * if by_dice { one.dice.size } else { one.orders.size };
        let chief = moments.iter().max_by(|a, b| share(a).total_cmp(&share(b)))?;
        let point = self.told_as(chief, by_dice);
        let team = R::lineup(&first.moment.before).team(gainer(moments));
        Some(TurningPoint {
            round: week_of(first),
            before: first.chances[0],
            after: last.chances[2],
            description: format!("What went well for {team}: {reason}"),
            inputs: point.inputs.start..point.inputs.end.max(last.moment.entries.end),
            ..point
        })
    }
}
