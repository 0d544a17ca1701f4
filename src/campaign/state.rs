//! Where a campaign stands.

use std::borrow::Cow;

use serde::{Deserialize, Serialize, Serializer};

use super::{
    events::{Change, Event},
    landing,
    roster::Roster,
    secrets::Hidden,
    week::WeekEndTask,
};
use crate::{
    game::{Seat, Shared, ShipId, Side, SquadronId, Standing, is_default},
    rules::{
        AnyState, AnyWear,
        star_cruiser::{Points, map::Place},
    },
};

pub type ForceId = SquadronId;

/// Writes a recon's target as it was written when every recon had one.
pub(super) fn bare<S: Serializer>(target: &Option<ForceId>, out: S) -> Result<S::Ok, S::Error> {
    match target {
        Some(target) => target.serialize(out),
        None => out.serialize_none(),
    }
}

/// Each side has one seat, on the map and on the table.
pub fn seat(side: Side) -> Seat {
    Seat(side.index() as u16)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    #[serde(skip_serializing_if = "Shared::is_left_out")]
    pub roster: Shared<Roster>,
    pub world: World,
    pub stage: Stage,
    /// The one on the table.
    pub battle: Option<Box<AnyState>>,
    pub standing: Standing,
    /// In a view that hides something.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: Option<Hidden>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct World {
    pub week: u16,
    /// The side that acts first this week.
    pub first: Option<Side>,
    /// By id. One that is gone, or unseen in a view, is `None`.
    pub forces: Vec<Option<Force>>,
    pub ships: Vec<Ship>,
    pub planets: Vec<Holding>,
    /// By star and side: whether that side has mines and drones there.
    pub mines: Vec<[bool; 2]>,
    pub records: [Record; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Force {
    pub side: Side,
    pub at: Place,
    /// In a view, an unidentified contact has none.
    pub ships: Vec<ShipId>,
    pub duty: Duty,
    /// This week.
    pub acted: bool,
    /// All its ships have, this week.
    pub fought: bool,
    /// The first week in which it may act again, after a lay-up or a timed crossing.
    pub free_in: u16,
    /// The enemy has found it. Like `shown` and `contact_until`, it lapses when it leaves the system.
    pub identified: bool,
    /// Its own side knows that.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shown: bool,
    /// The last week in which the enemy's recon has it as a contact.
    #[serde(default, skip_serializing_if = "is_default")]
    pub contact_until: Option<u16>,
    /// The weeks for which it will be laid up, once it reaches port.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lay_up: u16,
    /// Those that had moved or fought this week before a merger.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unrested: Vec<ShipId>,
    /// It is in the present battle, beside the one that leads its side.
    #[serde(default, skip_serializing_if = "is_default")]
    pub joined: bool,
}

impl Force {
    pub fn new(side: Side, at: Place, ships: Vec<ShipId>) -> Self {
        Self {
            side,
            at,
            ships,
            duty: Duty::Idle,
            acted: false,
            fought: false,
            free_in: 0,
            identified: false,
            shown: false,
            contact_until: None,
            lay_up: 0,
            unrested: Vec::new(),
            joined: false,
        }
    }

    /// Whether this ship of it has been left in peace this week, and so can be repaired.
    pub fn is_rested(&self, ship: ShipId) -> bool {
        let busy = self.acted && self.duty != Duty::Repair;
        !self.fought && !busy && !self.unrested.contains(&ship)
    }

    pub fn heading(&self) -> Option<Place> {
        let Duty::Bound(to) = self.duty else { return None };
        Some(to)
    }

    /// It is found, and its side knows it.
    pub(super) fn show(&mut self) {
        (self.identified, self.shown) = (true, true);
    }

    pub(super) fn enter_battle(&mut self) {
        self.show();
        self.fought = true;
        if matches!(self.duty, Duty::Repair | Duty::Patrol(_)) {
            self.duty = Duty::Idle;
        }
    }

    /// Takes in another's ships. Neither hides the other, or gives it back its week.
    pub(super) fn absorb(&mut self, joining: Force) {
        let unrested = |force: &Force| -> Vec<_> {
            force.ships.iter().copied().filter(|&ship| !force.is_rested(ship)).collect()
        };
        (self.unrested, self.fought) = ([unrested(self), unrested(&joining)].concat(), false);
        self.ships.extend(joining.ships);
        self.acted |= joining.acted;
        self.identified |= joining.identified;
        self.shown |= joining.shown;
        self.contact_until = self.contact_until.max(joining.contact_until);
        // Ships that have had their action cannot join in a week's patrol.
        if joining.acted && matches!(self.duty, Duty::Patrol(_)) {
            self.duty = Duty::Idle;
        }
        if (&self.duty, &joining.duty) == (&Duty::Idle, &Duty::Repair) {
            self.duty = Duty::Repair;
        }
    }
}

/// What a task force goes on doing until it is given something else.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Duty {
    Idle,
    Bound(Place),
    Patrol(Vec<Place>),
    Repair,
    /// Its troops are still to go down to that planet. Only an old save rests in this state.
    Assault(usize),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ship {
    pub side: Side,
    pub lost: bool,
    pub wear: AnyWear,
    pub supplies: u8,
    pub troops: u16,
    pub short_handed: bool,
    /// Its damage control team.
    pub has_team: bool,
    /// It is one that its side may yet build. In a view, so is any that the enemy has built and that is unseen.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unbuilt: bool,
}

impl Ship {
    pub fn is_afloat(&self) -> bool {
        !self.lost && !self.unbuilt
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Holding {
    pub owner: Option<Side>,
    /// The garrison.
    pub troops: u16,
    /// Where old saves keep [`Front::tie`], with whose assault it was.
    pub tie: Option<(Side, bool)>,
    /// By side.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fronts: [Front; 2],
}

/// One side's attempt on a planet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Front {
    /// On the ground.
    pub troops: u32,
    /// After a tied roll: whether the tie favours them or the defenders.
    pub tie: Option<bool>,
    /// The first week in which the side may land again, after it was beaten.
    pub open_in: u16,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub won_last: Option<bool>,
    /// The week of each battle on the land table that was decided, and whether it was won.
    pub on_land: Vec<(u16, bool)>,
    /// The last week in which a general was killed.
    pub general_lost: Option<u16>,
    /// The one that it takes when it wins the initiative.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: Turn,
    /// All the build points that its planets have yielded.
    #[serde(default, skip_serializing_if = "is_default")]
    pub earned: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Turn {
    #[default]
    First,
    Second,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    Opening,
    Initiative,
    Orders(Side),
    /// It has a roll for each contact, with any `target` first.
    Scouting {
        force: ForceId,
        #[serde(default, skip_serializing_if = "is_default", serialize_with = "bare")]
        target: Option<ForceId>,
    },
    /// That side's patrol may confront what it has found.
    Intercepting(Side, ForceId),
    /// That side is to say how it would fight.
    Asking(Meeting, Side),
    Quick(Meeting),
    Table(Meeting),
    /// The end of the week, after that task.
    After(Option<WeekEndTask>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Meeting {
    pub attacker: Side,
    /// By side: the task force that leads it.
    pub forces: [ForceId; 2],
    pub methods: [Option<Method>; 2],
    /// The attacker is a patrol, at the end of the week.
    #[serde(default, skip_serializing_if = "is_default")]
    pub intercepted: bool,
}

impl Meeting {
    /// Where the week goes on afterwards.
    pub fn sequel(self) -> Stage {
        match self.intercepted {
            true => Stage::After(Some(WeekEndTask::Patrol(self.forces[self.attacker.index()]))),
            false => Stage::Orders(self.attacker),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Method {
    /// On the tabletop, in person.
    Table,
    /// On the tabletop, with the computer in command of this side.
    Computer,
    Quick,
}

impl State {
    pub fn force(&self, id: ForceId) -> Option<&Force> {
        self.world.forces.get(id.index())?.as_ref()
    }

    pub fn forces(&self) -> impl Iterator<Item = (ForceId, &Force)> + Clone {
        let numbered = self.world.forces.iter().zip(0..);
        numbered.filter_map(|(force, id)| Some((SquadronId(id), force.as_ref()?)))
    }

    pub fn forces_of(&self, side: Side) -> impl Iterator<Item = (ForceId, &Force)> + Clone {
        self.forces().filter(move |(_, force)| force.side == side)
    }

    pub fn ship(&self, id: ShipId) -> &Ship {
        &self.world.ships[id.index()]
    }

    /// Lost or not.
    pub fn built_ships(&self) -> impl Iterator<Item = ShipId> {
        self.roster.ship_ids().filter(|&id| !self.ship(id).unbuilt)
    }

    pub fn planets_of(&self, side: Side) -> impl Iterator<Item = usize> + Clone {
        (0..self.world.planets.len())
            .filter(move |&planet| self.world.planets[planet].owner == Some(side))
    }

    /// What its planets are worth.
    pub fn score(&self, side: Side) -> u32 {
        self.planets_of(side).map(|planet| u32::from(self.roster.planets[planet].value)).sum()
    }

    /// The side's own planets in the task force's zone.
    pub fn ports(&self, force: &Force) -> impl Iterator<Item = usize> {
        let (side, planets) = (force.side, self.roster.map.planets_at(force.at));
        planets.filter(move |&planet| self.world.planets[planet].owner == Some(side))
    }

    pub fn front(&self, side: Side, planet: usize) -> Front {
        self.world.planets[planet].fronts[side.index()]
    }

    /// The planets on which the side has troops fighting.
    pub fn invasions(&self, side: Side) -> impl Iterator<Item = usize> + Clone {
        (0..self.world.planets.len()).filter(move |&planet| self.front(side, planet).troops > 0)
    }

    /// Whether the side has troops fighting in that place's zone.
    pub fn is_invading(&self, side: Side, place: Place) -> bool {
        self.invasions(side).any(|planet| self.roster.map.share_a_zone(Place::Orbit(planet), place))
    }

    /// Whether it has a ship that is armed, and no transport.
    pub fn has_warship(&self, force: &Force) -> bool {
        force.ships.iter().any(|&ship| self.roster.kind(ship).is_warship)
    }

    pub fn speed(&self, force: &Force) -> f64 {
        self.roster.speed(&force.ships)
    }

    pub fn points(&self, force: &Force) -> Points {
        self.roster.setup.tables.transit.points(self.speed(force))
    }

    /// Adds something up over its ships.
    pub fn total<N: Into<u32>>(&self, force: &Force, of: impl Fn(&Ship) -> N) -> u32 {
        force.ships.iter().map(|&ship| of(self.ship(ship)).into()).sum()
    }

    /// With the troops of an old save's landings on the ground, where the rules look for them.
    pub fn up_to_date(&self) -> Cow<'_, State> {
        let mut state = Cow::Borrowed(self);
        if self.forces().any(|(_, force)| matches!(force.duty, Duty::Assault(_))) {
            landing::disembark(state.to_mut());
        }
        state
    }

    /// Lets a rule work on a copy, and adds an event for whatever it changed in the world.
    pub(super) fn change<T>(
        &self,
        events: &mut Vec<Event>,
        rule: impl FnOnce(&mut State, &mut Vec<Event>) -> T,
    ) -> T {
        let (roster, world) = (self.roster.clone(), self.world.clone());
        let mut copy = State { roster, world, battle: None, hidden: self.hidden.clone(), ..*self };
        landing::disembark(&mut copy);
        let result = rule(&mut copy, events);
        let changes = Change::between(&self.world, &copy.world);
        events.extend((!changes.is_empty()).then_some(Event::Changed(changes)));
        result
    }

    /// For a rule's copy.
    pub(super) fn alter(&mut self, id: ForceId, change: impl FnOnce(&mut Force)) {
        let slot = &mut self.world.forces[id.index()];
        slot.as_mut().map(change);
        slot.take_if(|force| force.ships.is_empty());
    }

    /// For a rule's copy. Each side has every other id, so that its own tell it nothing of the enemy's.
    pub(super) fn add_force(&mut self, force: Force) -> ForceId {
        let (forces, mut place) =
            (&mut self.world.forces, self.roster.named_forces() + force.side.index());
        while forces.get(place).is_some_and(Option::is_some) {
            place += 2;
        }
        forces.resize(forces.len().max(place + 1), None);
        forces[place] = Some(force);
        SquadronId(place as u16)
    }
}
