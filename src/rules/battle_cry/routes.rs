//! The cheapest way from one hex to another, round planets and through asteroids.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{map::Cell, roster::Roster};
use crate::game::Terrain;

/// The speed that it takes to enter the hex, unless it cannot be entered.
#[inline]
pub fn entry_cost(roster: &Roster, cell: Cell) -> Option<u16> {
    let kinds = roster.terrain.at(cell);
    let slowed = kinds.has(Terrain::Asteroids);
    let cost = if slowed { roster.tables.terrain.asteroid_speed.get().into() } else { 1 };
    (!kinds.has(Terrain::Planet)).then_some(cost)
}

/// What it costs to reach each hex near one. A way may end just off the map, but not pass there.
///
/// `hexx` has a search too, but it keeps its hexes in hash maps, which are too slow for the lab.
#[derive(Clone, Debug)]
pub struct Routes {
    /// The top left of the box that is searched.
    corner: Cell,
    columns: usize,
    /// Row by row: the cost, and the hex before.
    steps: Vec<Option<(u16, Cell)>>,
}

impl Routes {
    pub(super) fn new(roster: &Roster, from: Cell, speed: u16) -> Self {
        let (map, reach) = (roster.map, speed.min(u8::MAX.into()) as i16 + 1);
        let corner = Cell((from.0 - reach).max(-1), (from.1 - reach).max(-1));
        let far =
            Cell((from.0 + reach).min(map.columns.into()), (from.1 + reach).min(map.rows.into()));
        let [columns, rows] =
            [far.0 - corner.0, far.1 - corner.1].map(|span| span.max(0) as usize + 1);
        let mut routes = Self { corner, columns, steps: vec![None; columns * rows] };
        let mut open = BinaryHeap::from([Reverse((0, from.1, from.0))]);
        routes.improve(from, 0, from);
        while let Some(Reverse((cost, row, column))) = open.pop() {
            let at = Cell(column, row);
            if routes.cost(at) != Some(cost) || !map.contains(at) {
                continue;
            }
            for next in at.neighbours() {
                let total = entry_cost(roster, next).and_then(|more| cost.checked_add(more));
                if let Some(total) = total.filter(|&total| total <= speed)
                    && routes.improve(next, total, at)
                {
                    open.push(Reverse((total, next.1, next.0)));
                }
            }
        }
        routes
    }

    fn place(&self, Cell(column, row): Cell) -> Option<usize> {
        let column = usize::try_from(i32::from(column) - i32::from(self.corner.0)).ok()?;
        let row = usize::try_from(i32::from(row) - i32::from(self.corner.1)).ok()?;
        Some(row * self.columns + column)
            .filter(|&place| column < self.columns && place < self.steps.len())
    }

    /// Returns whether that is the cheapest way there so far.
    fn improve(&mut self, cell: Cell, cost: u16, before: Cell) -> bool {
        let place = self.place(cell).filter(|_| self.cost(cell).is_none_or(|known| cost < known));
        place.map(|place| self.steps[place] = Some((cost, before))).is_some()
    }

    /// What it costs to get there, if that is within the speed.
    #[inline]
    pub fn cost_within(&self, to: Cell, speed: u16) -> Option<u16> {
        self.cost(to).filter(|&cost| cost <= speed)
    }

    #[inline]
    fn cost(&self, to: Cell) -> Option<u16> {
        Some(self.steps[self.place(to)?]?.0)
    }

    /// The hexes that are entered on the way there, or none if it is out of reach.
    pub fn way_to(&self, to: Cell) -> Vec<Cell> {
        let (mut way, mut at) = (Vec::with_capacity(self.cost(to).unwrap_or(0).into()), to);
        while let Some((1.., before)) = self.place(at).and_then(|place| self.steps[place]) {
            way.push(at);
            at = before;
        }
        way.reverse();
        way
    }
}
