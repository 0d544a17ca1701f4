//! The systems that take orders and run the rules.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Battle, Log, Request, Resolve,
    cue::{Cue, Pace},
    seating::is_guarded,
    thought::Thought,
    units::Units,
};
use crate::{
    ai::Question,
    app::tabletop::Tabletop,
    game::{Input, Phase},
};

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
        world.resource::<Battle<R>>().history.entries().last().map(|entry| entry.steps.len())
    };
    while world.resource::<Battle<R>>().due().is_some() {
        let before = progress(world);
        world.run_schedule(Resolve);
        if progress(world) == before {
            return;
        }
    }
}

/// Shows the steps of a record that is being watched, each when the last has been seen.
pub fn play_back<R: Tabletop>(mut referee: Referee<R>) {
    while referee.pace.is_free()
        && let Some(events) = referee.battle.play_step().map(<[_]>::to_vec)
    {
        referee.battle.look_again();
        referee.act_out(&events);
    }
}

pub fn keep_time(time: Res<Time>, mut pace: ResMut<Pace>) {
    pace.pass(time.delta_secs());
}

pub fn ask_computer<R: Tabletop>(mut battle: ResMut<Battle<R>>, mut pace: ResMut<Pace>) {
    if battle.is_busy() || battle.playback.is_some() || battle.paused {
        return;
    }
    let revision = battle.revision;
    if battle.awaited_person().is_some() {
        battle.thought = None;
        pace.skipping = false;
    } else if let Some(wanted) = battle.history.wanted() {
        // The computer has no dice of its own to throw.
        battle.request(Request::Automatic(wanted.roll.seat, Input::RealDice(false)));
    } else if battle.thought.is_none() {
        // It thinks while the last order is still being shown.
        let think = |question: Question<R>| {
            Thought::begin(revision, move || (question.seat, question.answer()))
        };
        battle.thought = Question::of(&battle.history).map(think);
    } else if pace.is_free()
        && !battle.covered
        && let Some((seat, plan)) = Thought::collect(&mut battle.thought, revision)
    {
        plan.into_iter()
            .for_each(|order| battle.request(Request::Automatic(seat, Input::Order(order))));
        pace.hold(COMPUTER_PAUSE_SECONDS);
    }
}

/// After an order that rolled no dice there is nothing to stay and read, so the cover comes by itself.
pub fn cover_unprompted<R: Tabletop>(mut battle: ResMut<Battle<R>>, pace: Res<Pace>) {
    let last_order = battle.history.entries().len().saturating_sub(1);
    let typed =
        battle.history.entries().last().is_some_and(|entry| matches!(entry.input, Input::Faces(_)));
    if battle.hand_over().is_some()
        && pace.is_free()
        && !typed
        && !battle.history.rolled_since(last_order)
    {
        battle.covered = true;
    }
}

pub fn take_request<R: Tabletop>(mut referee: Referee<R>) {
    let battle = &mut *referee.battle;
    if battle.due().is_some() {
        return;
    }
    let done = match battle.requests.pop_front() {
        None => return,
        Some(Request::Cover) => return battle.covered = true,
        Some(Request::TakeSeat) => {
            battle.viewer = battle.awaited_person().unwrap_or(battle.viewer);
            battle.look_again();
            (battle.covered, battle.alone) = (false, is_guarded(battle.record()));
            return referee.rebuild();
        }
        Some(Request::Give(seat, input)) => {
            referee.pace.restart();
            referee.pace.bidden = true;
            battle.history.begin(seat, input).map(<[_]>::to_vec)
        }
        Some(Request::Automatic(seat, input)) => {
            referee.pace.bidden = false;
            let events = battle.history.begin(seat, input).map(<[_]>::to_vec);
            events.inspect(|_| battle.history.mark_automatic())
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
        self.log.0 = history.reports(view).collect();
        self.pace.restart();
    }

    /// Follows new events, which may show what was hidden.
    fn show(&mut self, events: &[R::Event]) {
        self.battle.changed();
        if self.battle.stale {
            return self.rebuild();
        }
        self.act_out(events);
    }

    /// Applies events to the components, the log and the table.
    fn act_out(&mut self, events: &[R::Event]) {
        let (view, tempo) = (&self.battle.view, R::tempo(&self.battle.view));
        for event in events {
            R::project(view, event, &mut self.units);
            let report = R::report(view, event);
            let dice = report.as_ref().and_then(|report| report.roll.as_ref()).map(|_| Cue::Dice);
            self.log.0.extend(report);
            let watched = self.pace.is_watched();
            for cue in dice.into_iter().chain(R::cue(view, event)).filter(|_| watched) {
                self.pace.hold(cue.seconds() / tempo);
                self.cues.write(cue);
            }
        }
    }
}
