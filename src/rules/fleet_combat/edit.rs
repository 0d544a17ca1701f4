//! What a referee can change by hand.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    WingId,
    division::WingPlan,
    events::Event,
    figures::Figures,
    problem::RuleProblem,
    roster::{Roster, ShipSpec},
    scenario::Class,
    state::{Decision, State},
};
use crate::game::ReserveEdit;
use crate::game::{Emit, Modifier, Report, SetupError, ShipId};
use crate::game::{Problem, Seat};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    /// To another wing of its player's, since ships have no place on the table.
    Move(ShipId, WingId),
    SetDamage(ShipId, u8),
    Modify(WingId, Stat, Modifier),
    Remove(ShipId),
    BringIn {
        wing: WingId,
        class: Class,
        name: Option<String>,
    },
    /// In minutes, once the battle is over.
    SetLength(u16),
    /// From now on that seat is asked which ships take each volley's damage.
    Narrate(Option<Seat>),
    Reserve(Box<ReserveEdit<super::FleetCombat>>),
}

/// What a named modifier can change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stat {
    #[default]
    Volleys,
    Initiative,
    Offense,
}

impl Stat {
    pub const ALL: [Self; 3] = [Self::Volleys, Self::Initiative, Self::Offense];
}

impl fmt::Display for Stat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["its aim", "its initiative", "its Offense"][*self as usize])
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    Joined(ShipId),
    Damaged(ShipId, u8),
    Modified(Stat, Modifier),
    Removed(ShipId),
    Arrived(ShipId, Class, ShipSpec),
}

pub(super) fn make(state: &State, edit: &Edit, events: &mut Vec<Event>) -> Result<(), SetupError> {
    let at_rest = matches!(state.decision(), Some((_, Decision::Declare)));
    let timing = matches!(edit, Edit::SetLength(_));
    SetupError::unless(at_rest || timing, || RuleProblem::EditDuringRound)?;
    let present = |wing: Option<WingId>| {
        wing.filter(|wing| state.wings.get(wing.index()).is_some_and(|wing| wing.in_action()))
            .ok_or_else(|| SetupError::new(RuleProblem::NotInAction))
    };
    let edited = |wing, change| Event::Edited(wing, Box::new(change));
    let plan = |wing| WingPlan::clone(&state.wing(wing).plan);
    let left = |ship| state.left(ship);
    match *edit {
        Edit::SetLength(minutes) => {
            SetupError::unless(state.minutes.is_some(), || RuleProblem::NotOver)?;
            SetupError::unless(minutes > 0, || RuleProblem::NoLength)?;
            events.emit(Event::Retimed { minutes });
        }
        Edit::Modify(wing, stat, modifier) => {
            state.wing(present(Some(wing))?).modifiers.check(modifier)?;
            events.emit(edited(wing, Change::Modified(stat, modifier)));
        }
        Edit::SetDamage(ship, damage) => {
            let (wing, size) = (present(state.wing_of(ship))?, state.roster.ship(ship).size);
            SetupError::unless(damage <= size, || RuleProblem::DamageOverSize(size))?;
            events.emit(edited(wing, Change::Damaged(ship, damage)));
            reform(
                state,
                &state.roster,
                wing,
                plan(wing),
                |id| if id == ship { size - damage } else { left(id) },
                events,
            );
        }
        Edit::Reserve(ref edit) => events.emit(state.reserve.edit(state, edit)?.into()),
        Edit::Narrate(seat) => {
            SetupError::unless(seat.is_none_or(|seat| state.roster.lineup.has(seat)), || {
                Problem::NoSuchPlayer
            })?;
            events.emit(Event::Narrated(seat));
        }
        Edit::Remove(ship) => {
            let wing = present(state.wing_of(ship))?;
            let rest = without(plan(wing), ship)?;
            events.emit(edited(wing, Change::Removed(ship)));
            reform(state, &state.roster, wing, rest, left, events);
        }
        Edit::Move(ship, to) => {
            let (from, mut joined) = (present(state.wing_of(ship))?, plan(present(Some(to))?));
            SetupError::unless(from != to && state.wing(from).seat == state.wing(to).seat, || {
                RuleProblem::NotItsPlayersWing
            })?;
            let rest = without(plan(from), ship)?;
            joined.ships.push(ship);
            events.emit(edited(to, Change::Joined(ship)));
            reform(state, &state.roster, from, rest, left, events);
            reform(state, &state.roster, to, joined, left, events);
        }
        Edit::BringIn { wing, ref class, ref name } => {
            let (mut joined, ship) =
                (plan(present(Some(wing))?), ShipId(state.damage.len() as u16));
            let spec = state.roster.recruit(class, name.as_ref(), joined.ships[0])?;
            let mut roster = Roster::clone(&state.roster);
            roster.enlist(class, &spec);
            joined.ships.push(ship);
            events.emit(edited(wing, Change::Arrived(ship, class.clone(), spec)));
            reform(
                state,
                &roster,
                wing,
                joined,
                |id| if id == ship { class.size } else { left(id) },
                events,
            );
        }
    }
    Ok(())
}

/// The ship leaves its ranks behind.
fn without(mut plan: WingPlan, ship: ShipId) -> Result<WingPlan, SetupError> {
    plan.ships.retain(|&other| other != ship);
    plan.command_ship.take_if(|other| *other == ship);
    plan.key_ship.take_if(|key| key.ship == ship);
    SetupError::unless(!plan.ships.is_empty(), || RuleProblem::LastShip).map(|()| plan)
}

/// Works the wing's figures out afresh. Unlike losses, an edit may raise them.
fn reform(
    state: &State,
    roster: &Roster,
    wing: WingId,
    plan: WingPlan,
    left: impl Fn(ShipId) -> u8,
    events: &mut Vec<Event>,
) {
    let (figures, lost) = (Figures::of(roster, &plan, &left), state.wing(wing).command_lost);
    let command_lost = match plan.command_ship.map(left) {
        Some(0) => lost.or(Some(state.round)),
        Some(_) => None,
        None => lost,
    };
    events.emit(Event::Reformed { wing, plan: Box::new(plan), figures, command_lost });
    events.extend((figures.ships == 0).then_some(Event::WingDestroyed { wing }));
}

pub(super) fn report(state: &State, wing: WingId, change: &Change) -> Report {
    let (ship_name, name) = (|ship| state.roster.ship_name(ship), state.name(wing));
    Report::by(
        state.wing(wing).side,
        match *change {
            Change::Joined(ship) => format!("The referee moves {} to {name}.", ship_name(ship)),
            Change::Damaged(ship, damage) => {
                format!("The referee sets {}’s damage to {damage}.", ship_name(ship))
            }
            Change::Modified(stat, modifier) => modifier.announcement(name, stat),
            Change::Removed(ship) => {
                format!("The referee removes {} from {name}.", ship_name(ship))
            }
            Change::Arrived(ship, ..) => {
                format!("The referee brings {} into {name}.", ship_name(ship))
            }
        },
    )
}
