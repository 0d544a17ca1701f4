//! The systems that take orders from the people at the screen and from the computer.

use bevy::prelude::*;

use super::{Battle, Request, ShownLog, computer_task::ComputerTask};
use crate::{
    app::{table::pace::Pace, tabletop::Tabletop},
    host::Command,
};

const COMPUTER_PAUSE_SECONDS: f32 = 0.12;

pub fn keep_time(time: Res<Time>, mut pace: ResMut<Pace>) {
    pace.pass(time.delta_secs());
}

pub fn hear_host<R: Tabletop>(mut battle: ResMut<Battle<R>>) {
    battle.poll();
}

pub fn ask_computer<R: Tabletop>(mut battle: ResMut<Battle<R>>, mut pace: ResMut<Pace>) {
    if battle.is_busy() || battle.goal.is_some() || battle.paused || battle.is_held() {
        return;
    }
    let revision = battle.revision;
    if battle.awaited_person().is_some() || battle.is_elsewhere() {
        battle.thinking = None;
        if pace.skipping {
            pace.restart();
        }
    } else if battle.thinking.is_none() {
        // It thinks while the last order is still being shown.
        let job = battle.connection.computer_job();
        battle.thinking = job.map(|job| ComputerTask::begin(revision, job));
    } else if pace.is_free()
        && !battle.is_covered()
        && let Some(commands) = ComputerTask::collect(&mut battle.thinking, revision)
    {
        battle.requests.extend(commands.into_iter().map(Request::Host));
        pace.hold(COMPUTER_PAUSE_SECONDS);
    }
}

/// After an order that rolled no dice there is nothing to stay and read, so the cover comes by itself.
pub fn cover_unprompted<R: Tabletop>(mut battle: ResMut<Battle<R>>, pace: Res<Pace>) {
    if battle.hand_over().is_some() && pace.is_free() && !battle.situation().last_had_dice {
        battle.covered = true;
    }
}

pub fn take_request<R: Tabletop>(
    mut battle: ResMut<Battle<R>>,
    mut pace: ResMut<Pace>,
    mut log: ResMut<ShownLog>,
) {
    if battle.has_step() || battle.is_unconfirmed() {
        return;
    }
    match battle.requests.pop_front() {
        None => {}
        Some(Request::Cover) => battle.covered = true,
        Some(Request::TakeSeat) => battle.take_seat(),
        Some(Request::Host(command)) => {
            let by_person = matches!(command, Command::Give(..) | Command::Wish(..));
            if by_person {
                pace.restart();
                log.old = log.log.lines().len();
            }
            pace.by_person = by_person;
            battle.send(command);
        }
    }
}
