//! Standard input that stays awake for a moment before it blocks. A bot often sends its next line
//! within microseconds, and a sleeping process can take longer to wake than a move takes to play.

use std::{
    io::{self, Read},
    thread,
    time::{Duration, Instant},
};

/// How long to poll for input before blocking.
const LONGEST_POLL: Duration = Duration::from_micros(200);
/// A longer wait means a slow sender or a busy machine, where polling only wastes time. So polling
/// then rests for this many times as long as the wait.
const REST_FACTOR: u32 = 20;
const LONGEST_REST: Duration = Duration::from_millis(100);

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
        if started < self.rests_until {
            return io::stdin().read(buffer);
        }
        while has_nothing_to_read() && started.elapsed() < LONGEST_POLL {
            thread::yield_now();
        }
        let read = io::stdin().read(buffer);
        let waited = started.elapsed();
        if waited >= LONGEST_POLL {
            self.rests_until = started + (waited * REST_FACTOR).min(LONGEST_REST);
        }
        read
    }
}

fn has_nothing_to_read() -> bool {
    rustix::io::ioctl_fionread(io::stdin()) == Ok(0)
}
