//! The window's end of a connection: the view that is on the table, and the steps still to show.

use std::{collections::VecDeque, io, path::Path};

use bevy::prelude::*;

use super::{ShownLog, computer_task::ComputerTask};
use crate::{
    content::lesson::LessonFile,
    disk,
    game::{Controller, Input, Phase, Seat, SquadronId, Tactics, View},
    host::{Command, Connection, Situation},
    lesson::Coach,
};

pub const KEPT_ELSEWHERE: &str = "the server keeps this battle’s secrets until it is over";

pub enum Request<R: Tactics> {
    Host(Command<R>),
    /// Cover the screen for the next player.
    Cover,
    /// The next player is at the screen.
    TakeSeat,
}

/// What a battle keeps of the lesson that it came from.
#[derive(Clone, Default)]
pub struct Guidance {
    pub coach: Option<Coach>,
    pub next_lesson: Option<LessonFile>,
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
    /// What is shown is for anyone, so it has no secret of either side until the battle is over.
    pub(super) public: bool,
    /// The seat whose knowledge the screen shows.
    pub(super) viewer: Seat,
    /// Nothing may be shown until the next player says that they are at the screen.
    pub(super) covered: bool,
    /// The referee is looking at everything, and the players' view waits as it was.
    pub(super) refereeing: bool,
    /// The other side has been asked to look away.
    pub(super) alone: bool,
    /// How many inputs there had been when it was asked to.
    pub(super) alone_since: usize,
    /// Both sides are watching a battle that has secrets, so the table shows a watcher's view.
    pub(super) shared: bool,
    /// The steps before this one are being shown to someone who was looking away.
    pub(super) recap_end: usize,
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
    pub guidance: Guidance,
}

impl<R: Tactics> Battle<R> {
    pub fn new(connection: Box<dyn Connection<R>>) -> Self {
        let mut battle = Self {
            edition: connection.edition(),
            shown: 0,
            view: connection.record().opening().clone(),
            goal: None,
            open: false,
            public: false,
            viewer: connection.situation().first_viewer(),
            covered: false,
            refereeing: false,
            alone: false,
            alone_since: 0,
            shared: false,
            recap_end: 0,
            watched_by_all: 0,
            requests: VecDeque::new(),
            thinking: None,
            paused: false,
            stale: true,
            revision: 0,
            refusal: None,
            guidance: default(),
            connection,
        };
        battle.shared = battle.should_share();
        // A player who comes back to a table elsewhere is shown what they have missed.
        let seen = battle.situation().after_last_by[0];
        let is_back = battle.is_elsewhere() && seen > 0 && !battle.is_decided();
        battle.look_from(if is_back { seen } else { usize::MAX });
        battle.covered = battle.is_hotseat() && battle.is_guarded() && !battle.shared;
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
    pub fn log(&self) -> ShownLog {
        let (record, side) = (self.connection.record(), R::lineup(&self.view).side_of(self.viewer));
        let last_order = self.situation().after_last_by[side.index()].saturating_sub(1);
        let (old_steps, mut log) =
            (self.connection.steps_of(last_order).min(self.shown), record.blank_log());
        record.tell(0..old_steps, &self.view, &mut log);
        let old = log.lines().len();
        record.tell(old_steps..self.shown, &self.view, &mut log);
        ShownLog { log, old }
    }

    /// Whether everything waits for a tip to be read.
    pub fn is_held(&self) -> bool {
        self.goal.is_none()
            && self.guidance.coach.as_ref().is_some_and(|coach| coach.unread().is_some())
    }

    /// Whether the rules or a request have something left to do.
    pub fn is_busy(&self) -> bool {
        self.stale || !self.requests.is_empty() || self.has_step() || self.is_unconfirmed()
    }

    pub fn is_elsewhere(&self) -> bool {
        self.situation().elsewhere.is_some()
    }

    /// Whether a host elsewhere has yet to answer the last order.
    pub fn is_unconfirmed(&self) -> bool {
        self.situation().elsewhere.is_some_and(|elsewhere| elsewhere.is_unconfirmed)
    }

    /// Changes whenever the player's controls must begin afresh.
    pub fn decision(&self) -> u64 {
        let asked = self.situation().elsewhere.filter(|_| self.turn().is_some());
        asked.map_or(self.revision, |elsewhere| u64::MAX - elsewhere.decision)
    }

    /// Takes in whatever a host elsewhere has sent.
    pub(super) fn poll(&mut self) {
        if self.connection.poll() {
            self.follow_host();
            self.revision += u64::from(!self.has_step());
        }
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
        if self.is_held() {
            return None;
        }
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
            if let Some(coach) = self.guidance.coach.as_mut().filter(|_| self.goal.is_none()) {
                events.iter().for_each(|event| coach.notice::<R>(&self.view, event));
            }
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
        self.request(Request::Host(match input {
            Input::Order(wish) if self.is_shared() => Command::Wish(seat, wish),
            input => Command::Give(seat, input),
        }));
    }

    pub fn is_thinking(&self) -> bool {
        self.thinking.is_some()
    }

    /// Writes the battle, or the campaign that it is part of.
    pub fn save_as(&mut self, path: &Path) -> io::Result<()> {
        self.finish_order();
        let text = self.connection.save_text().ok_or_else(|| io::Error::other(KEPT_ELSEWHERE))?;
        disk::write(path, text.as_bytes())
    }

    pub fn set_player(&mut self, seat: Seat, player: Controller) {
        self.send(Command::SetPlayer(seat, player));
        let first_person = self.people().next();
        if !self.people().any(|person| person == self.viewer)
            && let Some(person) = first_person
        {
            (self.viewer, self.alone) = (person, false);
            self.covered = self.situation().has_secrets && !self.shared;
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
        self.follow_seating();
        // The end of a battle shows what was hidden.
        let shown_all = self.is_decided() && R::has_secrets(&self.view) && !self.is_elsewhere();
        if shown_all || self.edition != self.connection.edition() {
            self.look_again();
        }
    }

    pub(super) fn is_decided(&self) -> bool {
        R::standing(self.connection.record().view()).verdict.is_some()
    }

    /// Builds the view afresh, as whoever is at the screen may know it.
    pub(super) fn look_again(&mut self) {
        self.look_from(usize::MAX);
    }

    /// As [`Self::look_again`], and leaves all that came after that many inputs to be shown again.
    pub(super) fn look_from(&mut self, inputs: usize) {
        self.connection.look_as(self.role());
        let record = self.connection.record();
        let steps = record.steps();
        self.shown = self.goal.unwrap_or(self.connection.steps_of(inputs)).min(steps.len());
        self.recap_end =
            if self.goal.is_none() && self.shown < steps.len() { steps.len() } else { 0 };
        if self.shown == steps.len() {
            self.view.clone_from(record.view());
        } else {
            self.view.clone_from(record.opening());
            steps[..self.shown].iter().for_each(|step| self.view.apply(&step.events));
        }
        (self.edition, self.stale) = (self.connection.edition(), true);
    }
}
