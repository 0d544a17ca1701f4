//! Computer players. They give ordinary orders from their seat's view.
//!
//! Each rule system's module holds its cadet, and the other plans that its admiral should weigh.

mod admiral;
pub mod battle_cry;
mod encounter_one;
mod fleet_combat;
mod question;
pub mod timing;
mod trial;

#[cfg(test)]
mod tests;

pub use admiral::Hint;
pub use question::{Question, is_deputys_turn, play_on};
pub use trial::{Trial, Whims};

use crate::game::{Parley, Ruleset, Seat, Side, SquadronId, listed};

/// The computer agrees to a draw when it is this far behind.
const LOSING_LEAD: f64 = -0.25;

/// A target that the objective names is worth this many others.
const AT_STAKE: f32 = 20.0;

/// What the computer has been given to command.
#[derive(Clone, Copy)]
pub struct Charge<'a> {
    pub seat: Seat,
    /// Only these of the seat's squadrons, if a person has the rest.
    pub squadrons: Option<&'a [SquadronId]>,
}

impl Charge<'_> {
    pub fn whole(seat: Seat) -> Self {
        Self { seat, squadrons: None }
    }

    fn has(self, squadron: SquadronId) -> bool {
        self.squadrons.is_none_or(|squadrons| squadrons.contains(&squadron))
    }

    fn has_all(self, mut squadrons: impl Iterator<Item = SquadronId>) -> bool {
        self.squadrons.is_none() || squadrons.all(|squadron| self.has(squadron))
    }
}

/// A rule system that the computer can play.
///
/// A plan is a run of orders from one seat, of which only the last may roll a die or pass the turn.
pub trait Tactics: Ruleset {
    /// Sums that are worth keeping within one set-up. No choice may depend on what it holds.
    type Memo: Default + Send;

    /// How many rounds past this one the admiral plays each plan on.
    const HORIZON: u16;
    /// How many events of the rules the admiral may try out for one decision.
    const EFFORT: u64;

    /// Adds the cadet's plan, or nothing if the decision is not wholly within its charge.
    fn cadet(
        view: &Self::State,
        charge: Charge,
        memo: &mut Self::Memo,
        plan: &mut Vec<Self::Order>,
    );

    /// The plans that the admiral weighs, the cadet's first. Some may be the same.
    fn plans(view: &Self::State, charge: Charge, memo: &mut Self::Memo) -> Vec<Vec<Self::Order>>;

    /// Whether the seat has, by an order, left the awaited decision to the cadet.
    fn is_delegated(_: &Self::State, _: Seat) -> bool {
        false
    }

    /// The side's fighting strength, in any measure that is the same for both.
    fn strength(state: &Self::State, side: Side) -> f64;

    /// The plan in words, with its exact odds where it has any.
    fn describe(view: &Self::State, plan: &[Self::Order]) -> Vec<String>;
}

/// How far the side is ahead, from −1 to 1.
fn lead<R: Tactics>(state: &R::State, side: Side) -> f64 {
    let [own, theirs] = [side, side.enemy()].map(|side| R::strength(state, side));
    (own - theirs) / (own + theirs).max(f64::MIN_POSITIVE)
}

fn answer_to_draw<R: Tactics>(view: &R::State, seat: Seat) -> Option<Parley> {
    R::standing(view).draw_offered_by?;
    let mut guessed = view.clone();
    R::guess(&mut guessed, &mut admiral::imagination(0));
    let losing = lead::<R>(&guessed, R::lineup(view).side_of(seat)) < LOSING_LEAD;
    Some(if losing { Parley::AcceptDraw } else { Parley::DeclineDraw })
}

fn cadets_plan<R: Tactics>(view: &R::State, charge: Charge, memo: &mut R::Memo) -> Vec<R::Order> {
    let mut plan = Vec::new();
    R::cadet(view, charge, memo, &mut plan);
    plan
}

/// The first of those with the highest value.
fn best<T>(choices: impl Iterator<Item = T>, mut value: impl FnMut(&T) -> f32) -> Option<(T, f32)> {
    let valued = choices.map(|choice| {
        let value = value(&choice);
        (choice, value)
    });
    valued.reduce(|best, next| if next.1 > best.1 { next } else { best })
}
