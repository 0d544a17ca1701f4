//! A connection to a host elsewhere.

use std::{
    any::Any,
    cell::Cell,
    collections::VecDeque,
    panic::{AssertUnwindSafe, catch_unwind, set_hook, take_hook},
    sync::Once,
};

use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::{Guest, SharedGuest, line::NONSENSE};
use crate::{
    Error,
    ai::Hint,
    campaign::StarCruiser,
    content::Playable,
    game::{
        AnyJob, Controller, Record, RecordedStep, Role, Roll, Seat, Tactics, Terms, UndoRefusal,
        View, Wanted, save::Autosave,
    },
    host::{Command, Connection, Elsewhere, Host, PartOf, Refusal, Situation},
    online::protocol::{Json, ToServer, Turn, json},
};

/// Shows `R`, which is the table's game `G` or the battle that its campaign is fighting.
pub struct Remote<R: PartOf<G>, G: Tactics = R> {
    guest: SharedGuest,
    /// The guest's, when it was last read.
    guests_edition: u64,
    updates: u64,
    /// How many of the guest's steps come before this game's, and how many have been read.
    first: usize,
    read: usize,
    /// After all of those.
    whole: View<G>,
    /// By step that has been read: how many of this game's there were before it.
    starts: Vec<usize>,
    /// The campaign has gone on from this battle.
    is_closed: bool,
    record: Record<R>,
    /// Steps are handed on one at a time, as a host in this process runs them.
    waiting: VecDeque<RecordedStep<R>>,
    turn: Turn,
    situation: Situation,
    setup: Option<R::Setup>,
    /// The whole battle, once it is over.
    ended: Option<Host<R>>,
    /// Counts this game's own editions, and the decisions that have been put to the player.
    edition: u64,
    decisions: u64,
}

fn decoded<T: DeserializeOwned>(text: &Json) -> Option<T> {
    serde_json::from_str(text.get()).ok()
}

/// What a server sends is vetted. Should that miss something that the rules then cannot read, it is
/// refused all the same, before anything is drawn from it.
pub(super) fn tried<T>(work: impl FnOnce() -> Option<T>) -> Option<T> {
    thread_local!(static IS_TRYING: Cell<bool> = const { Cell::new(false) });
    static QUIETENED: Once = Once::new();
    QUIETENED.call_once(|| {
        let usual = take_hook();
        set_hook(Box::new(move |failure| _ = (!IS_TRYING.get()).then(|| usual(failure))));
    });
    IS_TRYING.set(true);
    let result = catch_unwind(AssertUnwindSafe(work));
    IS_TRYING.set(false);
    result.ok()?
}

fn look_over<G: Tactics>(view: &View<G>, turn: &Turn, role: Role) -> Option<()> {
    let lineup = G::lineup(view);
    let named = turn.awaited.iter().copied().chain(turn.throw.as_ref().map(|throw| throw.seat));
    let mut named = named.chain(turn.undo_asked_by).chain(role.seat()).chain(G::awaited(view));
    let fits = [turn.players.len(), turn.real_dice.len()] == [lineup.seats().len(); 2];
    G::vet_state(view).ok()?;
    (fits && lineup.seats().len() > 1 && named.all(|seat| lineup.has(seat))).then_some(())
}

fn take_step<G: Tactics>(view: &mut View<G>, text: &Json) -> Option<RecordedStep<G>> {
    let mut step: RecordedStep<G> = decoded(text)?;
    view.apply_vetted(&mut step.events).ok()?;
    step.events.iter().for_each(|event| drop(G::report(view, event)));
    Some(step)
}

impl<R: PartOf<G>, G: Tactics + Playable> Remote<R, G> {
    /// Takes a guest that is seated. For a campaign's battle, it is the latest.
    pub fn new(shared: &SharedGuest) -> Result<Self, Error> {
        let guest = &mut *shared.lock();
        let made = tried(|| Self::from_start(shared, guest, None));
        made.ok_or_else(|| Error::new(guest.link.server(), NONSENSE))
    }

