//! What can be asked of a host, and who may ask it.

use thiserror::Error;

use super::{Effect, Host, PartOf, computer::ComputerInputs};
use crate::game::{Controller, Input, InputRefusal, Role, Ruleset, Seat, SquadronId, UndoRefusal};

pub enum Command<R: Ruleset> {
    Give(Seat, Input<R>),
    /// An order that was put together on a watcher's view, and is to be fitted to what the seat can do.
    Wish(Seat, R::Order),
    /// What one of the host's own jobs has decided.
    Computer(ComputerInputs<R>),
    Undo,
    Redo,
    SetPlayer(Seat, Controller),
    /// Hands a squadron to the computer, or back to a person.
    SetDeputy(SquadronId, Controller),
    SetByFile(bool),
}

#[derive(Clone, Debug, PartialEq, Error)]
pub enum Refusal {
    #[error("A player gives only their own orders.")]
    AnothersSeat,
    #[error("Only the referee may do that.")]
    RefereeOnly,
    #[error("There is no such seat.")]
    NoSuchSeat,
    #[error("Wait for the current order to finish.")]
    Busy,
    #[error("The server cannot save it ({0}), so it has been taken back.")]
    Unsaved(String),
    #[error("There is no connection to the server.")]
    Disconnected,
    #[error("That is only for a battle at one screen.")]
    OnlyAtOneScreen,
    #[error("The computer has no order to give.")]
    NoOrder,
    #[error(transparent)]
    Undo(#[from] UndoRefusal),
    #[error(transparent)]
    Input(#[from] InputRefusal),
}

impl Refusal {
    /// For a battle that only the computer plays. A `From` would stop callers' closures from
    /// inferring the public error type.
    pub fn of_computer(self) -> crate::Error {
        crate::Error::new("the computer's order was refused", self)
    }
}

impl<R: PartOf<G>, G: Ruleset> Host<R, G> {
    fn permit(&self, role: Role, command: &Command<R>) -> Result<(), Refusal> {
        if role == Role::Referee {
            return Ok(());
        }
        let seat = match *command {
            Command::Give(seat, Input::Order(_) | Input::Faces(_)) | Command::Wish(seat, _) => seat,
            Command::Undo => {
                self.history.entries()[self.history.undo_point_in(&self.scope())?].seat
            }
            _ => return Err(Refusal::RefereeOnly),
        };
        if role == Role::Player(seat) { Ok(()) } else { Err(Refusal::AnothersSeat) }
    }

    /// Leaves any steps that follow to [`Self::step`].
    pub(super) fn obey(&mut self, role: Role, command: Command<R>) -> Result<Effect<R>, Refusal> {
        self.permit(role, &command)?;
        let effect = match command {
            Command::Give(seat, input) => Effect::Began(self.begin(seat, input)?),
            Command::Wish(seat, _) if !R::lineup(self.state()).has(seat) => {
                return Err(Refusal::NoSuchSeat);
            }
            Command::Wish(seat, wish) => {
                let order = R::fit(&R::view(self.state(), seat), seat, wish);
                Effect::Began(self.begin(seat, Input::Order(order))?)
            }
            Command::Computer(inputs) => self.follow_computer(inputs)?,
            Command::Undo => {
                self.history.undo_in(&self.scope())?;
                Effect::Rewritten
            }
            Command::Redo => {
                self.history.redo_in(&self.scope());
                Effect::Rewritten
            }
            Command::SetPlayer(seat, player) => {
                *self.terms.controllers.get_mut(seat.index()).ok_or(Refusal::NoSuchSeat)? = player;
                self.store_terms()
            }
            Command::SetDeputy(squadron, deputy) => {
                self.terms.set_deputy(squadron, deputy);
                self.store_terms()
            }
            Command::SetByFile(by_file) => {
                self.terms.by_file = by_file;
                self.store_terms()
            }
        };
        self.autosave();
        Ok(effect)
    }

    pub(super) fn begin(&mut self, seat: Seat, input: Input<R>) -> Result<Vec<R::Event>, Refusal> {
        if self.due().is_some() {
            return Err(Refusal::Busy);
        }
        let events = self.history.begin(seat, R::wrap(input))?;
        Ok(R::events_in(events).into_owned())
    }

    fn store_terms(&mut self) -> Effect<R> {
        let stored = self.history.terms_mut();
        if R::GAME == G::GAME {
            stored.clone_from(&self.terms);
        }
        stored.by_file = self.terms.by_file;
        Effect::NewTerms
    }
}
