//! What lies between two hexes. On a map of ordinary size each answer is kept once it is found,
//! since the lab and the admiral ask the same questions millions of times.

use std::{
    borrow::Cow,
    sync::{Arc, OnceLock},
};

use super::{
    map::{Cell, Map},
    roster::Roster,
    routes::{self, Routes},
    terrain::Cover,
};

use crate::game::Area;

/// What is kept grows as the square of a map's hexes.
const MOST_HEXES: usize = 1200;
/// Routes are kept for any speed up to this.
const KEPT_SPEED: u16 = 40;

/// For each hex, or for none on a huge map. No result depends on what it holds.
#[derive(Clone, Debug, Default)]
pub struct Surveys(Arc<[Survey]>);

impl PartialEq for Surveys {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Debug, Default)]
struct Survey {
    routes: OnceLock<Routes>,
    /// For each hex, whether a planet hides it.
    blocked: OnceLock<Vec<bool>>,
    /// For each hex, whether the straight line there costs no more than its length.
    clear: OnceLock<Vec<bool>>,
}

impl Surveys {
    pub fn new(map: Map, has_terrain: bool) -> Self {
        let kept = if has_terrain && map.hexes() <= MOST_HEXES { map.hexes() } else { 0 };
        Self((0..kept).map(|_| Survey::default()).collect())
    }
}

impl Roster {
    #[inline]
    fn survey(&self, from: Cell) -> Option<&Survey> {
        self.map.contains(from).then(|| self.surveys.0.get(self.map.place(from)))?
    }

    #[inline]
    fn look_up(
        &self,
        [from, to]: [Cell; 2],
        kept: impl Fn(&Survey) -> &OnceLock<Vec<bool>>,
        find: impl Fn(Cell) -> bool,
    ) -> bool {
        match self.survey(from).filter(|_| self.map.contains(to)) {
            Some(survey) => kept(survey).get_or_init(|| self.map.cells().map(find).collect())
                [self.map.place(to)],
            None => find(to),
        }
    }

    /// Whether a planet lies between them.
    #[inline]
    pub fn blocks(&self, from: Cell, to: Cell) -> bool {
        self.terrain.has_planet()
            && self.look_up(
                [from, to],
                |survey| &survey.blocked,
                |to| self.terrain.blocks(from, to),
            )
    }

    /// Whether every hex of the straight line costs 1, so that no way is cheaper.
    #[inline]
    pub fn is_clear(&self, from: Cell, to: Cell) -> bool {
        let find =
            |to| from.path_to(to).skip(1).all(|cell| routes::entry_cost(self, cell) == Some(1));
        self.terrain.is_empty() || self.look_up([from, to], |survey| &survey.clear, find)
    }

    #[inline]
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
        match self.survey(from).filter(|_| speed <= KEPT_SPEED) {
            Some(survey) => {
                Cow::Borrowed(survey.routes.get_or_init(|| Routes::new(self, from, KEPT_SPEED)))
            }
            None => Cow::Owned(Routes::new(self, from, speed)),
        }
    }
}
