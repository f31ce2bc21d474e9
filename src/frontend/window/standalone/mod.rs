//! The `glyphcade` program's own app. Only this sets executors, sleeping and panic handling, so
//! that an app that embeds the plugins keeps its own.

#[cfg(not(target_family = "wasm"))]
pub(crate) mod desktop;
#[cfg(not(target_family = "wasm"))]
mod frame;
#[cfg(target_family = "wasm")]
pub(crate) mod page;
mod running;
#[cfg(not(target_family = "wasm"))]
mod stats;
