//! Standard input that stays awake for a moment before it blocks. A bot often sends its next line
//! within microseconds, and a sleeping process can take longer to wake than a move takes to play.

use std::{
    io::{self, Read},
    thread,
    time::{Duration, Instant},
};

/// How long to poll for input before blocking.
const LONGEST_POLL: Duration = Duration::from_micros(200);
/// A poll that outlasts that means a slow sender or a busy machine, where blocking is better. None
/// is tried for this many times as long, so that little time is ever lost on them.
const REST_FACTOR: u32 = 20;

pub(super) struct EagerStdin {
    rests_until: Instant,
}

/// Stands in for [`io::stdin`].
pub(super) fn stdin() -> EagerStdin {
    EagerStdin { rests_until: Instant::now() }
}

impl Read for EagerStdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let started = Instant::now();
        if started >= self.rests_until {
            while has_nothing_to_read() && started.elapsed() < LONGEST_POLL {
                thread::yield_now();
            }
            let waited = started.elapsed();
            if waited >= LONGEST_POLL {
                self.rests_until = started + waited * REST_FACTOR;
            }
        }
        io::stdin().read(buffer)
    }
}

fn has_nothing_to_read() -> bool {
    rustix::io::ioctl_fionread(io::stdin()) == Ok(0)
}
