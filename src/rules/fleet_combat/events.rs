//! What happens in a battle. Each event carries its results, so applying one runs no rule.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::latecomers::Force;
use super::{
    WingId,
    aftermath::ShipFate,
    division::WingPlan,
    edit::Change,
    figures::Figures,
    firing::{Impact, Volley},
    maneuver::Test,
    plans::{Plan, StandingOrders},
    reading::Guess,
    rule::Rule,
    state::{Decision, Engagement, Stage},
};
use crate::game::ReserveEvent;
use crate::game::{ParleyEvent, Seat, ShipId, Sum};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Asked(Seat, Decision),
    StageBegan(Stage),
    /// The seat's wings, in place of those that it had.
    Divided {
        seat: Seat,
        wings: Vec<(Arc<WingPlan>, Figures)>,
    },
    /// A reinforcement comes into action.
    Arrived {
        wing: WingId,
    },
    RoundBegan {
        round: u16,
    },
    StandingOrdersSet {
        wing: WingId,
        orders: Option<StandingOrders>,
    },
    WithdrawalDeclared {
        wing: WingId,
        withdrawing: bool,
    },
    /// In place of any other wing of its side.
    SentToPlanet {
        wing: WingId,
    },
    /// For this round.
    PlanetHeld {
        wing: WingId,
    },
    Ready {
        seat: Seat,
    },
    InitiativeRolled {
        wing: WingId,
        skill: Sum<Rule>,
        roll: u8,
        margin: i16,
    },
    TieRolled {
        wing: WingId,
        roll: u8,
    },
    Ranked {
        wing: WingId,
        place: u8,
    },
    Targeted {
        wing: WingId,
        target: WingId,
    },
    /// Any attack on it lapses.
    Withdrew {
        wing: WingId,
    },
    Caught {
        wing: WingId,
        by: WingId,
    },
    /// It takes the place of its attackers' own engagements.
    Combined(Engagement),
    NotCombined {
        target: WingId,
    },
    Sealed {
        wing: WingId,
        plan: Plan,
    },
    Revealed {
        wing: WingId,
        plan: Plan,
    },
    Flown(Test),
    /// What its attack pattern adds to its attack, or takes from it.
    Earned {
        wing: WingId,
        benefit: i16,
    },
    Guessed(Guess),
    /// It has failed a pattern among asteroids. The damage waits, as a volley's does.
    Collided {
        wing: WingId,
        damage: u8,
    },
    /// Boxed, so that the lab has less to copy with every other event.
    Fired(Box<Volley>),
    /// The volleys of a pack that hit, as one.
    Pooled {
        target: WingId,
        wings: u8,
        offense: u32,
        impact: Impact,
    },
    Narrated(Option<Seat>),
    /// By the Narrator, to share the next volley's damage.
    Chosen(Vec<ShipId>),
    /// As [`Event::Spread`], between the ships that were chosen.
    Assigned {
        wing: WingId,
        damage: u32,
        ships: u16,
    },
    /// The next volley's damage is taken up, to be divided between that many ships.
    Spread {
        wing: WingId,
        damage: u32,
        roll: u8,
        die: Option<u8>,
        ships: u16,
    },
    /// `damage` is all that it now has.
    ShipHit {
        wing: WingId,
        ship: ShipId,
        taken: u8,
        damage: u8,
    },
    Recalculated {
        wing: WingId,
        ships_lost: u16,
        figures: Figures,
    },
    CommandShipLost {
        wing: WingId,
        ship: ShipId,
    },
    KeyShipLost {
        wing: WingId,
        ship: ShipId,
    },
    WingDestroyed {
        wing: WingId,
    },
    FateTold(ShipFate),
    /// An advantage takes a die's hours or minutes off the battle's length.
    Shortened {
        roll: u8,
        hours: bool,
    },
    Timed {
        unshortened: u16,
        minutes: u16,
    },
    /// The referee has the last word on the length.
    Retimed {
        minutes: u16,
    },
    Edited(WingId, Box<Change>),
    /// A wing as an edit leaves it.
    Reformed {
        wing: WingId,
        plan: Box<WingPlan>,
        figures: Figures,
        command_lost: Option<u16>,
    },
    Parley(ParleyEvent),
    Reserve(Box<ReserveEvent<Force>>),
    /// Only for a seat, when a side's plans come into its sight or go out of it. `hidden` is by side,
    /// and `wings` has what it knows of each wing's.
    PlansSeen {
        hidden: [bool; 2],
        wings: Vec<(Option<StandingOrders>, Option<Plan>)>,
    },
}

impl From<ReserveEvent<Force>> for Event {
    fn from(event: ReserveEvent<Force>) -> Self {
        Event::Reserve(Box::new(event))
    }
}
