//! A battle at one moment, and what it needs next.

use std::{collections::VecDeque, sync::Arc};

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{
    armament::MOST_WEAPONS,
    damage::{Condition, Layers},
    edit::Stat,
    map::Cell,
    numbers::Points,
    roster::{Roster, ShipSpec},
    scenario::Wear,
    tables::{Stance, Tables},
    victory,
};
use crate::game::Reserve;
use crate::game::{
    D10, Fate, Modifiers, Phase, Seat, Shared, ShipId, Side, SquadronId, Standing, Status,
    is_default,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    #[serde(skip_serializing_if = "Shared::is_left_out")]
    pub roster: Shared<Roster>,
    pub round: u16,
    pub flow: Flow,
    pub standing: Standing,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reserve: Reserve<super::BattleCry>,
    pub(super) ships: Vec<Ship>,
    pub(super) squadrons: Vec<Squadron>,
    /// The move order being carried out.
    pub courses: Vec<Course>,
    /// Seats that have yet to say whether they react to it.
    pub asking: Vec<Seat>,
    pub reactions: Vec<Reaction>,
    pub special_order: Option<ShipId>,
    /// A ship that has begun its Song of Nephilim, before the range is rolled.
    pub singer: Option<ShipId>,
    /// Each song in force, with the range that it allows.
    pub songs: Vec<(ShipId, u8)>,
    pub shots: VecDeque<Shot>,
    /// A shot's hits, waiting for the damage step.
    pub hits: Option<(Shot, u16)>,
}

/// Where the round stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Flow {
    Deploying(Seat),
    /// After the named squadron's turn, or at the start of a round.
    BetweenTurns(Option<SquadronId>),
    /// The squadron's turn has begun, but no ship's has.
    Opening(SquadronId),
    Acting(SquadronId),
}

/// What the awaited seat is being asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Deploy,
    /// Which ship acts next, under alternating activation.
    Activate(SquadronId),
    Act(SquadronId),
    React,
    /// Whether a side with no ship on the map springs an ambush.
    Ambush,
    AnswerDraw,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Squadron {
    /// The die, and the total with its modifiers.
    pub initiative: Option<(i32, i32)>,
    pub place: u16,
    /// Rolled at its first turn of each round.
    pub speed_bonus: Option<u16>,
    /// How many of its ships are on the map, or still to arrive.
    pub size: u16,
    /// It has sprung an ambush, and has the next turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_surprise: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ship {
    pub at: Cell,
    pub fate: Fate,
    pub layers: Layers,
    pub stance: Stance,
    pub stage: Stage,
    /// Hexes moved this turn.
    pub moved: u16,
    /// The further speed that asteroids have taken this turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub slowed: u16,
    pub weapons: ArrayVec<Readiness, MOST_WEAPONS>,
    pub policy: ReactionPolicy,
    /// The part of a Rebubble that comes at the ship's next turn.
    pub shields_owed: Points,
    pub zohar_spent: bool,
    pub song_spent: bool,
    pub this_round: ThisRound,
    pub modifiers: Modifiers<Stat>,
}

/// What is forgotten when a round begins.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ThisRound {
    pub fired: bool,
    pub rebubbling: bool,
    pub aa_spent: u8,
    /// No target number can rise by more than a die has sides, so later ships need no place.
    pub hit_by: ArrayVec<ShipId, { D10 as usize }>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Readiness {
    /// The first round in which the weapon may fire again.
    pub ready_in_round: u16,
    pub salvos: Option<u8>,
}

/// How far a ship is through its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// Its turn has not come this round.
    Waiting,
    /// It may still change its stance.
    Fresh,
    /// Its stance is fixed, but it has neither moved nor fired.
    Committed,
    /// It may fire its other weapons, and then move.
    FiredFirst,
    /// It may fire, or try a Special Order.
    MovedFirst,
    /// It may fire, move on, or both in that order.
    PassedSpecialOrder,
    /// It may fire or move on, but not both.
    FailedSpecialOrder,
    FiringLast,
    /// It can do no more, though the turn goes on.
    Spent,
    Done,
}

impl Stage {
    pub fn in_turn(self) -> bool {
        !matches!(self, Stage::Waiting | Stage::Done)
    }

    /// The stage after a move, if it may move.
    pub fn after_moving(self) -> Option<Stage> {
        match self {
            Stage::Fresh | Stage::Committed => Some(Stage::MovedFirst),
            Stage::PassedSpecialOrder => Some(Stage::FiringLast),
            Stage::FiredFirst | Stage::FailedSpecialOrder => Some(Stage::Spent),
            _ => None,
        }
    }

