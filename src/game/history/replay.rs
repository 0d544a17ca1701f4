//! Going through a battle again by its events, with no rule run.

use super::History;
use crate::game::{Entry, Ruleset};

impl<R: Ruleset> History<R> {
    /// The same battle before anything has happened.
    pub fn rewound(&self) -> Self {
        Self::from_opening(self.setup.clone(), self.terms.clone(), self.opening.clone())
    }

    /// The present state, worked out afresh, so that it shares no memory with this one.
    pub fn fresh_state(&self) -> R::State {
        let mut state = R::start(&self.setup).unwrap_or_else(|_| self.opening.clone());
        self.events().for_each(|event| R::apply(&mut state, event));
        state
    }

    /// Copies the next step from a `record` of which this is the start, and runs no rule.
    pub fn play_back(&mut self, record: &Self) -> Option<&[R::Event]> {
        loop {
            let last =
                self.entries.last().map(|own| (own, &record.entries[self.entries.len() - 1]));
            if let Some(events) = last.and_then(|(own, whole)| whole.steps.get(own.steps.len())) {
                return self.record(events.clone());
            }
            let next = record.entries.get(self.entries.len())?;
            let (input, dice) = (next.input.clone(), next.dice.clone());
            self.append(Entry { input, dice, steps: Vec::new(), ..*next });
        }
    }

    /// A battle to play on from, after that many steps and the rest of the entry that they end in.
    pub fn branch(&self, mut steps: usize) -> Self {
        let mut branch = self.rewound();
        for entry in &self.entries {
            if steps == 0 {
                break;
            }
            steps = steps.saturating_sub(entry.steps.len());
            branch.append(entry.clone());
        }
        branch
    }
}
