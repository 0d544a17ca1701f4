//! Choosing the diagram for a step, from what the step already says.

use std::ops::Range;

use super::caption;
use crate::{
    content::{Playable, lesson::Step},
    game::{
        History, TableCell, Unit,
        diagram::{Diagram, Drawing, Part, Scene},
    },
};

/// A step of the rules, and an event's place in it.
pub type EventId = (usize, usize);

pub struct Subject<'a, R: Playable> {
    pub step: &'a Step<R>,
    pub history: &'a History<R>,
    /// As the table shows it.
    pub state: &'a R::State,
    pub event: Option<EventId>,
    /// The steps of the rules that the table has taken since the last caption.
    pub taken: Range<usize>,
    pub shown: &'a [Unit],
    /// The event's cells in the step's table.
    pub cells: Vec<TableCell>,
}

impl<R: Playable> Subject<'_, R> {
    /// Of the event, or the figures, that the caption speaks of. Failing those, of what its orders
    /// did, or of the units that it shows.
    pub fn diagram(self) -> Diagram {
        let of_event = || self.stage(self.event?);
        let speaks_of_event = self.step.on.is_some() || caption::quotes_event(&self.step.say);
        let of_orders = || {
            let steps = self.taken.clone().filter(|_| !self.step.orders.is_empty()).rev();
            let lengths: Vec<_> = self.history.steps().map(Vec::len).collect();
            let mut events =
                steps.flat_map(|step| (0..lengths[step]).rev().map(move |place| (step, place)));
            events.find_map(|event| self.stage(event))
        };
        let chosen = of_event()
            .filter(|_| speaks_of_event)
            .or_else(|| self.of_facts())
            .or_else(of_event)
            .or_else(of_orders);
        let mut diagram =
            chosen.unwrap_or_else(|| self.portraits(self.shown.iter().map(|&unit| (unit, None))));
        let is_shown = |title: &String| {
            diagram
                .parts
                .iter()
                .any(|part| matches!(&part.drawing, Drawing::Chart { table, .. } if table == title))
        };
        if let Some(table) = self.step.table.clone().filter(|title| !is_shown(title)) {
            let before_odds = diagram
                .parts
                .iter()
                .take_while(|part| !matches!(part.drawing, Drawing::Odds { .. }))
                .count();
            diagram.parts.insert(
                before_odds.min(2),
                Drawing::Chart {
                    table: table.clone(),
                    lit: if speaks_of_event || self.of_facts().is_none() {
                        self.cells
                    } else {
                        Vec::new()
                    },
                }
                .headed(table),
            );
        }
        diagram
    }

    /// The stage that reads the step's cell of its table, or else the last.
    fn stage(&self, (step, place): EventId) -> Option<Diagram> {
        let mut played = self.history.rewound();
        for _ in 0..step {
            played.play_back(self.history)?;
        }
        let before = played.state().clone();
        let events = played.play_back(self.history)?.to_vec();
        let stages =
            R::diagrams(&Scene { before: &before, after: played.state(), step: &events, place });
        let reads_table = |stage: &&Diagram| {
            stage.cell.is_some_and(|cell| Some(cell.table) == self.step.table.as_deref())
        };
        let mut reading = stages.iter().filter(reads_table);
        let wanted = match self.step.cell {
            Some(place) => reading.nth(place),
            None => reading.next_back(),
        };
        wanted.or(stages.last()).cloned()
    }

    fn of_facts(&self) -> Option<Diagram> {
        let units = R::units(self.state);
        let facts = caption::quoted(&self.step.say).filter_map(|(name, fact)| {
            Some((units.iter().find(|(_, known)| known == name)?.0, Some(fact)))
        });
        Some(self.portraits(facts)).filter(|diagram| !diagram.parts.is_empty())
    }

    fn portraits<'f>(&self, facts: impl Iterator<Item = (Unit, Option<&'f str>)>) -> Diagram {
        let mut parts: Vec<Part> = Vec::new();
        for part in facts.flat_map(|(unit, fact)| R::portrait(self.state, unit, fact)) {
            if !parts.contains(&part) {
                parts.push(part);
            }
        }
        let range = match *self.shown {
            [one @ Unit::Ship(ship), other @ Unit::Ship(target)]
                if R::who(self.state, one).0 != R::who(self.state, other).0 =>
            {
                R::range_between(self.state, [ship, target])
            }
            _ => None,
        };
        Diagram::of(parts).marked(range)
    }
}
