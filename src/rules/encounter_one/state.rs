//! A battle at one moment, and what it needs next.

use std::{collections::VecDeque, fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    chart::Chart,
    deployment,
    design::Weapon,
    edit::Stat,
    geometry::{self, Heading, PER_M, Point},
    movement::Course,
    roster::{Roster, ShipSpec},
    sheet::Sheet,
    tables::Tables,
    tactics::Evasion,
    terrain::Ground,
};
use crate::game::Reserve;
use crate::game::{
    Fate, Modifiers, Phase, Seat, Shared, ShipId, Side, SquadronId, Standing, Status, is_default,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    #[serde(skip_serializing_if = "Shared::is_left_out")]
    pub roster: Shared<Roster>,
    /// In a view, by side: whether its record sheets are hidden.
    pub hidden: [bool; 2],
    pub round: u16,
    pub stage: Stage,
    pub standing: Standing,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reserve: Reserve<super::EncounterOne>,
    /// The seat whose go it is, unless that is still to be worked out.
    pub turn: Option<Seat>,
    /// The side that goes next in this stage's alternation, and the one that went first.
    pub next_side: Side,
    pub first_side: Side,
    /// A squadron that has moved some of its ships, and must move the rest.
    pub moving: Option<SquadronId>,
    /// By squadron: whether it has had its go in this stage.
    pub(super) done: Vec<bool>,
    /// By seat.
    pub(super) standing_orders: Vec<StandingOrders>,
    pub(super) ships: Vec<Ship>,
    pub courses: Vec<Course>,
    /// What is left of the current attack.
    pub strikes: VecDeque<Strike>,
    /// The missiles of one type that have locked on, or the flights that are closing.
    pub inbound: VecDeque<Inbound>,
    /// Point defence has been called for against them.
    pub defence_called: bool,
    /// Seats that have yet to answer that call.
    pub asking: Vec<Seat>,
    /// Hits on a ship, waiting for the damage step.
    pub hits: Option<(ShipId, u16)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// Before the first round, if a side has deployment zones.
    Deployment,
    Shields,
    Moves,
    Attacks,
}

/// What the awaited seat is being asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Deploy,
    Align,
    Move,
    Attack,
    Defend,
    /// Whether a side with no ship on the table springs an ambush.
    Ambush,
    AnswerDraw,
}

/// What a seat leaves to the game, so as not to be asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StandingOrders {
    pub shields_face_nearest: bool,
    pub automatic_defence: bool,
}

/// A ship, or a flight of fighters. All but its sheet is known to both sides.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ship {
    pub at: Point,
    pub heading: Heading,
    pub speed: u16,
    pub fate: Fate,
    pub last_move: Evasion,
    /// This round.
    pub moved: bool,
    pub hits_taken: u16,
    pub factors: Modifiers<Stat>,
    pub sheet: Sheet,
    /// The ship that a flight is aboard, or last was.
    #[serde(default, skip_serializing_if = "is_default")]
    pub carrier: Option<ShipId>,
    /// A Probe has opened its sheet to the enemy.
    #[serde(default, skip_serializing_if = "is_default")]
    pub probed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placing {
    pub at: Point,
    pub heading: Heading,
    pub speed: u16,
}

impl fmt::Display for Placing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { at: Point(x, y), heading, speed } = *self;
        write!(f, "({}, {}), heading {}° at speed {speed}", x / PER_M, y / PER_M, heading.degrees())
    }
}

/// One ship's weapons of one kind against one target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strike {
    pub ship: ShipId,
    pub target: ShipId,
    pub weapon: Weapon,
    /// The beams' strength, or the number of missiles or fighters.
    pub size: u16,
}

/// One missile or one flight, which point defence may meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inbound {
    pub strike: Strike,
    /// Each mount's chance against it.
    pub percent: u8,
    pub mounts: u8,
}

impl Ship {
    pub(super) fn new(Placing { at, heading, speed }: Placing, sheet: Sheet) -> Self {
        Self {
            at,
            heading,
            speed,
            fate: Fate::InAction,
            last_move: Evasion::default(),
            moved: false,
            hits_taken: 0,
            factors: Modifiers::none(),
            sheet,
            carrier: None,
            probed: false,
        }
    }

    /// What it is once it has arrived.
    pub(super) fn fate_on_arrival(&self) -> Fate {
        if self.carrier.is_some() { Fate::Aboard } else { Fate::InAction }
    }

    pub fn placing(&self) -> Placing {
        Placing { at: self.at, heading: self.heading, speed: self.speed }
    }

    pub fn in_action(&self) -> bool {
        self.fate == Fate::InAction
    }

    pub fn arc_to(&self, point: Point) -> geometry::Arc {
        self.heading.arc_to(self.at, point)
    }
}

