//! Ships in squadrons, for the rule systems in which each ship is a unit.

use serde::{Deserialize, Serialize};

use super::{Flaw, Lineup, Roll, Seat, SetupError, ShipId, Side, SquadronId, Unit};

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

    /// Whether ships of those names can all join a battle that holds `most`.
    pub fn check_recruits<'a>(
        &self,
        names: impl ExactSizeIterator<Item = &'a String> + Clone,
        most: usize,
    ) -> Result<(), SetupError> {
        SetupError::unless_ships_fit(self.ships.len() + names.len(), most)?;
        SetupError::unless_distinct("ships", "ships", names.clone())?;
        names.into_iter().try_for_each(|name| self.check_recruit(name, most).map(drop))
    }

    /// Whether the squadrons list just the ships that are theirs, and all have their seats.
    pub fn vet(
        &self,
        lineup: &Lineup,
        allegiance: fn(&Spec) -> (Side, Seat),
        most: usize,
    ) -> Result<(), Flaw> {
        SetupError::unless_ships_fit(self.ships.len().max(self.squadrons.len()), most)?;
        for (id, squadron) in self.squadron_ids().zip(&self.squadrons) {
            Flaw::unless_seated(lineup, squadron.seat)?;
            let own = self.ship_ids().filter(|&ship| self.ship(ship).squadron() == id);
            let is_listed = !squadron.ships.is_empty() && own.eq(squadron.ships());
            Flaw::unless_opening(is_listed && lineup.side_of(squadron.seat) == squadron.side)?;
        }
        self.ships.iter().try_for_each(|ship| {
            self.vet_squadron(ship.squadron())?;
            let SquadronSpec { side, seat, .. } = *self.squadron(ship.squadron());
            Flaw::unless_opening(allegiance(ship) == (side, seat))
        })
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

    /// Whether those saved ships can be a new squadron of that side and seat.
    pub fn vet_squadron_of<'a>(
        &self,
        ships: impl ExactSizeIterator<Item = (&'a Spec, (Side, Seat))> + Clone,
        allegiance: (Side, Seat),
        most: usize,
    ) -> Result<(), Flaw>
    where
        Spec: 'a,
    {
        SetupError::unless_ships_fit(self.ships.len() + ships.len(), most)?;
        let names =
            self.ships.iter().map(Spec::name).chain(ships.clone().map(|(spec, _)| spec.name()));
        SetupError::unless_distinct("ships", "ships", names)?;
        let fits = |(spec, own): (&Spec, _)| {
            spec.squadron().index() == self.squadrons.len() && own == allegiance
        };
        Flaw::unless(
            ships.len() > 0 && ships.into_iter().all(fits),
            "new ships do not fit their squadron",
        )
    }

    pub fn ship(&self, id: ShipId) -> &Spec {
        &self.ships[id.index()]
    }

    /// The ships in the squadron of the ship with that name, and its id.
    pub fn command_of(&self, flag: &str) -> Option<(Vec<Unit>, ShipId)> {
        let flag = self.named(flag)?;
        Some((self.squadron(self.ship(flag).squadron()).ships().map(Unit::Ship).collect(), flag))
    }

    pub fn named(&self, name: &str) -> Option<ShipId> {
        self.ship_ids().find(|&id| self.ship(id).name() == name)
    }

    pub fn ships(&self) -> &[Spec] {
        &self.ships
    }

    pub fn squadron(&self, id: SquadronId) -> &SquadronSpec<Commander> {
        &self.squadrons[id.index()]
    }

    /// Whose it is, if there is such a squadron.
    pub fn owner(&self, id: SquadronId) -> Option<Seat> {
        self.squadrons.get(id.index()).map(|squadron| squadron.seat)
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
