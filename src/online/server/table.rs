//! One table: who is at it, and what each of them has been sent. Nothing here waits for a socket.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    time::{Duration, Instant},
};

use tokio::sync::{mpsc, watch};

use super::{
    game::{AnyGame, Plan},
    limits,
    table_file::TableFile,
};
use crate::online::push_within;
use crate::{
    game::{AnyJob, Controller, Role, Seat},
    online::{
        Link,
        link::{KeyHash, new_key},
        protocol::{
            ChatLine, Code, Glance, Hello, Name, PROTOCOL, People, Person, RULES, Refusal,
            ToClient, Turn, Welcome, Words, encoded,
        },
    },
};

/// When it is dropped, the socket closes.
pub type Outbox = mpsc::Sender<String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct VisitorId(u64);

pub(super) struct Visitor {
    pub role: Role,
    pub name: Name,
    outbox: Outbox,
    wants_offers: bool,
    steps_sent: usize,
    /// With the end of the clock.
    turn_sent: Option<(Turn, Option<Instant>)>,
}

/// A request that waits for an opponent's consent.
#[derive(Clone, Copy)]
pub(super) struct AskedUndo {
    pub by: Seat,
    pub kept: usize,
}

pub struct Table {
    /// The server's, and its own id.
    address: (String, String),
    path: PathBuf,
    pub(super) file: TableFile,
    pub(super) game: Box<dyn AnyGame>,
    pub(super) visitors: BTreeMap<VisitorId, Visitor>,
    visits: u64,
    pub(super) asked_undo: Option<AskedUndo>,
    /// By seat: since when its clock has run.
    clocks: Vec<Option<Instant>>,
    /// By seat: when somebody was last there.
    last_seen: Vec<Instant>,
    /// Counts the changes that call for the computer to think again.
    pub(super) revision: watch::Sender<u64>,
}

pub fn wrong_link() -> Refusal {
    Code::WrongLink.because(
        "This link leads to no table here. It may have been cut short or replaced: ask for it again.",
    )
}

impl Table {
    pub fn new(
        address: (String, String),
        path: PathBuf,
        file: TableFile,
        game: Box<dyn AnyGame>,
    ) -> Self {
        let seats = file.seats.len();
        let mut table = Self {
            address,
            path,
            file,
            game,
            visitors: BTreeMap::new(),
            visits: 0,
            asked_undo: None,
            clocks: vec![None; seats],
            last_seen: vec![Instant::now(); seats],
            revision: watch::Sender::new(0),
        };
        table.set_clocks();
        table
    }

    /// Nothing changes unless it is on disk.
    pub(super) fn change_file<T>(
        &mut self,
        change: impl FnOnce(&mut TableFile) -> T,
    ) -> Result<T, Refusal> {
        let mut changed = self.file.clone();
        let result = change(&mut changed);
        changed.write(&self.path)?;
        self.file = changed;
        Ok(result)
    }

    /// A link for each of those roles, in place of any that it had.
    pub fn new_links(&mut self, roles: &[Role]) -> Result<Vec<Link>, Refusal> {
        let (server, id) = self.address.clone();
        self.change_file(|file| {
            let link = |&role| {
                let key = new_key();
                file.place_mut(role).key = Some(KeyHash::of(&key));
                Link::new(&server, &id, &key)
            };
            roles.iter().map(link).collect()
        })
    }

    pub fn role_of(&self, key: &str) -> Result<Role, Refusal> {
        self.file.role_of(key).ok_or_else(wrong_link)
    }

    pub fn glance(&mut self, key: &str) -> Result<Glance, Refusal> {
        let Turn { round, yours, finished, .. } = self.turn(self.role_of(key)?);
        self.forget_unused_records();
        Ok(Glance { title: self.game.lineup().title.clone(), round, yours, finished })
    }

