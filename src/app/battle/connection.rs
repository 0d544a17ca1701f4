//! The window's end of a connection: the view that is on the table, and the steps still to show.

use std::{collections::VecDeque, io, path::Path};

use bevy::prelude::*;

use super::computer_task::ComputerTask;
use crate::{
    game::{Controller, Input, Phase, Report, Role, Seat, SquadronId, Tactics, View, reports},
    host::{Command, Connection, Situation},
};

pub enum Request<R: Tactics> {
    Host(Command<R>),
    /// Cover the screen for the next player.
    Cover,
    /// The next player is at the screen.
    TakeSeat,
}

#[derive(Resource)]
pub struct Battle<R: Tactics> {
    pub(super) connection: Box<dyn Connection<R>>,
    /// The edition of the record that the table was built from, and how many of its steps it shows.
    edition: u64,
    pub(super) shown: usize,
    pub(super) view: View<R>,
    /// While it is being watched and not played: how many steps the table should show.
    pub(super) goal: Option<usize>,
    /// Neither side has anything to hide from whoever watches.
    pub(super) open: bool,
    /// The seat whose knowledge the screen shows.
    pub(super) viewer: Seat,
    /// Nothing may be shown until the next player says that they are at the screen.
    pub(super) covered: bool,
    /// The other side has been asked to look away.
    pub(super) alone: bool,
    /// How many inputs everyone has watched.
    pub(super) watched_by_all: usize,
    pub(super) requests: VecDeque<Request<R>>,
    pub(super) thinking: Option<ComputerTask<Vec<Command<R>>>>,
    /// The computer gives no order for now.
    pub paused: bool,
    /// The entities and the log must be built afresh.
    pub(super) stale: bool,
    /// Counts the decisions reached.
    pub(super) revision: u64,
    /// Why the last request was refused, until the screen takes it.
    pub refusal: Option<String>,
}

impl<R: Tactics> Battle<R> {
    pub fn new(connection: Box<dyn Connection<R>>) -> Self {
        let mut battle = Self {
            edition: connection.edition(),
            shown: 0,
            view: connection.record().opening().clone(),
            goal: None,
            open: false,
            viewer: connection.situation().first_viewer(),
            covered: false,
            alone: false,
            watched_by_all: 0,
            requests: VecDeque::new(),
            thinking: None,
            paused: false,
            stale: true,
            revision: 0,
            refusal: None,
            connection,
        };
        battle.look_again();
        battle.covered = battle.is_hotseat() && battle.is_guarded();
        battle
    }

    pub fn connection(&self) -> &dyn Connection<R> {
        &*self.connection
    }

    /// For another screen to go on with.
    pub fn into_connection(mut self) -> Box<dyn Connection<R>> {
        self.finish_order();
        self.connection
    }

    pub fn situation(&self) -> &Situation {
        self.connection.situation()
    }

    pub fn view(&self) -> &View<R> {
        &self.view
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The log, as far as the table has got.
    pub fn reports(&self) -> Vec<Report> {
        reports(&self.view, &self.connection.record().steps()[..self.shown]).collect()
    }

    /// Whether the rules or a request have something left to do.
    pub fn is_busy(&self) -> bool {
        self.stale || !self.requests.is_empty() || self.has_step()
    }

    pub fn has_step(&self) -> bool {
        self.is_behind() || self.due().is_some()
    }

    fn is_behind(&self) -> bool {
        let recorded = self.connection.record().steps().len();
        self.shown < self.goal.map_or(recorded, |goal| goal.min(recorded))
    }

    /// The phase of the step that the rules must run next, if they must.
    fn due(&self) -> Option<Phase> {
        self.situation().due.filter(|_| self.goal.is_none())
    }

    /// The next step's events, if it is of that phase. An order's own step has no phase, and a step
    /// that is wholly secret has no events.
    pub fn take_step(&mut self, phase: Option<Phase>) -> Option<Vec<R::Event>> {
        let mut events = Vec::new();
        if !self.is_behind() {
            phase.filter(|&phase| self.due() == Some(phase))?;
            self.connection.run_step();
            self.follow_host();
        }
        if self.is_behind() {
            let step = self.connection.record().steps().get(self.shown);
            events.clone_from(&step.filter(|step| step.phase == phase)?.events);
            self.view.apply(&events);
            self.shown += 1;
        }
        self.revision += u64::from(self.due().is_none());
        Some(events)
    }

    /// Whether the entities and the log must be built afresh from the view.
    pub fn take_stale(&mut self) -> bool {
        std::mem::take(&mut self.stale)
    }

    pub fn request(&mut self, request: Request<R>) {
        self.requests.push_back(request);
    }

    pub fn give(&mut self, seat: Seat, input: Input<R>) {
        self.request(Request::Host(Command::Give(seat, input)));
    }

    pub fn is_thinking(&self) -> bool {
        self.thinking.is_some()
    }

    /// Writes the battle, or the campaign that it is part of.
    pub fn save_as(&mut self, path: &Path) -> io::Result<()> {
        self.finish_order();
        self.connection.save_as(path)
    }

    pub fn set_player(&mut self, seat: Seat, player: Controller) {
        self.send(Command::SetPlayer(seat, player));
        let first_person = self.people().next();
        if !self.people().any(|person| person == self.viewer)
            && let Some(person) = first_person
        {
            (self.viewer, self.alone, self.covered) = (person, false, self.situation().has_secrets);
            self.look_again();
        }
    }

    pub fn set_deputy(&mut self, squadron: SquadronId, deputy: Controller) {
        self.send(Command::SetDeputy(squadron, deputy));
    }

    /// Finishes the current order unseen, so that the battle can be saved or left.
    pub fn finish_order(&mut self) {
        if self.goal.is_none() && self.has_step() {
            while self.due().is_some() {
                self.connection.run_step();
                self.follow_host();
            }
            self.look_again();
            self.revision += 1;
        }
    }

    pub(super) fn send(&mut self, command: Command<R>) {
        if let Err(refusal) = self.connection.send(command) {
            self.refusal = Some(refusal.to_string());
        }
        self.follow_host();
        self.revision += u64::from(!self.has_step());
    }

    /// Follows every change at the host.
    fn follow_host(&mut self) {
        if !self.is_guarded() {
            (self.alone, self.watched_by_all) = (false, self.situation().inputs);
        }
        // The end of a battle shows what was hidden.
        let shown_all = self.is_decided() && R::has_secrets(&self.view);
        if shown_all || self.edition != self.connection.edition() {
            self.look_again();
        }
    }

    pub(super) fn is_decided(&self) -> bool {
        R::standing(self.connection.record().view()).verdict.is_some()
    }

    /// Builds the view afresh, as whoever is at the screen may know it.
    pub(super) fn look_again(&mut self) {
        let open = self.open || self.is_decided();
        self.connection.look_as(if open { Role::Referee } else { self.viewer.into() });
        let record = self.connection.record();
        let steps = record.steps();
        self.shown = self.goal.map_or(steps.len(), |goal| goal.min(steps.len()));
        if self.shown == steps.len() {
            self.view.clone_from(record.view());
        } else {
            self.view.clone_from(record.opening());
            steps[..self.shown].iter().for_each(|step| self.view.apply(&step.events));
        }
        (self.edition, self.stale) = (self.connection.edition(), true);
    }
}
