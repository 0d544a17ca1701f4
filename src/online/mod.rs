//! Play over a network. `docs/protocol.md` describes the messages.

pub mod client;
mod link;
pub mod protocol;
pub mod server;

pub mod timing;

#[cfg(test)]
mod tests;

pub use link::Link;
