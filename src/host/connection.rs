//! All that a screen has of a battle.

use super::{Command, Host, Refusal};
use crate::{
    ai::Hint,
    campaign::StarCruiser,
    game::{
        AnyJob, Phase, Record, Role, Seat, Tactics, Terms, UndoRefusal, Wanted, save::Autosave,
    },
};

/// A line to a host. To one in this process it has the referee's role, and shows the battle to one
/// player at a time. To one [`Elsewhere`] it has the one role that its link gives.
pub trait Connection<R: Tactics>: Send + Sync {
    /// The battle so far, as whoever is looking may know it.
    fn record(&self) -> &Record<R>;

    /// Changes whenever the record is made afresh, as against growing by a step.
    fn edition(&self) -> u64;

    fn look_as(&mut self, role: Role);

    fn situation(&self) -> &Situation;

    /// Takes in whatever a host elsewhere has sent, and says whether anything has changed.
    fn poll(&mut self) -> bool {
        false
    }

    /// The steps that follow are left to [`Self::run_step`].
    fn send(&mut self, command: Command<R>) -> Result<(), Refusal>;

    /// Runs the step that is due. The record grows by it, unless it is wholly secret.
    fn run_step(&mut self);

    /// How many of the record's steps came of that many inputs.
    fn steps_of(&self, inputs: usize) -> usize;

    /// The computer's thinking, if the battle waits for it. Its result is to be sent back in order.
    fn computer_job(&self) -> Option<AnyJob<Vec<Command<R>>>>;

    fn hint_job(&self) -> Option<AnyJob<Hint<R>>>;

    /// It has the secrets that the battle began with, so it is for the referee's tools and the results.
    /// Like the save and a branch, it is kept from a player elsewhere until the end.
    fn setup(&self) -> Option<&R::Setup>;

    /// Unless it has an autosave already.
    fn autosave_to(&mut self, autosave: Autosave);

    #[cfg(test)]
    fn autosave(&self) -> Option<&Autosave>;

    /// The save of the battle, or of the campaign that it is part of.
    fn save_text(&self) -> Option<String>;

    /// A new battle that goes on from that many steps of the record, and the rest of their order.
    /// With `None`, it goes on from the present.
    fn branch(&self, steps: Option<usize>) -> Option<Host<R>>;

    /// Whether it has a [`Self::branch`] to give.
    fn is_whole(&self) -> bool {
        true
    }

    /// The campaign, if this is its map or one of its battles.
    fn into_campaign(self: Box<Self>) -> Option<Host<StarCruiser>>;
}

/// Where the battle stands, apart from what is on the table.
#[derive(Clone, Debug)]
pub struct Situation {
    /// The phase of the step that the rules must run next, if they must.
    pub due: Option<Phase>,
    pub awaited: Vec<Seat>,
    /// The first of those, if it is a person's and they have not left the decision to the computer.
    pub person: Option<Seat>,
    /// The real dice that are awaited, and in words what they are for.
    pub throw: Option<(Wanted, String)>,
    pub terms: Terms,
    /// By seat.
    pub real_dice: Vec<bool>,
    /// Whether the people of one side must keep anything from those of the other.
    pub has_secrets: bool,
    /// Whether what comes next needs only a watcher's view.
    pub public: bool,
    /// Whether the people at the screen may see every secret.
    pub open_table: bool,
    pub in_campaign: bool,
    pub undo: Result<(), UndoRefusal>,
    pub can_redo: bool,
    pub inputs: usize,
    /// Whose the last of them was.
    pub last_seat: Option<Seat>,
    /// Whether dice were rolled or typed for it.
    pub last_had_dice: bool,

    /// By side: how many inputs there had been after the last that a person gave for it.
    pub after_last_by: [usize; 2],
    pub autosave_failure: Option<String>,
    pub elsewhere: Option<Elsewhere>,
}

/// How a screen stands with a host that is not in its process.
#[derive(Clone, Copy, Debug)]
pub struct Elsewhere {
    pub role: Role,
    /// An order has been sent, and the host has yet to answer.
    pub is_unconfirmed: bool,
    /// It stays the same while others seal their choices, so that this player's half-made one is kept.
    pub decision: u64,
    pub allows_typed_dice: bool,
}

impl Situation {
    /// The seat that a screen shows first: the awaited person's, or else the first person's.
    pub fn first_viewer(&self) -> Seat {
        self.person.or(self.people_here().next()).unwrap_or(Seat(0))
    }

    /// The people for whom this screen may speak.
    pub fn people_here(&self) -> impl Iterator<Item = Seat> {
        let role = self.elsewhere.map_or(Role::Referee, |elsewhere| elsewhere.role);
        self.terms.people().filter(move |&seat| role.speaks_for(seat))
    }

    pub fn is_over(&self) -> bool {
        self.due.is_none() && self.awaited.is_empty()
    }
}
