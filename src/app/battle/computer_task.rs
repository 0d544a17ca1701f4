//! Jobs on Bevy's task pool, so that the window never stalls.

use bevy::tasks::{AsyncComputeTaskPool, Task, TaskPool, futures::check_ready};

use crate::game::{Job, in_slices};

/// Dropping the task stops the job at the end of its slice.
pub fn spawn<T: Send + 'static>(work: impl Future<Output = T> + Send + 'static) -> Task<T> {
    #[cfg(browser)]
    let work = sharing_the_thread(work);
    AsyncComputeTaskPool::get_or_init(TaskPool::default).spawn(work)
}

/// A page runs a task that has woken itself before it draws or takes a click, so the task must wait.
#[cfg(browser)]
async fn sharing_the_thread<T>(work: impl Future<Output = T>) -> T {
    use crate::page;
    let mut work = std::pin::pin!(work);
    std::future::poll_fn(|context| {
        if !page::is_thread_wanted() {
            return work.as_mut().poll(context);
        }
        let waker = context.waker().clone();
        page::give_way(wasm_bindgen::closure::Closure::once_into_js(move || waker.wake()));
        std::task::Poll::Pending
    })
    .await
}

/// An answer that is being worked out for one revision of a battle.
pub struct ComputerTask<T> {
    revision: u64,
    task: Task<T>,
}

impl<T: Send + 'static> ComputerTask<T> {
    pub fn begin(revision: u64, mut job: Box<dyn Job<Output = T>>) -> Self {
        Self { revision, task: spawn(async move { in_slices(&mut *job).await }) }
    }

    /// Takes the answer if it is ready. A task that the battle has overtaken is dropped.
    pub fn collect(task: &mut Option<Self>, revision: u64) -> Option<T> {
        task.take_if(|task| task.revision != revision);
        check_ready(&mut task.as_mut()?.task).inspect(|_| *task = None)
    }
}
