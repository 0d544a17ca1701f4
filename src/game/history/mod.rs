//! A battle with its past: every order, and what came of it.

mod refusal;
mod replay;
mod undo;

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Controller, Entry, Flaw, Input, Phase, Problem, Record, Recorder, Role, Ruleset, Seat,
    SeededDice, SetupError, SquadronId, Status, Wanted,
    hosted_dice::{DiceKey, Generator},
    real_dice::MixedDice,
};

pub use refusal::InputRefusal;
pub use undo::{Scope, UndoRefusal};

/// What the players agreed before the battle, whatever its rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terms {
    pub seed: u64,
    /// Whether undo may pass rolled dice and revealed secrets.
    pub friendly: bool,
    /// By seat.
    pub controllers: Vec<Controller>,
    /// Squadrons that their players have handed to the computer.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub deputies: BTreeMap<SquadronId, Controller>,
    /// The sides are at different screens, and send the save to each other.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_file: bool,
}

impl Terms {
    pub fn new(seed: u64, friendly: bool, controllers: Vec<Controller>) -> Self {
        Self { seed, friendly, controllers, deputies: BTreeMap::new(), by_file: false }
    }

    pub fn people(&self) -> impl Iterator<Item = Seat> {
        let seats = self.controllers.iter().zip(0..);
        seats.filter(|&(&player, _)| player == Controller::Human).map(|(_, seat)| Seat(seat))
    }

    /// Hands a squadron to the computer, or back to a person.
    pub fn set_deputy(&mut self, squadron: SquadronId, deputy: Controller) {
        self.deputies.insert(squadron, deputy);
        self.deputies.retain(|_, deputy| *deputy != Controller::Human);
    }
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
    /// By seat.
    real_dice: Vec<bool>,
    /// With what hangs on it, if the rule said.
    wanted: Option<(Wanted, Option<String>)>,
    /// While it has a server's dice.
    key: Option<DiceKey>,
}

impl<R: Ruleset> History<R> {
    pub fn new(setup: R::Setup, terms: Terms) -> Result<Self, SetupError> {
        let opening = R::start(&setup)?;
        let (seats, players) = (R::lineup(&opening).seats().len(), terms.controllers.len());
        SetupError::unless(seats == players, || Problem::SeatCount { seats, players })?;
        Ok(Self::from_opening(setup, terms, opening))
    }

    /// Takes the state that the set-up starts in, and terms that fit it.
    pub fn from_opening(setup: R::Setup, terms: Terms, opening: R::State) -> Self {
        Self {
            setup,
            real_dice: vec![false; terms.controllers.len()],
            terms,
            state: opening.clone(),
            opening,
            entries: Vec::new(),
            undone: Vec::new(),
            wanted: None,
            key: None,
        }
    }

    pub fn opening(&self) -> &R::State {
        &self.opening
    }

    /// A change of players does not touch the battle.
    pub fn terms_mut(&mut self) -> &mut Terms {
        &mut self.terms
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
        self.wanted()
            .map_or_else(|| R::status(&self.state), |wanted| Status::Awaiting(wanted.roll.seat))
    }

    /// The real dice that the awaited seat must throw, if that is what it owes.
    pub fn wanted(&self) -> Option<Wanted> {
        self.wanted.as_ref().map(|&(wanted, _)| wanted)
    }

    /// What hangs on those dice, if the rule said.
    pub fn wanted_detail(&self) -> Option<&str> {
        self.wanted.as_ref()?.1.as_deref()
    }

    #[cfg(test)]
    pub fn wanted_in_words(&self, view: &R::State) -> Option<String>
    where
        R: super::Explained,
    {
        Some(self.wanted()?.in_words::<R>(view, self.wanted_detail()))
    }

    pub fn has_real_dice(&self, seat: Seat) -> bool {
        self.real_dice[seat.index()]
    }

    pub fn entries(&self) -> &[Entry<R>] {
        &self.entries
    }

    pub fn events(&self) -> impl Iterator<Item = &R::Event> {
        self.entries.iter().flat_map(Entry::events)
    }

