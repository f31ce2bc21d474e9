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

/// Shorter work shows nothing.
const DELAY: Duration = Duration::from_millis(700);
const TICK: Duration = Duration::from_millis(100);
const OPEN_ENDED: &str = "{msg}, {elapsed} so far. Ctrl+C stops.";
const COUNTED: &str = "{msg} {wide_bar} {human_pos}/{human_len}, {left}. Ctrl+C stops.";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Manner {
    Bar,
    /// It is said once, since a screen reader would read out every change.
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

fn bar() -> Option<ProgressBar> {
    BAR.read().ok()?.clone()
}

fn set_bar(new: Option<ProgressBar>) {
    if let Ok(mut bar) = BAR.write() {
        *bar = new;
    }
}

fn style(template: &str) -> ProgressStyle {
    let left = |state: &ProgressState, out: &mut dyn Write| {
        // Until the first step is done, there is no pace to estimate from.
        let _ = match state.pos() {
            0 => write!(out, "{:#} so far", HumanDuration(state.elapsed())),
            _ => write!(out, "{:#} left", HumanDuration(state.eta())),
        };
    };
    ProgressStyle::with_template(template).expect("the templates are fixed").with_key("left", left)
}

/// The line is shown for as long as this is kept.
pub(crate) struct ProgressLine(Option<Painter>);

struct Painter {
    /// Dropping it ends the thread.
    keep_on: Sender<()>,
    thread: JoinHandle<()>,
}

/// Shows what is being waited for. If a line is shown already, this does nothing.
pub(crate) fn begin(what: &str) -> ProgressLine {
    let (Some(&manner), None) = (MANNER.get(), bar()) else { return ProgressLine(None) };
    let bar = ProgressBar::hidden().with_style(style(OPEN_ENDED)).with_message(what.to_owned());
    let (keep_on, ended) = mpsc::channel();
    let own_bar = bar.clone();
    let Ok(thread) = thread::Builder::new().spawn(move || paint(&own_bar, manner, &ended)) else {
        return ProgressLine(None);
    };
    set_bar(Some(bar));
    ProgressLine(Some(Painter { keep_on, thread }))
}

/// Redraws the line on its own thread, until the sender of `ended` is dropped.
fn paint(bar: &ProgressBar, manner: Manner, ended: &Receiver<()>) {
    if ended.recv_timeout(DELAY) != Err(Timeout) {
        return;
    }
    bar.set_draw_target(match manner {
        Manner::Bar => ProgressDrawTarget::stderr(),
        Manner::Sentence => ProgressDrawTarget::hidden(),
    });
    // Some terminals cannot rewrite a line.
    if bar.is_hidden() {
        return warn(format!("{}. Ctrl+C stops.", bar.message()));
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

/// Says what is being done now.
pub(crate) fn describe(what: &str) {
    if let Some(bar) = bar() {
        bar.set_message(shortened(&printable(what), 32));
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
