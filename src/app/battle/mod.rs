//! The battle as an ECS game: entities for squadrons and ships, and a system for each phase.
//! Nothing here needs a window.

pub mod components;

mod playback;
pub mod seating;
pub mod spawn;
pub mod steps;
mod systems;
pub mod thought;

#[cfg(test)]
mod tests;

use std::{collections::VecDeque, io, path::Path};

use bevy::prelude::*;

use super::{
    table::{pace::Pace, units::UnitIndex},
    tabletop::Tabletop,
};
use crate::{
    ai::{self, Tactics},
    campaign::excerpt::Surroundings,
    game::{
        Controller, History, Input, Phase, Report, Ruleset, Seat, SquadronId, Status,
        save::{Autosave, Journal, save_as},
    },
    lesson::Coach,
};
use seating::{is_guarded, is_hotseat, people};
use thought::Thought;

/// All that changes the battle in a frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct BattleSystems;

pub fn plugin<R: Tabletop>(app: &mut App) {
    app.init_resource::<UnitIndex>().init_resource::<Pace>().init_resource::<Log>();
    app.add_plugins((steps::plugin::<R>, R::plugin));
    let frame = (
        spawn::restart_if_stale::<R>,
        systems::keep_time,
        systems::ask_computer::<R>,
        systems::cover_unprompted::<R>,
        systems::take_request::<R>,
        steps::resolve::<R>,
    );
    app.add_systems(
        Update,
        frame.chain().run_if(resource_exists::<Battle<R>>).in_set(BattleSystems),
    );
}

/// The battle so far in words, as the viewing seat may know it.
#[derive(Resource, Default)]
pub struct Log(pub Vec<Report>);

pub enum Request<R: Ruleset> {
    Give(Seat, Input<R>),
    /// As the computer gives it.
    Automatic(Seat, Input<R>),
    Undo,
    Redo,
    /// Cover the screen for the next player.
    Cover,
    /// The next player is at the screen.
    TakeSeat,
}

/// The campaign that a battle is part of. It is what gets saved.
pub struct Enclosure<R: Ruleset> {
    pub around: Surroundings,
    pub follow: fn(&mut Surroundings, &History<R>),
    /// The campaign's tips, for afterwards.
    pub coach: Option<Coach>,
}

#[derive(Resource)]
pub struct Battle<R: Ruleset> {
    history: History<R>,
    /// The seat whose knowledge the screen shows.
    viewer: Seat,
    view: R::State,
    /// Nothing may be shown until the next player says that they are at the screen.
    covered: bool,
    /// The other side has been asked to look away.
    alone: bool,
    /// How many orders everyone has watched.
    watched_by_all: usize,
    /// While it is being watched and not played, `history` is the start of a record.
    playback: Option<playback::Playback<R>>,
    requests: VecDeque<Request<R>>,
    /// The events of the last order, until a system takes them.
    own_step: Option<Vec<R::Event>>,
    /// A person's seat is awaited, but for squadrons that they have handed to the computer.
    deputys_turn: bool,
    thought: Option<Thought<(Seat, Vec<R::Order>)>>,
    /// The computer gives no order for now.
    pub paused: bool,
    /// The entities and the log must be built afresh.
    stale: bool,
    /// Counts the decisions reached.
    revision: u64,
    autosave: Option<Journal>,
    pub campaign: Option<Enclosure<R>>,
    /// Why the last autosave failed, if it did.
    pub autosave_failure: Option<String>,
    /// Why the last request was refused, until the screen takes it.
    pub refusal: Option<String>,
}

impl<R: Tactics> Battle<R> {
    pub fn new(history: History<R>, autosave: Option<Journal>) -> Self {
        let viewer = match history.status() {
            Status::Awaiting(seat) if history.controller(seat) == Controller::Human => Some(seat),
            _ => people(&history).next(),
        };
        let viewer = viewer.unwrap_or(Seat(0));
        Self {
            covered: is_hotseat(&history) && is_guarded(&history),
            alone: false,
            watched_by_all: 0,
            view: R::view(history.state(), viewer),
            deputys_turn: ai::is_deputys_turn(&history),
            thought: None,
            paused: false,
            history,
            viewer,
            playback: None,
            requests: VecDeque::new(),
            own_step: None,
            stale: true,
            revision: 0,
            autosave,
            campaign: None,
            autosave_failure: None,
            refusal: None,
        }
    }

