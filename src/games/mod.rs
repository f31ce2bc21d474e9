//! The built-in games. Each is a plugin, written against the same API as an outside crate.

pub mod candy;
pub mod doors;
pub mod prizes;