    pub fn steps(&self) -> impl Iterator<Item = &Vec<R::Event>> {
        self.entries.iter().flat_map(|entry| &entry.steps)
    }

    pub fn controller(&self, seat: Seat) -> Controller {
        self.terms.controllers[seat.index()]
    }

    /// Hands a seat to another player, without touching the battle.
    pub fn set_controller(&mut self, seat: Seat, controller: Controller) {
        self.terms.controllers[seat.index()] = controller;
    }

    /// Says that the last input was the computer's, so that undo does not stop at it.
    pub fn mark_automatic(&mut self) {
        self.entries.last_mut().into_iter().for_each(|entry| entry.automatic = true);
    }

    /// Gives the battle new dice from here on, and runs any step that was waiting for dice.
    pub fn reseed(&mut self, seed: u64) -> Result<(), InputRefusal> {
        if self.entries.is_empty() {
            self.terms.seed = seed;
            return Ok(());
        }
        self.give(Seat(0), Input::Reseed(seed))
    }

    /// The seed of the dice in use.
    pub fn seed(&self) -> u64 {
        let reseeded = |entry: &Entry<R>| match entry.input {
            Input::Reseed(seed) => Some(seed),
            _ => None,
        };
        self.entries.iter().rev().find_map(reseeded).unwrap_or(self.terms.seed)
    }

    /// Gives an order and runs the rules to the next decision: the plain loop.
    pub fn play(&mut self, seat: Seat, order: R::Order) -> Result<(), InputRefusal> {
        self.give(seat, Input::Order(order))
    }

    /// As [`Self::play`], for any input.
    pub fn give(&mut self, seat: Seat, input: Input<R>) -> Result<(), InputRefusal> {
        self.begin(seat, input)?;
        self.settle();
        Ok(())
    }

    /// Runs the rules to the next decision.
    pub fn settle(&mut self) {
        while let Status::Due(phase) = self.status() {
            self.step(phase);
        }
    }

    /// Takes an input and returns its first events, leaving the steps to the caller.
    pub fn begin(&mut self, seat: Seat, input: Input<R>) -> Result<&[R::Event], InputRefusal> {
        if !R::lineup(&self.state).has(seat) {
            return Err(InputRefusal::NoSuchSeat);
        }
        let mut events = Vec::new();
        match &input {
            Input::Order(order) => {
                R::check(&self.state, seat, order)
                    .map_err(|refusal| InputRefusal::Order(Arc::new(refusal)))?;
                R::accept(&self.state, seat, order, &mut events);
            }
            Input::Edit(edit) => {
                R::edit(&self.state, edit, &mut events).map_err(InputRefusal::Edit)?
            }
            Input::RealDice(_) | Input::Reseed(_) | Input::HostedDice(_) | Input::Mix(_) => {}
            Input::Faces(faces) => {
                let wanted = self.wanted().filter(|wanted| wanted.roll.seat == seat);
                wanted.ok_or(InputRefusal::NoRollAwaited)?.check(faces)?;
            }
        }
        self.undone.clear();
        let steps = Vec::from_iter((!events.is_empty()).then_some(events));
        let (dice, drawn) = self.dice_after(self.entries.len());
        let dice = if let Input::Reseed(seed) = input { SeededDice::new(seed) } else { dice };
        let drawn = if input.changes_dice() { 0 } else { drawn };
        self.append(Entry { seat, input, automatic: false, steps, dice, drawn });
        Ok(self.entries.last().and_then(|entry| entry.steps.last()).map_or(&[], Vec::as_slice))
    }

