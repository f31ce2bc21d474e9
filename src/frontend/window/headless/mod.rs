//! The window with no display, for a [`Testbed`](crate::Testbed). It is laid out by Bevy as usual,
//! and takes the messages that a keyboard, a mouse and a finger would send.

pub(crate) mod frames;
pub(crate) mod reading;
pub(crate) mod sending;