    pub fn admit(&mut self, hello: Hello, outbox: Outbox) -> Result<VisitorId, Refusal> {
        let role = self.role_of(&hello.key)?;
        let same: Vec<_> = self.visitors_in(role).collect();
        if role == Role::Watcher {
            Code::Full.unless(
                same.len() < limits::WATCHERS,
                "This table has no room for another watcher.",
            )?;
        } else if same.len() >= limits::SCREENS {
            self.dismiss(same[0], Code::Displaced.because("This link has been opened elsewhere."));
        }
        if let Some(seat) = role.seat() {
            self.take_seat(seat, &hello.name)?;
        }
        let (dice, numbers) = self.game.dice();
        let welcome = Welcome {
            protocol: PROTOCOL,
            rules: RULES.to_owned(),
            game: self.game.id(),
            role,
            options: self.file.options,
            dice: Words::from_any(&dice),
            wants_number: role
                .seat()
                .is_some_and(|seat| numbers.iter().all(|mixed| mixed.0 != seat)),
            opening: self.game.opening(role),
            setup: (role == Role::Referee).then(|| self.game.setup()),
            chat: self.file.chat.clone().into(),
        };
        self.visits += 1;
        let (id, Hello { name, offers, .. }) = (VisitorId(self.visits), hello);
        let visitor =
            Visitor { role, name, outbox, wants_offers: offers, steps_sent: 0, turn_sent: None };
        self.visitors.insert(id, visitor);
        self.tell(id, &ToClient::Welcome(welcome));
        self.tell_all(&ToClient::People(self.people()));
        self.publish();
        Ok(id)
    }

    fn take_seat(&mut self, seat: Seat, name: &Name) -> Result<(), Refusal> {
        let place = self.file.place(seat.into()).clone();
        if place.has_stand_in {
            self.game.set_player(seat, Controller::Human)?;
        }
        if place.has_stand_in || place.name.as_ref() != Some(name) {
            self.change_file(|file| {
                let place = file.place_mut(seat.into());
                (place.name, place.has_stand_in) = (Some(name.clone()), false);
            })?;
            self.revision.send_modify(|revision| *revision += 1);
        }
        Ok(())
    }

    pub fn leave(&mut self, id: VisitorId) {
        if let Some(seat) = self.visitors.remove(&id).and_then(|visitor| visitor.role.seat()) {
            self.last_seen[seat.index()] = Instant::now();
        }
        self.forget_unused_records();
        self.tell_all(&ToClient::People(self.people()));
    }

    pub(super) fn dismiss(&mut self, id: VisitorId, why: Refusal) {
        self.tell(id, &ToClient::Refused(why));
        self.visitors.remove(&id);
    }

    pub(super) fn forget_unused_records(&mut self) {
        let roles: Vec<_> = self.visitors.values().map(|visitor| visitor.role).collect();
        self.game.keep_records(&roles);
    }

    pub(super) fn visitors_in(&self, role: Role) -> impl Iterator<Item = VisitorId> {
        self.visitors.iter().filter(move |(_, visitor)| visitor.role == role).map(|(&id, _)| id)
    }

    pub(super) fn is_absent(&self, seat: Seat) -> bool {
        self.visitors_in(seat.into()).next().is_none()
            && self.last_seen[seat.index()].elapsed() >= limits::ABSENCE
    }

    #[cfg(test)]
    pub fn pass(&mut self, time: Duration) {
        let times = self.last_seen.iter_mut().chain(self.clocks.iter_mut().flatten());
        times.for_each(|since| *since -= time);
        self.revision.send_modify(|revision| *revision += 1);
    }

    fn people(&self) -> People {
        let is_here = |role| self.visitors_in(role).next().is_some();
        let person = |seat: Seat| Person {
            name: self.file.place(seat.into()).name.clone(),
            connected: is_here(seat.into()),
        };
        People {
            seats: self.game.lineup().seats().map(person).collect(),
            watchers: self.visitors_in(Role::Watcher).count(),
            referee: is_here(Role::Referee),
        }
    }

    /// A reader that has fallen too far behind is dropped, and can come back.
    pub(super) fn tell(&mut self, id: VisitorId, message: &ToClient) {
        let is_slow = |visitor: &Visitor| visitor.outbox.try_send(encoded(message)).is_err();
        if self.visitors.get(&id).is_some_and(is_slow) {
            self.visitors.remove(&id);
        }
    }

    pub(super) fn tell_all(&mut self, message: &ToClient) {
        Vec::from_iter(self.visitors.keys().copied())
            .into_iter()
            .for_each(|id| self.tell(id, message));
    }

    pub(super) fn say(&mut self, line: ChatLine) -> Result<(), Refusal> {
        self.change_file(|file| push_within(&mut file.chat, line.clone(), limits::CHAT_LINES))?;
        self.tell_all(&ToClient::Chat(line));
        Ok(())
    }

    pub(super) fn turn(&mut self, role: Role) -> Turn {
        let turn = self.game.turn(role);
        Turn {
            decision: turn.decision + self.file.place(role).numbers_lost,
            undo_asked_by: self.asked_undo.map(|asked| asked.by),
            ..turn
        }
    }

