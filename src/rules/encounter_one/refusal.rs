//! Why an order cannot be carried out, in words for the player. None may depend on a secret of
//! the other side's.

use thiserror::Error;

use super::geometry::Arc;
use crate::game::{ParleyRefusal, Refusing};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum Refusal {
    #[error("The battle is over.")]
    Over,
    #[error("It is not that player's turn.")]
    NotYourTurn,
    #[error("That order does not answer the decision at hand.")]
    WrongMoment,
    #[error("The order names nothing, or names something twice.")]
    EmptyOrRepeated,
    #[error("That ship is not in action.")]
    NoSuchShip,
    #[error("That ship belongs to another player.")]
    NotYourShip,
    #[error("One squadron takes its whole go at a time, once in each stage.")]
    WrongSquadron,
    #[error("The ship has no such system in working order.")]
    NoSuchSystem,

    #[error("That is outside your deployment zones.")]
    OutsideZones,
    #[error("A planet is there.")]
    InPlanet,

    #[error("That flight is not aboard a ship.")]
    NotAboard,
    #[error("Only a flight can be recovered.")]
    NotAFlight,
    #[error(
        "The ship has no Hangar free. Each holds one flight, and launches or recovers once a round."
    )]
    NoHangar,
    #[error("The ship has no Probe left.")]
    NoProbe,
    #[error("That record sheet is not hidden.")]
    NothingHidden,

    #[error("The ship has made its move.")]
    AlreadyMoved,
    #[error("Its speed must be from {0} to {1}.")]
    Speed(u16, u16),
    #[error("It can make at most {0} turns.")]
    TooManyTurns(u8),
    #[error("No ship can make that turn.")]
    NoSuchTurn,
    #[error("A ship is steered, and a flight flies to a point.")]
    WrongManoeuvre,
    #[error("A flight moves at most {0} M, and stays on the table.")]
    TooFar(u16),

    #[error("That ship is on your side.")]
    Friendly,
    #[error("A planet is in the way.")]
    Blocked,
    #[error("The target is in the {0} arc.")]
    OutOfArc(Arc),
    #[error("Out of range: {range} M away, and it reaches {reach}.")]
    OutOfRange { range: u16, reach: u16 },
    #[error("The Fire Factor would fall to 0.")]
    NoEffect,
    #[error("The ship has no such threat, or too few mounts.")]
    NoSuchDefence,
    #[error(transparent)]
    Parley(#[from] ParleyRefusal),
    #[error("This ship starts outside the deployment zone, and so stays where it is put.")]
    Stationed,
    #[error(transparent)]
    Ambush(#[from] crate::game::AmbushRefusal),
}

impl Refusing for Refusal {}