    /// The stage after a shot in its own turn, if it may fire.
    pub fn after_firing(self) -> Option<Stage> {
        match self {
            Stage::Fresh | Stage::Committed | Stage::FiredFirst | Stage::PassedSpecialOrder => {
                Some(Stage::FiredFirst)
            }
            Stage::MovedFirst | Stage::FailedSpecialOrder | Stage::FiringLast => {
                Some(Stage::FiringLast)
            }
            Stage::Waiting | Stage::Spent | Stage::Done => None,
        }
    }
}

/// A standing order on reaction fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ReactionPolicy {
    Ask,
    Always,
    Never,
}

/// Some of one ship's weapons, by their places on its record sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct WeaponSet(u8);

impl WeaponSet {
    pub fn only(weapon: u8) -> Self {
        Self(1 << weapon)
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..(u8::BITS - self.0.leading_zeros()) as u8).filter(move |&weapon| self.contains(weapon))
    }

    pub fn contains(self, weapon: u8) -> bool {
        self.0 >> weapon & 1 == 1
    }

    pub fn toggled(self, weapon: u8) -> Self {
        Self(self.0 ^ 1 << weapon)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }
}

impl FromIterator<u8> for WeaponSet {
    fn from_iter<I: IntoIterator<Item = u8>>(weapons: I) -> Self {
        Self(weapons.into_iter().fold(0, |set, weapon| set | 1 << weapon))
    }
}

/// One weapon against one target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shot {
    pub ship: ShipId,
    pub weapon: u8,
    pub target: ShipId,
}

/// Some of one ship's weapons against one target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attack {
    pub ship: ShipId,
    pub weapons: WeaponSet,
    pub target: ShipId,
}

impl Attack {
    pub fn shots(self) -> impl Iterator<Item = Shot> {
        self.weapons.iter().map(move |weapon| Shot { ship: self.ship, weapon, target: self.target })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Course {
    pub ship: ShipId,
    pub from: Cell,
    pub to: Cell,
    /// The hexes that it enters, if terrain lies on the straight line.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub way: Vec<Cell>,
}

impl Course {
    /// The hexes that it enters.
    pub fn hexes(&self) -> impl Iterator<Item = Cell> {
        let straight = self.way.is_empty().then(|| self.from.path_to(self.to).skip(1));
        straight.into_iter().flatten().chain(self.way.iter().copied())
    }

    /// How many more hexes it enters than the straight line does.
    pub fn detour(&self) -> u16 {
        (self.way.len() as u16).saturating_sub(self.from.distance(self.to))
    }
}

/// An attack on a moving ship, at the hex where it comes into range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reaction {
    pub attack: Attack,
    pub at: Cell,
    /// How many hexes along the course that is.
    pub after: u16,
}

impl Ship {
    pub(super) fn new(spec: &ShipSpec, at: Cell, wear: Wear) -> Self {
        let weapons = spec.weapons.iter().map(|weapon| Readiness {
            ready_in_round: 0,
            salvos: weapon.magazine.map(|salvos| salvos - wear.salvos),
        });
        Self {
            at,
            fate: Fate::InAction,
            layers: Layers {
                shields: spec.full.shields.less(wear.shields),
                armor: spec.full.armor.less(wear.armor),
                hp: spec.full.hp - wear.hp,
            },
            stance: Stance::Steady,
            stage: Stage::Waiting,
            moved: 0,
            slowed: 0,
            weapons: weapons.collect(),
            policy: ReactionPolicy::Ask,
            shields_owed: Points::ZERO,
            zohar_spent: false,
            song_spent: false,
            this_round: ThisRound::default(),
            modifiers: Modifiers::none(),
        }
    }

    pub fn in_action(&self) -> bool {
        self.fate == Fate::InAction
    }
}

impl State {
    pub(super) fn new(roster: Arc<Roster>, ships: Vec<Ship>) -> Self {
        let squadron =
            |id| Squadron { size: roster.squadron(id).ships().len() as u16, ..Squadron::default() };
        Self {
            squadrons: roster.squadron_ids().map(squadron).collect(),
            roster: roster.into(),
            round: 0,
            flow: Flow::Deploying(Seat(0)),
            standing: Standing::default(),
            reserve: Reserve::default(),
            ships,
            courses: Vec::new(),
            asking: Vec::new(),
            reactions: Vec::new(),
            special_order: None,
            singer: None,
            songs: Vec::new(),
            shots: VecDeque::new(),
            hits: None,
        }
    }

    pub fn tables(&self) -> &Tables {
        &self.roster.tables
    }

    pub fn ship(&self, id: ShipId) -> &Ship {
        &self.ships[id.index()]
    }

