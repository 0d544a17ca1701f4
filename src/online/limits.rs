//! What a server will put up with. `docs/developers/protocol.md` states the same.

use std::time::{Duration, Instant};

pub const MESSAGE_BYTES: usize = 256 * 1024;
pub const SAVE_BYTES: usize = 16 * 1024 * 1024;
pub const TABLES: usize = 2000;
pub const CONNECTIONS: usize = 5000;
/// For a seat's link or the referee's. One more takes the place of the oldest.
pub const SCREENS: usize = 4;
pub const WATCHERS: usize = 50;
/// Of one battle.
pub const INPUTS: usize = 200_000;
/// A reader that is this many messages behind is dropped.
pub const BACKLOG: usize = 1024;
pub const CHAT_LINES: usize = 100;

pub const HELLO_WITHIN: Duration = Duration::from_secs(10);
pub const PING_EVERY: Duration = Duration::from_secs(20);
/// Of silence, or of a socket that takes nothing more.
pub const PATIENCE: Duration = Duration::from_secs(50);
/// A player who has been gone for less may only be reconnecting.
pub const ABSENCE: Duration = Duration::from_secs(30);

const BURST: f32 = 50.0;
const MESSAGES_A_SECOND: f32 = 10.0;

/// How many more messages a client may send. Confirmed inputs are free.
pub struct Allowance {
    left: f32,
    since: Instant,
}

impl Allowance {
    pub fn full() -> Self {
        Self { left: BURST, since: Instant::now() }
    }

    /// Says whether there was any to spend.
    pub fn spend(&mut self) -> bool {
        let earned = MESSAGES_A_SECOND * self.since.elapsed().as_secs_f32();
        *self = Self { left: (self.left + earned).min(BURST) - 1.0, since: Instant::now() };
        self.left >= 0.0
    }
}
