//! Background work in a web page. That has one thread, which a task of Bevy's would hold to the end,
//! so each frame does a slice of the work.

use std::{pin::Pin, time::Duration};

use bevy::{
    platform::{cell::SyncCell, time::Instant},
    tasks::futures::check_ready,
};

/// Nothing moves while there is such work, so this only has to be short enough for keys.
const SLICE: Duration = Duration::from_millis(30);

/// Dropping it cancels the work.
pub(crate) struct Background<T>(SyncCell<Pin<Box<dyn Future<Output = T> + Send>>>);

impl<T: Send + 'static> Background<T> {
    pub fn start(work: impl Future<Output = T> + Send + 'static) -> Self {
        Self(SyncCell::new(Box::pin(work)))
    }

    /// The result, if this slice brings it. Call it each frame until then, and not again.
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