    /// Runs one step if one of this phase is due, and returns its events. A step that needs real
    /// dice has none, and is run from its start again once they are typed.
    pub fn step(&mut self, phase: Phase) -> Option<&[R::Event]> {
        if self.status() != Status::Due(phase) {
            return None;
        }
        let (typed, mut events) = (self.unused_faces(), Vec::new());
        let entry = self.entries.last_mut()?;
        let generator = match self.key {
            Some(key) => Generator::hosted(key, entry.drawn),
            None => Generator::Seeded(entry.dice.clone()),
        };
        let mut dice = MixedDice { generator, real: &self.real_dice, typed: &typed, detail: None };
        if let Err(wanted) = R::step(&self.state, phase, &mut dice, &mut events) {
            let detail = dice.detail.filter(|(roll, _)| *roll == wanted.roll);
            self.wanted = Some((wanted, detail.map(|(_, detail)| detail)));
            return Some(&[]);
        }
        match dice.generator {
            Generator::Seeded(dice) => entry.dice = dice,
            Generator::Hosted(stream) => entry.drawn = stream.get_word_pos() as u64,
        }
        self.record(events)
    }

    /// What has been typed since the last step.
    fn unused_faces(&self) -> Vec<u8> {
        let unused = self.entries.iter().rev().map_while(|entry| match &entry.input {
            Input::Faces(faces) if entry.steps.is_empty() => Some(faces),
            _ => None,
        });
        unused.fold(Vec::new(), |later, faces| [faces, &later[..]].concat())
    }

    fn record(&mut self, mut events: Vec<R::Event>) -> Option<&[R::Event]> {
        events.shrink_to_fit();
        events.iter().for_each(|event| R::apply(&mut self.state, event));
        let steps = &mut self.entries.last_mut()?.steps;
        steps.push(events);
        steps.last().map(Vec::as_slice)
    }

    /// Adds an entry whose events are already known, running no rule.
    pub fn append(&mut self, entry: Entry<R>) {
        entry.events().for_each(|event| R::apply(&mut self.state, event));
        self.keep(entry);
    }

    /// As [`Self::append`], for an entry that may be forged. After a flaw the history is of no use.
    pub fn append_vetted(&mut self, mut entry: Entry<R>) -> Result<(), Flaw> {
        Flaw::unless_seated(R::lineup(&self.state), entry.seat)?;
        Flaw::unless(!entry.dice.is_stuck(), "its dice could only ever roll one number")?;
        for step in &mut entry.steps {
            for event in step {
                R::restore(&self.state, event);
                R::vet_event(&self.state, event)?;
                R::apply(&mut self.state, event);
            }
            R::vet_state(&self.state)?;
        }
        self.keep(entry);
        Ok(())
    }

    fn keep(&mut self, mut entry: Entry<R>) {
        // A server holds a thousand histories, and spare room would be half of each.
        entry.steps.iter_mut().for_each(Vec::shrink_to_fit);
        entry.steps.shrink_to_fit();
        if let (&Input::RealDice(real), Some(seat)) =
            (&entry.input, self.real_dice.get_mut(entry.seat.index()))
        {
            *seat = real;
        }
        self.key = match entry.input {
            Input::HostedDice(seed) => Some(DiceKey::of(seed)),
            Input::Mix(number) => self.key.map(|key| key.mixed_with(entry.seat, number)),
            Input::Reseed(_) => None,
            _ => self.key,
        };
        self.wanted = None;
        self.entries.push(entry);
    }

    /// Every line of the log, as `view` may know it.
    #[cfg(test)]
    pub fn reports<'a>(&'a self, view: &'a R::State) -> impl Iterator<Item = super::Report> + 'a {
        self.events().filter_map(|event| R::report(view, event))
    }

    /// The battle so far, as `role` may know it.
    pub fn record_for(&self, role: impl Into<Role>) -> Record<R> {
        Recorder::of(&self.opening, self.entries.iter(), role).record().clone()
    }

    pub fn log_text(&self, role: impl Into<Role>) -> String
    where
        R: super::Explained,
    {
        self.record_for(role).log_text(self.terms.seed)
    }

    /// A short fingerprint of the state, equal for equal battles.
    pub fn fingerprint(&self) -> String {
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(super::save::to_line(&self.state).as_bytes()))
    }

    /// Where the game's own dice and a server's stood after that many entries.
    fn dice_after(&self, entries: usize) -> (SeededDice, u64) {
        match self.entries[..entries].last() {
            Some(entry) => (entry.dice.clone(), entry.drawn),
            None => (SeededDice::new(self.terms.seed), 0),
        }
    }
}
