//! Who is at the screen, what they may be shown, and when it must change hands.

use super::Battle;
use crate::{
    game::{Report, Seat, Side, Tactics, Wanted, reports},
    host::Command,
};

impl<R: Tactics> Battle<R> {
    pub fn viewer(&self) -> Seat {
        self.viewer
    }

    pub fn people(&self) -> impl Iterator<Item = Seat> {
        self.situation().terms.people()
    }

    /// Whether both sides have a person at the screen.
    pub fn is_hotseat(&self) -> bool {
        let lineup = R::lineup(&self.view);
        Side::BOTH.into_iter().all(|side| self.people().any(|seat| lineup.side_of(seat) == side))
    }

    /// Whether the sides may not both watch the screen.
    pub fn is_guarded(&self) -> bool {
        let apart = self.situation().terms.by_file && !self.is_decided();
        self.situation().has_secrets || apart && self.is_hotseat()
    }

    pub fn is_covered(&self) -> bool {
        self.covered
    }

    /// Whether the screen may show what this seat knows.
    pub fn may_show(&self, seat: Seat) -> bool {
        let lineup = R::lineup(&self.view);
        let private = self.alone || !self.is_hotseat();
        !self.is_guarded() || private && lineup.side_of(seat) == lineup.side_of(self.viewer)
    }

    /// The person who owes a decision, if one does.
    pub fn awaited_person(&self) -> Option<Seat> {
        self.situation().person.filter(|_| self.goal.is_none())
    }

    /// That person, if they can answer now.
    fn answering(&self) -> Option<Seat> {
        self.awaited_person()
            .filter(|&seat| !self.is_busy() && !self.covered && self.may_show(seat))
    }

    /// That person, if they can give their order now.
    pub fn turn(&self) -> Option<Seat> {
        self.answering().filter(|_| self.situation().throw.is_none())
    }

    /// The real dice that that person can type in now, and in words what they are for.
    pub fn throw(&self) -> Option<&(Wanted, String)> {
        self.answering().and(self.situation().throw.as_ref())
    }

    /// That person, if the screen must first be handed to them.
    pub fn hand_over(&self) -> Option<Seat> {
        self.awaited_person().filter(|&seat| !self.is_busy() && !self.may_show(seat))
    }

    /// The next player has said that they are at the screen.
    pub(super) fn take_seat(&mut self) {
        self.viewer = self.awaited_person().unwrap_or(self.viewer);
        self.look_again();
        (self.covered, self.alone) = (false, self.is_guarded());
        self.revision += 1;
    }

    /// What has happened since the viewer's side last gave an order, as it may know it, and how
    /// many steps came before that.
    pub fn recap(&self) -> (Vec<Report>, usize) {
        let side = R::lineup(&self.view).side_of(self.viewer);
        let inputs = self.situation().after_last_by[side.index()].max(self.watched_by_all);
        let seen = self.connection.steps_of(inputs);
        (reports(&self.view, &self.connection.record().steps()[seen..]).collect(), seen)
    }

    /// Turns play by file on or off, for whoever is at the screen.
    pub fn set_by_file(&mut self, by_file: bool) {
        if !self.is_guarded() {
            (self.viewer, self.alone) = (self.awaited_person().unwrap_or(self.viewer), true);
            self.look_again();
        }
        self.send(Command::SetByFile(by_file));
    }
}
