//! Background work on a desktop, as a Bevy task on another thread.

use bevy::tasks::{AsyncComputeTaskPool, Task, TaskPool, futures::check_ready};

/// Work that will give a `T`. Dropping this cancels the work, at its next `await`.
pub(crate) struct Background<T>(Task<T>);

impl<T: Send + 'static> Background<T> {
    pub fn start(work: impl Future<Output = T> + Send + 'static) -> Self {
        // An app may have no `TaskPoolPlugin` to make the pool.
        Self(AsyncComputeTaskPool::get_or_init(TaskPool::new).spawn(work))
    }

    /// Returns the result if the work is done. Call this each frame until it returns the result,
    /// and never after that.
    pub fn poll(&mut self) -> Option<T> {
        check_ready(&mut self.0)
    }
}
