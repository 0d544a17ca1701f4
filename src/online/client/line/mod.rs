//! The client's end of a WebSocket.

#[cfg_attr(browser, path = "browser.rs")]
#[cfg_attr(desktop, path = "desktop.rs")]
mod platform;

pub use platform::Line;

use crate::online::{
    Link,
    protocol::{Hello, PROTOCOL, RULES},
};

pub const NONSENSE: &str = "the server has sent something that makes no sense";

/// How a line is opened.
pub struct Call {
    pub address: String,
    /// For a server that must know the caller before it reads a message.
    pub key: Option<String>,
    /// The message with which each connection begins.
    pub first: String,
    /// Whether it comes back by itself when it is cut.
    pub is_kept: bool,
}

pub enum News {
    Message(String),
    /// With the cause.
    Lost(String),
}

pub fn hello(link: &Link) -> Hello {
    let rules = Some(RULES.to_owned());
    Hello { protocol: PROTOCOL, rules, key: link.key().to_owned(), ..Hello::default() }
}
