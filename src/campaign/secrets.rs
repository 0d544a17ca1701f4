//! What a side knows of the other: the one place where the rest is taken out of views and events.

use serde::{Deserialize, Serialize};

use super::{
    events::{Change, Event},
    mines,
    state::{Duty, Force, ForceId, Stage, State, Turn},
    text,
    week::WeekEndTask,
};
use crate::{
    game::{Role, Ruleset, Side, SquadronId},
    rules::{
        each,
        star_cruiser::{Points, average_signature},
    },
};

/// What a view keeps of the things that it hides.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hidden {
    /// A watcher has no side.
    pub viewer: Option<Side>,
    /// By side. Every roll for initiative shows it.
    fastest: [Points; 2],
    /// A contact shows its own.
    signatures: Vec<(ForceId, u8)>,
}

pub fn is_map_secret(state: &State) -> bool {
    !state.roster.options().open_table && state.standing.verdict.is_none()
}

/// A copy with all that `role` may not know taken out.
pub fn seen_by(state: &State, role: Role) -> State {
    let mut view = match role {
        Role::Referee => state.clone(),
        role => of_map(&state.up_to_date(), side_of(state, role)),
    };
    view.roster.put_in_view();
    if let Some(battle) = view.battle.as_deref_mut() {
        each!(R, battle = battle => R::conceal(battle, role));
    }
    view
}

fn side_of(state: &State, role: Role) -> Option<Side> {
    let Role::Player(seat) = role else { return None };
    Some(state.roster.lineup.side_of(seat))
}

/// The story is told as the log tells it, and the changes are those between the seat's two views.
pub fn redact(view: &State, role: Role, events: &[Event], state: &State) -> Vec<Event> {
    let (side, next) = (side_of(state, role), seen_by(state, role));
    let told = |event: &Event| match *event {
        // Which task force did it is not known.
        Event::Swept { side: sweeper, star, .. } if !view.is_privy_to(sweeper) => {
            Some(Event::Swept { side: sweeper, force: SquadronId(0), star })
        }
        Event::TurnEnded(ended) => {
            (Some(ended) == side || next.stage != view.stage).then(|| event.clone())
        }
        // The enemy sees what becomes of a task force that it has found.
        Event::Split { force, .. } | Event::Merged { force, .. } | Event::Docked { force, .. } => {
            view.force(force).filter(|force| !force.ships.is_empty()).map(|_| event.clone())
        }
        Event::Parley(_) => Some(event.clone()),
        _ => text::report(view, event).map(|_| event.clone()),
    };
    let mut seen: Vec<_> = events.iter().filter_map(told).collect();
    for (star, (known, now)) in view.world.mines.iter().zip(&next.world.mines).enumerate() {
        let is_found =
            |side: &Side| !next.is_privy_to(*side) && now[side.index()] && !known[side.index()];
        seen.extend(
            Side::BOTH.into_iter().filter(is_found).map(|side| Event::MinesFound { side, star }),
        );
    }
    let changes = Change::between(&view.world, &next.world);
    seen.extend((!changes.is_empty()).then_some(Event::Changed(changes)));
    let forces = next.world.forces.len();
    if (&view.hidden, view.world.forces.len()) != (&next.hidden, forces) {
        seen.push(Event::EnemySeen { hidden: next.hidden.clone(), forces });
    }
    seen.extend((next.stage != view.stage).then_some(Event::StageBegan(next.stage)));
    match (view.battle.as_deref(), state.battle.as_deref()) {
        (Some(before), Some(after))
            if !events.iter().any(|event| matches!(event, Event::BattleBegan(_))) =>
        {
            each!(R as Wrap, before = before, after = after => {
            let own = |event: &Event| match event {
                Event::Table(event) => if let Wrap(own) = &**event { Some(own.clone()) } else { None },
                _ => None,
            };
            let own = R::redact(before, role, &Vec::from_iter(events.iter().filter_map(own)), after);
            seen.extend(own.into_iter().map(|event| Event::Table(Box::new(Wrap(event)))));
        }, else ())
        }
        _ => seen.extend(next.battle.map(Event::BattleSeen)),
    }
    seen
}

