//! Running the same work on several threads.

use std::thread;

use crate::arcade::refusal::Refusal;

/// Runs `work` once on each of up to `threads` threads, and returns all the results, or a refusal.
pub(super) fn on_threads<T: Send>(
    threads: u64,
    work: impl Fn() -> Result<T, Refusal> + Sync,
) -> Result<Vec<T>, Refusal> {
    thread::scope(|scope| {
        let mut others = Vec::new();
        for _ in 1..threads {
            if let Ok(other) = thread::Builder::new().spawn_scoped(scope, &work) {
                others.push(other);
            }
        }
        // This thread works too, so the work gets done even if no other thread can start.
        let mut results = vec![work()];
        // Every thread is joined even after a refusal, so that a panic keeps its message.
        for other in others {
            results.push(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results.into_iter().collect()
    })
}
