//! What a referee can change by hand.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    design::Class,
    events::Event,
    firing,
    map::Cell,
    orders,
    problem::RuleProblem,
    roster::{self, MOST_SHIPS, Roster, ShipSpec},
    scenario::{ShipEntry, Wear},
    state::{Decision, State},
};
use crate::game::ReserveEdit;
use crate::game::{Emit, Modifier, Problem, Report, SetupError, ShipId, SquadronId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    Move(ShipId, Cell),
    /// A ship that has lost all its HP is destroyed.
    SetWear(ShipId, Wear),
    Modify(ShipId, Stat, Modifier),
    Remove(ShipId),
    BringIn(SquadronId, Box<(Class, ShipEntry)>),
    Reserve(Box<ReserveEdit<super::BattleCry>>),
}

/// What a named modifier can change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stat {
    #[default]
    Dice,
    TargetNumber,
    Speed,
}

impl Stat {
    pub const ALL: [Self; 3] = [Self::Dice, Self::TargetNumber, Self::Speed];
}

impl fmt::Display for Stat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["its dice", "its TN", "its speed"][*self as usize])
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    Moved(Cell),
    Worn(Wear),
    Modified(Stat, Modifier),
    Removed,
    Arrived(ShipSpec, Cell, Wear),
}

pub(super) fn make(state: &State, edit: &Edit, events: &mut Vec<Event>) -> Result<(), SetupError> {
    let at_rest = matches!(
        state.decision(),
        Some((_, Decision::Deploy | Decision::Activate(_) | Decision::Act(_) | Decision::Ambush))
    );
    SetupError::unless(at_rest, || Problem::EditDuringAction)?;
    let roster = &state.roster;
    let present = |ship| {
        orders::check_in_action(state, ship)
            .map(|()| ship)
            .map_err(|_| SetupError::new(Problem::NotInAction))
    };
    let on_map = |at| {
        SetupError::unless(roster.map.contains(at), || RuleProblem::OffMap(at))?;
        SetupError::unless(!roster.terrain.is_planet(at), || RuleProblem::InPlanet(at))
    };
    let (ship, change) = match *edit {
        Edit::Move(ship, at) => (present(ship)?, on_map(at).map(|()| Change::Moved(at))?),
        Edit::SetWear(ship, wear) => {
            roster::check_wear(wear, state.spec(present(ship)?))?;
            (ship, Change::Worn(wear))
        }
        Edit::Modify(ship, stat, modifier) => {
            state.ship(present(ship)?).modifiers.check(modifier)?;
            (ship, Change::Modified(stat, modifier))
        }
        Edit::Reserve(ref edit) => {
            events.emit(state.reserve.edit(state, edit)?.into());
            return Ok(());
        }
        Edit::Remove(ship) => (present(ship)?, Change::Removed),
        Edit::BringIn(squadron, ref recruit) => {
            let (class, entry) = &**recruit;
            SetupError::unless(
                roster.squadron_ids().any(|id| id == squadron && !state.is_expected(id)),
                || Problem::NoSuchSquadron,
            )?;

            let id = roster.check_recruit(&entry.name, MOST_SHIPS)?;
            let at = entry.at.ok_or_else(|| SetupError::new(Problem::NoPlace))?;
            on_map(at)?;
            let spec = roster::ship_spec(roster, class, entry, squadron)?;
            (id, Change::Arrived(spec, at, entry.wear))
        }
    };
    let destroyed = matches!(change, Change::Worn(wear) if wear.hp == state.spec(ship).full.hp);
    let gone = destroyed || change == Change::Removed;
    events.emit(Event::Edited(ship, Box::new(change)));
    events.extend(destroyed.then_some(Event::Destroyed { ship }));
    if gone {
        firing::end_song(state, ship, events);
    }
    Ok(())
}

pub(super) fn report(roster: &Roster, ship: ShipId, change: &Change) -> Report {
    let ShipSpec { name, side, class, .. } = roster.ship(ship);
    Report::by(
        *side,
        match change {
            Change::Moved(at) => format!("The referee puts {name} at {at}."),
            Change::Worn(wear) => format!("The referee sets {name}’s damage: {wear}."),
            Change::Modified(stat, modifier) => modifier.announcement(name, stat),
            Change::Removed => format!("The referee removes {name}."),
            Change::Arrived(_, at, _) => {
                format!("The referee brings in the {class} {name} at {at}.")
            }
        },
    )
}
