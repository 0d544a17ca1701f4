//! All that a client has been told of its table, whatever the rule system.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use web_time::Instant;

use super::line::{self, Call, Line, NONSENSE, News};
use crate::{
    Error,
    game::{GameId, Role, Seat},
    online::{
        Link,
        limits::{CHAT_LINES, SCREENS},
        protocol::{
            ChatLine, Code, Hello, Json, Name, People, Refusal, ToClient, ToServer, Turn, Welcome,
            check_version, encoded,
        },
        push_within,
    },
};

/// A server that cannot be reached at all is given this long.
const FIRST_PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
pub struct Pointing {
    pub by: Role,
    pub at: [f32; 2],
    pub since: Instant,
}

pub struct Guest {
    pub link: Link,
    line: Option<Line>,
    began: Instant,
    /// Its part in the dice, unless another screen has given the seat's.
    pub(super) number: Option<u64>,
    pub welcome: Option<Welcome>,
    pub(super) steps: Vec<Json>,
    /// Changes whenever steps are taken back.
    pub(super) edition: u64,
    /// Counts the messages that may have changed the battle.
    pub(super) updates: u64,
    pub turn: Option<Turn>,
    pub deadline: Option<Instant>,
    pub people: People,
    pub chat: VecDeque<ChatLine>,
    pub pointings: VecDeque<Pointing>,
    pub new_links: Vec<(Role, Link)>,
    pub(super) save: Option<String>,
    /// The input that the server has yet to answer, with its decision.
    unconfirmed: Option<(u64, ToServer)>,
    /// Whether the last update was of the present connection.
    is_current: bool,
    /// Until somebody takes it to show.
    pub refusal: Option<Refusal>,
    /// Since when it has been trying to reconnect, and why.
    pub lost: Option<(Instant, String)>,
    /// Why it has given up.
    pub failure: Option<Error>,
}

/// The screen's panels and its connection both read one guest.
#[derive(Clone)]
pub struct SharedGuest(Arc<Mutex<Guest>>);

impl SharedGuest {
    pub fn lock(&self) -> MutexGuard<'_, Guest> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Guest {
    /// `wake` is called, on another thread, whenever there is something to [`Self::hear`].
    pub fn join(link: Link, name: &str, wake: impl Fn() + Send + 'static) -> SharedGuest {
        let hello = Hello { name: Name::from_any(name), ..line::hello(&link) };
        let first = encoded(&ToServer::Hello(hello));
        let call = Call { address: link.socket(), key: None, first, is_kept: true };
        SharedGuest(Arc::new(Mutex::new(Self {
            line: Some(Line::open(call, wake)),
            link,
            began: Instant::now(),
            number: Some(rand::random()),
            welcome: None,
            steps: Vec::new(),
            edition: 0,
            updates: 0,
            turn: None,
            deadline: None,
            people: People::default(),
            chat: VecDeque::new(),
            pointings: VecDeque::new(),
            new_links: Vec::new(),
            save: None,
            unconfirmed: None,
            is_current: false,
            refusal: None,
            lost: None,
            failure: None,
        })))
    }

    pub fn role(&self) -> Role {
        self.welcome.as_ref().map_or(Role::Watcher, |welcome| welcome.role)
    }

    /// Whether it has enough to show the battle.
    pub fn is_seated(&self) -> bool {
        self.turn.as_ref().is_some_and(|turn| !turn.finished || self.save.is_some())
    }

    /// The table's game, once it is seated.
    pub fn seated_at(&self) -> Result<Option<GameId>, Error> {
        let welcome = self.welcome.as_ref().filter(|_| self.is_seated());
        self.failure.clone().map_or(Ok(welcome.map(|welcome| welcome.game)), Err)
    }

    pub fn is_connected(&self) -> bool {
        self.is_current && self.failure.is_none()
    }

    pub fn is_unconfirmed(&self) -> bool {
        self.unconfirmed.is_some()
    }

    /// It is not sent again if the connection is lost.
    pub fn send(&self, message: &ToServer) {
        self.line.iter().filter(|_| self.is_current).for_each(|line| line.send(encoded(message)));
    }

    /// It is sent again, as often as need be, until the server has answered.
    pub(super) fn give(&mut self, decision: u64, seat: Seat, input: Json) {
        let message = ToServer::Give { decision, seat: Some(seat), input };
        self.send(&message);
        self.unconfirmed = Some((decision, message));
    }

    pub(super) fn give_up(&mut self, cause: impl ToString) {
        self.failure.get_or_insert(Error::new(self.link.server(), cause.to_string()));
        (self.line, self.unconfirmed, self.updates) = (None, None, self.updates + 1);
    }

