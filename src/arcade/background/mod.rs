//! Long work that goes on while the window answers keys.

#[cfg(target_family = "wasm")]
mod in_frames;
#[cfg(not(target_family = "wasm"))]
mod on_thread;

#[cfg(target_family = "wasm")]
pub(crate) use in_frames::Background;
#[cfg(not(target_family = "wasm"))]
pub(crate) use on_thread::Background;
