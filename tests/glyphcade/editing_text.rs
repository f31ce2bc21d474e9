//! An edit changes no more of a level than it was asked to.