    /// After any change to the battle.
    pub(super) fn changed(&mut self) {
        self.asked_undo = None;
        self.publish();
        self.revision.send_modify(|revision| *revision += 1);
    }

    /// Sends each visitor what is new to them. One to whom nothing is new is sent nothing, since even
    /// an empty message would tell of a secret order.
    pub(super) fn publish(&mut self) {
        self.set_clocks();
        let visitors = self.visitors.iter().map(|(&id, visitor)| (id, visitor.role));
        for (id, role) in Vec::from_iter(visitors) {
            let turn = self.turn(role);
            let deadline = turn.awaited.iter().filter_map(|&seat| self.deadline(seat));
            let deadline = role.seat().and_then(|seat| self.deadline(seat)).or(deadline.min());
            let Some(visitor) = self.visitors.get_mut(&id) else { continue };
            let (keep, steps) = self.game.steps(role, visitor.steps_sent);
            let is_same = steps.is_empty() && keep == visitor.steps_sent;
            let before = visitor.turn_sent.replace((turn.clone(), deadline));
            if is_same && before == visitor.turn_sent {
                continue;
            }
            visitor.steps_sent = keep + steps.len();
            let has_ended = turn.finished && !before.is_some_and(|before| before.0.finished);
            let offered = role.seat().filter(|_| visitor.wants_offers && turn.yours);
            let update = ToClient::Update {
                keep,
                steps,
                offers: offered.map(|seat| self.game.offers(seat)),
                seconds_left: deadline
                    .map(|end| end.saturating_duration_since(Instant::now()).as_secs() as u32),
                turn,
            };
            self.tell(id, &update);
            if has_ended {
                self.tell(id, &ToClient::Save(self.game.save_text()));
            }
        }
        self.forget_unused_records();
    }

    /// No clock runs until everybody has been to the table.
    fn set_clocks(&mut self) {
        let mut places = self.file.seats.iter().zip(self.game.players());
        let have_come =
            places.all(|(place, &player)| place.name.is_some() || player != Controller::Human);
        if self.file.options.clock.is_none() || !have_come {
            return;
        }
        let awaited = self.game.awaited_people();
        for (clock, seat) in self.clocks.iter_mut().zip(self.game.lineup().seats()) {
            *clock = awaited.contains(&seat).then(|| clock.unwrap_or_else(Instant::now));
        }
    }

    fn deadline(&self, seat: Seat) -> Option<Instant> {
        let allowed = Duration::from_secs(self.file.options.clock?.get().into());
        Some(self.clocks[seat.index()]? + allowed)
    }

    /// The computer's thinking, if the battle waits for it, and when the next clock runs out.
    pub fn work(&self) -> (Option<AnyJob<Plan>>, Option<Instant>) {
        let (seats, now) = (self.game.lineup().seats(), Instant::now());
        let ends: Vec<_> = seats.filter_map(|seat| Some((seat, self.deadline(seat)?))).collect();
        let late: Vec<_> = ends.iter().filter(|end| end.1 <= now).map(|end| end.0).collect();
        (self.game.thinking(&late), ends.iter().map(|end| end.1).filter(|&end| end > now).min())
    }

    /// Unless the battle has moved on from the revision that the plan was made for.
    pub fn follow(&mut self, plan: Plan, revision: u64) -> Result<(), Refusal> {
        if *self.revision.borrow() == revision {
            self.game.follow(plan)?;
            self.changed();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        content::Document,
        game::save::Autosave,
        online::{protocol::ToServer, server::game, timing::save_after},
    };

    #[test]
    fn a_reader_that_falls_behind_is_dropped_and_holds_up_nobody() {
        let folder = tempfile::tempdir().unwrap();
        let save = Document::new("", &save_after("battle-cry/mirror", 0, false).unwrap());
        let game = game::load(&save, Autosave::new(folder.path(), "save")).unwrap();
        let (path, file) = (folder.path().join("table"), TableFile::new(Default::default(), 2));
        let mut table = Table::new(Default::default(), path, file, game);
        let key = table.new_links(&[Role::Watcher]).unwrap()[0].key().to_owned();
        let [(slow, _unread), (quick, read)] = [8, 100].map(|backlog| {
            let (outbox, inbox) = mpsc::channel(backlog);
            (table.admit(Hello { key: key.clone(), ..Hello::default() }, outbox).unwrap(), inbox)
        });
        let before = read.len();
        (0..10).for_each(|_| _ = table.receive(quick, Ok(ToServer::Point([0.0; 2]))));
        assert!(!table.visitors.contains_key(&slow));
        assert_eq!(read.len(), before + 10);
    }
}
