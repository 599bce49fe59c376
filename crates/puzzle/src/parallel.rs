//! Numbered work on puzzles, on many threads.

use std::ops::Range;

use fleetgen_core::Progress;
use fleetgen_queue::{SpawnError, Workers};

use crate::Error;

/// Why the work ended early.
enum Stop<E> {
    Threads(SpawnError),
    Work(E),
}

impl<E> From<SpawnError> for Stop<E> {
    fn from(error: SpawnError) -> Self {
        Self::Threads(error)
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
            progress.check().map_err(|cause| Stop::Work(Error::from(cause).into()))?;
            *result = Some(make(number).map_err(Stop::Work)?);
            Ok(())
        }
    };
    let take = |result: &mut Option<T>| result.take().map_or(Ok(()), &mut take).map_err(Stop::Work);
    workers.ordered(numbers, worker, take).map_err(|stop| match stop {
        Stop::Threads(cause) => Error::from(cause).into(),
        Stop::Work(error) => error,
    })
}

/// Makes a result for each of some items in parallel, from its index and itself. The error is that
/// of the first item that has one.
pub fn map_slice<I: Sync, T: Send, E: From<Error> + Send>(
    items: &[I],
    workers: Workers,
    progress: &Progress,
    make: impl Fn(usize, &I) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let mut results = Vec::with_capacity(items.len());
    let make = |index| make(index as usize, &items[index as usize]);
    in_order(0..items.len() as u64, workers, progress, make, |result| {
        results.push(result);
        Ok(())
    })?;
    Ok(results)
}
