//! Where a campaign stands.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    events::{Change, Event},
    roster::Roster,
    secrets::Veil,
    theatre::{AnyState, AnyWear},
    week::Chore,
};
use crate::{
    game::{Seat, ShipId, Side, SquadronId, Standing},
    rules::star_cruiser::{Points, map::Place},
};

pub type ForceId = SquadronId;

/// Each side has one seat, on the map and on the table.
pub fn seat(side: Side) -> Seat {
    Seat(side.index() as u16)
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct State {
    #[serde(skip)]
    pub roster: Arc<Roster>,
    pub world: World,
    pub stage: Stage,
    /// The one on the table.
    pub battle: Option<Box<AnyState>>,
    pub standing: Standing,
    /// In a view that hides something.
    #[serde(skip)]
    pub veil: Option<Veil>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct World {
    pub week: u16,
    /// The side with this week's initiative.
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
    pub fought: bool,
    /// The first week in which it may act again, after a lay-up or a timed crossing.
    pub free_in: u16,
    /// The enemy knows what it is, until it leaves the system.
    pub identified: bool,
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
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Holding {
    pub owner: Option<Side>,
    pub troops: u16,
    /// After a tied assault: whose it was, and whether the tie favours them or the defenders.
    pub tie: Option<(Side, bool)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub won_last: Option<bool>,
    /// The week of each battle on the land table that was decided, and whether it was won.
    pub on_land: Vec<(u16, bool)>,
    /// The last week in which a general was killed.
    pub general_lost: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    Opening,
    Initiative,
    Orders(Side),
    Scouting {
        force: ForceId,
        target: ForceId,
    },
    /// That side is to say how it would fight.
    Asking(Meeting, Side),
    Quick(Meeting),
    Table(Meeting),
    /// The end of the week, after that chore.
    After(Option<Chore>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Meeting {
    pub attacker: Side,
    /// By side.
    pub forces: [ForceId; 2],
    pub methods: [Option<Method>; 2],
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

    /// Whether the side has a task force or a planet within sight of that place.
    pub fn watches(&self, side: Side, place: Place) -> bool {
        let mut posts = self
            .forces_of(side)
            .map(|(_, force)| force.at)
            .chain(self.planets_of(side).map(Place::Orbit));
        posts.any(|post| self.roster.map.are_in_sight(post, place))
    }

    /// That of its slowest ship.
    pub fn speed(&self, force: &Force) -> f64 {
        force
            .ships
            .iter()
            .map(|&ship| self.roster.kind(ship).entry.speed)
            .fold(*super::SPEEDS.end(), f64::min)
    }

    pub fn points(&self, force: &Force) -> Points {
        self.roster.setup.tables.transit.points(self.speed(force))
    }

    /// Adds something up over its ships.
    pub fn total<N: Into<u32>>(&self, force: &Force, of: impl Fn(&Ship) -> N) -> u32 {
        force.ships.iter().map(|&ship| of(self.ship(ship)).into()).sum()
    }

    /// Lets a rule work on a copy, and adds an event for whatever it changed in the world.
    pub(super) fn change<T>(
        &self,
        events: &mut Vec<Event>,
        rule: impl FnOnce(&mut State, &mut Vec<Event>) -> T,
    ) -> T {
        let (roster, world) = (self.roster.clone(), self.world.clone());
        let mut copy = State { roster, world, battle: None, veil: self.veil.clone(), ..*self };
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

    /// For a rule's copy.
    pub(super) fn add_force(&mut self, force: Force) -> ForceId {
        let (forces, named) = (&mut self.world.forces, self.roster.named_forces());
        let place =
            (named..forces.len()).find(|&place| forces[place].is_none()).unwrap_or(forces.len());
        forces.resize(forces.len().max(place + 1), None);
        forces[place] = Some(force);
        SquadronId(place as u16)
    }
}
