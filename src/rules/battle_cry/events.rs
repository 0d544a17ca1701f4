//! All that can happen. Each event carries its working and the values that result.

use serde::{Deserialize, Serialize};

use super::latecomers::Force;
use super::{
    damage::{Condition, Layers},
    edit::Change,
    map::Cell,
    numbers::Points,
    rule::Rule,
    state::{Course, Reaction, ReactionPolicy, Readiness, Shot, Stage},
    tables::Stance,
};
use crate::game::ReserveEvent;
use crate::game::{ParleyEvent, Pool, Seat, ShipId, SquadronId, Sum, is_default};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Deployed {
        ship: ShipId,
        at: Cell,
    },
    DeploymentEnded {
        seat: Seat,
        next: Option<Seat>,
    },

    /// A reinforcement comes into action.
    Arrived {
        squadron: SquadronId,
    },
    RoundBegan {
        round: u16,
    },
    InitiativeRolled {
        squadron: SquadronId,
        roll: Sum<Rule>,
        tie_break: bool,
    },
    Ranked {
        squadron: SquadronId,
        place: u16,
    },
    TurnBegan {
        squadron: SquadronId,
    },
    /// The ship's own turn begins.
    Readied {
        ship: ShipId,
        stance: Stance,
    },
    /// Shields or armor come back.
    Restored {
        ship: ShipId,
        before: Layers,
        after: Layers,
        shields_owed: Points,
    },
    TurnEnded {
        squadron: SquadronId,
    },
    StanceTaken {
        ship: ShipId,
        stance: Stance,
        stage: Stage,
    },
    PolicySet {
        ship: ShipId,
        policy: ReactionPolicy,
    },

    SpeedDeclared {
        squadron: SquadronId,
        check: Check,
        bonus: u16,
    },
    CourseSet {
        course: Course,
        stage: Stage,
    },
    /// `moved` counts the whole turn, and `hexes` this stretch.
    Moved {
        ship: ShipId,
        to: Cell,
        hexes: u16,
        moved: u16,
        arrived: bool,
        /// The hexes of this stretch, if its course is not the straight line.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        way: Vec<Cell>,
        /// The further speed that asteroids have taken in the whole turn.
        #[serde(default, skip_serializing_if = "is_default")]
        slowed: u16,
    },
    Withdrew {
        ship: ShipId,
    },
    SpecialOrderGiven {
        ship: ShipId,
    },
    /// With no check under the Zohar.
    SpecialOrderTested {
        ship: ShipId,
        check: Option<Check>,
        passed: bool,
    },

    ReactionAsked {
        seat: Seat,
    },
    ReactionAnswered {
        seat: Seat,
    },
    ReactionDeclared(Reaction),
    RolledOff {
        ship: ShipId,
        target: ShipId,
        defender: Sum<Rule>,
        mover: Sum<Rule>,
        won: bool,
    },
    /// Its target was destroyed first.
    ReactionLapsed {
        ship: ShipId,
    },

    SongBegun {
        ship: ShipId,
    },
    SongRolled {
        ship: ShipId,
        range: u8,
    },
    SongEnded {
        ship: ShipId,
    },
    ShotOrdered(Shot),
    /// Its target was destroyed first, so nothing is spent.
    ShotHeld(Shot),
    /// Boxed, so that the lab has less to copy with every other event.
    Fired(Box<Fired>),

    Damaged {
        shot: Shot,
        flux: Pool,
        before: Layers,
        after: Layers,
    },
    Impaired {
        ship: ShipId,
        condition: Condition,
    },
    Destroyed {
        ship: ShipId,
    },

    Edited(ShipId, Box<Change>),
    Parley(ParleyEvent),
    Reserve(Box<ReserveEvent<Force>>),
}

/// A skill rolled as a pool.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub skill: Rule,
    pub roll: Pool,
    pub target: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fired {
    pub shot: Shot,
    pub range: u16,
    pub dice: Sum<Rule>,
    pub target_number: Sum<Rule>,
    pub roll: Pool,
    pub hits: u16,
    pub weapon: Readiness,
    pub stage: Stage,
    /// The target's, for the round.
    pub aa_spent: u8,
}

impl From<ReserveEvent<Force>> for Event {
    fn from(event: ReserveEvent<Force>) -> Self {
        Event::Reserve(Box::new(event))
    }
}
