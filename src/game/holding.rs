//! Places to hold, and the points that they score. All of it is ours.

use serde::{Deserialize, Serialize};

use super::{
    Area, Lineup, List, Mission, ParleyEvent, Problem, Reason, Report, SetupError, Side, Standing,
    Verdict, counted,
    diagram::{Diagram, Drawing, Gauge, GaugeKind},
    listed,
};

/// As many as a [`Scoring`] has bits for.
pub const MOST_PLACES: usize = u8::BITS as usize;
pub const MOST_POINTS: u16 = 1000;

/// At each round's end, it scores a point for a side that alone has a ship in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub name: String,
    pub at: (i16, i16),
    #[serde(default)]
    pub radius: u16,
}

impl Place {
    pub fn area(&self) -> Area {
        Area { at: self.at, radius: self.radius }
    }

    /// Who holds it, given whether a side has a ship in an area.
    pub fn holder(&self, is_in: impl Fn(Side, Area) -> bool) -> Option<Side> {
        match Side::BOTH.map(|side| is_in(side, self.area())) {
            [true, false] => Some(Side::First),
            [false, true] => Some(Side::Second),
            _ => None,
        }
    }
}

pub(super) fn check(
    places: &[Place],
    points: u16,
    table: Option<(u16, u16)>,
) -> Result<(), SetupError> {
    const PLACES: List = List { field: "places", noun: "place" };
    SetupError::unless(table.is_some(), || Problem::NeedsTable("places to hold"))?;
    SetupError::unless_at("places", !places.is_empty(), || Problem::ObjectiveWithoutPlaces)?;
    SetupError::unless_at_most(places.len(), ("an objective", MOST_PLACES, "places"))?;
    SetupError::unless_distinct("places", "places", places.iter().map(|place| &place.name))?;
    SetupError::unless_up_to("points", points, MOST_POINTS)?;
    places.iter().enumerate().try_for_each(|(number, place)| {
        SetupError::unless(!place.name.trim().is_empty(), || Problem::Nameless("place"))
            .and_then(|()| place.area().check(table))
            .map_err(|error| error.in_entry(PLACES, number))
    })
}

/// The count at a round's end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scoring {
    pub round: u16,
    /// By side, a bit for each place that it held.
    held: [u8; 2],
    /// By side, in all.
    pub points: [u16; 2],
}

impl Scoring {
    /// Who held the place with that number.
    pub fn holder(self, place: usize) -> Option<Side> {
        Side::BOTH
            .into_iter()
            .find(|side| place < MOST_PLACES && self.held[side.index()] >> place & 1 == 1)
    }

    /// Each side's points against those that win, before this count and after it.
    pub fn diagram(self, lineup: &Lineup) -> Diagram {
        let needed =
            lineup.mission.as_ref().and_then(Mission::to_hold).map_or(1, |(_, needed)| needed);
        let gauge = |side: Side| {
            let (points, gained) =
                (self.points[side.index()], self.held[side.index()].count_ones() as u16);
            let readings = [needed.max(points), points.saturating_sub(gained), points];
            Gauge::new(lineup.side_name(side), GaugeKind::Other, readings)
        };
        let heading = format!("A point for each place held alone, and {needed} win");
        let gauges = Drawing::Gauges(Side::BOTH.map(gauge).into()).headed(heading);
        Diagram { outcome: Some(self.report(lineup).text), ..Diagram::of([gauges]) }
    }
    pub(super) fn report(self, lineup: &Lineup) -> Report {
        let holds = |side: Side| {
            let held = lineup
                .places()
                .iter()
                .zip(0..)
                .filter(|&(_, place)| self.holder(place) == Some(side));
            let names: Vec<_> = held.map(|(place, _)| place.name.as_str()).collect();
            let points = counted(self.points[side.index()], "point", "points");
            let (who, places) = (lineup.side_name(side), listed(names.iter().copied()));
            (!names.is_empty()).then(|| format!("{who} held {places}: {points} in all."))
        };
        match Side::BOTH.map(holds) {
            [Some(first), None] => Report::by(Side::First, first),
            [None, Some(second)] => Report::by(Side::Second, second),
            [Some(first), Some(second)] => Report::heading(format!("{first} {second}")),
            [None, None] => {
                Report::heading("No side held a place alone, so nobody scores.".to_owned())
            }
        }
    }
}

impl Lineup {
    /// The places that the objective names.
    #[inline]
    pub fn places(&self) -> &[Place] {
        self.mission.as_ref().and_then(Mission::to_hold).map_or(&[], |(places, _)| places)
    }

    /// As in "Blue 3, Amber 2, of 8", if there are places to hold.
    pub fn score_in_words(&self, standing: Standing) -> Option<String> {
        let (_, needed) = self.mission.as_ref()?.to_hold()?;
        let [first, second] = Side::BOTH.map(|side| {
            format!("{} {}", self.side_name(side), standing.score.points[side.index()])
        });
        Some(format!("{first}, {second}, of {needed}"))
    }

    /// What happens as `round` ends, if there are places and they have yet to be scored: the
    /// count, and any verdict that follows from it.
    pub fn score(
        &self,
        standing: Standing,
        round: u16,
        is_in: impl Fn(Side, Area) -> bool,
    ) -> Option<impl Iterator<Item = ParleyEvent>> {
        let (places, needed) = self.mission.as_ref()?.to_hold()?;
        if standing.score.round >= round {
            return None;
        }
        let mut scoring = Scoring { round, held: [0; 2], points: standing.score.points };
        for (place, bit) in places.iter().zip(0..u8::BITS) {
            if let Some(side) = place.holder(&is_in).map(Side::index) {
                scoring.held[side] |= 1 << bit;
                scoring.points[side] = scoring.points[side].saturating_add(1);
            }
        }
        let points = |side: Side| scoring.points[side.index()];
        // Sides that are level play on, however many points they have.
        let leader = Side::BOTH.into_iter().find(|&side| points(side) > points(side.enemy()));
        let verdict = leader.and_then(|side| {
            let reason = match points(side) >= needed {
                true => Reason::ObjectiveMet,
                false => (round >= self.round_limit).then_some(Reason::MorePoints)?,
            };
            Some(Verdict { winner: Some(side), reason })
        });
        Some([ParleyEvent::Scored(scoring)].into_iter().chain(verdict.map(ParleyEvent::Ended)))
    }
}
