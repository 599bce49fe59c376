//! Long work without the GIL, and Ctrl-C.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use fleetgen::Progress;
use pyo3::exceptions::PyInterruptedError;
use pyo3::prelude::*;

const TICK: Duration = Duration::from_millis(50);

/// The time that work has to stop by itself, which it cannot while it waits on a pipe.
const GRACE: Duration = Duration::from_secs(2);

/// Runs work on another thread, while this one gives up the GIL and only looks in for signals.
///
/// `is_cancelled` is a Python function that can stop the work as Ctrl-C does. Work that waits on a
/// pipe is then left behind, and ends when the pipe next moves.
pub fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    is_cancelled: Option<Py<PyAny>>,
    work: impl FnOnce(&Progress) -> T + Send + 'static,
) -> PyResult<T> {
    let progress = Arc::new(Progress::new());
    let shared = Arc::clone(&progress);
    let (sender, ended) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let _ = sender.send(catch_unwind(AssertUnwindSafe(|| work(&shared))));
    })?;
    py.detach(move || wait(&ended, &progress, is_cancelled.as_ref()))
}

/// The same for work that borrows, and so must never wait on a pipe.
pub fn interruptible_in_place<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Progress) -> T + Send,
) -> PyResult<T> {
    let progress = &Progress::new();
    py.detach(|| {
        thread::scope(|scope| {
            let (sender, ended) = mpsc::channel();
            scope.spawn(move || {
                let _ = sender.send(catch_unwind(AssertUnwindSafe(|| work(progress))));
            });
            wait(&ended, progress, None)
        })
    })
}

fn wait<T>(
    ended: &Receiver<thread::Result<T>>,
    progress: &Progress,
    is_cancelled: Option<&Py<PyAny>>,
) -> PyResult<T> {
    let look_in = |py: Python<'_>| match is_cancelled {
        Some(test) if test.call0(py)?.is_truthy(py)? => {
            Err(PyInterruptedError::new_err("the work was cancelled"))
        }
        _ => py.check_signals(),
    };
    loop {
        match ended.recv_timeout(TICK) {
            Ok(result) => return Ok(result.unwrap_or_else(|panic| resume_unwind(panic))),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => unreachable!("the worker always sends"),
        }
        if let Some(Err(signal)) = Python::try_attach(look_in) {
            progress.cancel();
            let _ = ended.recv_timeout(GRACE);
            return Err(signal);
        }
    }
}
