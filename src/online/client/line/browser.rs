//! A line that the page holds.

use std::time::Duration;

use super::{Call, News};
use crate::{online::protocol::KEY_PROTOCOL, page};

pub struct Line(u32);

impl Line {
    /// The page wakes the window itself.
    pub fn open(call: Call, _wake: impl Fn()) -> Self {
        let protocol = call.key.map(|key| format!("{KEY_PROTOCOL}{key}"));
        Self(page::open_line(&call.address, protocol, &call.first, call.is_kept))
    }

    pub fn send(&self, text: String) {
        page::send_on_line(self.0, &text);
    }

    /// A page cannot wait.
    pub fn next(&self, _: Duration) -> Option<News> {
        let [kind, text] = <[String; 2]>::try_from(page::take_news(self.0)).ok()?;
        Some(if kind == "lost" { News::Lost(text) } else { News::Message(text) })
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        page::close_line(self.0);
    }
}
