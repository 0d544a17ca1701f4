//! Long work that its caller schedules: on a task pool, or between the frames of one thread.

use std::{
    future::poll_fn,
    task::{Context, Poll, Waker},
};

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

/// Lets other work run between the job's slices.
pub async fn in_slices<J: Job + ?Sized>(job: &mut J) -> J::Output {
    poll_fn(|context| {
        context.waker().wake_by_ref();
        job.resume()
    })
    .await
}

/// The job of some work that awaits only other jobs, by [`in_slices`].
pub fn job_of<T: Send + 'static>(
    work: impl Future<Output = T> + Send + 'static,
) -> impl Job<Output = T> {
    let mut work = Box::pin(work);
    move || work.as_mut().poll(&mut Context::from_waker(Waker::noop()))
}
