//! Long work that goes on while the window answers keys, or that the console waits for.

pub(crate) mod ctrl_c;
#[cfg(target_family = "wasm")]
mod in_frames;
#[cfg(not(target_family = "wasm"))]
mod on_thread;
pub(crate) mod progress;

#[cfg(target_family = "wasm")]
pub(crate) use in_frames::Background;
#[cfg(not(target_family = "wasm"))]
pub(crate) use on_thread::Background;

use super::refusal::Refusal;

/// Blocks until the work is done, or Ctrl+C stops it. Meanwhile a terminal shows `what`.
pub(crate) fn wait_for<T>(
    what: &str,
    work: impl Future<Output = Result<T, Refusal>>,
) -> Result<T, Refusal> {
    let _shown = progress::begin(what);
    ctrl_c::unless_stopped(work)
}
