//! Taking orders back, and putting them back.

use thiserror::Error;

use super::History;
use crate::game::{Controller, Entry, Input, Ruleset};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum UndoRefusal {
    #[error("There is nothing to undo.")]
    Nothing,
    #[error("Dice have been rolled. Only a friendly game can undo that.")]
    DiceRolled,
    #[error("A secret has been revealed. Only a friendly game can undo that.")]
    SecretRevealed,
    #[error("A player has joined since, and undo cannot go back past that.")]
    NewDice,
}

/// The latest part of a history that undo and redo work on.
pub struct Scope {
    /// How many entries come before it.
    pub first: usize,
    /// By seat.
    pub controllers: Vec<Controller>,
    pub has_secrets: bool,
}

impl Scope {
    pub fn is_by_person<R: Ruleset>(&self, entry: &Entry<R>) -> bool {
        !entry.automatic && self.controllers[entry.seat.index()] == Controller::Human
    }
}

impl<R: Ruleset> History<R> {
    /// How many entries an undo would keep. It takes back a person's last order, and with it
    /// whatever the computer did since.
    pub fn undo_point_in(&self, scope: &Scope) -> Result<usize, UndoRefusal> {
        let last = self.entries[scope.first..].iter().rposition(|entry| scope.is_by_person(entry));
        let kept = scope.first + last.ok_or(UndoRefusal::Nothing)?;
        // Typed dice can always be put right, even if the game's own were rolled after them.
        if self.terms.friendly || matches!(self.entries[kept].input, Input::Faces(_)) {
            return Ok(kept);
        }
        // What was seen before such an undo is still known.
        let seen = || self.entries[kept..].iter().chain(&self.undone);
        if seen().any(|entry| (entry.dice.clone(), entry.drawn) != self.dice_after(kept)) {
            return Err(UndoRefusal::DiceRolled);
        }
        if scope.has_secrets && seen().flat_map(Entry::events).any(R::reveals) {
            return Err(UndoRefusal::SecretRevealed);
        }
        Ok(kept)
    }

    /// Whether the game has rolled a die since that many entries.
    pub fn rolled_since(&self, entries: usize) -> bool {
        self.dice_after(entries) != self.dice_after(self.entries.len())
    }

    pub fn undo_in(&mut self, scope: &Scope) -> Result<(), UndoRefusal> {
        self.undo_point_in(scope).map(|kept| self.undo_to(kept))
    }

    /// Keeps that many entries, whatever the rest have shown.
    pub fn undo_to(&mut self, kept: usize) {
        self.undone.extend(self.entries.drain(kept..).rev());
        self.retrace();
    }

    fn retrace(&mut self) {
        self.real_dice.fill(false);
        (self.state, self.wanted, self.key) = (self.opening.clone(), None, None);
        std::mem::take(&mut self.entries).into_iter().for_each(|entry| self.append(entry));
    }

    pub fn forget_undone(&mut self) {
        self.undone.clear();
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Puts back what the last undo took, if no order has been given since.
    pub fn redo_in(&mut self, scope: &Scope) {
        while let Some(entry) = self.undone.pop() {
            self.append(entry);
            if self.undone.last().is_some_and(|next| scope.is_by_person(next)) {
                break;
            }
        }
    }
}

/// The same for the whole of a battle that has no host.
#[cfg(test)]
impl<R: Ruleset> History<R> {
    pub fn whole(&self) -> Scope {
        let controllers = self.terms.controllers.clone();
        Scope { first: 0, controllers, has_secrets: R::has_secrets(&self.opening) }
    }

    pub fn is_by_person(&self, entry: &Entry<R>) -> bool {
        self.whole().is_by_person(entry)
    }

    pub fn undo_point(&self) -> Result<usize, UndoRefusal> {
        self.undo_point_in(&self.whole())
    }

    pub fn undo(&mut self) -> Result<(), UndoRefusal> {
        self.undo_in(&self.whole())
    }

    pub fn redo(&mut self) {
        self.redo_in(&self.whole());
    }
}
