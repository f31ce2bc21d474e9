//! Background work on a desktop, as a task of Bevy's.

use bevy::tasks::{AsyncComputeTaskPool, Task, TaskPool, futures::check_ready};

/// Dropping it cancels the work, at its next `await`.
pub(crate) struct Background<T>(Task<T>);

impl<T: Send + 'static> Background<T> {
    pub fn start(work: impl Future<Output = T> + Send + 'static) -> Self {
        // An app may have no `TaskPoolPlugin` to make the pool.
        Self(AsyncComputeTaskPool::get_or_init(TaskPool::new).spawn(work))
    }

    /// The result, if it is there. Call it each frame until then, and not again.
    pub fn poll(&mut self) -> Option<T> {
        check_ready(&mut self.0)
    }
}
