//! The systems that take orders and run the rules.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Battle, Log, Request, Resolve,
    cue::{Cue, Pace},
    units::Units,
};
use crate::{
    ai,
    app::tabletop::Tabletop,
    game::{Controller, Phase, Status},
};

/// Long enough to read a roll that has no other animation.
const ROLL_SECONDS: f32 = 0.45;
const COMPUTER_PAUSE_SECONDS: f32 = 0.12;

pub fn initiative<R: Tabletop>(mut referee: Referee<R>) {
    referee.run(Phase::Initiative);
}

pub fn movement<R: Tabletop>(mut referee: Referee<R>) {
    referee.run(Phase::Movement);
}

pub fn firing<R: Tabletop>(mut referee: Referee<R>) {
    referee.run(Phase::Firing);
}

pub fn damage<R: Tabletop>(mut referee: Referee<R>) {
    referee.run(Phase::Damage);
}

/// Loops the phase systems until a decision is awaited, or a step needs time to be seen.
pub fn resolve<R: Tabletop>(world: &mut World) {
    let progress = |world: &World| {
        world.resource::<Battle<R>>().history.entries().last().map(|entry| entry.events.len())
    };
    while matches!(world.resource::<Battle<R>>().history.status(), Status::Due(_)) {
        let before = progress(world);
        world.run_schedule(Resolve);
        if progress(world) == before {
            return;
        }
    }
}

pub fn keep_time(time: Res<Time>, mut pace: ResMut<Pace>) {
    pace.pass(time.delta_secs());
}

pub fn ask_computer<R: Tabletop>(mut battle: ResMut<Battle<R>>, mut pace: ResMut<Pace>) {
    if battle.is_busy() {
        return;
    }
    if battle.awaited_person().is_some() {
        pace.skipping = false;
    } else if pace.is_free()
        && !battle.covered
        && let Some((seat, order)) = ai::next_order(&battle.history)
    {
        battle.request(Request::Order(seat, order));
        pace.hold(COMPUTER_PAUSE_SECONDS);
    }
}

/// After an order that rolled no dice there is nothing to stay and read, so the cover comes by itself.
pub fn cover_unprompted<R: Tabletop>(mut battle: ResMut<Battle<R>>, pace: Res<Pace>) {
    let last_order = battle.history.entries().len().saturating_sub(1);
    if battle.hand_over().is_some() && pace.is_free() && !battle.history.rolled_since(last_order) {
        battle.covered = true;
    }
}

pub fn take_request<R: Tabletop>(mut referee: Referee<R>) {
    let battle = &mut *referee.battle;
    if matches!(battle.history.status(), Status::Due(_)) {
        return;
    }
    let done = match battle.requests.pop_front() {
        None => return,
        Some(Request::Cover) => return battle.covered = true,
        Some(Request::TakeSeat) => {
            battle.viewer = battle.awaited_person().unwrap_or(battle.viewer);
            battle.view = R::view(battle.history.state(), battle.viewer);
            (battle.covered, battle.alone) = (false, R::has_secrets(&battle.view));
            battle.revision += 1;
            return referee.rebuild();
        }
        Some(Request::Order(seat, order)) => {
            if battle.history.controller(seat) == Controller::Human {
                *referee.pace = Pace::default();
            }
            let events = battle.history.begin(seat, order).map(<[_]>::to_vec);
            events.map_err(|refusal| refusal.to_string())
        }
        Some(Request::Undo) => {
            battle.stale = true;
            battle.history.undo().map(|()| Vec::new()).map_err(|refusal| refusal.to_string())
        }
        Some(Request::Redo) => {
            battle.stale = true;
            battle.history.redo();
            Ok(Vec::new())
        }
    };
    match done {
        Ok(events) => referee.show(&events),
        Err(refusal) => battle.refusal = Some(refusal),
    }
}

pub fn rebuild<R: Tabletop>(mut referee: Referee<R>) {
    if referee.battle.stale {
        referee.rebuild();
    }
}

#[derive(SystemParam)]
pub struct Referee<'w, 's, R: Tabletop> {
    battle: ResMut<'w, Battle<R>>,
    units: Units<'w, 's>,
    log: ResMut<'w, Log>,
    pace: ResMut<'w, Pace>,
    cues: MessageWriter<'w, Cue>,
}

impl<R: Tabletop> Referee<'_, '_, R> {
    /// Runs a step, if one of this phase is due.
    fn run(&mut self, phase: Phase) {
        if self.pace.is_free()
            && let Some(events) = self.battle.history.step(phase).map(<[_]>::to_vec)
        {
            self.show(&events);
        }
    }

    /// Builds the entities and the log from the viewer's view, after a load, an undo or a hand-over.
    fn rebuild(&mut self) {
        self.battle.stale = false;
        let Battle { view, history, .. } = &*self.battle;
        self.units.rebuild(R::forces(view));
        self.log.0 = history.events().filter_map(|event| R::report(view, event)).collect();
        *self.pace = Pace::default();
    }

    /// Applies new events to the components, the log and the table.
    fn show(&mut self, events: &[R::Event]) {
        self.battle.changed();
        if self.battle.stale {
            return self.rebuild();
        }
        let (view, tempo) = (&self.battle.view, R::tempo(&self.battle.view));
        for event in events {
            R::project(view, event, &mut self.units);
            if let Some(report) = R::report(view, event) {
                self.pace.hold(if report.roll.is_some() { ROLL_SECONDS / tempo } else { 0.0 });
                self.log.0.push(report);
            }
            if let Some(cue) = R::cue(view, event).filter(|_| !self.pace.skipping) {
                self.pace.hold(cue.seconds() / tempo);
                self.cues.write(cue);
            }
        }
    }
}
