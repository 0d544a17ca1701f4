//! Taking orders back, and putting them back.

use thiserror::Error;

use super::History;
use crate::game::{Entry, Input, Ruleset};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum UndoRefusal {
    #[error("There is nothing to undo.")]
    Nothing,
    #[error("Dice have been rolled. Only a friendly game can undo that.")]
    DiceRolled,
    #[error("A secret has been revealed. Only a friendly game can undo that.")]
    SecretRevealed,
}

impl<R: Ruleset> History<R> {
    /// How many entries an undo would keep. It takes back a person's last order, and with it
    /// whatever the computer did since.
    pub fn undo_point(&self) -> Result<usize, UndoRefusal> {
        let kept = self
            .entries
            .iter()
            .rposition(|entry| self.is_by_person(entry))
            .ok_or(UndoRefusal::Nothing)?;
        // Typed dice can always be put right, even if the game's own were rolled after them.
        if self.terms.friendly || matches!(self.entries[kept].input, Input::Faces(_)) {
            return Ok(kept);
        }
        // What was seen before such an undo is still known.
        let seen = || self.entries[kept..].iter().chain(&self.undone);
        if seen().any(|entry| entry.dice != self.dice_after(kept)) {
            return Err(UndoRefusal::DiceRolled);
        }
        if R::has_secrets(&self.opening) && seen().flat_map(Entry::events).any(R::reveals) {
            return Err(UndoRefusal::SecretRevealed);
        }
        Ok(kept)
    }

    /// Whether the game has rolled a die since that many entries.
    pub fn rolled_since(&self, entries: usize) -> bool {
        self.dice_after(entries) != self.dice_after(self.entries.len())
    }

    pub fn undo(&mut self) -> Result<(), UndoRefusal> {
        let kept = self.undo_point()?;
        self.undone.extend(self.entries.drain(kept..).rev());
        self.retrace();
        Ok(())
    }

    /// Forgets all but that many entries.
    pub fn truncate(&mut self, kept: usize) {
        if kept < self.entries.len() {
            self.entries.truncate(kept);
            self.retrace();
        }
    }

    fn retrace(&mut self) {
        self.real_dice.fill(false);
        (self.state, self.wanted) = (self.opening.clone(), None);
        std::mem::take(&mut self.entries).into_iter().for_each(|entry| self.append(entry));
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Puts back what the last undo took, if no order has been given since.
    pub fn redo(&mut self) {
        while let Some(entry) = self.undone.pop() {
            self.append(entry);
            if self.undone.last().is_some_and(|next| self.is_by_person(next)) {
                break;
            }
        }
    }
}
