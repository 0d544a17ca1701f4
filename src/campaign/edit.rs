//! What a referee can change by hand, on the map or in the battle on the table.

use serde::{Deserialize, Serialize};

use super::{
    battle,
    events::Event,
    problem::RuleProblem,
    state::{Force, ForceId, Stage, State},
};
use crate::{
    game::{Report, SetupError, ShipId, Side},
    rules::{AnyEditOr, star_cruiser::map::Place},
};

pub type Edit = AnyEditOr<MapEdit>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum MapEdit {
    Move(ForceId, Place),
    /// A ship of the task force's side joins it: from another, from the dead, or new from the yard.
    Join(ShipId, ForceId),
    /// It becomes a task force of its own.
    Detach(ShipId),
    /// It counts as lost.
    Remove(ShipId),
    Repair(ShipId),
    Load {
        ship: ShipId,
        troops: u16,
        supplies: u8,
    },
    /// `landed` is by side.
    Planet {
        planet: usize,
        owner: Option<Side>,
        troops: u16,
        landed: [u16; 2],
    },
}

pub(super) fn make(state: &State, edit: &Edit, events: &mut Vec<Event>) -> Result<(), SetupError> {
    let edit = match edit.clone().of_battle() {
        Ok(edit) => return battle::edit(state, &edit, events),
        Err(edit) => edit,
    };
    let at_rest = matches!(state.stage, Stage::Opening | Stage::Orders(_))
        && state.standing == Default::default();
    SetupError::unless(at_rest, || RuleProblem::EditOutOfTurn)?;
    let side = check(state, edit)?;
    events.push(Event::Edited(side, edit));
    state.change(events, |state, _| carry_out(state, edit));
    Ok(())
}

/// Returns the side whose secret it is.
fn check(state: &State, edit: MapEdit) -> Result<Option<Side>, SetupError> {
    let (roster, unknown) = (&state.roster, || SetupError::new(RuleProblem::NotOnMap));
    let force = |id| state.force(id).ok_or_else(unknown);
    let ship = |id: ShipId| state.world.ships.get(id.index()).ok_or_else(unknown);
    let afloat = |id| {
        ship(id).and_then(|ship| if ship.is_afloat() { Ok(ship.side) } else { Err(unknown()) })
    };
    Ok(Some(match edit {
        MapEdit::Move(id, to) => force(id)
            .and_then(|force| roster.map.has(to).then_some(force.side).ok_or_else(unknown))?,
        MapEdit::Join(id, to) => {
            let (ship, force) = (ship(id)?, force(to)?);
            SetupError::unless(ship.side == force.side && !force.ships.contains(&id), || {
                RuleProblem::CannotJoin
            })?;
            force.side
        }
        MapEdit::Detach(id) | MapEdit::Remove(id) | MapEdit::Repair(id) => afloat(id)?,
        MapEdit::Load { ship, troops, supplies } => {
            let (side, berths, hold) =
                (afloat(ship)?, roster.berths(ship), roster.kind(ship).entry.hold);
            SetupError::unless(troops <= berths && supplies <= hold, || RuleProblem::Overloaded {
                berths,
                hold,
            })?;
            side
        }
        MapEdit::Planet { planet, owner, landed, .. } => {
            SetupError::unless(planet < roster.planets.len(), || RuleProblem::NotOnMap)?;
            SetupError::unless(owner.is_none_or(|side| landed[side.index()] == 0), || {
                RuleProblem::LandedOnOwn
            })?;
            return Ok(None);
        }
    }))
}

fn carry_out(state: &mut State, edit: MapEdit) {
    let leave = |state: &mut State, ship| {
        let (id, force) = state.forces().find(|(_, force)| force.ships.contains(&ship))?;
        let old = force.clone();
        state.alter(id, |force| {
            [&mut force.ships, &mut force.unrested]
                .into_iter()
                .for_each(|ships| ships.retain(|&other| other != ship))
        });
        Some(old)
    };
    match edit {
        // Whatever the enemy knew of it was of where it was.
        MapEdit::Move(id, to) => state.alter(id, |force| {
            *force = Force {
                acted: force.acted,
                ..Force::new(force.side, to, std::mem::take(&mut force.ships))
            };
        }),
        MapEdit::Join(ship, to) => {
            if leave(state, ship).is_none() {
                let (side, cost) = (state.ship(ship).side, state.roster.kind(ship).cost);
                // Build points are counted from the ships that were built, so a gift comes with its price.
                let earned = &mut state.world.records[side.index()].earned;
                *earned = earned
                    .saturating_add(cost * u32::from(state.world.ships[ship.index()].unbuilt));
                state.world.ships[ship.index()] =
                    super::state::Ship { unbuilt: false, ..state.roster.new_ship(ship, side) };
            }
            state.alter(to, |force| force.ships.push(ship));
        }
        MapEdit::Detach(ship) => {
            if let Some(old) = leave(state, ship) {
                state.add_force(Force { ships: vec![ship], unrested: Vec::new(), ..old });
            }
        }
        MapEdit::Remove(ship) => {
            leave(state, ship);
            state.world.ships[ship.index()].lost = true;
        }
        MapEdit::Repair(id) => {
            let (whole, ship) =
                (state.roster.kind(id).whole.clone(), &mut state.world.ships[id.index()]);
            (ship.wear, ship.short_handed, ship.has_team) = (whole, false, true);
        }
        MapEdit::Load { ship, troops, supplies } => {
            let ship = &mut state.world.ships[ship.index()];
            (ship.troops, ship.supplies) = (troops, supplies);
        }
        MapEdit::Planet { planet, owner, troops, landed } => {
            let holding = &mut state.world.planets[planet];
            (holding.owner, holding.troops) = (owner, troops);
            for (front, troops) in holding.fronts.iter_mut().zip(landed) {
                (front.troops, front.tie) = (troops.into(), None);
            }
        }
    }
}

pub(super) fn report(state: &State, side: Option<Side>, edit: MapEdit) -> Report {
    let roster = &state.roster;
    let (force, ship) = (|id| roster.force_name(id), |id| roster.ship_name(id));
    let deed = match edit {
        MapEdit::Move(id, to) => format!("puts {} at {}", force(id), roster.place_name(to)),
        MapEdit::Join(id, to) => format!("adds {} to {}", ship(id), force(to)),
        MapEdit::Detach(id) => format!("makes {} a task force of its own", ship(id)),
        MapEdit::Remove(id) => format!("removes {}", ship(id)),
        MapEdit::Repair(id) => format!("repairs and rearms {}", ship(id)),
        MapEdit::Load { ship: id, troops, supplies } => {
            format!("leaves {} with {troops} troops and {supplies} supplies", ship(id))
        }
        MapEdit::Planet { planet, owner, troops, landed } => {
            let (sides, name) = (roster.lineup.side_names(), &roster.planets[planet].name);
            let owner =
                owner.map_or("neutral".to_owned(), |side| format!("{}’s", sides[side.index()]));
            let landed = sides.iter().zip(landed).filter(|(_, troops)| *troops > 0);
            let landed: String =
                landed.map(|(side, troops)| format!(", and {troops} of {side} landed")).collect();
            format!("makes {name} {owner}, with {troops} troops{landed}")
        }
    };
    Report { side, ..Report::heading(format!("The referee {deed}.")) }
}
