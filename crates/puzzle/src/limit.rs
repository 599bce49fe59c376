//! Giving up on work that takes too long, or that has been cancelled.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use fleetgen_core::Progress;

use crate::Error;

/// When to give up. The default is never.
#[derive(Clone, Copy, Debug)]
pub struct Limit<'a> {
    /// After this, the answer is "undecided".
    pub deadline: Option<Instant>,
    /// Cancelling this ends the work with an error. Every default limit shares one, so to cancel
    /// some work, make its limit from a [`Progress`] of its own.
    pub progress: &'a Progress,
}

impl Default for Limit<'_> {
    fn default() -> Self {
        static UNWATCHED: LazyLock<Progress> = LazyLock::new(Progress::new);
        Self::from(&*UNWATCHED)
    }
}

impl<'a> From<&'a Progress> for Limit<'a> {
    fn from(progress: &'a Progress) -> Self {
        Self { deadline: None, progress }
    }
}

impl Limit<'_> {
    /// Sets the deadline to this long from now.
    pub fn within(self, time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.progress.check()?;
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Error::Undecided);
        }
        Ok(())
    }
}
