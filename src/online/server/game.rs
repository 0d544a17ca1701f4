//! A served battle of any rule system, in the protocol's terms.

use std::any::Any;

use serde_json::value::RawValue;

use crate::{
    Error,
    campaign::with_game,
    content::Document,
    game::{
        AnyJob, Controller, DiceSeed, Entry, GameId, Input, Lineup, Role, Seat, SquadronId,
        Tactics, UndoRefusal, save::Autosave,
    },
    host::{self, Command, Host, Inputs, Served, Undo},
    online::protocol::{Code, Json, Refusal, Throw, Turn, json},
};

/// What the computer has decided, for the game that asked.
pub struct Plan(Box<dyn Any + Send>);

pub trait AnyGame: Send {
    fn id(&self) -> GameId;
    fn lineup(&self) -> &Lineup;
    fn players(&self) -> &[Controller];
    fn is_friendly(&self) -> bool;
    fn inputs(&self) -> usize;
    fn awaited_people(&self) -> Vec<Seat>;
    fn save_text(&self) -> String;

    fn opening(&mut self, role: Role) -> Json;
    fn setup(&self) -> Json;
    /// How many of the `sent` steps still stand, and those that follow them.
    fn steps(&mut self, role: Role, sent: usize) -> (usize, Vec<Json>);
    /// It counts only the inputs that stand.
    fn decision(&self, role: Role) -> u64;
    fn turn(&mut self, role: Role) -> Turn;
    fn offers(&mut self, seat: Seat) -> Json;
    /// Once everyone has been sent their steps: it keeps only those roles' views.
    fn keep_records(&mut self, roles: &[Role]);

    fn take_dice(&mut self, seed: DiceSeed, may_be_typed: bool) -> Result<(), Refusal>;
    /// The hash of the seed, and each number that has been mixed in.
    fn dice(&self) -> (String, Vec<(Seat, u64)>);
    fn mix(&mut self, seat: Seat, number: u64) -> Result<(), Refusal>;

    fn give(
        &mut self,
        role: Role,
        seat: Seat,
        input: &RawValue,
        typed_dice: bool,
    ) -> Result<(), Refusal>;
    fn set_player(&mut self, seat: Seat, player: Controller) -> Result<(), Refusal>;
    fn set_deputy(
        &mut self,
        role: Role,
        squadron: SquadronId,
        player: Controller,
    ) -> Result<(), Refusal>;

    fn undo_of(&self, seat: Option<Seat>) -> Result<Undo, UndoRefusal>;
    /// By how much the role's decision must rise, so that no number is used again after that undo.
    fn numbers_lost(&mut self, role: Role, kept: usize) -> u64;
    fn undo_to(&mut self, kept: usize) -> Result<(), Refusal>;

    fn thinking(&self, late: &[Seat]) -> Option<AnyJob<Plan>>;
    fn follow(&mut self, plan: Plan) -> Result<(), Refusal>;
}

pub fn load(save: &Document, autosave: Autosave) -> Result<Box<dyn AnyGame>, Error> {
    with_game!(save.as_save()?.ruleset, R => {
        Ok(Box::new(Served::new(Host::<R>::of_save(save, &[])?.0, autosave)))
    })
}

impl From<host::Refusal> for Refusal {
    fn from(refusal: host::Refusal) -> Self {
        let code = match refusal {
            host::Refusal::AnothersSeat | host::Refusal::RefereeOnly => Code::NotYours,
            host::Refusal::Unsaved(_) => Code::ServerFault,
            _ => Code::NotAllowed,
        };
        code.because(refusal)
    }
}

fn decisions<R: Tactics>(entries: &[Entry<R>], role: Role) -> u64 {
    let counts = |entry: &&Entry<R>| match entry.input {
        Input::Order(_) | Input::Faces(_) | Input::RealDice(_) => role.speaks_for(entry.seat),
        Input::Edit(_) => role == Role::Referee,
        Input::Reseed(_) | Input::HostedDice(_) | Input::Mix(_) => false,
    };
    entries.iter().filter(counts).count() as u64
}

impl<R: Tactics> AnyGame for Served<R> {
    fn id(&self) -> GameId {
        R::GAME
    }

    fn lineup(&self) -> &Lineup {
        R::lineup(self.state())
    }

    fn players(&self) -> &[Controller] {
        &self.terms().controllers
    }

    fn is_friendly(&self) -> bool {
        self.terms().friendly
    }

    fn inputs(&self) -> usize {
        self.entries().len()
    }

    fn awaited_people(&self) -> Vec<Seat> {
        Served::awaited_people(self)
    }

    fn save_text(&self) -> String {
        self.host().save_text()
    }

    fn opening(&mut self, role: Role) -> Json {
        json(self.recorder(role).record().opening())
    }

    fn setup(&self) -> Json {
        json(self.host().setup())
    }

    fn steps(&mut self, role: Role, sent: usize) -> (usize, Vec<Json>) {
        let steps = self.record_from(role, sent).steps();
        let keep = sent.min(steps.len());
        (keep, steps[keep..].iter().map(json).collect())
    }

    fn decision(&self, role: Role) -> u64 {
        decisions(self.entries(), role)
    }

