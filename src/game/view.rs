//! What one seat may know of a battle.

use std::{ops::Deref, sync::Arc};

use serde::{Deserialize, Serialize, Serializer};

use super::{Flaw, Lineup, Ruleset, Seat, SetupError, Side};

/// Who is looking, or asking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Player(Seat),
    /// Knows only what both sides do.
    Watcher,
    /// Knows every secret, and may speak for any seat.
    Referee,
}

impl Role {
    pub fn seat(self) -> Option<Seat> {
        let Role::Player(seat) = self else { return None };
        Some(seat)
    }

    pub fn speaks_for(self, seat: Seat) -> bool {
        self == Role::Referee || self == seat.into()
    }

    /// By side: whether its secrets are kept from this role.
    #[inline]
    pub fn kept_from(self, lineup: &Lineup) -> [bool; 2] {
        Side::BOTH.map(|side| match self {
            Role::Player(seat) => lineup.side_of(seat) != side,
            Role::Watcher => true,
            Role::Referee => false,
        })
    }
}

impl From<Seat> for Role {
    fn from(seat: Seat) -> Self {
        Role::Player(seat)
    }
}

/// A state with its secrets taken out. It has the shape of a state, so the rules can check an order
/// and work out odds on it, but only [`Ruleset::view`] makes one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", transparent)]
pub struct View<R: Ruleset>(R::State);

impl<R: Ruleset> View<R> {
    pub(super) fn of(state: &R::State, role: Role) -> Self {
        let mut view = state.clone();
        R::conceal(&mut view, role);
        Self(view)
    }

    /// A battle that has not begun, as whoever set it up knows it.
    pub fn opening(setup: &R::Setup) -> Result<Self, SetupError> {
        R::start(setup).map(|state| R::view(&state, Role::Referee))
    }

    /// A game within this one, which keeps the same secrets.
    pub fn part<Part: Ruleset>(&self, of: fn(&R::State) -> &Part::State) -> View<Part> {
        View(of(&self.0).clone())
    }

    /// The same view, with the question put to that one of the awaited seats.
    pub fn asking(&self, seat: Seat) -> Self {
        let mut view = self.clone();
        R::turn_to(&mut view.0, seat);
        view
    }

    /// As [`Self::apply`], for a step from a host that may not be honest.
    pub fn apply_vetted(&mut self, events: &mut [R::Event]) -> Result<(), Flaw> {
        for event in events {
            R::restore(&self.0, event);
            Flaw::unless_redacted(R::vet_event(&self.0, event))?;
            R::apply(&mut self.0, event);
        }
        R::vet_state(&self.0)
    }

    /// Takes events that were redacted for the same seat.
    pub fn apply(&mut self, events: &[R::Event]) {
        events.iter().for_each(|event| R::apply(&mut self.0, event));
    }
}

impl<R: Ruleset> Deref for View<R> {
    type Target = R::State;

    fn deref(&self) -> &R::State {
        &self.0
    }
}

/// What all the states of a battle share, so that a state is cheap to clone.
///
/// A true state is written without it, since the set-up gives it. A view has no set-up, and is
/// written whole.
#[derive(Debug, Deserialize)]
#[serde(from = "T")]
pub struct Shared<T> {
    value: Arc<T>,
    in_view: bool,
}

impl<T> Shared<T> {
    pub fn put_in_view(&mut self) {
        self.in_view = true;
    }

    pub fn is_left_out(&self) -> bool {
        !self.in_view
    }

    pub fn make_mut(&mut self) -> &mut T
    where
        T: Clone,
    {
        Arc::make_mut(&mut self.value)
    }
}

impl<T> From<Arc<T>> for Shared<T> {
    fn from(value: Arc<T>) -> Self {
        Self { value, in_view: false }
    }
}

/// As it is read from a view.
impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self { value: Arc::new(value), in_view: true }
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self { value: self.value.clone(), ..*self }
    }
}

impl<T: PartialEq> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.value, &other.value) || self.value == other.value
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Serialize> Serialize for Shared<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(out)
    }
}
