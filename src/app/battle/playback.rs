//! Watching a battle that has been played: its steps are shown again, and no rule runs.

use super::Battle;
use crate::{game::Tactics, host::Connection};

impl<R: Tactics> Battle<R> {
    /// Goes back to the start of this battle, which keeps its secrets until it is over.
    pub fn replay(&mut self) {
        self.finish_order();
        self.covered &= !self.is_decided();
        self.jump_to(0);
    }

    /// For a film that anyone may see.
    pub fn make_public(&mut self) {
        (self.public, self.covered) = (true, false);
    }

    /// At the start of a lesson, which has no secrets.
    pub fn of_lesson(connection: Box<dyn Connection<R>>) -> Self {
        let mut battle = Self::new(connection);
        (battle.open, battle.covered) = (true, false);
        battle.jump_to(0);
        battle
    }

    /// Puts another outcome of the lesson on the table.
    pub fn watch(&mut self, connection: Box<dyn Connection<R>>) {
        self.connection = connection;
        self.jump_to(0);
    }

    /// Returns to the end of the record, to play on.
    pub fn stop_watching(&mut self) {
        if self.goal.take().is_some() {
            self.look_again();
            self.revision += 1;
        }
    }

    /// Shows each step up to that one as it happens. Going back is always a jump.
    pub fn run_to(&mut self, position: usize) {
        if self.shown <= position { self.goal = Some(position) } else { self.jump_to(position) }
    }

    pub fn jump_to(&mut self, position: usize) {
        self.goal = Some(position);
        self.look_again();
        self.revision += 1;
    }
}
