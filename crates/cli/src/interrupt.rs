//! Ctrl-C: work gets time to clean up, and the process then dies of the signal.
//!
//! A shell goes on with its loop or script after a command that merely exits, whatever its code.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

#[cfg(unix)]
use signal_hook::consts;

/// The exit code that shells show after Ctrl-C.
pub const EXIT_CODE: u8 = 130;

static IS_WORKING: AtomicBool = AtomicBool::new(false);
static IS_REQUESTED: AtomicBool = AtomicBool::new(false);

/// Sets the handlers. Where one cannot be set, the signal keeps its effect, which is safe.
pub fn catch_signals() {
    // This refuses to replace an inherited ignore, as a shell gives to a job in the background.
    let _ = ctrlc::try_set_handler(|| {
        IS_REQUESTED.store(true, SeqCst);
        if !IS_WORKING.load(SeqCst) {
            die();
        }
    });
    // A limit on file size is then an error that names the file, and not a kill.
    #[cfg(unix)]
    let _ =
        signal_hook::flag::register(consts::SIGXFSZ, std::sync::Arc::new(AtomicBool::new(false)));
}

/// Whether Ctrl-C has been pressed.
pub fn is_requested() -> bool {
    IS_REQUESTED.load(SeqCst)
}

/// Runs work that watches [`is_requested`], so that Ctrl-C does not end the process under it.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    IS_WORKING.store(true, SeqCst);
    let result = work();
    // After a Ctrl-C, the command still has its message to write.
    IS_WORKING.store(is_requested(), SeqCst);
    result
}

/// Ends the process as Ctrl-C would have without a handler.
pub fn die() -> ! {
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(consts::SIGINT);
    std::process::exit(EXIT_CODE.into())
}
