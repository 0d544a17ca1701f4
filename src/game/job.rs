//! Long work that its caller schedules: on a task pool, or between the frames of one thread.

use std::task::Poll;

pub trait Job: Send + 'static {
    type Output: Send + 'static;

    /// Does a short slice of the work. The result does not depend on when it is called, and it is
    /// not called again once it has given that.
    fn resume(&mut self) -> Poll<Self::Output>;

    fn finish(&mut self) -> Self::Output {
        loop {
            if let Poll::Ready(output) = self.resume() {
                return output;
            }
        }
    }
}

/// A closure is a job whose slices are its calls.
impl<T: Send + 'static, F: FnMut() -> Poll<T> + Send + 'static> Job for F {
    type Output = T;

    fn resume(&mut self) -> Poll<T> {
        self()
    }
}

pub type AnyJob<T> = Box<dyn Job<Output = T>>;
