//! Squadrons that come into a battle that has begun.

use serde::{Deserialize, Serialize};

use super::{
    EncounterOne,
    geometry::Point,
    roster::{self, MOST_SHIPS, Roster, ShipSpec},
    state::{Ship, State},
    vetting,
};
use crate::game::{
    Detachment, Edge, Entrance, Fate, Flaw, GroupParts, ReserveEvent, Seat, SetupError,
    SquadronSpec, place_together,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Force(pub(super) Vec<(ShipSpec, Ship)>);

pub(super) fn muster(
    state: &State,
    seat: Seat,
    detachment: &Detachment<EncounterOne>,
) -> Result<Force, SetupError> {
    let (mut roster, mut entry) = (Roster::clone(&state.roster), detachment.group()?.clone());
    roster.check_recruits(entry.ships.iter().map(|ship| &ship.name), MOST_SHIPS)?;
    detachment
        .classes
        .iter()
        .try_for_each(|class| class.check(state.tables(), state.chart().strongest_shield()))?;
    entry.set_entrance(Entrance { when: None, ..entry.entrance() });
    let (size, edge) =
        ((roster.extent.width, roster.extent.height), Edge::of(roster.lineup.side_of(seat)));
    place_together::<EncounterOne>(&mut entry, size, Some(edge), |(x, y)| {
        !roster.ground.planets.contains(Point::at(x, y))
    });
    let ships = roster::add_squadron(&mut roster, &entry, &detachment.classes, seat)?;
    Ok(Force(roster.ships()[state.ships.len()..].iter().cloned().zip(ships).collect()))
}

impl Force {
    pub(super) fn names(&self) -> Vec<String> {
        self.0.iter().map(|(spec, _)| spec.name.clone()).collect()
    }

    pub(super) fn vet(&self, state: &State, seat: Seat) -> Result<(), Flaw> {
        Flaw::unless(state.inbound.is_empty(), "ships arrive with missiles in flight")?;
        let ships = self.0.iter().map(|(spec, _)| (spec, (spec.side, spec.seat)));
        state.roster.vet_squadron_of(
            ships,
            (state.roster.lineup.side_of(seat), seat),
            MOST_SHIPS,
        )?;
        let ids = state.ships.len()..state.ships.len() + self.0.len();
        self.0.iter().try_for_each(|(spec, ship)| {
            let is_new = match (ship.fate, ship.carrier) {
                (Fate::InAction, None) => true,
                (Fate::Aboard, Some(carrier)) => spec.flight && ids.contains(&carrier.index()),
                _ => false,
            };
            let is_fresh =
                ship.last_move == Default::default() && state.roster.extent.contains(ship.at);
            Flaw::unless(is_new && is_fresh, "a new ship is not possible")
                .and(vetting::sheet(spec, &ship.sheet))
        })
    }
}

impl State {
    #[cold]
    pub(super) fn apply_reserve(&mut self, event: &ReserveEvent<Force>) {
        self.reserve.apply(event, &self.roster.lineup);
        let &ReserveEvent::Entered { ref name, seat, ref force, .. } = event else { return };
        let allegiance = (self.roster.lineup.side_of(seat), seat);
        let units = &mut self.roster.make_mut().units;
        units.add_squadron(SquadronSpec::new(name, allegiance, (), None));
        for (spec, ship) in &force.0 {
            units.enlist(spec.clone());
            self.ships.push(ship.clone());
        }
        self.done.push(false);
    }
}
