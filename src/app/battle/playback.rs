//! Watching a battle that has been played: its events are shown again, and no rule runs.

use super::Battle;
use crate::{
    ai::Tactics,
    game::{History, Ruleset},
};

pub struct Playback<R: Ruleset> {
    record: History<R>,
    /// How many of the record's steps are on the table, and how many should be.
    position: usize,
    goal: usize,
    /// Neither side has anything to hide from whoever watches.
    open: bool,
}

impl<R: Ruleset> Playback<R> {
    pub fn is_behind(&self) -> bool {
        self.position < self.goal
    }
}

impl<R: Tactics> Battle<R> {
    /// Goes back to the start of this battle, which keeps its secrets until it is over.
    pub fn replay(&mut self) {
        self.finish_order();
        self.watch(self.history.clone(), R::standing(self.history.state()).verdict.is_some());
    }

    /// Puts the start of that record on the table.
    pub fn watch(&mut self, record: History<R>, open: bool) {
        self.history = record.rewound();
        self.covered &= !open;
        self.playback = Some(Playback { record, position: 0, goal: 0, open });
        self.jump_to(0);
    }

    /// Returns to the end of the record, to play on.
    pub fn stop_watching(&mut self) {
        let Some(playback) = self.playback.take() else { return };
        (self.history, self.stale) = (playback.record, true);
        self.look_again();
    }

    /// The whole battle, of which a replay may be showing only the start.
    pub fn record(&self) -> &History<R> {
        self.playback.as_ref().map_or(&self.history, |playback| &playback.record)
    }

    /// Shows each step up to that one as it happens. Going back is always a jump.
    pub fn run_to(&mut self, position: usize) {
        match &mut self.playback {
            Some(playback) if playback.position <= position => playback.goal = position,
            _ => self.jump_to(position),
        }
    }

    pub fn jump_to(&mut self, position: usize) {
        let Some(playback) = &mut self.playback else { return };
        if position < playback.position {
            (self.history, playback.position) = (playback.record.rewound(), 0);
        }
        playback.goal = position;
        while self.play_step().is_some() {}
        self.stale = true;
        self.look_again();
    }

    /// Takes one step towards the goal, and returns its events.
    pub(super) fn play_step(&mut self) -> Option<&[R::Event]> {
        let playback = self.playback.as_mut().filter(|playback| playback.is_behind())?;
        playback.position += 1;
        self.history.play_back(&playback.record)
    }

    /// Brings the view up to the history.
    pub(super) fn look_again(&mut self) {
        self.view = self.seen(self.history.state());
        self.revision += 1;
    }

    /// The state as whoever is at the screen may know it.
    pub fn seen(&self, state: &R::State) -> R::State {
        if self.playback.as_ref().is_some_and(|playback| playback.open) {
            state.clone()
        } else {
            R::view(state, self.viewer)
        }
    }
}
