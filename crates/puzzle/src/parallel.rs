//! Numbered work on puzzles, on many threads.

use std::ops::Range;

use fleetgen_core::Progress;
use fleetgen_queue::{SpawnError, Workers};

use crate::Error;

/// Wraps the caller's error, so that the queue can make one when it fails to start its threads.
struct WorkError<E>(E);

impl<E: From<Error>> From<SpawnError> for WorkError<E> {
    fn from(error: SpawnError) -> Self {
        Self(Error::Threads(error.cause.to_string()).into())
    }
}

/// Makes a result for each number, and takes the results in order, until the work is cancelled.
pub fn in_order<T: Send, E: From<Error> + Send>(
    numbers: Range<u64>,
    workers: Workers,
    progress: &Progress,
    make: impl Fn(u64) -> Result<T, E> + Sync,
    mut take: impl FnMut(T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let worker = || {
        |number, result: &mut Option<T>| {
            progress.check().map_err(|cause| WorkError(Error::from(cause).into()))?;
            *result = Some(make(number).map_err(WorkError)?);
            Ok(())
        }
    };
    let take = |result: &mut Option<T>| result.take().map_or(Ok(()), &mut take).map_err(WorkError);
    workers.ordered(numbers, worker, take).map_err(|WorkError(error)| error)
}