impl State {
    pub(super) fn new(roster: Arc<Roster>, ships: Vec<Ship>) -> Self {
        let present = || roster.ships().iter().zip(&ships).filter(|(_, ship)| ship.in_action());
        let deploying = present().find(|(spec, _)| deployment::has_zones(&roster, spec.side));
        let stage = if deploying.is_some() { Stage::Deployment } else { Stage::Shields };
        let first = deploying.or(present().next()).map(|(spec, _)| spec.seat);
        Self {
            done: vec![false; roster.squadron_ids().len()],
            standing_orders: vec![StandingOrders::default(); roster.lineup.seats().len()],
            roster: roster.into(),
            hidden: [false; 2],
            round: 1,
            stage,
            standing: Standing::default(),
            reserve: Reserve::default(),
            turn: first,
            next_side: Side::First,
            first_side: Side::First,
            moving: None,
            ships,
            courses: Vec::new(),
            strikes: VecDeque::new(),
            inbound: VecDeque::new(),
            defence_called: false,
            asking: Vec::new(),
            hits: None,
        }
    }

    pub fn tables(&self) -> &Tables {
        &self.roster.tables
    }

    pub fn chart(&self) -> &Chart {
        &self.roster.chart
    }

    #[inline]
    pub fn ground(&self) -> &Ground {
        &self.roster.ground
    }

    pub fn ship(&self, id: ShipId) -> &Ship {
        &self.ships[id.index()]
    }

    pub fn sheet(&self, id: ShipId) -> &Sheet {
        &self.ship(id).sheet
    }

    pub fn spec(&self, id: ShipId) -> &ShipSpec {
        self.roster.ship(id)
    }

    /// Whether this is a view in which only part of the ship's sheet is known.
    pub fn hides(&self, id: ShipId) -> bool {
        self.hidden[self.spec(id).side.index()] && self.has_own_secrets(id)
    }

    /// Whether the ship's sheet is hidden, if its side's are.
    pub(super) fn has_own_secrets(&self, id: ShipId) -> bool {
        !self.spec(id).flight && !self.ship(id).probed
    }

    pub fn standing_orders(&self, seat: Seat) -> StandingOrders {
        self.standing_orders[seat.index()]
    }

    pub fn is_done(&self, squadron: SquadronId) -> bool {
        self.done[squadron.index()]
    }

    /// A ship that starts outside its side's zones stays where it is put.
    pub fn may_redeploy(&self, ship: ShipId) -> bool {
        deployment::check(&self.roster, self.spec(ship).side, self.ship(ship).at).is_ok()
    }

    pub fn is_expected(&self, squadron: SquadronId) -> bool {
        self.roster.squadron(squadron).arrives.is_some_and(|round| round > self.round)
    }

    pub fn range(&self, ship: ShipId, other: ShipId) -> u16 {
        self.ship(ship).at.range_to(self.ship(other).at)
    }

    /// The side's ships and flights that are in action.
    pub fn fleet(&self, side: Side) -> impl DoubleEndedIterator<Item = ShipId> {
        let ships = self.roster.ships().iter().zip(&self.ships).enumerate();
        let own = ships.filter(move |(_, (spec, ship))| spec.side == side && ship.in_action());
        own.map(|(place, _)| ShipId(place as u16))
    }

    pub fn enemies(&self, of: ShipId) -> impl Iterator<Item = ShipId> {
        self.fleet(self.spec(of).side.enemy())
    }

    /// The squadron's ships and flights that are in action.
    pub fn members(&self, squadron: SquadronId) -> impl Iterator<Item = ShipId> {
        self.roster.squadron(squadron).ships().filter(|&id| self.ship(id).in_action())
    }

    /// The seat's squadrons that could take its go in this stage.
    pub fn waiting(&self, seat: Seat) -> impl Iterator<Item = SquadronId> {
        self.roster.squadron_ids().filter(move |&id| {
            !self.is_done(id)
                && self.roster.squadron(id).seat == seat
                && self.moving.is_none_or(|moving| moving == id)
                && self.members(id).next().is_some()
        })
    }

    /// Unfinished work comes first, innermost first.
    #[inline]
    pub fn status(&self) -> Status {
        if let Some(status) = self.standing.status(&self.roster.lineup) {
            status
        } else if self.hits.is_some() {
            Status::Due(Phase::Damage)
        } else if let Some(&seat) = self.asking.first() {
            Status::Awaiting(seat)
        } else if !(self.strikes.is_empty() && self.inbound.is_empty()) {
            Status::Due(Phase::Firing)
        } else if !self.courses.is_empty() {
            Status::Due(Phase::Movement)
        } else if let Some(seat) = self.reserve.asked_seat(&self.roster.lineup) {
            Status::Awaiting(seat)
        } else {
            self.turn.map_or(Status::Due(Phase::Initiative), Status::Awaiting)
        }
    }

    /// The decision awaited, and who owes it.
    pub fn decision(&self) -> Option<(Seat, Decision)> {
        let Status::Awaiting(seat) = self.status() else { return None };
        let decision = match self.stage {
            _ if self.standing.draw_offered_by.is_some() => Decision::AnswerDraw,
            _ if !self.asking.is_empty() => Decision::Defend,
            _ if self.reserve.asked_seat(&self.roster.lineup).is_some() => Decision::Ambush,
            Stage::Deployment => Decision::Deploy,
            Stage::Shields => Decision::Align,
            Stage::Moves => Decision::Move,
            Stage::Attacks => Decision::Attack,
        };
        Some((seat, decision))
    }
}
