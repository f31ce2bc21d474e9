//! A line on the terminal that says what is being waited for, and how far that has come.
//!
//! There is one terminal, so there is one line, and any work may report to it. Where no one is
//! waiting, as in the window, a report does nothing.

use std::{
    fmt::Write,
    io::{self, IsTerminal},
    sync::{
        OnceLock, RwLock,
        mpsc::{self, Receiver, RecvTimeoutError::Timeout, Sender},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use crate::arcade::text::{printable, shortened, warn};

/// The line appears only after this long, so that quick work shows nothing.
const DELAY: Duration = Duration::from_millis(700);
/// The time between two redraws of the line.
const TICK: Duration = Duration::from_millis(100);
/// The most characters that [`describe`] shows.
const LONGEST_MESSAGE: usize = 32;
/// The line's template while the number of steps is unknown.
const OPEN_ENDED: &str = "{msg}, {elapsed} so far. Ctrl+C stops.";
/// The line's template once the number of steps is known.
const COUNTED: &str = "{msg} {wide_bar} {human_pos}/{human_len}, {left}. Ctrl+C stops.";

/// How progress is shown.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Manner {
    /// A line that is redrawn as the work goes on.
    Bar,
    /// One sentence that is printed once, since a screen reader would read out every change.
    Sentence,
}

static MANNER: OnceLock<Manner> = OnceLock::new();
static BAR: RwLock<Option<ProgressBar>> = RwLock::new(None);

/// Turns on progress reports for long waits, in this manner, if standard error is a terminal. Only
/// the first call has any effect.
pub(crate) fn show_as(manner: Manner) {
    if io::stderr().is_terminal() {
        MANNER.get_or_init(|| manner);
    }
}

/// The bar of the work that is being waited for, if there is such work.
fn bar() -> Option<ProgressBar> {
    BAR.read().ok()?.clone()
}

fn set_bar(new: Option<ProgressBar>) {
    if let Ok(mut bar) = BAR.write() {
        *bar = new;
    }
}

/// The style for one of the templates above. It fills in their `{left}` with the time to go.
fn style(template: &str) -> ProgressStyle {
    let write_time = |state: &ProgressState, out: &mut dyn Write| {
        // Until the first step is done, there is no pace to estimate from.
        let _ = match state.pos() {
            0 => write!(out, "{:#} so far", HumanDuration(state.elapsed())),
            _ => write!(out, "{:#} left", HumanDuration(state.eta())),
        };
    };
    let style = ProgressStyle::with_template(template).expect("the templates are fixed");
    style.with_key("left", write_time)
}

/// The line is shown until this is dropped. It holds `None` if [`begin`] showed no line.
pub(crate) struct ProgressLine(Option<Painter>);

/// The thread that redraws the line.
struct Painter {
    /// Nothing is ever sent. Dropping this sender tells the thread to end.
    keep_on: Sender<()>,
    thread: JoinHandle<()>,
}

/// Shows `what` is being waited for, until the result is dropped. It shows nothing if [`show_as`]
/// has not turned reports on, or if a line is shown already.
pub(crate) fn begin(what: &str) -> ProgressLine {
    let Some(&manner) = MANNER.get() else { return ProgressLine(None) };
    if bar().is_some() {
        return ProgressLine(None);
    }
    let bar = ProgressBar::hidden().with_style(style(OPEN_ENDED)).with_message(what.to_owned());
    let (keep_on, ended) = mpsc::channel();
    let bar_for_thread = bar.clone();
    let spawned = thread::Builder::new().spawn(move || paint(&bar_for_thread, manner, &ended));
    let Ok(thread) = spawned else { return ProgressLine(None) };
    set_bar(Some(bar));
    ProgressLine(Some(Painter { keep_on, thread }))
}

/// Redraws the line on its own thread, until the sender of `ended` is dropped.
fn paint(bar: &ProgressBar, manner: Manner, ended: &Receiver<()>) {
    // Work that ends within the delay shows nothing.
    if ended.recv_timeout(DELAY) != Err(Timeout) {
        return;
    }
    bar.set_draw_target(match manner {
        Manner::Bar => ProgressDrawTarget::stderr(),
        Manner::Sentence => ProgressDrawTarget::hidden(),
    });
    // The bar is hidden for `Sentence`, and also on a terminal that cannot rewrite a line.
    if bar.is_hidden() {
        warn(format!("{}. Ctrl+C stops.", bar.message()));
        return;
    }
    while ended.recv_timeout(TICK) == Err(Timeout) {
        bar.tick();
    }
    bar.finish_and_clear();
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if let Some(Painter { keep_on, thread }) = self.0.take() {
            set_bar(None);
            drop(keep_on);
            // Waiting lets the thread clear its line. If it has panicked, only the line is lost.
            let _ = thread.join();
        }
    }
}

/// Changes the line's words to `what`, cut short to leave room for the bar.
pub(crate) fn describe(what: &str) {
    if let Some(bar) = bar() {
        bar.set_message(shortened(&printable(what), LONGEST_MESSAGE));
    }
}

/// Starts to count towards this many steps.
pub(crate) fn count_to(steps: u64) {
    if let Some(bar) = bar() {
        bar.set_length(steps);
        bar.reset();
        bar.set_style(style(COUNTED));
    }
}

/// Counts this many more steps as done.
pub(crate) fn advance(steps: u64) {
    if let Some(bar) = bar() {
        bar.inc(steps);
    }
}

/// Takes the line away while something else is printed.
pub(crate) fn aside<T>(print: impl FnOnce() -> T) -> T {
    match bar() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}
