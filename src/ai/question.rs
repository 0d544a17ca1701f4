//! Putting a battle's awaited decision to the computer.

use super::{Hint, RandomSeed, admiral, trial::decide};
use crate::game::{Assignment, Controller, History, Seat, SquadronId, Status, Tactics};

/// All that the computer is told, which is small enough to send to another thread.
pub struct Question<R: Tactics> {
    view: R::State,
    pub seat: Seat,
    player: Controller,
    squadrons: Option<Vec<SquadronId>>,
    random_seed: RandomSeed,
}

impl<R: Tactics> Question<R> {
    /// The awaited decision, if it is the computer's to make.
    pub fn of(history: &History<R>) -> Option<Self> {
        let (seat, player) = awaited(history)?;
        if player != Controller::Human {
            return Some(Self::new(history, seat, player, None));
        }
        if R::is_delegated(history.state(), seat) {
            return Some(Self::new(history, seat, Controller::Cadet, None));
        }
        let for_deputy = |player| {
            let deputies = history.terms().deputies.iter().filter(|(_, of)| **of == player);
            let squadrons: Vec<_> = deputies.map(|(&squadron, _)| squadron).collect();
            (!squadrons.is_empty()).then(|| Self::new(history, seat, player, Some(squadrons)))
        };
        // A decision that spans both deputies' squadrons falls to the cadet.
        let all = || {
            let squadrons: Vec<_> = history.terms().deputies.keys().copied().collect();
            (!squadrons.is_empty())
                .then(|| Self::new(history, seat, Controller::Cadet, Some(squadrons)))
        };
        let deputies = [Controller::Admiral, Controller::Cadet].into_iter().filter_map(for_deputy);
        deputies.chain(all()).find(|question| !question.answer_as(Controller::Cadet).is_empty())
    }

    /// The awaited decision as the admiral would face it, whoever's it is.
    pub fn for_hint(history: &History<R>) -> Option<Self> {
        Some(Self::new(history, awaited(history)?.0, Controller::Admiral, None))
    }

    fn new(
        history: &History<R>,
        seat: Seat,
        player: Controller,
        squadrons: Option<Vec<SquadronId>>,
    ) -> Self {
        let random_seed = RandomSeed { seed: history.seed(), inputs: history.entries().len() };
        Self { view: R::view(history.state(), seat), seat, player, squadrons, random_seed }
    }

    fn assignment(&self) -> Assignment<'_> {
        Assignment { seat: self.seat, squadrons: self.squadrons.as_deref() }
    }

    pub fn answer(&self) -> Vec<R::Order> {
        self.answer_as(self.player)
    }

    fn answer_as(&self, player: Controller) -> Vec<R::Order> {
        let (mut plan, memo) = (Vec::new(), &mut R::Memo::default());
        decide::<R>(&self.view, (player, self.assignment()), self.random_seed, memo, &mut plan);
        plan
    }

    pub fn hint(&self) -> Hint<R> {
        admiral::weigh::<R>(&self.view, self.assignment(), &mut R::Memo::default()).hint(&self.view)
    }
}

/// The seat that owes an order, as against real dice.
fn awaited<R: Tactics>(history: &History<R>) -> Option<(Seat, Controller)> {
    let (Status::Awaiting(seat), None) = (history.status(), history.wanted()) else { return None };
    Some((seat, history.controller(seat)))
}

/// Whether a person's seat is awaited, but for squadrons that they have handed to the computer.
pub fn is_deputys_turn<R: Tactics>(history: &History<R>) -> bool {
    awaited(history).is_some_and(|(_, player)| player == Controller::Human)
        && Question::of(history).is_some()
}

/// Plays on until the battle ends or a person must decide.
pub fn play_on<R: Tactics>(history: &mut History<R>) -> Result<(), String> {
    while let Some(question) = Question::of(history) {
        let plan = question.answer();
        if plan.is_empty() {
            return Err("the computer has no order to give".to_owned());
        }
        for order in plan {
            history.play(question.seat, order)?;
            history.mark_automatic();
        }
    }
    Ok(())
}
