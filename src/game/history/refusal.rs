//! Why a history does not take an input.

use std::{error::Error, mem::discriminant, sync::Arc};

use crate::game::{SetupError, real_dice::BadFaces};

#[derive(Clone, Debug, thiserror::Error)]
pub enum InputRefusal {
    #[error("There is no such seat.")]
    NoSuchSeat,
    /// Holds the rule system's own `Refusal`.
    #[error(transparent)]
    Order(Arc<dyn Error + Send + Sync>),
    #[error("{}", .0.sentence())]
    Edit(SetupError),
    #[error("No roll is awaited from that player.")]
    NoRollAwaited,
    #[error(transparent)]
    Faces(#[from] BadFaces),
}

/// The causes that it holds can be compared only by their words.
impl PartialEq for InputRefusal {
    fn eq(&self, other: &Self) -> bool {
        discriminant(self) == discriminant(other) && self.to_string() == other.to_string()
    }
}
