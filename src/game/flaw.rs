//! What can be wrong with a save whose checksums are right.

use super::{Lineup, Seat, SetupError};

/// Why a saved event, or the state that it leaves, cannot have come from a battle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Flaw(String);

impl Flaw {
    pub fn unless(holds: bool, cause: &str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self(cause.to_owned())) }
    }

    /// Unless `id` is one of that many, which count from 0.
    pub fn unless_among(noun: &str, id: impl Into<usize>, count: usize) -> Result<(), Self> {
        match id.into() {
            id if id < count => Ok(()),
            id => Err(Self(format!("there is no {noun} {id}"))),
        }
    }

    pub fn unless_opening(holds: bool) -> Result<(), Self> {
        Self::unless(holds, "no battle opens like this")
    }

    /// For an event that only redaction makes.
    pub fn redacted() -> Self {
        Self("an event is one that only a seat's view has".to_owned())
    }

    /// For a view, in which what redaction makes is no flaw.
    pub fn unless_redacted(vetted: Result<(), Self>) -> Result<(), Self> {
        vetted.or_else(|flaw| if flaw == Self::redacted() { Ok(()) } else { Err(flaw) })
    }

    pub fn unless_face(face: impl Into<i32>, sides: u8) -> Result<(), Self> {
        let possible = (1..=sides.into()).contains(&face.into());
        Self::unless(possible, "a die shows a face that it does not have")
    }

    pub fn unless_seated(lineup: &Lineup, seat: Seat) -> Result<(), Self> {
        Self::unless_among("seat", seat.0, lineup.seats().len())
    }

    /// Unless that round is the one after `now`, and within the limit.
    pub fn unless_next_round(lineup: &Lineup, now: u16, round: u16) -> Result<(), Self> {
        Self::unless(round == now + 1 && round <= lineup.round_limit, "a round is out of order")
    }
}

impl From<SetupError> for Flaw {
    fn from(cause: SetupError) -> Self {
        Self(cause.to_string())
    }
}
