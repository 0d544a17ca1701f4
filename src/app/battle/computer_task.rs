//! Jobs on Bevy's task pool, so that the window never stalls.

use bevy::tasks::{AsyncComputeTaskPool, Task, TaskPool, futures::check_ready};

use crate::game::{Job, in_slices};

/// Dropping the task stops the job at the end of its slice.
pub fn spawn<T: Send + 'static>(work: impl Future<Output = T> + Send + 'static) -> Task<T> {
    AsyncComputeTaskPool::get_or_init(TaskPool::default).spawn(work)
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
