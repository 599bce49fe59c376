//! Progress on standard error.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use fleetgen::Progress;
use fleetgen::text::{grouped, human_bytes};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::interrupt;
use crate::terminal::{human_rate, human_seconds, note, show_notes};

const TICK: Duration = Duration::from_millis(50);

/// Quicker work shows no progress.
const PATIENCE: Duration = Duration::from_millis(300);

const LOG_INTERVAL: Duration = Duration::from_secs(10);

/// The time that work has to stop by itself, which it cannot while it waits on a pipe.
const GRACE: Duration = Duration::from_secs(2);

/// Runs some work, which counts `items`, while showing its progress and passing on Ctrl-C. Unless
/// `quiet`, it then shows the notes that the work has left.
pub fn watch<T>(doing: &str, items: &str, quiet: bool, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::new();
    if interrupt::is_requested() {
        progress.cancel();
    }
    let meter = (!quiet).then(|| Meter::new(doing, items));
    let result = interrupt::deferred(|| {
        std::thread::scope(|scope| {
            let (_working, ended) = mpsc::channel();
            scope.spawn(move || follow(progress, meter, &ended));
            work(progress)
        })
    });
    if !quiet {
        show_notes(&progress.take_notes());
    }
    result
}

/// Shows the progress and checks for Ctrl-C, until the sender of `ended` is dropped.
fn follow(progress: &Progress, mut meter: Option<Meter<'_>>, ended: &Receiver<()>) {
    let mut stopped = None;
    while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
        if interrupt::is_requested() {
            progress.cancel();
            meter = None;
            if stopped.get_or_insert_with(Instant::now).elapsed() > GRACE {
                interrupt::die();
            }
        }
        if let Some(meter) = &mut meter {
            meter.show(progress);
        }
    }
}

/// The items that were done at some moment.
#[derive(Clone, Copy)]
struct Measurement {
    at: Instant,
    done: u64,
}

struct Meter<'a> {
    doing: &'a str,
    items: &'a str,
    started: Instant,
    /// The first progress seen. Rates start there, since a resumed run begins with a leap.
    first: Option<Measurement>,
    /// When the latest line went to a log.
    logged: Duration,
    bar: Option<ProgressBar>,
}

impl<'a> Meter<'a> {
    fn new(doing: &'a str, items: &'a str) -> Self {
        let started = Instant::now();
        Self { doing, items, started, first: None, logged: Duration::ZERO, bar: None }
    }

    fn show(&mut self, progress: &Progress) {
        let elapsed = self.started.elapsed();
        let done = progress.done();
        if done > 0 {
            self.first.get_or_insert(Measurement { at: Instant::now(), done });
        }
        // No bar is drawn into a file, or on a terminal that cannot move its cursor.
        if ProgressDrawTarget::stderr().is_hidden() {
            if elapsed >= self.logged + LOG_INTERVAL {
                self.logged = elapsed;
                note(format!("{}: {}", self.doing, self.status(progress)));
            }
        } else if elapsed >= PATIENCE {
            self.draw_bar(progress);
        }
    }

    fn draw_bar(&mut self, progress: &Progress) {
        let total = progress.total();
        let template = if total > 0 {
            "{prefix} {bar:14} {wide_msg}"
        } else {
            "{prefix} {spinner} {wide_msg}"
        };
        let status = self.status(progress);
        let new_bar = || ProgressBar::no_length().with_prefix(self.doing.to_owned());
        let bar = self.bar.get_or_insert_with(new_bar);
        bar.set_style(ProgressStyle::with_template(template).expect("the template is well formed"));
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(progress.done());
        });
        bar.set_message(status);
    }

    fn status(&self, progress: &Progress) -> String {
        let Some(first) = self.first else {
            return human_seconds(self.started.elapsed().as_secs_f64());
        };
        let done = progress.done();
        let total = progress.total();
        let rate = (done - first.done) as f64 / first.at.elapsed().as_secs_f64().max(1e-3);
        let has_end = total >= done && rate > 0.0;
        let mut parts = Vec::new();
        if has_end {
            parts.push(format!("{}%", u128::from(done) * 100 / u128::from(total)));
        }
        parts.push(format!("{} {}", grouped(done), self.items));
        parts.push(format!("{}/s", human_rate(rate)));
        if progress.bytes() > 0 {
            parts.push(human_bytes(progress.bytes()));
        }
        if has_end {
            parts.push(format!("{} left", human_seconds((total - done) as f64 / rate)));
        }
        parts.join(", ")
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}
