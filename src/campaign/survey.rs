//! How wars between computer players go, for the tests and the benchmark that hold the built-in ones to account.

use std::{
    fmt,
    time::{Duration, Instant},
};

use super::{
    StarCruiser,
    events::Event,
    scenario::Setup,
    state::{Stage, State},
};
use crate::{
    Error,
    ai::Trial,
    content::{Document, Playable},
    game::{Controller, Reason, Ruleset, RulesetId, SeededDice, Side, Status},
};

/// A war ends quietly if this many weeks at its end have no battle and no landing.
const QUIET_WEEKS: u16 = 3;

/// Each is a count of wars, unless it says otherwise.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    pub wars: u32,
    /// By side.
    pub wins: [u32; 2],
    pub objective_taken: u32,
    pub annihilated: u32,
    pub ended_quietly: u32,
    pub weeks: u32,
    pub battles: u32,
    /// Of the battles: those to which the attacker brought a transport, and those to which the defender did.
    pub with_transports: [u32; 2],
    /// The most time that the computer took over one week.
    pub longest_week: Duration,
}

impl fmt::Display for Survey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [objective, annihilated, quiet] =
            [self.objective_taken, self.annihilated, self.ended_quietly]
                .map(|wars| 100.0 * self.share(wars));
        let [attacker, defender] =
            self.with_transports.map(|count| 100 * count / self.battles.max(1));
        write!(
            f,
            "in {} wars the first side scores {:.1}%. {objective:.0}% end by an objective, {annihilated:.0}% with no ships, \
             and {quiet:.0}% quietly. A war has {:.1} weeks and {:.1} battles. The attacker has a transport in {attacker}% \
             of those, and the defender in {defender}%. The longest week takes {:.2?}",
            self.wars,
            100.0 * self.score(0),
            self.share(self.weeks),
            self.share(self.battles),
            self.longest_week,
        )
    }
}

impl Survey {
    /// Of a built-in campaign or a file, with its battles in that system.
    pub fn of(
        campaign: &str,
        tabletop: &str,
        players: [&str; 2],
        seeds: std::ops::Range<u64>,
    ) -> Result<Self, Error> {
        let mut setup = StarCruiser::setup_in(&Document::find(campaign)?)?;
        setup.scenario.tabletop = RulesetId::try_from(tabletop.to_owned())
            .map_err(|cause| Error::new("the tabletop", cause))?;
        let (setup, mut survey) = (StarCruiser::after_changes(setup)?, Self::default());
        let players = players.map(|name| clap::ValueEnum::from_str(name, true));
        let [Ok(first), Ok(second)] = players else {
            return Err(Error::new("the players", "there is no such player"));
        };
        seeds.into_iter().try_for_each(|seed| survey.play(&setup, [first, second], seed))?;
        Ok(survey)
    }

    /// With a draw as half.
    pub fn score(&self, side: usize) -> f64 {
        0.5 + (self.share(self.wins[side]) - self.share(self.wins[1 - side])) / 2.0
    }

    pub fn share(&self, wars: u32) -> f64 {
        f64::from(wars) / f64::from(self.wars)
    }

    fn play(&mut self, setup: &Setup, players: [Controller; 2], seed: u64) -> Result<(), Error> {
        let opening =
            StarCruiser::start(setup).map_err(|cause| Error::new("the campaign", cause))?;
        let (mut trial, mut dice) = (Trial::<StarCruiser>::new(opening), SeededDice::new(seed));
        trial.random_seed.seed = seed;
        let (mut status, mut last_action) = (StarCruiser::status(&trial.state), 0);
        let (mut week, mut began) = (0, Instant::now());
        while let Status::Awaiting(seat) = status {
            let mut watch = |state: &State, event: &Event| {
                if matches!(event, Event::BattleEnded { .. } | Event::Landed { .. }) {
                    last_action = state.world.week;
                }
                self.note_battle(state, event);
            };
            status = trial
                .play((seat, players[seat.index()]), &mut dice, &mut watch)
                .map_err(|cause| Error::new("the computer", cause))?;
            self.longest_week = self.longest_week.max(began.elapsed());
            if week != trial.state.world.week {
                (week, began) = (trial.state.world.week, Instant::now());
            }
        }
        let verdict = trial.state.standing.verdict;
        let ended_by = |reason| u32::from(verdict.is_some_and(|verdict| verdict.reason == reason));
        (self.wars, self.weeks) = (self.wars + 1, self.weeks + u32::from(week));
        self.objective_taken += ended_by(Reason::ObjectiveMet);
        self.annihilated += ended_by(Reason::NoShipsLeft);
        self.ended_quietly += u32::from(week - last_action >= QUIET_WEEKS);
        verdict
            .and_then(|verdict| verdict.winner)
            .into_iter()
            .for_each(|side| self.wins[side.index()] += 1);
        Ok(())
    }

    fn note_battle(&mut self, state: &State, event: &Event) {
        let (Event::BattleEnded { fought, .. }, Stage::Table(meeting) | Stage::Quick(meeting)) =
            (event, state.stage)
        else {
            return;
        };
        let has_transport = |side: Side| {
            fought[side.index()].iter().any(|&ship| !state.roster.kind(ship).is_warship)
        };
        self.battles += 1;
        for (count, side) in
            self.with_transports.iter_mut().zip([meeting.attacker, meeting.attacker.enemy()])
        {
            *count += u32::from(has_transport(side));
        }
    }
}
