//! What a referee can change by hand.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    design::{Class, Item},
    events::Event,
    hangars, orders,
    problem::RuleProblem,
    roster::{self, MOST_SHIPS, ShipSpec},
    scenario::Wear,
    sheet::Sheet,
    state::{Decision, Placing, State},
};
use crate::game::ReserveEdit;
use crate::game::{Emit, Modifier, Problem, Report, SetupError, ShipId, SquadronId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    Place(ShipId, Placing),
    /// This may disable or destroy the ship.
    SetWear(ShipId, Wear),
    /// A situational factor, which counts in every shot at the ship.
    Modify(ShipId, Stat, Modifier),
    Remove(ShipId),
    BringIn {
        squadron: SquadronId,
        class: Class,
        name: String,
        placing: Placing,
    },
    Reserve(Box<ReserveEdit<super::EncounterOne>>),
}

/// What a named modifier can change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stat {
    #[default]
    TacticalFactor,
}

impl fmt::Display for Stat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("its TF")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    Placed(Placing),
    Worn { wear: Wear, sheet: Sheet, hits_taken: u16 },
    Modified(Stat, Modifier),
    Removed,
    Arrived(ShipSpec, Sheet, Placing),
}

pub(super) fn make(state: &State, edit: &Edit, events: &mut Vec<Event>) -> Result<(), SetupError> {
    let at_rest = matches!(
        state.decision(),
        Some((
            _,
            Decision::Deploy
                | Decision::Align
                | Decision::Move
                | Decision::Attack
                | Decision::Ambush
        ))
    );
    SetupError::unless(at_rest, || Problem::EditDuringAction)?;
    let roster = &state.roster;
    let present = |ship| {
        orders::check_in_action(state, ship)
            .map(|()| ship)
            .map_err(|_| SetupError::new(Problem::NotInAction))
    };
    let on_table = |placing: Placing| {
        SetupError::unless(roster.extent.contains(placing.at), || RuleProblem::OffTable)?;
        SetupError::unless(!roster.ground.planets.contains(placing.at), || RuleProblem::InPlanet)
            .map(|()| placing)
    };
    let (ship, change) = match *edit {
        Edit::Place(ship, placing) => (present(ship)?, Change::Placed(on_table(placing)?)),
        Edit::SetWear(ship, ref wear) => {
            let (mut sheet, full_hull) =
                (state.sheet(present(ship)?).clone(), state.spec(ship).full_hull);
            sheet.wear(full_hull, wear)?;
            let hits_taken = u16::from(full_hull - sheet.hull) + wear.items.len() as u16;
            (ship, Change::Worn { wear: wear.clone(), sheet, hits_taken })
        }
        Edit::Modify(ship, stat, modifier) => {
            state.ship(present(ship)?).factors.check(modifier)?;
            (ship, Change::Modified(stat, modifier))
        }
        Edit::Reserve(ref edit) => {
            events.emit(state.reserve.edit(state, edit)?.into());
            return Ok(());
        }
        Edit::Remove(ship) => (present(ship)?, Change::Removed),
        Edit::BringIn { squadron, ref class, ref name, placing } => {
            SetupError::unless(
                roster.squadron_ids().any(|id| id == squadron && !state.is_expected(id)),
                || Problem::NoSuchSquadron,
            )?;

            let id = roster.check_recruit(name, MOST_SHIPS)?;
            class.check(state.tables(), state.chart().strongest_shield())?;
            let (spec, sheet) =
                roster::build(roster, class, name, squadron, roster.options.tactical_computers);
            (id, Change::Arrived(spec, sheet, on_table(placing)?))
        }
    };
    let loss = match &change {
        Change::Worn { sheet, .. } if sheet.hull == 0 => Some(Event::Destroyed { ship }),
        Change::Worn { sheet, .. } if !state.spec(ship).flight && sheet.is_disabled() => {
            Some(Event::Disabled { ship })
        }
        _ => None,
    };
    let gone = loss.is_some() || change == Change::Removed;
    let mut aboard = Vec::new();
    match &change {
        _ if loss.is_some() => hangars::lose_all(state, ship, &mut aboard),
        Change::Worn { sheet, .. } => {
            let homeless =
                hangars::aboard(state, ship).count().saturating_sub(sheet.count(Item::Hangar));
            hangars::lose(state, ship, homeless, &mut aboard);
        }
        Change::Removed => aboard.extend(
            hangars::aboard(state, ship)
                .map(|flight| Event::Edited(flight, Box::new(Change::Removed))),
        ),
        _ => {}
    }
    events.extend([Event::Edited(ship, Box::new(change))].into_iter().chain(loss).chain(aboard));
    // A squadron's go ends with the last of its ships that was still to move.
    let finished = |&squadron: &SquadronId| {
        gone && state.members(squadron).all(|other| other == ship || state.ship(other).moved)
    };
    events.extend(state.moving.filter(finished).map(|squadron| Event::SquadronDone { squadron }));
    Ok(())
}

pub(super) fn report(state: &State, ship: ShipId, change: &Change) -> Report {
    let ShipSpec { name, side, .. } = state.spec(ship);
    Report::by(
        *side,
        match *change {
            Change::Placed(placing) => format!("The referee puts {name} at {placing}."),
            Change::Worn { .. } if state.hides(ship) => {
                format!("The referee changes {name}’s hidden sheet.")
            }
            Change::Worn { ref wear, .. } => format!("The referee sets {name}’s damage: {wear}."),
            Change::Modified(stat, modifier) => modifier.announcement(name, stat),
            Change::Removed => format!("The referee removes {name}."),
            Change::Arrived(_, _, placing) => {
                format!("The referee brings in {name} at {placing}.")
            }
        },
    )
}
