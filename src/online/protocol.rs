//! The messages, as `docs/developers/protocol.md` describes them.
//!
//! What depends on the rule system stays as JSON here, for the table or the connection to read.

use std::{fmt, num::NonZeroU32, ops::Deref};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::Link;
use crate::game::{Controller, GameId, Role, Seat, SquadronId, erased};

pub const PROTOCOL: u32 = 1;
/// A browser can set no header, so it names a WebSocket protocol of this and then its key.
pub const KEY_PROTOCOL: &str = "key.";
/// A hash of the rules' code, from `build.rs`.
pub const RULES: &str = env!("STARBOARD_RULES");
pub const LONGEST_NAME: usize = 40;
pub const LONGEST_CHAT: usize = 500;

pub type Json = Box<RawValue>;
pub type Name = Words<LONGEST_NAME>;

pub fn json(value: &impl Serialize) -> Json {
    serde_json::value::to_raw_value(erased(value))
        .expect("the game's own data has no map that JSON refuses")
}

pub fn encoded(message: &impl Serialize) -> String {
    Box::<str>::from(json(message)).into()
}

/// What a person has typed: one line, with nothing in it that a terminal or a layout would obey.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Words<const MOST: usize>(String);

fn is_instruction(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

impl<const MOST: usize> Words<MOST> {
    /// As much of the text as may be sent.
    pub fn from_any(text: &str) -> Self {
        let letters = text.trim().chars().map(|one| if is_instruction(one) { ' ' } else { one });
        Self(letters.take(MOST).collect())
    }
}

impl<const MOST: usize> TryFrom<String> for Words<MOST> {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.chars().count() <= MOST && !text.contains(is_instruction) {
            true => Ok(Self(text)),
            false => Err(format!("text must be one plain line of at most {MOST} letters")),
        }
    }
}

impl<const MOST: usize> From<Words<MOST>> for String {
    fn from(words: Words<MOST>) -> Self {
        words.0
    }
}

impl<const MOST: usize> Deref for Words<MOST> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum ToServer {
    Hello(Hello),
    /// The seat's number for the dice.
    Mix(u64),
    /// Only a referee names a seat that is not their own.
    Give {
        decision: u64,
        #[serde(default)]
        seat: Option<Seat>,
        input: Json,
    },
    Undo,
    /// The answer to another player's request for one.
    AllowUndo(bool),
    SetPlayer {
        seat: Seat,
        player: Controller,
    },
    SetDeputy {
        squadron: SquadronId,
        player: Controller,
    },
    Chat(Words<LONGEST_CHAT>),
    Point([f32; 2]),
    ReplaceLink(Role),
    /// The one message on a socket for opening a table.
    Open(Opening),
}

/// Any version must be able to read its first field, so unknown ones are passed over.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Hello {
    pub protocol: u32,
    /// A bot that runs no rules leaves it out.
    pub rules: Option<String>,
    pub key: String,
    pub name: Name,
    /// Whether each turn is to come with a list of legal orders.
    pub offers: bool,
    /// It only wants to know how the table stands.
    pub glance: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Opening {
    pub protocol: u32,
    pub rules: Option<String>,
    pub save: String,
    #[serde(default)]
    pub options: TableOptions,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::Args)]
