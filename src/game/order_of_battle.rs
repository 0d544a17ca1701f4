//! Ships in squadrons, for the rule systems in which each ship is a unit.

use serde::{Deserialize, Serialize};

use super::{Flaw, Roll, Seat, SetupError, ShipId, Side, SquadronId, Unit};

/// What any rule system's statline says of a ship.
pub trait Enlisted {
    fn name(&self) -> &String;
    fn squadron(&self) -> SquadronId;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OrderOfBattle<Spec, Commander = ()> {
    squadrons: Vec<SquadronSpec<Commander>>,
    ships: Vec<Spec>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SquadronSpec<Commander = ()> {
    pub name: String,
    pub side: Side,
    pub seat: Seat,
    pub commander: Commander,
    pub arrives: Option<u16>,
    ships: Vec<ShipId>,
}

impl<Commander> SquadronSpec<Commander> {
    pub fn new(
        name: &str,
        (side, seat): (Side, Seat),
        commander: Commander,
        arrives: Option<u16>,
    ) -> Self {
        Self { name: name.to_owned(), side, seat, commander, arrives, ships: Vec::new() }
    }

    pub fn ships(&self) -> impl ExactSizeIterator<Item = ShipId> {
        self.ships.iter().copied()
    }

    pub fn commanders_ship(&self) -> ShipId {
        self.ships[0]
    }
}

impl<Spec: Enlisted, Commander> OrderOfBattle<Spec, Commander> {
    pub fn empty() -> Self {
        Self { squadrons: Vec::new(), ships: Vec::new() }
    }

    pub fn add_squadron(&mut self, squadron: SquadronSpec<Commander>) -> SquadronId {
        self.squadrons.push(squadron);
        SquadronId(self.squadrons.len() as u16 - 1)
    }

    pub fn enlist(&mut self, spec: Spec) {
        self.squadrons[spec.squadron().index()].ships.push(ShipId(self.ships.len() as u16));
        self.ships.push(spec);
    }

    /// The id that a ship of that name would have, if it can join a battle that holds `most`.
    pub fn check_recruit(&self, name: &str, most: usize) -> Result<ShipId, SetupError> {
        SetupError::unless_ships_fit(self.ships.len() + 1, most)?;
        SetupError::unless_new_name(name, self.ships.iter().map(Spec::name))?;
        Ok(ShipId(self.ships.len() as u16))
    }

    pub fn vet_ship(&self, id: ShipId) -> Result<(), Flaw> {
        Flaw::unless_among("ship", id.0, self.ships.len())
    }

    pub fn vet_squadron(&self, id: SquadronId) -> Result<(), Flaw> {
        Flaw::unless_among("squadron", id.0, self.squadrons.len())
    }

    /// Whether a saved recruit has the next id, and its squadron's side and seat.
    pub fn vet_recruit(
        &self,
        id: ShipId,
        spec: &Spec,
        allegiance: (Side, Seat),
        most: usize,
    ) -> Result<(), Flaw> {
        self.vet_squadron(spec.squadron())?;
        let SquadronSpec { side, seat, .. } = *self.squadron(spec.squadron());
        let fits = id == self.check_recruit(spec.name(), most)? && allegiance == (side, seat);
        Flaw::unless(fits, "a new ship does not fit its squadron")
    }

    pub fn ship(&self, id: ShipId) -> &Spec {
        &self.ships[id.index()]
    }

    pub fn ships(&self) -> &[Spec] {
        &self.ships
    }

    pub fn squadron(&self, id: SquadronId) -> &SquadronSpec<Commander> {
        &self.squadrons[id.index()]
    }

    pub fn ship_ids(&self) -> impl Iterator<Item = ShipId> + use<Spec, Commander> {
        (0..self.ships.len() as u16).map(ShipId)
    }

    pub fn squadron_ids(&self) -> impl ExactSizeIterator<Item = SquadronId> + use<Spec, Commander> {
        (0..self.squadrons.len() as u16).map(SquadronId)
    }

    /// Every ship and then every squadron, with its name.
    pub fn units(&self) -> Vec<(Unit, String)> {
        let ships = self.ship_ids().map(|id| (Unit::Ship(id), self.ship(id).name().clone()));
        let squadron = |id| (Unit::Squadron(id), self.squadron(id).name.clone());
        ships.chain(self.squadron_ids().map(squadron)).collect()
    }

    pub fn ship_roll(&self, ship: ShipId, purpose: &'static str) -> Roll {
        let seat = self.squadron(self.ship(ship).squadron()).seat;
        Roll { seat, by: Some(Unit::Ship(ship)), purpose }
    }

    pub fn squadron_roll(&self, squadron: SquadronId, purpose: &'static str) -> Roll {
        Roll { seat: self.squadron(squadron).seat, by: Some(Unit::Squadron(squadron)), purpose }
    }
}
