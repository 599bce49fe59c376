//! Work on numbered pieces in parallel, with the results taken in order.
//!
//! ```
//! use fleetgen_queue::{SpawnError, Workers};
//!
//! let mut squares = Vec::new();
//! let worker = || {
//!     |number: u64, square: &mut u64| {
//!         *square = number * number;
//!         Ok::<(), SpawnError>(())
//!     }
//! };
//! Workers::default().ordered(0..5, worker, |square| {
//!     squares.push(*square);
//!     Ok(())
//! })?;
//! assert_eq!(squares, [0, 1, 4, 9, 16]);
//! # Ok::<(), SpawnError>(())
//! ```

mod queue;

use std::ops::Range;

use queue::{CancelOnExit, Queue};

/// Some numbered pieces, and the function that takes them in order.
pub struct Sequence<F> {
    /// The numbers of the pieces.
    pub pieces: Range<u64>,
    /// The function.
    pub take: F,
}

/// A number of threads that is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the number of threads is from 1 to {}", Workers::MAX)]
pub struct CountError;

/// The system would not start the threads.
#[derive(Debug, thiserror::Error)]
#[error("cannot start {threads} threads: {cause}")]
pub struct SpawnError {
    /// How many threads were wanted.
    pub threads: usize,
    /// What the system said.
    #[source]
    pub cause: Box<dyn std::error::Error + Send + Sync>,
}

/// A number of worker threads. The default is one for each core.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Workers(usize);

impl Workers {
    /// The most threads.
    pub const MAX: usize = 1024;

    /// The calling thread alone.
    pub const ONE: Self = Self(1);

    /// This many threads, or the default for `None`.
    pub fn new(threads: Option<usize>) -> Result<Self, CountError> {
        match threads {
            None => Ok(Self::default()),
            Some(threads @ 1..=Self::MAX) => Ok(Self(threads)),
            Some(_) => Err(CountError),
        }
    }

    /// The number of threads.
    pub fn get(self) -> usize {
        self.0
    }

    /// Makes the numbered pieces in parallel, and passes them to `take` in order.
    ///
    /// `worker` is called at most once on each thread, and returns the function that makes a piece
    /// into a reused buffer. The error is that of the earliest piece that fails, and every piece
    /// before that one has been taken. A panic on any thread ends the work, and resumes in the
    /// caller.
    pub fn ordered<T, E, W>(
        self,
        pieces: Range<u64>,
        worker: impl Fn() -> W + Sync,
        take: impl FnMut(&mut T) -> Result<(), E> + Send,
    ) -> Result<(), E>
    where
        T: Default + Send,
        E: From<SpawnError> + Send,
        W: FnMut(u64, &mut T) -> Result<(), E>,
    {
        self.each_ordered(vec![Sequence { pieces, take }], |_| worker())
    }

    /// Does what [`Workers::ordered`] does for several sequences at the same time.
    ///
    /// The threads are divided among the sequences, and each moves on to the next sequence when its
    /// own has no more pieces. `worker` is given the index of a sequence. A failure stops them all.
    pub fn each_ordered<T, E, W, F>(
        self,
        sequences: Vec<Sequence<F>>,
        worker: impl Fn(usize) -> W + Sync,
    ) -> Result<(), E>
    where
        T: Default + Send,
        E: From<SpawnError> + Send,
        W: FnMut(u64, &mut T) -> Result<(), E>,
        F: FnMut(&mut T) -> Result<(), E> + Send,
    {
        let pieces = sequences.iter().map(|it| it.pieces.end.saturating_sub(it.pieces.start));
        let threads = pieces.fold(0, u64::saturating_add).min(self.0 as u64) as usize;
        let threads_each = threads.div_ceil(sequences.len().max(1));
        let queues: Vec<_> = sequences.into_iter().map(|it| Queue::new(it, threads_each)).collect();
        on_threads(threads, &|thread| {
            let _guard = CancelOnExit(&queues);
            for (index, queue) in queues.iter().enumerate().cycle().skip(thread).take(queues.len())
            {
                if queue.has_unclaimed() && queue.work(worker(index)).is_break() {
                    return;
                }
            }
        })?;
        queues.into_iter().try_for_each(Queue::into_result)
    }
}

impl Default for Workers {
    fn default() -> Self {
        Self(std::thread::available_parallelism().map_or(1, |cores| cores.get().min(Self::MAX)))
    }
}

/// Runs some work once on each thread of a new pool, and gives it the number of its thread. The
/// global pool does not survive a fork.
fn on_threads(threads: usize, work: &(dyn Fn(usize) + Sync)) -> Result<(), SpawnError> {
    if threads <= 1 {
        work(0);
        return Ok(());
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|cause| SpawnError { threads, cause: cause.into() })?;
    pool.broadcast(|thread| work(thread.index()));
    Ok(())
}