    pub fn history(&self) -> &History<R> {
        &self.history
    }

    pub fn view(&self) -> &R::State {
        &self.view
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn people(&self) -> impl Iterator<Item = Seat> {
        people(&self.history)
    }

    /// Whether the rules or a request have something left to do.
    pub fn is_busy(&self) -> bool {
        self.stale || !self.requests.is_empty() || self.has_step()
    }

    pub fn has_step(&self) -> bool {
        let catching_up = self.playback.as_ref().is_some_and(|playback| playback.is_behind());
        self.own_step.is_some() || self.due().is_some() || catching_up
    }

    /// The next step's events, if it is of that phase. An order's own step has no phase.
    pub fn take_step(&mut self, phase: Option<Phase>) -> Option<Vec<R::Event>> {
        if self.own_step.is_some() {
            return self.own_step.take_if(|_| phase.is_none());
        }
        if self.playback.is_none() {
            let events = self.history.step(phase?)?.to_vec();
            self.changed();
            return Some(events);
        }
        let due = if let Status::Due(due) = self.history.status() { Some(due) } else { None };
        if due != phase {
            return None;
        }
        let events = self.play_step()?.to_vec();
        self.look_again();
        Some(events)
    }

    /// Whether the entities and the log must be built afresh from the view.
    pub fn take_stale(&mut self) -> bool {
        self.own_step.take_if(|_| self.stale);
        std::mem::take(&mut self.stale)
    }

    pub fn reports(&self) -> Vec<Report> {
        self.history.reports(&self.view).collect()
    }

    /// The phase of the step that the rules must run next, if they must.
    fn due(&self) -> Option<Phase> {
        let Status::Due(phase) = self.history.status() else { return None };
        self.playback.is_none().then_some(phase)
    }

    pub fn request(&mut self, request: Request<R>) {
        self.requests.push_back(request);
    }

    pub fn is_thinking(&self) -> bool {
        self.thought.is_some()
    }

    pub fn autosave(&self) -> Option<&Autosave> {
        self.autosave.as_ref().map(Journal::autosave)
    }

    /// Writes the battle, or the campaign that it is part of.
    pub fn save_as(&mut self, path: &Path) -> io::Result<()> {
        self.finish_order();
        match &self.campaign {
            Some(campaign) => save_as(&campaign.around.war, path),
            None => save_as(&self.history, path),
        }
    }

    pub fn set_player(&mut self, seat: Seat, player: Controller) {
        self.history.set_controller(seat, player);
        let first_person = self.people().next();
        if self.history.controller(self.viewer) != Controller::Human
            && let Some(person) = first_person
        {
            (self.viewer, self.stale) = (person, true);
            (self.alone, self.covered) = (false, R::has_secrets(self.history.state()));
        }
        self.changed();
    }

    pub fn set_deputy(&mut self, squadron: SquadronId, deputy: Controller) {
        self.history.set_deputy(squadron, deputy);
        self.changed();
    }

    /// Takes up a history that has been played on from this one, out of sight.
    pub fn catch_up(&mut self, history: History<R>) {
        (self.history, self.stale) = (history, true);
        self.changed();
    }

    /// Finishes the current order unseen, so that the battle can be saved or left.
    pub fn finish_order(&mut self) {
        while let Some(phase) = self.due() {
            self.history.step(phase);
            self.stale = true;
            self.changed();
        }
    }

    /// Follows every change to the history.
    fn changed(&mut self) {
        let state = self.history.state();
        if !is_guarded(&self.history) {
            // The end of a battle shows what was hidden.
            self.stale |= R::has_secrets(&self.view) && R::standing(state).verdict.is_some();
            (self.alone, self.watched_by_all) = (false, self.history.entries().len());
        }
        self.view = R::view(self.history.state(), self.viewer);
        if self.due().is_some() {
            return;
        }
        self.revision += 1;
        self.deputys_turn = ai::is_deputys_turn(&self.history);
        if let Some(Enclosure { around, follow, .. }) = &mut self.campaign {
            follow(around, &self.history);
        }
        if let Some(journal) = &mut self.autosave {
            let failure = match &self.campaign {
                Some(campaign) => journal.sync(&campaign.around.war).err(),
                None => journal.sync(&self.history).err(),
            };
            let place = journal.autosave().place().display();
            self.autosave_failure =
                failure.map(|cause| format!("Cannot autosave to {place}: {cause}."));
        }
    }
}
