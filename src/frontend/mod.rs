//! The ways in and out. Each turns its input into typed lines for `execute`, and shows the result.
//!
//! - [`lines`]: the console, speech and JSON, which are one loop with two formatters.
//! - [`desk`], [`layout`] and [`theme`]: the window's keys and text, with no renderer in them.
//! - `window`: the Bevy window around those.

pub(crate) mod desk;
pub(crate) mod layout;
pub(crate) mod lines;
pub(crate) mod plain_text;
pub(crate) mod theme;
#[cfg(feature = "window")]
pub(crate) mod window;

use std::{fmt::Display, io::Write};

use bevy::prelude::*;

use crate::arcade::{player::Notices, text::printable};

/// Writes one line to standard error. Unlike `eprintln!`, it cannot panic.
pub(crate) fn warn(text: impl Display) {
    let _ = writeln!(std::io::stderr(), "glyphcade: {}", printable(&text.to_string()));
}

pub(crate) fn tell_notices(world: &mut World) {
    Notices::take(world).into_iter().for_each(warn);
}
