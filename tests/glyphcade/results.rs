//! Results say what happened.
