//! Squadrons that come into a battle that has begun.

use serde::{Deserialize, Serialize};

use super::{
    BattleCry,
    command::Commander,
    map::Cell,
    roster::{MOST_SHIPS, Roster, ShipSpec},
    scenario::Wear,
    state::{Ship, Squadron, Stage, State},
    vetting,
};
use crate::game::{
    Detachment, Edge, Flaw, How, Problem, ReserveEvent, Seat, SetupError, SquadronSpec,
    place_together,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Force {
    commander: Commander,
    ships: Vec<(ShipSpec, Cell, Wear)>,
}

pub(super) fn muster(
    state: &State,
    seat: Seat,
    detachment: &Detachment<BattleCry>,
) -> Result<Force, SetupError> {
    let (mut roster, mut entry) = (Roster::clone(&state.roster), detachment.group()?.clone());
    SetupError::unless(!entry.ships.is_empty(), || Problem::NoShip)?;
    roster.check_recruits(entry.ships.iter().map(|ship| &ship.name), MOST_SHIPS)?;
    let (size, edge) = (
        (roster.map.columns.into(), roster.map.rows.into()),
        Edge::of(roster.lineup.side_of(seat)),
    );
    place_together::<BattleCry>(&mut entry, size, Some(edge), |(column, row)| {
        !roster.terrain.is_planet(Cell(column, row))
    });
    let ships = roster.add_squadron(&entry, &detachment.classes, seat, None)?;
    Ok(Force { commander: entry.commander, ships })
}

impl Force {
    pub(super) fn names(&self) -> Vec<String> {
        self.ships.iter().map(|(spec, ..)| spec.name.clone()).collect()
    }

    pub(super) fn vet(&self, state: &State, seat: Seat) -> Result<(), Flaw> {
        let ships = self.ships.iter().map(|(spec, ..)| (spec, (spec.side, spec.seat)));
        state.roster.vet_squadron_of(
            ships,
            (state.roster.lineup.side_of(seat), seat),
            MOST_SHIPS,
        )?;
        self.ships.iter().try_for_each(|(spec, _, wear)| vetting::new_ship(spec, *wear))
    }
}

impl State {
    #[cold]
    pub(super) fn apply_reserve(&mut self, event: &ReserveEvent<Force>) {
        self.reserve.apply(event, &self.roster.lineup);
        let &ReserveEvent::Entered { ref name, seat, how, ref force } = event else { return };
        let allegiance = (self.roster.lineup.side_of(seat), seat);
        let units = &mut self.roster.make_mut().units;
        units.add_squadron(SquadronSpec::new(name, allegiance, force.commander.clone(), None));
        // One that is on time comes before its round begins, and has no turn in the last.
        let stage = if how == How::OnTime { Stage::Done } else { Stage::Waiting };
        for (spec, at, wear) in &force.ships {
            units.enlist(spec.clone());
            self.ships.push(Ship { stage, ..Ship::new(spec, *at, *wear) });
        }
        let (size, has_surprise) = (force.ships.len() as u16, how == How::Sprung);
        self.squadrons.push(Squadron {
            place: u16::MAX,
            size,
            has_surprise,
            ..Squadron::default()
        });
    }
}
