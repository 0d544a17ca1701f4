//! Adding an event to those of a step.

use std::{iter, mem::ManuallyDrop};

pub trait Emit<Event> {
    /// As `push`, but quicker for the battle lab.
    fn emit(&mut self, event: Event);
}

impl<Event> Emit<Event> for Vec<Event> {
    // `push` builds an event on the stack, to drop it if growing panics, and copying it from there
    // stalls the processor. With nothing to drop, it is built in place.
    #[inline(always)]
    fn emit(&mut self, event: Event) {
        let event = ManuallyDrop::new(event);
        self.extend(iter::once_with(|| ManuallyDrop::into_inner(event)));
    }
}
