//! Watching and stopping long work from another thread.

use std::collections::HashSet;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, PoisonError};

/// The work was stopped through [`Progress::cancel`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// Counters that long work advances, notes that it leaves for the user, and a flag that stops it.
///
/// A caller that needs none of this passes `&Progress::new()`.
///
/// ```
/// use fleetgen_core::{Error, Interrupted, Progress, Rules, count};
///
/// let progress = Progress::new();
/// progress.cancel(); // Usually from another thread.
/// assert_eq!(count(&Rules::classic().into(), &progress), Err(Error::Interrupted(Interrupted)));
/// ```
#[derive(Debug, Default)]
pub struct Progress {
    cancelled: Arc<AtomicBool>,
    total: AtomicU64,
    done: AtomicU64,
    bytes: AtomicU64,
    notes: Mutex<Notes>,
}

#[derive(Debug, Default)]
struct Notes {
    /// Every note so far, taken or not.
    seen: HashSet<String>,
    untaken: Vec<String>,
}

impl Progress {
    /// Nothing done, and not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// A progress that stops with this one, for work that should not be counted.
    pub fn uncounted(&self) -> Self {
        Self { cancelled: Arc::clone(&self.cancelled), ..Self::default() }
    }

    /// Asks the work to stop soon.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Fails once the work has been asked to stop.
    #[inline]
    pub fn check(&self) -> Result<(), Interrupted> {
        if self.cancelled.load(Relaxed) { Err(Interrupted) } else { Ok(()) }
    }

    /// Forgets the work so far, before a second pass over the same items.
    pub fn restart(&self) {
        [&self.total, &self.done, &self.bytes].iter().for_each(|counter| counter.store(0, Relaxed));
    }

    /// Announces more items of work.
    pub fn expect(&self, items: u64) {
        self.total.fetch_add(items, Relaxed);
    }

    /// Records finished items, and the bytes that they took.
    pub fn advance(&self, items: u64, bytes: u64) {
        self.done.fetch_add(items, Relaxed);
        self.bytes.fetch_add(bytes, Relaxed);
    }

    /// Leaves a note for the user, unless the same text was noted before.
    pub fn note(&self, text: String) {
        let mut notes = self.notes.lock().unwrap_or_else(PoisonError::into_inner);
        if notes.seen.insert(text.clone()) {
            notes.untaken.push(text);
        }
    }

    /// The notes that were left since the last call, oldest first.
    pub fn take_notes(&self) -> Vec<String> {
        std::mem::take(&mut self.notes.lock().unwrap_or_else(PoisonError::into_inner).untaken)
    }

    /// The items announced so far, or 0 while their number is unknown.
    pub fn total(&self) -> u64 {
        self.total.load(Relaxed)
    }

    /// The items finished.
    pub fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }

    /// The bytes read or written.
    pub fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_note_is_given_out_once() {
        let progress = Progress::new();
        for text in ["b", "a", "b"] {
            progress.note(text.into());
        }
        assert_eq!(progress.take_notes(), ["b", "a"]);
        for text in ["a", "c"] {
            progress.note(text.into());
        }
        assert_eq!(progress.take_notes(), ["c"]);
    }
}
