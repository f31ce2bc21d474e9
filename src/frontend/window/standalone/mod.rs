//! The window of the `glyphcade` program, which alone decides executors, sleeping and panics.

#[cfg(not(target_family = "wasm"))]
pub(crate) mod desktop;
#[cfg(not(target_family = "wasm"))]
mod frame;
#[cfg(target_family = "wasm")]
pub(crate) mod page;
mod running;
#[cfg(not(target_family = "wasm"))]
mod stats;
