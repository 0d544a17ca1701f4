//! Play over a network. `docs/developers/protocol.md` describes the messages.

pub mod client;
pub mod limits;
mod link;
pub mod protocol;
#[cfg(desktop)]
pub mod server;

#[cfg(desktop)]
pub mod timing;

#[cfg(test)]
pub(crate) mod tests;

use std::collections::VecDeque;

pub use link::Link;

pub const USUAL_PORT: u16 = 7420;

/// Adds the item, and drops the oldest beyond the `most`.
fn push_within<T>(list: &mut VecDeque<T>, item: T, most: usize) {
    list.push_back(item);
    list.drain(..list.len().saturating_sub(most));
}
