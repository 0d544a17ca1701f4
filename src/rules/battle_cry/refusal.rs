//! Why an order cannot be carried out, in words for the player.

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
    #[error("The order names no ship or weapon, or names one twice.")]
    EmptyOrRepeated,
    #[error("That ship is not in action.")]
    NoSuchShip,
    #[error("That ship belongs to another player.")]
    NotYourShip,
    #[error("It is not this ship's turn.")]
    NotActing,
    #[error("That hex is outside your deployment zone.")]
    OutsideZone,

    #[error("A stance is declared before the ship moves or fires.")]
    StanceLocked,
    #[error("The ship is already in that stance.")]
    SameStance,
    #[error("A ship that has fired this round cannot rebubble.")]
    FiredBeforeRebubble,
    #[error("A ship cannot rebubble in a nebula.")]
    RebubbleInNebula,
    #[error("The ship's shields are already full.")]
    ShieldsFull,
    #[error("The ship has no such heirloom, or has used it.")]
    NoHeirloom,

    #[error("The ship has made its move.")]
    AlreadyMoved,
    #[error("The ship is already there.")]
    NoMove,
    #[error("That is {distance} away, and the ship has {left} of its speed left.")]
    TooFar { distance: u16, left: u16 },
    #[error("A ship cannot enter a planet.")]
    Planet,
    #[error("The terrain makes that further than the {0} speed that the ship has left.")]
    TooSlow(u16),
    #[error("A ship can leave the map only by its own edge.")]
    OffMap,
    #[error("A Special Order is given after part of a move, before firing.")]
    NotMidMove,
    #[error("The commander has no command skill to roll.")]
    NoCommandSkill,

    #[error("The ship has fired and moved, so it cannot fire again.")]
    FiringOver,
    #[error("The ship has no such weapon.")]
    NoSuchWeapon,
    #[error("That ship is on your side.")]
    Friendly,
    #[error("A ship that rebubbles fires nothing that round.")]
    Rebubbling,
    #[error("Already fired this round.")]
    AlreadyFired,
    #[error("Recharging until round {0}.")]
    Recharging(u16),
    #[error("No salvos left.")]
    NoSalvos,
    #[error("Out of range: {range} away, and it reaches {reach}.")]
    OutOfRange { range: u16, reach: u16 },
    #[error("Too close: it needs a range of {0} or more.")]
    TooClose(u16),
    #[error("Spot fire needs a friend within {0} of the target.")]
    NoSpotter(u16),
    #[error("The target's ECM leaves no dice. Get closer.")]
    NoDice,
    #[error("The asteroids round the target leave no dice.")]
    NoDiceInAsteroids,
    #[error("A planet is in the way.")]
    BehindPlanet,
    #[error("A ship in a nebula can be fired on only within {0}.")]
    HiddenInNebula(u16),
    #[error("Missiles cannot be fired into or out of a nebula.")]
    MissilesInNebula,
    #[error("It would need {0} on a d10.")]
    CannotHit(i32),
    #[error("That ship has no such chance to react.")]
    NoSuchReaction,

    #[error(transparent)]
    Parley(#[from] ParleyRefusal),
    #[error("This ship starts outside the deployment zone, and so stays where it is put.")]
    Stationed,
    #[error(transparent)]
    Ambush(#[from] crate::game::AmbushRefusal),
}

impl Refusing for Refusal {}
