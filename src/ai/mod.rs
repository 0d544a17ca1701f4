//! Computer players. They give ordinary orders from their seat's view.
//!
//! Each rule system's `cadet` supplies the plans. The admiral weighs them by playing them out.

mod admiral;
mod matched_dice;
mod question;
mod recruit;
pub mod timing;
mod trial;

#[cfg(test)]
mod tests;

pub use admiral::Hint;
pub use question::{Question, Thinking, play_on};
pub use trial::Trial;

use std::fmt::Debug;

use crate::game::{InputRefusal, Parley, Seat, Tactics, tactics::lead};

/// A fault of a computer player, which stops its battle.
#[derive(Debug, thiserror::Error)]
pub enum Stuck {
    #[error("the computer has no order to give")]
    NoOrder,
    #[error("{order}: {refusal}")]
    Refused { order: String, refusal: InputRefusal },
}

impl Stuck {
    fn refused(order: &impl Debug, refusal: InputRefusal) -> Self {
        Self::Refused { order: format!("{order:?}"), refusal }
    }
}

/// The computer agrees to a draw when it is this far behind.
const LOSING_LEAD: f64 = -0.25;

fn answer_to_draw<R: Tactics>(view: &R::State, seat: Seat) -> Option<Parley> {
    R::standing(view).draw_offered_by?;
    let mut guessed = view.clone();
    R::guess(&mut guessed, &mut admiral::guess_rng(0));
    let losing = lead::<R>(&guessed, R::lineup(view).side_of(seat)) < LOSING_LEAD;
    Some(if losing { Parley::AcceptDraw } else { Parley::DeclineDraw })
}
