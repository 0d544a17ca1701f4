//! A battle with its past: every order, what came of it, and undo and redo.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{Controller, Phase, Ruleset, Seat, SeededDice, SetupError, Status};

/// What the players agreed before the battle, whatever its rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terms {
    pub seed: u64,
    /// Whether undo may pass rolled dice and revealed secrets.
    pub friendly: bool,
    /// By seat.
    pub controllers: Vec<Controller>,
}

/// One order and all that followed it, up to the next decision.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Entry<R: Ruleset> {
    pub seat: Seat,
    pub order: R::Order,
    pub events: Vec<R::Event>,
    /// The generator after the last event.
    pub dice: SeededDice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum UndoRefusal {
    #[error("There is nothing to undo.")]
    Nothing,
    #[error("Dice have been rolled. Only a friendly game can undo that.")]
    DiceRolled,
    #[error("A secret has been revealed. Only a friendly game can undo that.")]
    SecretRevealed,
}

/// Every rule system opens on a decision, so every event belongs to an order.
#[derive(Clone, Debug)]
pub struct History<R: Ruleset> {
    setup: R::Setup,
    terms: Terms,
    opening: R::State,
    state: R::State,
    entries: Vec<Entry<R>>,
    undone: Vec<Entry<R>>,
}

impl<R: Ruleset> History<R> {
    pub fn new(setup: R::Setup, terms: Terms) -> Result<Self, SetupError> {
        let opening = R::start(&setup)?;
        let (seats, players) = (R::lineup(&opening).seats().len(), terms.controllers.len());
        SetupError::unless(seats == players, || {
            format!("the battle has {seats} seats, but {players} players are named")
        })?;
        let state = opening.clone();
        Ok(Self { setup, terms, opening, state, entries: Vec::new(), undone: Vec::new() })
    }

    pub fn setup(&self) -> &R::Setup {
        &self.setup
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    pub fn state(&self) -> &R::State {
        &self.state
    }

    pub fn status(&self) -> Status {
        R::status(&self.state)
    }

    pub fn entries(&self) -> &[Entry<R>] {
        &self.entries
    }

    pub fn events(&self) -> impl Iterator<Item = &R::Event> {
        self.entries.iter().flat_map(|entry| &entry.events)
    }

    pub fn controller(&self, seat: Seat) -> Controller {
        self.terms.controllers[seat.index()]
    }

    /// Hands a seat to another player, without touching the battle.
    pub fn set_controller(&mut self, seat: Seat, controller: Controller) {
        self.terms.controllers[seat.index()] = controller;
    }

    /// Gives an order and runs the rules to the next decision: the plain loop.
    pub fn play(&mut self, seat: Seat, order: R::Order) -> Result<(), R::Refusal> {
        self.begin(seat, order)?;
        while let Status::Due(phase) = self.status() {
            self.step(phase);
        }
        Ok(())
    }

    /// Gives an order and returns its first events, leaving the steps to the caller.
    pub fn begin(&mut self, seat: Seat, order: R::Order) -> Result<&[R::Event], R::Refusal> {
        R::check(&self.state, seat, &order)?;
        let mut events = Vec::new();
        R::accept(&self.state, seat, &order, &mut events);
        self.undone.clear();
        let dice = self.dice_after(self.entries.len());
        self.append(Entry { seat, order, events, dice });
        Ok(self.entries.last().map_or(&[], |entry| &entry.events))
    }

    /// Runs one step if one of this phase is due, and returns its events.
    pub fn step(&mut self, phase: Phase) -> Option<&[R::Event]> {
        if self.status() != Status::Due(phase) {
            return None;
        }
        let entry = self.entries.last_mut()?;
        let earlier = entry.events.len();
        let Ok(()) = R::step(&self.state, phase, &mut entry.dice, &mut entry.events);
        let events = &entry.events[earlier..];
        events.iter().for_each(|event| R::apply(&mut self.state, event));
        Some(events)
    }

    /// Adds an entry whose events are already known, running no rule.
    pub(super) fn append(&mut self, entry: Entry<R>) {
        entry.events.iter().for_each(|event| R::apply(&mut self.state, event));
        self.entries.push(entry);
    }

    /// How many entries an undo would keep. It takes back a person's last order, and with it
    /// whatever the computer did since.
    pub fn undo_point(&self) -> Result<usize, UndoRefusal> {
        let kept = self
            .entries
            .iter()
            .rposition(|entry| self.controller(entry.seat) == Controller::Human)
            .ok_or(UndoRefusal::Nothing)?;
        if self.rolled_since(kept) && !self.terms.friendly {
            return Err(UndoRefusal::DiceRolled);
        }
        let mut since = self.entries[kept..].iter().flat_map(|entry| &entry.events);
        if R::has_secrets(&self.opening) && since.any(R::reveals) && !self.terms.friendly {
            return Err(UndoRefusal::SecretRevealed);
        }
        Ok(kept)
    }

    /// Whether a die has been rolled since that many entries.
    pub fn rolled_since(&self, entries: usize) -> bool {
        self.dice_after(entries) != self.dice_after(self.entries.len())
    }

    pub fn undo(&mut self) -> Result<(), UndoRefusal> {
        let kept = self.undo_point()?;
        self.undone.extend(self.entries.drain(kept..).rev());
        let mut state = self.opening.clone();
        self.events().for_each(|event| R::apply(&mut state, event));
        self.state = state;
        Ok(())
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Puts back what the last undo took, if no order has been given since.
    pub fn redo(&mut self) {
        while let Some(entry) = self.undone.pop() {
            self.append(entry);
            if self
                .undone
                .last()
                .is_some_and(|next| self.controller(next.seat) == Controller::Human)
            {
                break;
            }
        }
    }

    /// A short fingerprint of the state, equal for equal battles.
    pub fn fingerprint(&self) -> String {
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(super::save::to_line(&self.state).as_bytes()))
    }

    fn dice_after(&self, entries: usize) -> SeededDice {
        match self.entries[..entries].last() {
            Some(entry) => entry.dice.clone(),
            None => SeededDice::new(self.terms.seed),
        }
    }
}
