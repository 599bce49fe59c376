//! Limits on computing: how much at once, how long, and only while the client is there.

use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use fleetgen::Progress;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::timeout;

use crate::problem::Problem;

/// The longest that a request computes before it answers.
pub(crate) const TIME_LIMIT: Duration = Duration::from_secs(20);

/// A kind of work, with room for a few requests at once. No kind waits for another.
pub(crate) struct Lane {
    places: Semaphore,
    /// How long a request waits for a place.
    patience: Duration,
    what: &'static str,
}

/// Counting and preparing samplers, at up to a gigabyte each.
pub(crate) static TABLES: Lane =
    Lane { places: Semaphore::const_new(2), patience: Duration::from_secs(10), what: "counts" };
pub(crate) static DOWNLOADS: Lane =
    Lane { places: Semaphore::const_new(2), patience: Duration::from_secs(1), what: "downloads" };
pub(crate) static PUZZLES: Lane =
    Lane { places: Semaphore::const_new(4), patience: Duration::from_secs(5), what: "puzzles" };

/// Stops the work when dropped, as it is when the client leaves.
#[derive(Default)]
pub(crate) struct Leash(pub Arc<Progress>);

impl Drop for Leash {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Lane {
    pub async fn place(&'static self) -> Result<SemaphorePermit<'static>, Problem> {
        let busy = || {
            Problem::new(
                StatusCode::TOO_MANY_REQUESTS,
                format!("the server is busy with other {}; try again when they end", self.what),
            )
        };
        timeout(self.patience, self.places.acquire())
            .await
            .ok()
            .and_then(Result::ok)
            .ok_or_else(busy)
    }

    /// Runs some work on a thread, which keeps its place until it has really stopped.
    pub async fn run<T: Send + 'static>(
        &'static self,
        work: impl FnOnce(&Progress) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let place = self.place().await?;
        let leash = Leash::default();
        let progress = Arc::clone(&leash.0);
        let thread = tokio::task::spawn_blocking(move || {
            let _place = place;
            work(&progress)
        });
        match timeout(TIME_LIMIT, thread).await {
            Ok(Ok(result)) => result,
            Ok(Err(_)) => Err(Problem::new(
                StatusCode::INTERNAL_SERVER_ERROR,
                "the work failed, which is a bug in fleetgen",
            )),
            Err(_) => Err(Problem::new(
                StatusCode::UNPROCESSABLE_ENTITY,
                format!(
                    "this takes more than the server's limit of {} seconds; use the command line",
                    TIME_LIMIT.as_secs()
                ),
            )),
        }
    }
}
