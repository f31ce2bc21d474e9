//! Reading the flags of the subcommands.

use std::num::NonZero;

use crate::arcade::registry::{GameOption, Invocation};

/// The value of a flag, or `None` if it was not given.
pub(super) fn text<'a>(call: &'a Invocation, flag: &str) -> Option<&'a str> {
    call.values.get(flag).map(String::as_str)
}

/// The value of a flag as a number, or `None` if it was not given or is not a number.
pub(super) fn number(call: &Invocation, flag: &str) -> Option<u64> {
    text(call, flag)?.parse().ok()
}

pub(super) fn threads_option() -> GameOption {
    GameOption::number("threads", "How many threads to use; default one for each core", 1..=256)
}

/// The value of `--threads`, or else the number of cores.
pub(super) fn threads(call: &Invocation) -> usize {
    match number(call, "threads") {
        Some(threads) => threads as usize,
        None => std::thread::available_parallelism().map_or(1, NonZero::get),
    }
}