#[serde(default)]
pub struct TableOptions {
    /// Let players type in real dice
    #[arg(long)]
    pub typed_dice: bool,
    /// Let the cadet finish a turn that takes longer than this
    #[arg(long, value_name = "SECONDS")]
    pub clock: Option<NonZeroU32>,
    /// Let any player give an absent player's seat to the computer, until they return
    #[arg(long)]
    pub stand_ins: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToClient {
    Welcome(Welcome),
    /// The record keeps its first `keep` steps, and these follow.
    Update {
        keep: usize,
        steps: Vec<Json>,
        turn: Turn,
        seconds_left: Option<u32>,
        offers: Option<Json>,
    },
    /// The input for that decision is on disk.
    Confirmed(u64),
    Refused(Refusal),
    People(People),
    Chat(ChatLine),
    Point {
        by: Role,
        at: [f32; 2],
    },
    NewLink {
        role: Role,
        link: Link,
    },
    /// Once the battle is over.
    Save(String),
    Glance(Glance),
    Opened(Links),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Welcome {
    pub protocol: u32,
    pub rules: String,
    pub game: GameId,
    pub role: Role,
    pub options: TableOptions,
    /// The hash of the dice's seed.
    pub dice: Words<64>,
    pub wants_number: bool,
    /// The view before any step.
    pub opening: Json,
    /// Only for a referee.
    pub setup: Option<Json>,
    pub chat: Vec<ChatLine>,
}

/// How the battle stands for one role. Nothing in it depends on what that role may not see.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    /// The number that its next input must have.
    pub decision: u64,
    pub yours: bool,
    pub awaited: Vec<Seat>,
    pub throw: Option<Throw>,
    /// How many of the seat's own orders stand.
    pub orders: u64,
    /// How many steps there were after the last of them.
    pub seen: usize,
    pub round: u16,
    pub finished: bool,
    pub winner: Option<usize>,
    /// By seat.
    pub players: Vec<Controller>,
    pub deputies: Vec<(SquadronId, Controller)>,
    /// By seat.
    pub real_dice: Vec<bool>,
    pub undo_asked_by: Option<Seat>,
}

/// The real dice that a seat owes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Throw {
    pub seat: Seat,
    pub count: u16,
    pub sides: u8,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct People {
    pub seats: Vec<Person>,
    pub watchers: usize,
    pub referee: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Person {
    /// `None` until somebody has taken the seat.
    pub name: Option<Name>,
    pub connected: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChatLine {
    /// `None` for the table's own notices.
    pub by: Option<Role>,
    pub name: Name,
    pub text: Words<LONGEST_CHAT>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Glance {
    pub title: String,
    pub round: u16,
    pub yours: bool,
    pub finished: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Links {
    pub url: String,
    /// A link for each person's seat.
    pub seats: Vec<Option<Link>>,
    pub watch: Link,
    pub referee: Link,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    pub code: Code,
    pub text: Words<2000>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    WrongLink,
    Version,
    /// The link is open in too many other places.
    Displaced,
    Full,
    Malformed,
    TooLarge,
    Flooding,
    Stale,
    NumberGiven,
    NotYours,
    /// The rules or the table do not allow it.
    NotAllowed,
    ServerFault,
}

impl Code {
    pub fn because(self, text: impl fmt::Display) -> Refusal {
        Refusal { code: self, text: Words::from_any(&text.to_string()) }
    }

    pub fn unless(self, holds: bool, text: &str) -> Result<(), Refusal> {
        if holds { Ok(()) } else { Err(self.because(text)) }
    }

    /// Whether connecting again would only get the same answer.
    pub fn is_final(self) -> bool {
        matches!(self, Code::WrongLink | Code::Version | Code::Displaced)
    }
}

impl ToServer {
    pub fn read(text: &str) -> Result<Self, Refusal> {
        serde_json::from_str(text)
            .map_err(|cause| Code::Malformed.because(format!("That is no message: {cause}.")))
    }
}

/// Whether this program can share a table with one of that version, which `other` names.
pub fn check_version(other: &str, protocol: u32, rules: Option<&str>) -> Result<(), Refusal> {
    let advice = "Both must use the same version of Starboard.";
    if protocol != PROTOCOL {
        let versions = format!("{other} speaks protocol {protocol}, and not {PROTOCOL}");
        return Err(Code::Version.because(format!("{versions}. {advice}")));
    }
    match rules.filter(|&rules| rules != RULES) {
        Some(rules) => Err(Code::Version
            .because(format!("{other} has other rules ({rules:.20}, and not {RULES}). {advice}"))),
        None => Ok(()),
    }
}
