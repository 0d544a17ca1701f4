//! Play over a network. `docs/protocol.md` describes the messages.

pub mod client;
mod link;
pub mod protocol;
pub mod server;

pub mod timing;

#[cfg(test)]
pub(crate) mod tests;

use std::collections::VecDeque;

pub use link::Link;

/// Adds the item, and drops the oldest beyond the `most`.
fn push_within<T>(list: &mut VecDeque<T>, item: T, most: usize) {
    list.push_back(item);
    list.drain(..list.len().saturating_sub(most));
}
