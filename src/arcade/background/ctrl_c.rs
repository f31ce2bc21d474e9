//! Ctrl+C stops the work that is being waited for. With no such work, it ends the program.
//!
//! A signal comes to the whole process, and every thread of the work must see it. So these are
//! statics and not resources.

use std::{
    future::poll_fn,
    pin::pin,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    task::Poll,
};

use bevy::tasks::block_on;

use crate::arcade::refusal::Refusal;

/// The code of the refusal that stopped work ends with.
pub(crate) const STOPPED: &str = "stopped";
/// The exit status that shells give to a program that Ctrl+C has ended.
pub(crate) const STOPPED_STATUS: u8 = 130;

/// How many [`Listener`]s exist.
static LISTENERS: AtomicUsize = AtomicUsize::new(0);
static IS_PRESSED: AtomicBool = AtomicBool::new(false);

/// Installs the handler for Ctrl+C. Until this is called, Ctrl+C always ends the program.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn catch() {
    use std::time::{Duration, Instant};

    /// A held key repeats. Presses within this time are ignored, so that the stopped work can still
    /// print its results.
    const TIME_TO_STOP: Duration = Duration::from_secs(2);

    let mut stopped_at: Option<Instant> = None;
    // This fails if a plugin has installed a handler already. The plugin's handler then stays.
    let _ = ctrlc::set_handler(move || {
        // The first press during some work only sets the flag that asks the work to stop.
        if LISTENERS.load(SeqCst) > 0 && !IS_PRESSED.swap(true, SeqCst) {
            stopped_at = Some(Instant::now());
        } else if stopped_at.is_none_or(|then| then.elapsed() > TIME_TO_STOP) {
            std::process::exit(STOPPED_STATUS.into());
        }
    });
}

/// Does nothing, since a web page gets no signals.
#[cfg(target_family = "wasm")]
pub(crate) fn catch() {}

/// While a listener exists, Ctrl+C stops work and does not end the program. A press is remembered
/// until the last listener is dropped.
pub(crate) struct Listener(());

impl Listener {
    pub fn new() -> Self {
        LISTENERS.fetch_add(1, SeqCst);
        Self(())
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        // `fetch_sub` returns the count from before the subtraction.
        let was_the_last = LISTENERS.fetch_sub(1, SeqCst) == 1;
        if was_the_last {
            IS_PRESSED.store(false, SeqCst);
        }
    }
}

/// Whether Ctrl+C has asked the present work to stop.
pub(crate) fn is_pressed() -> bool {
    IS_PRESSED.load(SeqCst)
}

/// Runs the work on this thread. After Ctrl+C, drops the work at its next `await` and refuses.
pub(crate) fn unless_stopped<T>(
    work: impl Future<Output = Result<T, Refusal>>,
) -> Result<T, Refusal> {
    let _listener = Listener::new();
    let mut work = pin!(work);
    block_on(poll_fn(|context| {
        if is_pressed() {
            return Poll::Ready(Err(Refusal::new(STOPPED, "Stopped.")));
        }
        work.as_mut().poll(context)
    }))
}
