//! The systems that take orders from the people at the screen and from the computer.

use bevy::prelude::*;

use super::{Battle, Request, seating::is_guarded, thought::Thought};
use crate::{
    ai::Question,
    app::{table::pace::Pace, tabletop::Tabletop},
    game::Input,
};

const COMPUTER_PAUSE_SECONDS: f32 = 0.12;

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

pub fn take_request<R: Tabletop>(mut battle: ResMut<Battle<R>>, mut pace: ResMut<Pace>) {
    let battle = &mut *battle;
    if battle.due().is_some() || battle.own_step.is_some() {
        return;
    }
    let done = match battle.requests.pop_front() {
        None => return,
        Some(Request::Cover) => return battle.covered = true,
        Some(Request::TakeSeat) => {
            battle.viewer = battle.awaited_person().unwrap_or(battle.viewer);
            battle.look_again();
            (battle.covered, battle.alone) = (false, is_guarded(battle.record()));
            return battle.stale = true;
        }
        Some(Request::Give(seat, input)) => {
            pace.restart();
            pace.bidden = true;
            battle.history.begin(seat, input).map(<[_]>::to_vec)
        }
        Some(Request::Automatic(seat, input)) => {
            pace.bidden = false;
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
        Ok(events) => {
            battle.own_step = Some(events);
            battle.changed();
        }
        Err(refusal) => battle.refusal = Some(refusal),
    }
}
