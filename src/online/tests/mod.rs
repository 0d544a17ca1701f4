//! A real server on the loopback address, and clients that speak plain JSON to it.

pub mod nonsense;
mod refusals;
mod secrets;
mod tables;

use std::{net::TcpStream, time::Duration};

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket, stream::MaybeTlsStream};

use super::{
    Link,
    client::bot::{Bot, Played},
    protocol::{Links, PROTOCOL, TableOptions},
    server::{Config, Server},
};
use crate::{
    Error,
    campaign::with_game,
    content::Document,
    game::{Controller, DiceSeed},
    host::Host,
};

const PEOPLE: [Controller; 2] = [Controller::Human; 2];
const AMBUSH: &str = include_str!("../../../tests/cases/ambush.ron");
/// Only a test that has gone wrong waits this long.
const AT_MOST: Duration = Duration::from_secs(60);

struct Club {
    server: Server,
    folder: TempDir,
}

fn save_of(scenario: &Document, players: &[Controller]) -> String {
    with_game!(scenario.game().unwrap(), R => Host::<R>::of_scenario(scenario, 1, players).unwrap().save_text())
}

impl Club {
    fn new() -> Self {
        Self::in_folder(tempfile::tempdir().unwrap())
    }

    fn in_folder(folder: TempDir) -> Self {
        Self {
            server: Server::start(&Config::on_loopback(folder.path().to_owned())).unwrap(),
            folder,
        }
    }

    /// Every table gets the same dice.
    fn open_with(
        &self,
        scenario: &Document,
        players: &[Controller],
        options: TableOptions,
    ) -> Links {
        self.server.open_with_dice(&save_of(scenario, players), options, DiceSeed([1; 32])).unwrap()
    }

    fn open(&self, id: &str) -> Links {
        self.open_with(&Document::find(id).unwrap(), &PEOPLE, TableOptions::default())
    }
}

fn seat(links: &Links, seat: usize) -> &Link {
    links.seats[seat].as_ref().unwrap()
}

fn bot(link: &Link, player: Controller) -> Result<Played, Error> {
    Bot { player, name: "Bot", pause: Duration::ZERO, record: &mut |_| {} }.play(link.clone())
}

struct Client {
    socket: WebSocket<MaybeTlsStream<TcpStream>>,
    /// Every message, as it came.
    heard: Vec<String>,
    /// The latest.
    update: Value,
}

impl Client {
    fn connect(link: &Link) -> Self {
        let (socket, _) = tungstenite::connect(link.socket()).unwrap();
        Self { socket, heard: Vec::new(), update: Value::Null }
    }

    fn at(link: &Link) -> Self {
        let mut client = Self::connect(link);
        client.send(json!({"hello": {"protocol": PROTOCOL, "key": link.key(), "name": "Ada", "offers": true}}));
        client.next("update");
        client
    }

    fn send(&mut self, message: Value) {
        self.socket.send(Message::text(message.to_string())).unwrap();
    }

    fn read(&mut self, within: Duration) -> Option<Value> {
        let MaybeTlsStream::Plain(stream) = self.socket.get_ref() else { return None };
        stream.set_read_timeout(Some(within)).unwrap();
        let Message::Text(text) = self.socket.read().ok()? else { return self.read(within) };
        let message: Value = serde_json::from_str(&text).unwrap();
        self.heard.push(text.to_string());
        self.update = message.get("update").unwrap_or(&self.update).clone();
        Some(message)
    }

    /// The next message of that kind. A refusal that is not wanted fails the test.
    #[track_caller]
    fn next(&mut self, kind: &str) -> Value {
        loop {
            let message = self.read(AT_MOST).unwrap_or_else(|| panic!("no {kind} came"));
            match message.get(kind) {
                Some(body) => return body.clone(),
                None => assert!(message.get("refused").is_none(), "{message}"),
            }
        }
    }

    #[track_caller]
    fn refusal(&mut self, message: Value) -> String {
        self.send(message);
        self.next("refused")["code"].as_str().unwrap().to_owned()
    }

    fn turn(&self) -> &Value {
        &self.update["turn"]
    }

    #[track_caller]
    fn until(&mut self, holds: impl Fn(&Value) -> bool) {
        while !holds(self.turn()) {
            self.next("update");
        }
    }

    #[track_caller]
    fn await_turn(&mut self) {
        self.until(|turn| turn["yours"] == true);
    }

    fn giving(&self, input: Value) -> Value {
        json!({"give": {"decision": self.turn()["decision"], "input": input}})
    }

    #[track_caller]
    fn give(&mut self, input: Value) {
        self.send(self.giving(input));
        self.next("confirmed");
        self.next("update");
    }

    #[track_caller]
    fn order(&mut self, order: Value) {
        self.await_turn();
        self.give(json!({"Order": order}));
    }

    /// Reads all that was sent before now.
    fn catch_up(&mut self) {
        assert_eq!(self.refusal(json!({"hello": {}})), "malformed");
    }
}
