//! The computer's thinking, which happens on a thread of its own so that the window never stalls.

use std::thread::{self, JoinHandle};

/// An answer that is being worked out for one revision of a battle.
pub struct Thought<T> {
    revision: u64,
    thread: JoinHandle<T>,
}

impl<T: Send + 'static> Thought<T> {
    pub fn begin(revision: u64, think: impl FnOnce() -> T + Send + 'static) -> Self {
        Self { revision, thread: thread::spawn(think) }
    }

    /// Takes the answer if it is ready. A thought that the battle has overtaken is dropped.
    pub fn collect(thought: &mut Option<Self>, revision: u64) -> Option<T> {
        thought.take_if(|thought| thought.revision != revision);
        let finished = thought.take_if(|thought| thought.thread.is_finished())?;
        Some(finished.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}