/// A copy with the map's secrets taken out.
fn of_map(state: &State, viewer: Option<Side>) -> State {
    let mut view = state.clone();
    if !is_map_secret(state) || state.hidden.is_some() {
        return view;
    }
    let (is_foreign, mut signatures, mut known) =
        (|side| Some(side) != viewer, Vec::new(), Vec::new());
    for (id, force) in state.forces().filter(|(_, force)| is_foreign(force.side)) {
        // What one side has found in secret is not for a watcher.
        let seen = if viewer.is_some() { state.is_seen(force) } else { force.shown };
        view.world.forces[id.index()] = seen.then(|| {
            signatures.push((id, state.signature(id)));
            let contact = Force {
                contact_until: viewer.and(force.contact_until),
                ..Force::new(force.side, force.at, Vec::new())
            };
            if !force.identified {
                return contact;
            }
            known.extend_from_slice(&force.ships);
            let duty = force.heading().map_or(Duty::Idle, Duty::Bound);
            Force {
                ships: force.ships.clone(),
                duty,
                identified: true,
                shown: force.shown,
                joined: force.joined,
                // Both sides are told of a lay-up, and it decides who joins a battle.
                lay_up: force.lay_up,
                free_in: force.free_in,
                ..contact
            }
        });
    }
    // Recon goes unnoticed, unless what it found is in the way of a landing: the odds show that.
    for force in view.world.forces.iter_mut().flatten().filter(|force| !is_foreign(force.side)) {
        force.identified &= force.shown || state.is_invading(force.side.enemy(), force.at);
        force.contact_until = None;
    }
    while view.world.forces.pop_if(|force| force.is_none()).is_some() {}
    // Losses are known, since the other side caused them.
    for (id, ship) in state.roster.ship_ids().zip(&mut view.world.ships) {
        if is_foreign(ship.side) && ship.is_afloat() && !known.contains(&id) {
            *ship = state.roster.new_ship(id, ship.side);
        }
    }
    for side in Side::BOTH.into_iter().filter(|&side| is_foreign(side)) {
        for (star, mines) in view.world.mines.iter_mut().enumerate() {
            mines[side.index()] = mines::count(state, side, star);
        }
        view.world.records[side.index()].turn = Turn::default();
    }
    let foreign_side =
        |id| state.force(id).map(|force| force.side).filter(|&side| is_foreign(side));
    view.stage = match state.stage {
        Stage::Scouting { force, .. } => foreign_side(force).map_or(state.stage, Stage::Orders),
        Stage::Intercepting(side, _) if is_foreign(side) => Stage::Orders(side),
        // How far the tasks have got would tell of the enemy's.
        Stage::After(Some(WeekEndTask::Patrol(_) | WeekEndTask::Repair(_))) => Stage::After(None),
        stage => stage,
    };
    let fastest = Side::BOTH
        .map(|side| if is_foreign(side) { state.fastest(side) } else { Points::default() });
    view.hidden = Some(Hidden { viewer, fastest, signatures });
    view
}

impl State {
    /// The transit points of the side's fastest task force.
    pub fn fastest(&self, side: Side) -> Points {
        match &self.hidden {
            Some(hidden) if hidden.viewer != Some(side) => hidden.fastest[side.index()],
            _ => {
                self.forces_of(side).map(|(_, force)| self.points(force)).max().unwrap_or_default()
            }
        }
    }

    pub fn signature(&self, id: ForceId) -> u8 {
        let shown =
            self.hidden.iter().flat_map(|hidden| &hidden.signatures).find(|shown| shown.0 == id);
        let ships = self.force(id).map_or(&[][..], |force| &force.ships);
        let own =
            || average_signature(ships.iter().map(|&ship| self.roster.kind(ship).entry.signature));
        shown.map_or_else(own, |shown| shown.1)
    }

    /// Whether this view may tell of what that side does out of sight.
    pub fn is_privy_to(&self, side: Side) -> bool {
        self.hidden.as_ref().is_none_or(|hidden| hidden.viewer == Some(side))
    }

    /// What it may be called in this view.
    pub fn known_name(&self, id: ForceId) -> String {
        match self.force(id) {
            Some(force) if force.ships.is_empty() => "Contact".to_owned(),
            _ => self.roster.force_name(id),
        }
    }

    /// Whether its enemy knows what it is.
    pub fn is_found(&self, force: &Force) -> bool {
        force.identified || self.roster.options().open_table
    }

    /// Whether its enemy has found it, or has it as a contact.
    pub fn is_seen(&self, force: &Force) -> bool {
        self.is_found(force) || force.contact_until.is_some()
    }

    /// Whether both sides know that it has been found.
    pub fn is_shown(&self, force: &Force) -> bool {
        force.shown || self.roster.options().open_table
    }
}
