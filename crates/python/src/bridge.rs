//! Long work without the GIL, Ctrl-C, and errors as exceptions.

use std::io;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use fleetgen_archive::Error as File;
use fleetgen_core::Progress;
use fleetgen_dataset::{Error, Fault};
use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};
use pyo3::prelude::*;

/// An exception with the command line's message: a kind of `OSError`, or `ValueError`.
pub fn raised<E: Into<Error>>(error: E) -> PyErr {
    let error = error.into();
    let kind = match &error {
        Error::File(File::Read { cause, .. } | File::Write { cause, .. }) => cause.kind(),
        Error::File(File::Exists { .. } | File::Unfinished { .. }) => io::ErrorKind::AlreadyExists,
        Error::File(File::Locked { .. }) => io::ErrorKind::WouldBlock,
        _ => io::ErrorKind::Other,
    };
    match error.fault() {
        Fault::Settings | Fault::Data => PyValueError::new_err(error.to_string()),
        Fault::Io | Fault::ClosedPipe => io::Error::new(kind, error.to_string()).into(),
        Fault::Interrupted => PyKeyboardInterrupt::new_err(()),
    }
}

/// Runs work on another thread, while this one gives up the GIL and only looks in for signals.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Progress) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let progress = &Progress::new();
    py.detach(|| {
        std::thread::scope(|scope| {
            let (working, ended) = mpsc::channel::<()>();
            let worker = scope.spawn(move || {
                let _working = working;
                work(progress)
            });
            while ended.recv_timeout(Duration::from_millis(50)) == Err(RecvTimeoutError::Timeout) {
                if let Some(Err(signal)) = Python::try_attach(|py| py.check_signals()) {
                    progress.cancel();
                    return Err(signal);
                }
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map_err(raised)
        })
    })
}
