//! What a rule system supplies so that the computer can play it.

use super::{AnyJob, Controller, Explained, Mission, Seat, ShipId, Side, SquadronId, View};

/// A target that the objective names is worth this many others.
pub const AT_STAKE: f32 = 20.0;

/// What the computer has been given to command.
#[derive(Clone, Copy)]
pub struct Assignment<'a> {
    pub seat: Seat,
    /// Only these of the seat's squadrons, if a person has the rest.
    pub squadrons: Option<&'a [SquadronId]>,
    /// If not, it plans as if there were no terrain and no places to hold, and only keeps to the rules.
    pub heeds_terrain: bool,
}

impl Assignment<'_> {
    pub fn whole(seat: Seat) -> Self {
        Self { seat, squadrons: None, heeds_terrain: true }
    }

    pub fn has(self, squadron: SquadronId) -> bool {
        self.squadrons.is_none_or(|squadrons| squadrons.contains(&squadron))
    }

    pub fn has_all(self, mut squadrons: impl Iterator<Item = SquadronId>) -> bool {
        self.squadrons.is_none() || squadrons.all(|squadron| self.has(squadron))
    }
}

/// All the chance in the random player's and the recruit's choices. The generator is made afresh for
/// each order, so that a loaded battle goes on as the saved one would have.
#[derive(Clone, Copy)]
pub struct RandomSeed {
    pub seed: u64,
    /// How many inputs the battle has had.
    pub inputs: usize,
}

/// A sentence about a war, and the side for which it is good news.
#[derive(Clone, PartialEq)]
pub struct Fact {
    pub text: String,
    pub favours: Option<Side>,
}

#[derive(Default)]
pub struct WarPosition {
    /// By side: what its planets are worth.
    pub planets: [u32; 2],
    pub ships: [Vec<ShipId>; 2],
    /// What is likely to change those, or to keep them as they are.
    pub prospects: Vec<Fact>,
}

/// A rule system that the computer can play.
///
/// A plan is a run of orders from one seat, of which only the last may roll a die or pass the turn.
pub trait Tactics: Explained {
    /// A cache of calculations for one set-up. No choice may depend on what it holds.
    type Memo: Default + Send + Sync;

    /// How many rounds past this one the admiral plays each plan on.
    const HORIZON: u16;
    /// How many events of the rules the admiral may try out for one decision.
    const EFFORT: u64;

    /// As [`Self::EFFORT`], for the awaited decision. With 0, the admiral takes the cadet's plan.
    fn effort(_view: &Self::State) -> u64 {
        Self::EFFORT
    }

    /// Adds the cadet's plan, or nothing if the decision is not wholly within its assignment.
    fn cadet(
        view: &Self::State,
        assignment: Assignment,
        memo: &mut Self::Memo,
        plan: &mut Vec<Self::Order>,
    );

    /// The plans that the admiral weighs, the cadet's first. Some may be the same.
    fn plans(
        view: &Self::State,
        assignment: Assignment,
        memo: &mut Self::Memo,
    ) -> Vec<Vec<Self::Order>>;

    /// Whose that squadron is, if there is one that can be handed to the computer.
    fn owner(_: &Self::State, _: SquadronId) -> Option<Seat> {
        None
    }

    /// Whether the seat has, by an order, left the awaited decision to the cadet.
    fn is_delegated(_: &Self::State, _: Seat) -> bool {
        false
    }

    /// Whether that view shows the awaited decision to have only one answer, which is then the cadet's.
    fn has_one_answer(_view: &Self::State) -> bool {
        false
    }

    /// The order that only closes something that is over. A server gives it at once, so that no
    /// player waits while another reads the results.
    fn formality(_: &Self::State) -> Option<Self::Order> {
        None
    }

    /// Whether the computer is to play on out of sight, given each seat's player.
    fn is_unwatched(_: &Self::State, _: &[Controller]) -> bool {
        false
    }

    /// That player's thinking, if the awaited decision belongs to a game within this one.
    fn thinking_within(
        _view: &View<Self>,
        _: (Seat, Controller),
        _: RandomSeed,
    ) -> Option<AnyJob<Vec<Self::Order>>> {
        None
    }

    /// How a fight came out, for the review of a war. The state is the one before the event.
    fn outcome_in_brief(_: &Self::State, _: &Self::Event) -> Option<Fact> {
        None
    }

    /// How a war stands, for its review.
    fn position_in_brief(_: &Self::State) -> WarPosition {
        WarPosition::default()
    }

    /// The side's fighting strength, in any measure that is the same for both.
    fn strength(state: &Self::State, side: Side) -> f64;

    /// The plan in words, with its exact odds where it has any.
    fn describe(view: &Self::State, plan: &[Self::Order]) -> Vec<String>;
}

/// How far the side is ahead, from −1 to 1.
pub fn lead<R: Tactics>(state: &R::State, side: Side) -> f64 {
    let [own, theirs] = [side, side.enemy()].map(|side| R::strength(state, side));
    let in_strength = (own - theirs) / (own + theirs).max(f64::MIN_POSITIVE);
    let Some((_, needed)) = R::lineup(state).mission.as_ref().and_then(Mission::to_hold) else {
        return in_strength;
    };
    let [own, theirs] =
        [side, side.enemy()].map(|side| R::standing(state).score.points[side.index()]);
    let in_points = (f64::from(own) - f64::from(theirs)) / f64::from(needed);
    (in_strength + in_points.clamp(-1.0, 1.0)) / 2.0
}

pub fn cadets_plan<R: Tactics>(
    view: &R::State,
    assignment: Assignment,
    memo: &mut R::Memo,
) -> Vec<R::Order> {
    let mut plan = Vec::new();
    R::cadet(view, assignment, memo, &mut plan);
    plan
}

/// The first of those with the highest value.
pub fn best<T>(
    choices: impl Iterator<Item = T>,
    mut value: impl FnMut(&T) -> f32,
) -> Option<(T, f32)> {
    let valued = choices.map(|choice| {
        let value = value(&choice);
        (choice, value)
    });
    valued.reduce(|best, next| if next.1 > best.1 { next } else { best })
}
