//! Why an order cannot be carried out, in words for the player. None may depend on a secret of
//! the other side's.

use thiserror::Error;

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
    #[error("That is not a wing of yours that can take this order.")]
    NotYourWing,
    #[error("The most wings that you may have is {0}.")]
    TooManyWings(usize),
    #[error("Each of your ships must be in one wing.")]
    ShipsLeftOut,
    #[error("Each wing needs {0} or more ships.")]
    TooFewShips(usize),
    #[error("Each wing needs a name of its own.")]
    WingName,
    #[error("A commander of your fleet can lead one wing.")]
    CommanderTaken,
    #[error("A wing's command ship and key ship must be in it.")]
    NotInWing,
    #[error("The command ship of exactly one wing must be the flagship.")]
    Flagship,
    #[error("A key ship's bonus is from 1 to {0}.")]
    KeyBonus(u8),
    #[error("The bonuses of your key ships may add up to {0}.")]
    KeyPoints(u32),
    #[error("That is not an enemy wing in action.")]
    NoSuchTarget,
    #[error("That wing is engaged, and another is still free.")]
    AlreadyEngaged,
    #[error("Your fleet knows no such pattern.")]
    UnknownPattern,
    #[error("This pattern takes exactly {0} wings that attack one target.")]
    NeedsExactly(usize),
    #[error("This pattern takes {0} or more wings that attack one target.")]
    NeedsAtLeast(usize),
    #[error("Only a wing that attacks alone chooses an attack pattern.")]
    NotAttacking,
    #[error("It needs an opponent whose Maneuverability is {0} or more above this wing's.")]
    NotSmallEnough(u8),
    #[error("One of these patterns allows no other in the same round.")]
    Exclusive,
    #[error("The wing flew that pattern last round.")]
    FlownLastRound,
    #[error("There is no planet in this battle.")]
    NoPlanet,
    #[error("The planet is the enemy's.")]
    EnemysPlanet,
    #[error("A wing that is withdrawing cannot hold the planet.")]
    Withdrawing,
    #[error(transparent)]
    Parley(#[from] ParleyRefusal),
    #[error("Only a ship that is left in the wing can be hit.")]
    CannotBeHit,
    #[error(transparent)]
    Ambush(#[from] crate::game::AmbushRefusal),
}

impl Refusing for Refusal {}
