//! One message to a server, and its answer.

use std::{
    sync::{Mutex, OnceLock},
    time::Duration,
};

use super::line::{self, Call, Line, NONSENSE, News};
use crate::{
    Error,
    online::{
        Link,
        protocol::{
            Glance, Hello, Links, Opening, PROTOCOL, RULES, TableOptions, ToClient, ToServer,
            encoded,
        },
    },
};

pub struct Request<T> {
    server: String,
    /// Until the answer has come.
    line: Mutex<Option<Line>>,
    read: fn(ToClient) -> Option<T>,
    answer: OnceLock<Result<T, Error>>,
}

impl Request<Glance> {
    /// How the table stands, without sitting down at it. `wake` is called when there is an answer.
    pub fn glance(link: &Link, wake: impl Fn() + Send + 'static) -> Self {
        let first = encoded(&ToServer::Hello(Hello { glance: true, ..line::hello(link) }));
        let call = Call { address: link.socket(), key: None, first, is_kept: false };
        let read = |answer| if let ToClient::Glance(glance) = answer { Some(glance) } else { None };
        Self::new(link, Line::open(call, wake), read)
    }
}

impl Request<Links> {
    /// Opens the battle in that save at a new table. The link is a referee's, or the server's own.
    pub fn open_table(
        link: &Link,
        save: String,
        options: TableOptions,
        wake: impl Fn() + Send + 'static,
    ) -> Self {
        let opening = Opening { protocol: PROTOCOL, rules: Some(RULES.to_owned()), save, options };
        let (address, key) = (format!("{}/open", link.socket()), Some(link.key().to_owned()));
        let call = Call { address, key, first: encoded(&ToServer::Open(opening)), is_kept: false };
        let read = |answer| if let ToClient::Opened(links) = answer { Some(links) } else { None };
        Self::new(link, Line::open(call, wake), read)
    }
}

impl<T: Clone> Request<T> {
    fn new(link: &Link, line: Line, read: fn(ToClient) -> Option<T>) -> Self {
        let (server, line) = (link.server().to_owned(), Mutex::new(Some(line)));
        Self { server, line, read, answer: OnceLock::new() }
    }

    /// If it has come.
    pub fn answer(&self) -> Option<&Result<T, Error>> {
        self.answer_within(Duration::ZERO)
    }

    #[cfg(desktop)]
    pub fn wait(self) -> Result<T, Error> {
        let silent = || Err(Error::new(&self.server, "the server does not answer"));
        self.answer_within(Duration::MAX).cloned().unwrap_or_else(silent)
    }

    fn answer_within(&self, wait: Duration) -> Option<&Result<T, Error>> {
        let mut line = self.line.lock().ok()?;
        let Some(news) = line.as_ref().and_then(|line| line.next(wait)) else {
            return self.answer.get();
        };
        *line = None;
        let answer = match news {
            News::Lost(cause) => Err(cause),
            News::Message(text) => match serde_json::from_str(&text) {
                Ok(ToClient::Refused(refusal)) => Err(refusal.text.to_string()),
                other => other.ok().and_then(self.read).ok_or(NONSENSE.to_owned()),
            },
        };
        Some(self.answer.get_or_init(|| answer.map_err(|cause| Error::new(&self.server, cause))))
    }
}