    /// `first` is known if the same game is being read again.
    fn from_start(shared: &SharedGuest, guest: &Guest, first: Option<usize>) -> Option<Self> {
        let welcome = guest.welcome.as_ref().filter(|welcome| welcome.game == G::GAME)?;
        let mut whole: View<G> = decoded(&welcome.opening)?;
        G::vet_opening(&whole).ok()?;
        let mut start = (R::GAME == G::GAME).then(|| (0, whole.clone()));
        if start.is_none() {
            for (text, read) in guest.steps.iter().take(first.unwrap_or(usize::MAX)).zip(1..) {
                if R::begins_in(&take_step(&mut whole, text)?.events) {
                    start = Some((read, whole.clone()));
                }
            }
        }
        let (first, whole) = start?;
        let setup = welcome.setup.as_ref().and_then(decoded::<G::Setup>);
        let (record, turn) = (Record::new(whole.part(R::state_in)), guest.turn.clone()?);
        let mut remote = Self {
            guest: shared.clone(),
            guests_edition: guest.edition,
            updates: guest.updates,
            first,
            read: first,
            whole,
            starts: Vec::new(),
            is_closed: false,
            situation: situation(guest, &turn),
            record,
            waiting: VecDeque::new(),
            turn,
            setup: setup.as_ref().and_then(R::setup_in).cloned(),
            ended: None,
            edition: 0,
            decisions: 0,
        };
        remote.read_on(guest)?;
        remote.waiting.drain(..).for_each(|step| remote.record.push(step));
        remote.settle(guest);
        Some(remote)
    }

    fn read_on(&mut self, guest: &Guest) -> Option<()> {
        let before = std::mem::replace(&mut self.turn, guest.turn.clone()?);
        let is_undisturbed = before.yours
            && self.turn.yours
            && before.decision == self.turn.decision
            && (before.awaited.len() > 1 || self.read == guest.steps.len());
        self.decisions += u64::from(!is_undisturbed);
        for text in guest.steps.get(self.read..)? {
            let RecordedStep { phase, events } = take_step(&mut self.whole, text)?;
            self.is_closed |= R::begins_in(&events);
            self.starts.push(self.record.steps().len() + self.waiting.len());
            let events = R::events_in(&events).into_owned();
            if !self.is_closed && !events.is_empty() {
                self.waiting.push_back(RecordedStep { phase, events });
            }
        }
        (self.read, self.updates) = (guest.steps.len(), guest.updates);
        look_over(&self.whole, &self.turn, guest.role())?;
        for (seat, &real) in G::lineup(&self.whole).seats().zip(&self.turn.real_dice) {
            if real != self.record.real_dice_at(usize::MAX).contains(&seat) {
                self.record.note_real_dice(seat, real);
            }
        }
        Some(())
    }

    /// Hands on any orders that are next, and says where the battle then stands.
    fn settle(&mut self, guest: &Guest) {
        while let Some(step) = self.waiting.pop_front_if(|step| step.phase.is_none()) {
            self.record.push(step);
        }
        if self.waiting.is_empty() && self.ended.is_none() && R::GAME == G::GAME {
            let whole = guest.whole_battle::<G>().and_then(Result::ok);
            self.ended = whole
                .and_then(|host| (Box::new(host) as Box<dyn Any>).downcast().ok())
                .map(|host| *host);
        }
        let (view, role) = (self.record.view(), guest.role());
        let is_over = R::standing(view).verdict.is_some() || self.is_closed;
        let mut now = situation(guest, &self.turn);
        now.due = self.waiting.front().and_then(|step| step.phase);
        if is_over || now.due.is_some() {
            (now.awaited, now.person, now.throw) = (Vec::new(), None, None);
        }
        let seen =
            self.turn.seen.checked_sub(self.first).map_or(Some(&0), |step| self.starts.get(step));
        let steps = self.record.steps().len();
        (now.inputs, now.after_last_by) = (steps, [seen.map_or(steps, |&seen| seen); 2]);
        (now.in_campaign, now.open_table) = (R::GAME != G::GAME, role == Role::Referee);
        now.elsewhere.iter_mut().for_each(|elsewhere| elsewhere.decision = self.decisions);
        self.situation = now;
    }
}

fn situation(guest: &Guest, turn: &Turn) -> Situation {
    let role = guest.role();
    let is_person = |seat: &Seat| turn.players.get(seat.index()) == Some(&Controller::Human);
    let person = match role {
        Role::Referee => turn.awaited.iter().copied().find(is_person),
        _ => role.seat().filter(|_| turn.yours),
    };
    let throw = turn.throw.clone().map(|throw| {
        let roll = Roll { seat: throw.seat, by: None, purpose: "" };
        (Wanted { roll, sides: throw.sides, count: throw.count }, throw.text)
    });
    // The true seed is a secret, and this one only chooses the sky.
    let terms = Terms::new(xxh3_64(guest.link.table().as_bytes()), false, turn.players.clone());
    let may_undo = !turn.finished && (turn.orders > 0 || role == Role::Referee);
    Situation {
        due: None,
        awaited: turn.awaited.clone(),
        person: person.filter(|_| guest.is_connected()),
        throw,
        terms: Terms { deputies: turn.deputies.iter().copied().collect(), ..terms },
        real_dice: turn.real_dice.clone(),
        has_secrets: false,
        public: false,
        open_table: false,
        in_campaign: false,
        undo: if may_undo { Ok(()) } else { Err(UndoRefusal::Nothing) },
        can_redo: false,
        inputs: 0,
        last_seat: None,
        last_had_dice: false,
        after_last_by: [0; 2],
        autosave_failure: None,
        elsewhere: Some(Elsewhere {
            role,
            is_unconfirmed: guest.is_unconfirmed(),
            decision: 0,
            allows_typed_dice: guest
                .welcome
                .as_ref()
                .is_some_and(|welcome| welcome.options.typed_dice),
        }),
    }
}

