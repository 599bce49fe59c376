//! Progress on standard error, and Ctrl-C.

use std::io::{self, IsTerminal};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use fleetgen_core::Progress;
use fleetgen_dataset::{grouped, human_bytes};
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::{consts, flag};

use crate::failure::INTERRUPTED;
use crate::terminal::{human_rate, human_seconds, note};

const TICK: Duration = Duration::from_millis(50);

/// Quicker work shows no progress.
const PATIENCE: Duration = Duration::from_millis(300);

const LOG_INTERVAL: Duration = Duration::from_secs(10);

/// The time that work has to stop by itself, which it cannot while it waits on a pipe.
const GRACE: Duration = Duration::from_secs(2);

/// Whether nothing is being watched, so that Ctrl-C can end the process at once.
static IDLE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Where a handler cannot be set, the signal keeps its default effect, which is safe.
pub fn catch_signals() {
    let _ =
        flag::register_conditional_shutdown(consts::SIGINT, INTERRUPTED.into(), Arc::clone(&IDLE));
    let _ = flag::register(consts::SIGINT, Arc::clone(&STOP));
    // A limit on file size is then an error that names the file, and not a kill.
    #[cfg(unix)]
    let _ = flag::register(consts::SIGXFSZ, Arc::default());
}

/// Runs some work, which counts `items`, while showing its progress and passing on Ctrl-C.
pub fn watch<T>(doing: &str, items: &str, quiet: bool, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::new();
    IDLE.store(false, SeqCst);
    let result = std::thread::scope(|scope| {
        let (_working, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let mut meter = Meter {
                doing,
                items,
                started: Instant::now(),
                first: None,
                logged: Duration::ZERO,
                bar: None,
            };
            let mut stopped = None;
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                if STOP.load(SeqCst) {
                    progress.cancel();
                    if stopped.get_or_insert_with(Instant::now).elapsed() > GRACE {
                        std::process::exit(INTERRUPTED.into());
                    }
                } else if !quiet {
                    meter.show(progress);
                }
            }
            meter.bar.inspect(|bar| bar.finish_and_clear());
        });
        work(progress)
    });
    IDLE.store(!STOP.load(SeqCst), SeqCst);
    result
}

struct Meter<'a> {
    doing: &'a str,
    items: &'a str,
    started: Instant,
    /// The first progress seen. Rates start there, since a resumed run begins with a leap.
    first: Option<(Instant, u64)>,
    logged: Duration,
    bar: Option<ProgressBar>,
}

impl Meter<'_> {
    fn show(&mut self, progress: &Progress) {
        let (elapsed, done, total) = (self.started.elapsed(), progress.done(), progress.total());
        if done > 0 {
            self.first.get_or_insert((Instant::now(), done));
        }
        if !io::stderr().is_terminal() {
            if elapsed >= self.logged + LOG_INTERVAL {
                self.logged = elapsed;
                note(format!("{}: {}", self.doing, self.status(progress)));
            }
        } else if elapsed >= PATIENCE {
            let template = if total > 0 {
                "{prefix} {bar:14} {wide_msg}"
            } else {
                "{prefix} {spinner} {wide_msg}"
            };
            let status = self.status(progress);
            let bar = self
                .bar
                .get_or_insert_with(|| ProgressBar::no_length().with_prefix(self.doing.to_owned()));
            bar.set_style(
                ProgressStyle::with_template(template).expect("the template is well formed"),
            );
            bar.update(|state| {
                state.set_len(total);
                state.set_pos(done);
            });
            bar.set_message(status);
        }
    }

    fn status(&self, progress: &Progress) -> String {
        let (done, total) = (progress.done(), progress.total());
        let Some((since, before)) = self.first else {
            return human_seconds(self.started.elapsed().as_secs_f64());
        };
        let rate = (done - before) as f64 / since.elapsed().as_secs_f64().max(1e-3);
        let mut parts =
            vec![format!("{} {}", grouped(done), self.items), format!("{}/s", human_rate(rate))];
        parts.extend((progress.bytes() > 0).then(|| human_bytes(progress.bytes())));
        if total >= done && rate > 0.0 {
            parts[0] = format!("{}%, {}", u128::from(done) * 100 / u128::from(total), parts[0]);
            parts.push(format!("{} left", human_seconds((total - done) as f64 / rate)));
        }
        parts.join(", ")
    }
}
