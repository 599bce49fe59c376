//! The setting for the number of threads.

use fleetgen_queue::Workers;

use crate::SettingsError;

/// A number of worker threads. The default is one for each core.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Threads(Workers);

impl Threads {
    /// The most threads.
    pub const MAX: usize = Workers::MAX;

    /// The calling thread alone.
    pub const ONE: Self = Self(Workers::ONE);

    /// This many threads, or the default for `None`.
    pub fn new(threads: Option<usize>) -> Result<Self, SettingsError> {
        Ok(Self(Workers::new(threads)?))
    }

    /// The number.
    pub fn get(self) -> usize {
        self.0.get()
    }

    /// The threads, ready to work on an ordered queue.
    pub fn workers(self) -> Workers {
        self.0
    }
}