    /// Takes in all that has come, waiting that long for the first. `record` is shown each message.
    /// Says whether there was anything.
    pub fn hear(&mut self, mut wait: Duration, mut record: impl FnMut(&str)) -> bool {
        /// So that a server that never stops does not hold up the caller.
        const MOST_AT_ONCE: usize = 1000;
        for count in 0..MOST_AT_ONCE {
            let news = self.line.as_ref().and_then(|line| line.next(wait));
            match news {
                Some(News::Message(text)) => {
                    record(&text);
                    let read = serde_json::from_str(&text).map_err(|_| NONSENSE.to_owned());
                    read.and_then(|message| self.take(message))
                        .unwrap_or_else(|cause| self.give_up(cause));
                }
                Some(News::Lost(cause)) => self.lose(cause),
                None => return count > 0,
            }
            wait = Duration::ZERO;
        }
        true
    }

    fn lose(&mut self, cause: String) {
        (self.is_current, self.updates) = (false, self.updates + 1);
        if self.welcome.is_none() && self.began.elapsed() > FIRST_PATIENCE {
            let refusal = self.refusal.take().map(|refusal| refusal.text.to_string());
            return self.give_up(refusal.unwrap_or(format!("it cannot be reached: {cause}")));
        }
        self.lost = Some((self.lost.take().map_or_else(Instant::now, |lost| lost.0), cause));
    }

    fn take(&mut self, message: ToClient) -> Result<(), String> {
        match message {
            ToClient::Refused(refusal) if refusal.code.is_final() => {
                return Err(refusal.text.to_string());
            }
            ToClient::Refused(refusal) => self.refused(refusal),
            ToClient::Welcome(welcome) => self.welcomed(welcome)?,
            _ if self.welcome.is_none() => return Err(NONSENSE.to_owned()),
            ToClient::Update { keep, steps, turn, seconds_left, .. } => {
                self.update(keep, steps, turn)?;
                self.deadline =
                    seconds_left.map(|left| Instant::now() + Duration::from_secs(left.into()));
            }
            // The update that follows it moves the decision on.
            ToClient::Confirmed(_) => {}
            ToClient::People(people) => self.people = people,
            ToClient::Chat(line) => push_within(&mut self.chat, line, CHAT_LINES),
            ToClient::Point { by, at } => {
                push_within(
                    &mut self.pointings,
                    Pointing { by, at, since: Instant::now() },
                    SCREENS,
                );
            }
            ToClient::NewLink { role, link } => {
                self.new_links.retain(|known| known.0 != role);
                self.new_links.push((role, link));
            }
            ToClient::Save(text) => (self.save, self.updates) = (Some(text), self.updates + 1),
            ToClient::Glance(_) | ToClient::Opened(_) => return Err(NONSENSE.to_owned()),
        }
        Ok(())
    }

    fn refused(&mut self, refusal: Refusal) {
        if refusal.code == Code::NumberGiven {
            self.number = None;
        } else if self.is_current || self.welcome.is_none() {
            (self.unconfirmed, self.refusal, self.updates) =
                (None, Some(refusal), self.updates + 1);
        }
    }

    fn welcomed(&mut self, mut welcome: Welcome) -> Result<(), String> {
        check_version("The server", welcome.protocol, Some(&welcome.rules))
            .map_err(|refusal| refusal.text.to_string())?;
        let is_same = |before: &Welcome| {
            (before.game, before.role, &before.dice) == (welcome.game, welcome.role, &welcome.dice)
        };
        if !self.welcome.as_ref().is_none_or(is_same) {
            return Err("the server has changed the table or its dice".to_owned());
        }
        match (welcome.wants_number, self.number, &self.line) {
            (true, Some(number), Some(line)) => line.send(encoded(&ToServer::Mix(number))),
            _ if self.welcome.is_none() => self.number = None,
            _ => {}
        }
        self.chat = std::mem::take(&mut welcome.chat).into_iter().take(CHAT_LINES).collect();
        (self.welcome, self.is_current, self.refusal) = (Some(welcome), false, None);
        Ok(())
    }

    fn update(&mut self, keep: usize, steps: Vec<Json>, turn: Turn) -> Result<(), String> {
        // After a lost connection the whole record comes again, and what is the same stays on the table.
        let known = self.steps.get(keep..).ok_or(NONSENSE)?;
        let same = known.iter().zip(&steps).take_while(|(old, new)| old.get() == new.get()).count();
        self.edition += u64::from(same < known.len());
        self.steps.truncate(keep + same);
        self.steps.extend(steps.into_iter().skip(same));
        self.unconfirmed.take_if(|(decision, _)| *decision != turn.decision);
        (self.turn, self.lost, self.updates) = (Some(turn), None, self.updates + 1);
        if !std::mem::replace(&mut self.is_current, true) {
            self.unconfirmed.iter().for_each(|(_, message)| self.send(message));
        }
        Ok(())
    }
}
