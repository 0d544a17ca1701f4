//! What lies between two hexes. On a map of ordinary size each answer is kept once it is found,
//! since the lab and the admiral ask the same questions millions of times.

use std::{
    borrow::Cow,
    collections::VecDeque,
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicU8, Ordering::Relaxed},
    },
};

use super::{
    map::{Cell, Map},
    roster::Roster,
    routes::{self, Routes},
    tables::TerrainNumbers,
    terrain::{Cover, TerrainMap},
};

use crate::game::Area;

/// What is kept grows as the square of a map's hexes.
const MOST_HEXES: usize = 1200;
/// Routes are kept for an ordinary move, and for the way round a planet.
const KEPT_SPEEDS: [u16; 2] = [12, 40];
const MOST_TABLES: usize = 16;

/// For each hex, or for none on a huge map. No result depends on what it holds.
#[derive(Clone, Debug, Default)]
pub struct Surveys(Arc<[Survey]>);

#[derive(Debug, Default)]
struct Survey {
    routes: [OnceLock<Routes>; 2],
    /// For each hex: the bits of the [`Line`] there, or 0 until it is asked for.
    lines: OnceLock<Vec<AtomicU8>>,
}

/// What lies on the straight line from one hex to another.
#[derive(Clone, Copy)]
struct Line(u8);

impl Line {
    const KNOWN: u8 = 1;
    const BLOCKED: u8 = 2;
    const CLEAR: u8 = 4;
    const EVEN: u8 = 8;

    #[cold]
    fn find(roster: &Roster, from: Cell, to: Cell) -> Self {
        let (mut bits, start) = (Self::KNOWN | Self::CLEAR | Self::EVEN, roster.terrain.at(from));
        for cell in from.path_to(to).skip(1) {
            if routes::entry_cost(roster, cell) != Some(1) {
                bits &= !Self::CLEAR;
            }
            if roster.terrain.at(cell) != start {
                bits &= !Self::EVEN;
            }
        }
        Self(bits | if roster.terrain.blocks(from, to) { Self::BLOCKED } else { 0 })
    }

    fn is(self, bit: u8) -> bool {
        self.0 & bit != 0
    }
}

/// The surveys of the last few tables that copies of one set-up have had. A campaign's admiral fights
/// over the same planet thousands of times. No result depends on what it holds.
#[derive(Clone, Debug, Default)]
pub struct RecentSurveys(Arc<Mutex<VecDeque<(TerrainMap, TerrainNumbers, Surveys)>>>);

impl RecentSurveys {
    pub(super) fn of(&self, map: Map, terrain: &TerrainMap, numbers: &TerrainNumbers) -> Surveys {
        let is_kept = !terrain.is_empty() && map.hexes() <= MOST_HEXES;
        let Some(mut recent) = self.0.lock().ok().filter(|_| is_kept) else {
            return Surveys::default();
        };
        let known = recent.iter().position(|known| (&known.0, &known.1) == (terrain, numbers));
        let blank = || Surveys((0..map.hexes()).map(|_| Survey::default()).collect());
        let surveys = known.and_then(|place| recent.remove(place)).map_or_else(blank, |old| old.2);
        recent.truncate(MOST_TABLES - 1);
        recent.push_front((terrain.clone(), numbers.clone(), surveys.clone()));
        surveys
    }
}

impl PartialEq for Surveys {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl PartialEq for RecentSurveys {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Roster {
    #[inline]
    fn survey(&self, from: Cell) -> Option<&Survey> {
        self.map.contains(from).then(|| self.surveys.0.get(self.map.place(from)))?
    }

    /// None where no line is kept.
    #[inline]
    fn kept_line(&self, from: Cell, to: Cell) -> Option<Line> {
        let survey = self.survey(from).filter(|_| self.map.contains(to))?;
        let blank = || (0..self.map.hexes()).map(|_| AtomicU8::new(0)).collect();
        let bits = &survey.lines.get_or_init(blank)[self.map.place(to)];
        if bits.load(Relaxed) == 0 {
            bits.store(Line::find(self, from, to).0, Relaxed);
        }
        Some(Line(bits.load(Relaxed)))
    }

    #[inline]
    fn line(&self, from: Cell, to: Cell) -> Line {
        self.kept_line(from, to).unwrap_or_else(|| Line::find(self, from, to))
    }

    /// Whether a planet lies between them.
    #[inline]
    pub fn blocks(&self, from: Cell, to: Cell) -> bool {
        self.terrain.has_planet()
            && (self.kept_line(from, to))
                .map_or_else(|| self.terrain.blocks(from, to), |line| line.is(Line::BLOCKED))
    }

    /// Whether every hex of the straight line costs 1, so that no way is cheaper.
    #[inline]
    pub fn is_clear(&self, from: Cell, to: Cell) -> bool {
        self.terrain.is_empty() || self.line(from, to).is(Line::CLEAR)
    }

    /// Whether every hex of the straight line has the same terrain.
    #[inline]
    pub(super) fn is_even(&self, from: Cell, to: Cell) -> bool {
        self.line(from, to).is(Line::EVEN)
    }

    #[inline(always)]
    pub fn cover(&self, from: Cell, to: Cell) -> Cover {
        if self.terrain.is_empty() {
            return Cover::default();
        }
        Cover {
            shooter: self.terrain.at(from),
            target: self.terrain.at(to),
            blocked: self.blocks(from, to),
        }
    }

    /// Every hex of the map that a ship can reach with that speed, its own among them.
    pub fn in_reach(&self, from: Cell, speed: u16) -> impl Iterator<Item = Cell> {
        let (routes, near) =
            (self.routes(from, speed), Area { at: (from.0, from.1), radius: speed });
        self.map.cells_in(near).filter(move |&cell| routes.cost_within(cell, speed).is_some())
    }

    /// The routes within that speed, and perhaps further.
    pub fn routes(&self, from: Cell, speed: u16) -> Cow<'_, Routes> {
        let kept = self.survey(from).into_iter().flat_map(|survey| &survey.routes);
        match kept.zip(KEPT_SPEEDS).find(|&(_, most)| speed <= most) {
            Some((kept, most)) => Cow::Borrowed(kept.get_or_init(|| Routes::new(self, from, most))),
            None => Cow::Owned(Routes::new(self, from, speed)),
        }
    }
}
