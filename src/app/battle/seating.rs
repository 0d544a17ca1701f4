//! Who is at the screen, what they may be shown, and when it must change hands.

use super::Battle;
use crate::{
    ai::Tactics,
    game::{Controller, History, Report, Ruleset, Seat, Side, Status, Wanted},
};

impl<R: Tactics> Battle<R> {
    pub fn viewer(&self) -> Seat {
        self.viewer
    }

    pub fn is_covered(&self) -> bool {
        self.covered
    }

    /// Whether the screen may show what this seat knows.
    pub fn may_show(&self, seat: Seat) -> bool {
        let lineup = R::lineup(&self.view);
        let private = self.alone || !is_hotseat(&self.history);
        !is_guarded(&self.history) || private && lineup.side_of(seat) == lineup.side_of(self.viewer)
    }

    /// The person who owes a decision, if one does.
    pub fn awaited_person(&self) -> Option<Seat> {
        let Status::Awaiting(seat) = self.history.status() else { return None };
        (self.history.controller(seat) == Controller::Human
            && !self.deputys_turn
            && self.playback.is_none())
        .then_some(seat)
    }

    /// That person, if they can answer now.
    fn answering(&self) -> Option<Seat> {
        self.awaited_person()
            .filter(|&seat| !self.is_busy() && !self.covered && self.may_show(seat))
    }

    /// That person, if they can give their order now.
    pub fn turn(&self) -> Option<Seat> {
        self.answering().filter(|_| self.history.wanted().is_none())
    }

    /// The real dice that that person can type in now.
    pub fn throw(&self) -> Option<Wanted> {
        self.answering().and(self.history.wanted())
    }

    /// That person, if the screen must first be handed to them.
    pub fn hand_over(&self) -> Option<Seat> {
        self.awaited_person().filter(|&seat| !self.is_busy() && !self.may_show(seat))
    }

    /// What has happened since the viewer's side last gave an order, as it may know it, and how
    /// many steps came before that.
    pub fn recap(&self) -> (Vec<Report>, usize) {
        let (lineup, entries) = (R::lineup(&self.view), self.history.entries());
        let own = entries
            .iter()
            .rposition(|entry| lineup.side_of(entry.seat) == lineup.side_of(self.viewer));
        let seen = own.map_or(0, |own| own + 1).max(self.watched_by_all);
        let (seen, unseen) = entries.split_at(seen.min(entries.len()));
        let events = unseen.iter().flat_map(|entry| entry.events());
        let lines = events.filter_map(|event| R::report(&self.view, event)).collect();
        (lines, seen.iter().map(|entry| entry.steps.len()).sum())
    }

    /// Turns play by file on or off, for whoever is at the screen.
    pub fn set_by_file(&mut self, by_file: bool) {
        if !is_guarded(&self.history) {
            (self.viewer, self.alone) = (self.awaited_person().unwrap_or(self.viewer), true);
        }
        self.history.set_by_file(by_file);
        self.campaign.iter_mut().for_each(|campaign| campaign.around.war.set_by_file(by_file));
        self.changed();
    }
}

/// Whether the sides may not both watch the screen.
pub fn is_guarded<R: Ruleset>(history: &History<R>) -> bool {
    let apart = history.terms().by_file && R::standing(history.state()).verdict.is_none();
    R::has_secrets(history.state()) || apart && is_hotseat(history)
}

pub(super) fn people<R: Ruleset>(history: &History<R>) -> impl Iterator<Item = Seat> {
    R::lineup(history.state()).seats().filter(|&seat| history.controller(seat) == Controller::Human)
}

/// Whether both sides have a person at the screen.
pub fn is_hotseat<R: Ruleset>(history: &History<R>) -> bool {
    let lineup = R::lineup(history.state());
    Side::BOTH.into_iter().all(|side| people(history).any(|seat| lineup.side_of(seat) == side))
}
