//! Background work in a web page. A page has one thread, and a Bevy task would block that thread
//! until the task was done. So each frame does a slice of the work instead.

use std::{pin::Pin, time::Duration};

use bevy::{
    platform::{cell::SyncCell, time::Instant},
    tasks::futures::check_ready,
};

/// How long the work runs in each frame. Nothing is animated meanwhile, so a slice only has to be
/// short enough that keys get a prompt answer.
const SLICE: Duration = Duration::from_millis(30);

/// Work that will give a `T`. Dropping this cancels the work.
pub(crate) struct Background<T>(SyncCell<Pin<Box<dyn Future<Output = T> + Send>>>);

impl<T: Send + 'static> Background<T> {
    pub fn start(work: impl Future<Output = T> + Send + 'static) -> Self {
        Self(SyncCell::new(Box::pin(work)))
    }

    /// Does one slice of the work, and returns the result if the work is now done. Call this each
    /// frame until it returns the result, and never after that.
    pub fn poll(&mut self) -> Option<T> {
        let started = Instant::now();
        loop {
            let result = check_ready(self.0.get());
            if result.is_some() || started.elapsed() >= SLICE {
                return result;
            }
        }
    }
}