impl<R: PartOf<G>, G: Tactics + Playable> Connection<R> for Remote<R, G> {
    fn record(&self) -> &Record<R> {
        &self.record
    }

    fn edition(&self) -> u64 {
        self.edition
    }

    fn look_as(&mut self, _: Role) {}

    fn situation(&self) -> &Situation {
        &self.situation
    }

    fn poll(&mut self) -> bool {
        let shared = self.guest.clone();
        let guest = &mut *shared.lock();
        // The end is shown together with the save, which the results need.
        if guest.updates == self.updates || !guest.is_seated() {
            return false;
        }
        let read = match guest.edition == self.guests_edition {
            _ if guest.failure.is_some() => Some(()),
            true => tried(|| self.read_on(guest)),
            false if guest.steps.len() < self.first => {
                (self.is_closed, self.guests_edition, self.read) =
                    (true, guest.edition, guest.steps.len());
                Some(())
            }
            false => tried(|| Self::from_start(&shared, guest, Some(self.first))).map(|afresh| {
                *self = Self { edition: self.edition + 1, decisions: self.decisions + 1, ..afresh };
            }),
        };
        if read.is_none() {
            guest.give_up(NONSENSE);
            self.waiting.clear();
            self.turn = Turn {
                players: self.situation.terms.controllers.clone(),
                real_dice: self.situation.real_dice.clone(),
                ..Turn::default()
            };
        }
        self.updates = guest.updates;
        self.settle(guest);
        true
    }

    fn send(&mut self, command: Command<R>) -> Result<(), Refusal> {
        let shared = self.guest.clone();
        let guest = &mut *shared.lock();
        if guest.failure.is_some() || !guest.is_connected() && !matches!(command, Command::Give(..))
        {
            return Err(Refusal::Disconnected);
        }
        match command {
            Command::Give(..) if guest.is_unconfirmed() => return Err(Refusal::Busy),
            Command::Give(seat, input) => {
                guest.give(self.turn.decision, seat, json(&R::wrap(input)))
            }
            Command::Undo => guest.send(&ToServer::Undo),
            Command::SetPlayer(seat, player) => guest.send(&ToServer::SetPlayer { seat, player }),
            Command::SetDeputy(squadron, player) => {
                guest.send(&ToServer::SetDeputy { squadron, player })
            }
            Command::Wish(..) | Command::Computer(_) | Command::Redo | Command::SetByFile(_) => {
                return Err(Refusal::OnlyAtOneScreen);
            }
        }
        // Whatever the answer, the player's controls begin afresh.
        self.decisions += 1;
        self.settle(guest);
        Ok(())
    }

    fn run_step(&mut self) {
        self.waiting.pop_front().into_iter().for_each(|step| self.record.push(step));
        self.settle(&self.guest.clone().lock());
    }

    /// It is told of steps, and not of inputs.
    fn steps_of(&self, steps: usize) -> usize {
        steps.min(self.record.steps().len())
    }

    fn computer_job(&self) -> Option<AnyJob<Vec<Command<R>>>> {
        None
    }

    fn hint_job(&self) -> Option<AnyJob<Hint<R>>> {
        let seat = self.situation.person?;
        let mut view = self.record.view().asking(seat);
        // A referee's view has every secret, which the seat's admiral must not be given.
        if self.situation.open_table {
            view = R::view(&view, seat);
        }
        Some(Box::new(Hint::job(view, seat)))
    }

    fn setup(&self) -> Option<&R::Setup> {
        self.ended.as_ref().map(Host::setup).or(self.setup.as_ref())
    }

    /// The server keeps the battle.
    fn autosave_to(&mut self, _: Autosave) {}

    #[cfg(test)]
    fn autosave(&self) -> Option<&Autosave> {
        None
    }

    fn save_text(&self) -> Option<String> {
        self.guest.lock().save.clone()
    }

    fn branch(&self, steps: Option<usize>) -> Option<Host<R>> {
        Some(self.ended.as_ref()?.branch_as_seen(self.guest.lock().role(), steps))
    }

    fn is_whole(&self) -> bool {
        self.ended.is_some()
    }

    fn into_campaign(self: Box<Self>) -> Option<Host<StarCruiser>> {
        None
    }
}
