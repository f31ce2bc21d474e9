//! The topmost module, which puts the rest together: as a program, as plugins, or for a test.

mod arguments;
mod plugins;
#[cfg(not(all(target_family = "wasm", feature = "window")))]
mod program;
mod testbed;
mod usage;

use arguments::launch;
pub use plugins::{GlyphcadeCommands, GlyphcadePlugins};
#[cfg(not(all(target_family = "wasm", feature = "window")))]
pub(crate) use program::run;
pub use testbed::Testbed;

/// Runs the program in a web page, where the page's address takes the place of a command line.
#[cfg(all(target_family = "wasm", feature = "window"))]
pub(crate) fn run(plugins: &GlyphcadePlugins) -> std::process::ExitCode {
    crate::frontend::window::standalone::page::run(plugins.clone());
    std::process::ExitCode::SUCCESS
}
