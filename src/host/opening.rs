//! The ways in which a battle comes to have a host.

use std::task::{Poll, ready};

use super::Host;
use crate::{
    Error,
    content::{self, Document, Playable},
    game::{
        AnyJob, Controller, History, Input, Job, Record, Role, Seat, SetupError, ShipRules, Side,
        Tactics, Terms, View,
    },
    lab::{self, Study},
    lesson::LessonRun,
    workshop::{commanders::Homecoming, user_files::UserFiles},
};

impl<R: Tactics> From<History<R>> for Host<R> {
    fn from(history: History<R>) -> Self {
        Self {
            first: 0,
            setup: history.setup().clone(),
            opening: history.opening().clone(),
            terms: history.terms().clone(),
            history,
            journal: None,
            autosave_failure: None,
        }
    }
}

impl<R: Tactics> Host<R> {
    pub fn new(setup: R::Setup, terms: Terms) -> Result<Self, SetupError> {
        History::new(setup, terms).map(Self::from)
    }

    /// The whole of a lesson, to be watched.
    pub fn of_lesson(lesson: &LessonRun<R>) -> Self {
        lesson.history.clone().into()
    }

    /// The lesson from that slide on, to be played.
    pub fn taking_over(lesson: &LessonRun<R>, slide: usize) -> Result<Self, Error> {
        let history = lesson.taken_over(slide);
        history.map(Self::from).map_err(|cause| Error::new("cannot take over", cause))
    }

    /// Whoever holds a host that nobody is playing at, as with a file, has every secret.
    pub fn record(&self) -> Record<R> {
        self.record_for(Role::Referee)
    }

    pub fn record_for(&self, role: Role) -> Record<R> {
        self.history.record_for(role)
    }

    pub fn view(&self) -> View<R> {
        R::view(self.state(), Role::Referee)
    }

    #[cfg(test)]
    pub fn into_history(self) -> History<R> {
        self.history
    }

    pub fn log_text(&self) -> String {
        self.history.log_text(Role::Referee)
    }

    /// For each time that a server gave it dice: the hash of the seed, and each seat's number.
    pub fn hosted_dice(&self) -> Vec<(String, Vec<(Seat, u64)>)> {
        let mut all: Vec<(String, Vec<_>)> = Vec::new();
        for entry in self.history.entries() {
            match (&entry.input, all.last_mut()) {
                (Input::HostedDice(seed), _) => all.push((seed.hash(), Vec::new())),
                (&Input::Mix(number), Some((_, numbers))) => numbers.push((entry.seat, number)),
                _ => {}
            }
        }
        all
    }

    /// Whether a person has given an order from that seat since the last server took the battle up.
    pub fn has_played_at_table(&self, seat: Seat) -> bool {
        let entries = self.history.entries().iter().rev();
        let mut at_table = entries.take_while(|entry| !matches!(entry.input, Input::HostedDice(_)));
        at_table.any(|entry| entry.seat == seat && entry.is_persons_order())
    }

    pub fn fingerprint(&self) -> String {
        self.history.fingerprint()
    }
}

impl<R: Tactics + Playable> Host<R> {
    pub fn of_scenario(
        scenario: &Document,
        seed: u64,
        players: &[Controller],
    ) -> Result<Self, Error> {
        content::new_battle(scenario, seed, players).map(Self::from)
    }

    /// With anything that the user should be told about the file. It keeps its own players unless
    /// others are named.
    pub fn of_save(
        save: &Document,
        players: &[Controller],
    ) -> Result<(Self, Option<&'static str>), Error> {
        let mut loaded = save.as_save()?.load::<R>().map_err(|cause| save.error(cause))?;
        if !players.is_empty() {
            let assigned = R::lineup(loaded.history.state()).assign(players);
            loaded.history.terms_mut().controllers = assigned.map_err(|cause| save.error(cause))?;
        }
        Ok((loaded.history.into(), loaded.notice))
    }
}

/// For the battle lab.
impl<R: Tactics + Playable> Host<R> {
    pub fn for_lab(setup: &R::Setup) -> Result<Self, Error> {
        lab::opening(setup, &[]).map(Self::from)
    }

    /// Its present position, with a computer player for each side.
    pub fn study(&self, players: [Controller; 2], seed: u64) -> Result<Study<R>, Error> {
        let players = R::lineup(self.state()).by_seat(players);
        Study::new(self.history.clone(), &players, seed)
    }

    /// The job of playing one of a study's battles again.
    pub fn replaying(study: &Study<R>, number: u64) -> AnyJob<Result<Self, Error>> {
        let mut playing =
            study.start_of(number).map(|start| Self::from(start).playing_while(|_| true));
        Box::new(move || {
            let (host, result) = ready!(playing.as_mut().map_err(|error| error.clone())?.resume());
            Poll::Ready(result.map(|()| host).map_err(super::Refusal::of_computer))
        })
    }
}

impl<R: ShipRules> Host<R> {
    pub fn homecoming(&self, side: Side, user_files: &UserFiles) -> Homecoming<R> {
        Homecoming::of(&self.history, side, user_files)
    }
}