    pub fn spec(&self, id: ShipId) -> &ShipSpec {
        self.roster.ship(id)
    }

    pub fn squadron(&self, id: SquadronId) -> Squadron {
        self.squadrons[id.index()]
    }

    pub fn condition(&self, id: ShipId) -> Condition {
        Condition::of(self.ship(id).layers.hp, self.spec(id).full.hp, self.tables())
    }

    /// The side's ships that are on the map.
    pub fn fleet(&self, side: Side) -> impl Iterator<Item = ShipId> {
        let ships = self.roster.ships().iter().zip(&self.ships).enumerate();
        let own = ships.filter(move |(_, (spec, ship))| spec.side == side && ship.in_action());
        own.map(|(place, _)| ShipId(place as u16))
    }

    /// The squadron's ships that are on the map.
    pub fn members(&self, squadron: SquadronId) -> impl Iterator<Item = ShipId> {
        self.roster.squadron(squadron).ships().filter(|&id| self.ship(id).in_action())
    }

    /// Its ships whose turn is still to come this round.
    pub fn waiting(&self, squadron: SquadronId) -> impl Iterator<Item = ShipId> {
        self.members(squadron).filter(|&id| self.ship(id).stage == Stage::Waiting)
    }

    /// Its ships whose turn it is.
    pub fn acting(&self, squadron: SquadronId) -> impl Iterator<Item = ShipId> {
        self.members(squadron).filter(|&id| self.ship(id).stage.in_turn())
    }

    /// A ship that starts outside its side's zone stays where it is put.
    pub fn may_redeploy(&self, ship: ShipId) -> bool {
        self.roster.may_deploy(self.spec(ship).side, self.ship(ship).at)
    }

    pub fn is_expected(&self, squadron: SquadronId) -> bool {
        self.ship(self.roster.squadron(squadron).commanders_ship()).fate == Fate::Expected
    }

    #[inline]
    pub fn beaten_side(&self) -> Option<Side> {
        let holds = |id, side| self.squadron(id).size > 0 && self.roster.squadron(id).side == side;
        let is_beaten = |&side: &Side| {
            !self.roster.squadron_ids().any(|id| holds(id, side)) && !self.reserve.is_lurking(side)
        };
        Side::BOTH.into_iter().find(is_beaten)
    }

    /// Unfinished work comes first, innermost first: hits before shots, and shots before the move
    /// that they interrupt.
    pub fn status(&self) -> Status {
        if let Some(status) = self.standing.status(&self.roster.lineup) {
            return status;
        }
        let turn_of = |squadron| Status::Awaiting(self.roster.squadron(squadron).seat);
        if self.hits.is_some() {
            Status::Due(Phase::Damage)
        } else if !self.shots.is_empty() || self.singer.is_some() {
            Status::Due(Phase::Firing)
        } else if let Some(&seat) = self.asking.first() {
            Status::Awaiting(seat)
        } else if !(self.courses.is_empty() && self.reactions.is_empty())
            || self.special_order.is_some()
        {
            Status::Due(Phase::Movement)
        } else if self.round > 0 && self.reserve.is_due(self) || victory::decided(self).is_some() {
            Status::Due(Phase::Initiative)
        } else if let Some(seat) = self.reserve.asked_seat(&self.roster.lineup) {
            Status::Awaiting(seat)
        } else {
            match self.flow {
                Flow::Deploying(seat) => Status::Awaiting(seat),
                Flow::Opening(squadron) if self.squadron(squadron).speed_bonus.is_none() => {
                    Status::Due(Phase::Movement)
                }
                Flow::Opening(squadron)
                    if self.roster.options.alternating_activation
                        && self.waiting(squadron).nth(1).is_some() =>
                {
                    turn_of(squadron)
                }
                Flow::Acting(squadron) if self.acting(squadron).next().is_some() => {
                    turn_of(squadron)
                }
                _ => Status::Due(Phase::Initiative),
            }
        }
    }

    /// The decision awaited, and who owes it.
    pub fn decision(&self) -> Option<(Seat, Decision)> {
        let Status::Awaiting(seat) = self.status() else { return None };
        let decision = match self.flow {
            _ if self.standing.draw_offered_by.is_some() => Decision::AnswerDraw,
            _ if !self.asking.is_empty() => Decision::React,
            _ if self.reserve.asked_seat(&self.roster.lineup).is_some() => Decision::Ambush,
            Flow::Deploying(_) => Decision::Deploy,
            Flow::Opening(squadron) => Decision::Activate(squadron),
            Flow::Acting(squadron) => Decision::Act(squadron),
            Flow::BetweenTurns(_) => return None,
        };
        Some((seat, decision))
    }
}
