//! All that can happen. Each event carries its working and the values that result.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::latecomers::Force;
use super::{
    chart::ShieldCell,
    deployment::Berth,
    design::{Item, MOST_ITEMS, MOST_SHIELDS},
    edit::Change,
    firing::Aim,
    geometry::{Arc, Point},
    movement::Course,
    sheet::Sheet,
    state::{Inbound, Stage, StandingOrders, Strike},
    tables::Location,
};
use crate::game::ReserveEvent;
use crate::game::{ParleyEvent, Seat, ShipId, Side, SquadronId};

/// A d100 for each launcher or mount.
pub type Rolls = ArrayVec<u8, MOST_ITEMS>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// A reinforcement comes into action.
    Arrived {
        squadron: SquadronId,
    },
    RoundBegan {
        round: u16,
    },
    /// Each side's d10.
    RolledOff {
        stage: Stage,
        dice: [u8; 2],
    },
    StageBegan {
        stage: Stage,
        first: Side,
    },
    TurnGiven {
        seat: Seat,
    },
    SquadronDone {
        squadron: SquadronId,
    },
    StandingOrdersSet {
        seat: Seat,
        orders: StandingOrders,
    },
    Aligned {
        ship: ShipId,
        slot: u8,
        strength: u8,
        arc: Arc,
    },

    Deployed(Berth),

    Launched {
        flight: ShipId,
        carrier: ShipId,
        at: Point,
    },
    Recovered {
        flight: ShipId,
        carrier: ShipId,
    },
    CourseSet(Course),
    Moved(Course),
    Withdrew {
        ship: ShipId,
        escaped: bool,
    },

    /// On a move through asteroids.
    StruckRocks {
        ship: ShipId,
        speed: u16,
        hits: u16,
    },
    /// Into a planet.
    Crashed {
        ship: ShipId,
    },

    Probed {
        ship: ShipId,
        target: ShipId,
    },
    FireHeld {
        squadron: SquadronId,
    },
    /// It is spent for the round, and the enemy now knows of it.
    SystemUsed {
        ship: ShipId,
        slot: u8,
    },
    StrikeOrdered(Strike),
    /// Its target was put out of action first.
    StrikeLapsed(Strike),
    /// Boxed, so that the lab has less to copy with every other event.
    BeamsFired(Box<Volley>),
    MissilesFired {
        aim: Box<Aim>,
        percent: u8,
        rolls: Rolls,
    },
    FlightClosed(Strike),
    Threatened(Inbound),
    DefenceCalled,
    DefenceAsked {
        seat: Seat,
    },
    DefenceAnswered {
        seat: Seat,
    },
    /// By the place of a missile or flight among those inbound.
    MountsAssigned {
        inbound: u16,
        mounts: u8,
    },
    /// The first inbound meets its point defence, if it has any. `stopped` counts the rolls that succeeded.
    Met {
        inbound: Inbound,
        rolls: Rolls,
        stopped: u8,
    },
    /// The first inbound's target was put out of action.
    InboundLapsed,
    /// What is left of a flight makes its attack.
    Strafed(Box<Volley>),
    Struck {
        ship: ShipId,
        hits: u16,
    },

    /// `total` counts the whole battle.
    HitsTaken {
        ship: ShipId,
        hits: u16,
        total: u16,
    },
    Damaged {
        ship: ShipId,
        red: u8,
        black: u8,
        rolled: Location,
        loss: Loss,
    },
    FightersLost {
        ship: ShipId,
        lost: u8,
        left: u8,
    },
    Disabled {
        ship: ShipId,
    },
    Destroyed {
        ship: ShipId,
    },

    /// With its Hangar, or its carrier.
    LostAboard {
        flight: ShipId,
        carrier: ShipId,
    },

    Edited(ShipId, Box<Change>),
    Parley(ParleyEvent),
    Reserve(Box<ReserveEvent<Force>>),

    /// Only for a seat, in place of what happened on a hidden sheet: all that it now knows of it.
    SheetSeen {
        ship: ShipId,
        sheet: Box<Sheet>,
    },
    /// Only for a seat, when the battle ends. With each seat's standing orders.
    SheetsShown(Vec<StandingOrders>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Volley {
    pub aim: Aim,
    pub shields: ArrayVec<ShieldTest, MOST_SHIELDS>,
    pub hits: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShieldTest {
    /// `None` where no shield faces the beam.
    pub strength: Option<u8>,
    pub fire_factor: u8,
    pub cell: ShieldCell,
    pub roll: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Loss {
    Hull { left: u8 },
    System { slot: u8, item: Item },
}

impl Loss {
    /// Whether it is what the dice named, and not something further down the table.
    pub fn is_at(self, rolled: Location) -> bool {
        match self {
            Loss::Hull { .. } => rolled == Location::Hull,
            Loss::System { item, .. } => rolled.holds(item),
        }
    }
}

impl From<ReserveEvent<Force>> for Event {
    fn from(event: ReserveEvent<Force>) -> Self {
        Event::Reserve(Box::new(event))
    }
}