    fn turn(&mut self, role: Role) -> Turn {
        let is_own_order = |entry: &Entry<R>| role == entry.seat.into() && entry.is_persons_order();
        let (entries, throw) = (self.entries(), self.throw());
        let last_order = entries.iter().rposition(is_own_order);
        let orders = entries.iter().filter(|entry| is_own_order(entry)).count() as u64;
        let decision = decisions(entries, role);
        let recorder = self.recorder(role);
        let (view, seen) =
            (recorder.record().view(), last_order.map_or(0, |last| recorder.steps_of(last + 1)));
        let (round, verdict) = (R::round(view), R::standing(view).verdict);
        let awaited =
            throw.as_ref().map_or_else(|| R::awaited(view), |throw| vec![throw.0.roll.seat]);
        let throw = throw.filter(|throw| role.speaks_for(throw.0.roll.seat));
        let is_yours =
            |seat| awaited.contains(&seat) && Served::awaited_people(self).contains(&seat);
        Turn {
            decision,
            yours: role.seat().is_some_and(is_yours),
            awaited,
            throw: throw.map(|(wanted, text)| Throw {
                seat: wanted.roll.seat,
                count: wanted.count,
                sides: wanted.sides,
                text,
            }),
            orders,
            seen,
            round,
            finished: verdict.is_some(),
            winner: verdict.and_then(|verdict| verdict.winner).map(|side| side.index()),
            players: self.terms().controllers.clone(),
            deputies: self.terms().deputies.clone().into_iter().collect(),
            real_dice: self.lineup().seats().map(|seat| self.has_real_dice(seat)).collect(),
            undo_asked_by: None,
        }
    }

    fn offers(&mut self, seat: Seat) -> Json {
        json(&R::offers(&self.recorder(seat.into()).record().view().asking(seat)))
    }

    fn keep_records(&mut self, roles: &[Role]) {
        self.keep_recorders(|role| roles.contains(&role));
        self.forget_steps();
    }

    fn take_dice(&mut self, seed: DiceSeed, may_be_typed: bool) -> Result<(), Refusal> {
        Ok(Served::take_dice(self, seed, may_be_typed)?)
    }

    fn dice(&self) -> (String, Vec<(Seat, u64)>) {
        self.host().hosted_dice().pop().unwrap_or_default()
    }

    fn mix(&mut self, seat: Seat, number: u64) -> Result<(), Refusal> {
        Ok(self.give_automatic(vec![(seat, Input::Mix(number))])?)
    }

    fn give(
        &mut self,
        role: Role,
        seat: Seat,
        input: &RawValue,
        typed_dice: bool,
    ) -> Result<(), Refusal> {
        let input: Input<R> = serde_json::from_str(input.get())
            .map_err(|cause| Code::Malformed.because(format!("That is no input: {cause}.")))?;
        Code::NotAllowed.unless(!input.changes_dice(), "Nobody may change a table’s dice.")?;
        let may_type = typed_dice || !matches!(input, Input::RealDice(true));
        Code::NotAllowed.unless(may_type, "This table does not allow typed dice.")?;
        // Where the table allows them, each player decides for their own seat.
        let is_own_choice = matches!(input, Input::RealDice(_)) && role == seat.into();
        Ok(self
            .obey(if is_own_choice { Role::Referee } else { role }, Command::Give(seat, input))?)
    }

    fn set_player(&mut self, seat: Seat, player: Controller) -> Result<(), Refusal> {
        Ok(self.obey(Role::Referee, Command::SetPlayer(seat, player))?)
    }

    fn set_deputy(
        &mut self,
        role: Role,
        squadron: SquadronId,
        player: Controller,
    ) -> Result<(), Refusal> {
        let owner = R::owner(self.recorder(role).record().view(), squadron);
        let is_own = owner.is_some_and(|seat| role.speaks_for(seat));
        Code::NotYours.unless(is_own, "A player hands over only their own forces.")?;
        Ok(self.obey(Role::Referee, Command::SetDeputy(squadron, player))?)
    }

    fn undo_of(&self, seat: Option<Seat>) -> Result<Undo, UndoRefusal> {
        Served::undo_of(self, seat)
    }

    fn numbers_lost(&mut self, role: Role, kept: usize) -> u64 {
        let lost = decisions(&self.entries()[kept..], role);
        let recorder = self.recorder(role);
        // An undo of which the role sees nothing must not show in its numbers.
        lost + u64::from(lost > 0 || recorder.steps_of(kept) < recorder.record().steps().len())
    }

    fn undo_to(&mut self, kept: usize) -> Result<(), Refusal> {
        Ok(Served::undo_to(self, kept)?)
    }

    fn thinking(&self, late: &[Seat]) -> Option<AnyJob<Plan>> {
        let mut job = Served::thinking(self, late)?;
        Some(Box::new(move || job.resume().map(|inputs| Plan(Box::new(inputs)))))
    }

    fn follow(&mut self, Plan(plan): Plan) -> Result<(), Refusal> {
        let inputs = plan.downcast::<Inputs<R>>().ok().filter(|plan| !plan.is_empty());
        Ok(self.give_automatic(*inputs.ok_or(host::Refusal::NoOrder)?)?)
    }
}
