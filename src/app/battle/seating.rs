//! Who is at the screen, what they may be shown, and when it must change hands.

use super::Battle;
use crate::{
    game::{Role, Seat, Side, Tactics, Wanted},
    host::Command,
};

#[derive(Clone, Copy)]
pub enum Audience {
    One,
    Both,
    Referee,
}

impl<R: Tactics> Battle<R> {
    pub fn viewer(&self) -> Seat {
        self.viewer
    }

    pub fn people(&self) -> impl Iterator<Item = Seat> {
        self.situation().people_here()
    }

    /// Whether both sides have a person at the screen.
    pub fn is_hotseat(&self) -> bool {
        let lineup = R::lineup(&self.view);
        let is_here = |side| self.people().any(|seat| lineup.side_of(seat) == side);
        !self.is_elsewhere() && Side::BOTH.into_iter().all(is_here)
    }

    /// Whether the sides may not both watch the screen.
    pub fn is_guarded(&self) -> bool {
        let apart = self.situation().terms.by_file && !self.is_decided();
        self.situation().has_secrets || apart && self.is_hotseat()
    }

    /// Whose knowledge the table shows.
    pub fn role(&self) -> Role {
        if self.public && !self.is_decided() {
            Role::Watcher
        } else if self.open || self.refereeing || self.is_decided() || self.situation().open_table {
            Role::Referee
        } else if self.shared {
            Role::Watcher
        } else {
            self.viewer.into()
        }
    }

    pub fn is_shared(&self) -> bool {
        self.shared && !self.refereeing
    }

    /// Whether it is shared, and everyone knows that there are secrets. An ambush is not given away.
    pub fn is_known_to_be_shared(&self) -> bool {
        self.is_shared() && R::has_secrets(&self.view)
    }

    /// At any table that two sides share, so that the offer tells of no secret.
    pub fn may_go_private(&self) -> bool {
        self.is_hotseat() && self.turn().is_some() && !self.alone && !self.refereeing
    }

    pub fn is_refereeing(&self) -> bool {
        self.refereeing
    }

    pub fn set_refereeing(&mut self, refereeing: bool) {
        self.refereeing = refereeing;
        self.look_again();
        self.revision += 1;
    }

    /// Who may look at a screen that two sides share, if they have secrets.
    pub fn audience(&self) -> Option<Audience> {
        match (self.shared, self.alone && self.is_hotseat() && !self.situation().terms.by_file) {
            _ if self.is_elsewhere() => self.situation().open_table.then_some(Audience::Referee),
            _ if self.refereeing => Some(Audience::Referee),
            (true, _) => self.is_known_to_be_shared().then_some(Audience::Both),
            (false, private) => private.then_some(Audience::One),
        }
    }

    /// Once it is shared, the table stays so until somebody takes a seat in private.
    pub(super) fn should_share(&self) -> bool {
        let situation = self.situation();
        let asked_for_privacy = self.alone && situation.inputs == self.alone_since;
        let may_be = situation.has_secrets && self.is_hotseat() && !situation.terms.by_file;
        may_be && (self.shared || situation.public && !asked_for_privacy)
    }

    /// Shares the table, or stops sharing it, as the battle now allows.
    pub(super) fn follow_seating(&mut self) {
        let was_shared = self.shared;
        self.shared = self.should_share();
        if self.shared && !was_shared {
            self.alone = false;
            self.recap_for(R::lineup(&self.view).side_of(self.viewer).enemy());
        } else if was_shared && !self.shared {
            self.covered |= self.is_guarded() && self.is_hotseat();
            self.look_again();
        }
        if self.shared || !self.is_guarded() {
            (self.alone, self.watched_by_all) = (false, self.situation().inputs);
        }
    }

    /// Has the table show again what that side did not watch.
    fn recap_for(&mut self, side: Side) {
        self.look_from(self.situation().after_last_by[side.index()].max(self.watched_by_all));
    }

    pub fn is_recapping(&self) -> bool {
        self.shown < self.recap_end
    }

    pub fn is_covered(&self) -> bool {
        self.covered && !self.refereeing
    }

    /// Whether the screen may show what this seat knows.
    pub fn may_show(&self, seat: Seat) -> bool {
        let lineup = R::lineup(&self.view);
        let private = self.alone || !self.is_hotseat();
        self.refereeing
            || !self.is_guarded()
            || private && lineup.side_of(seat) == lineup.side_of(self.viewer)
    }

    /// Whether the screen shows all that the seat needs for what comes next.
    fn may_answer(&self, seat: Seat) -> bool {
        self.may_show(seat) || self.shared && self.situation().public
    }

    /// The person who owes a decision, if one does.
    pub fn awaited_person(&self) -> Option<Seat> {
        self.situation().person.filter(|_| self.goal.is_none())
    }

    /// That person, if they can answer now.
    fn answering(&self) -> Option<Seat> {
        self.awaited_person().filter(|&seat| {
            !self.is_busy() && !self.is_held() && !self.is_covered() && self.may_answer(seat)
        })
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
        self.awaited_person().filter(|&seat| !self.is_busy() && !self.may_answer(seat))
    }

    /// The next player has said that they are at the screen.
    pub(super) fn take_seat(&mut self) {
        self.viewer = self.awaited_person().unwrap_or(self.viewer);
        (self.covered, self.shared, self.alone) =
            (false, false, self.is_guarded() || self.is_hotseat());
        self.alone_since = self.situation().inputs;
        self.recap_for(R::lineup(&self.view).side_of(self.viewer));
        self.revision += 1;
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
