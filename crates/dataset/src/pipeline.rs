//! Work on numbered pieces in parallel, with the results taken in order.
//!
//! There is no thread for the taker. Whichever worker finishes the piece that is due takes it, and
//! any that wait behind it, while the others work on. At most a few pieces a thread exist at once.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::{Error, SettingsError};

/// Pieces in progress or waiting, for each thread.
const DEPTH: u64 = 3;

/// A number of worker threads. The default is one for each core.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Threads(usize);

impl Threads {
    /// The most threads.
    pub const MAX: usize = 1024;

    /// This many threads, or the default for `None`.
    pub fn new(threads: Option<usize>) -> Result<Self, SettingsError> {
        match threads {
            None => Ok(Self::default()),
            Some(threads @ 1..=Self::MAX) => Ok(Self(threads)),
            Some(_) => Err(SettingsError::Threads),
        }
    }

    /// The number.
    pub fn get(self) -> usize {
        self.0
    }

    /// Makes each piece on some thread, and takes the pieces in order.
    ///
    /// `worker` is called once on each thread, and returns the function that makes a piece into a
    /// reused buffer. The error is that of the earliest piece that fails.
    #[doc(hidden)]
    pub fn ordered<T, E, W>(
        self,
        pieces: Range<u64>,
        worker: impl Fn() -> W + Sync,
        mut take: impl FnMut(&mut T) -> Result<(), E> + Send,
    ) -> Result<(), E>
    where
        T: Default + Send,
        E: From<Error> + Send,
        W: FnMut(u64, &mut T) -> Result<(), E>,
    {
        let threads = (self.0 as u64).min(pieces.end.saturating_sub(pieces.start)) as usize;
        if threads <= 1 {
            let (mut make, mut piece) = (worker(), T::default());
            return pieces
                .into_iter()
                .try_for_each(|at| make(at, &mut piece).and_then(|()| take(&mut piece)));
        }
        let state = State {
            due: pieces.start,
            unclaimed: pieces,
            ready: BTreeMap::new(),
            spare: vec![],
            take: Some(take),
            error: None,
        };
        let queue = Queue {
            state: Mutex::new(state),
            moved: Condvar::new(),
            depth: DEPTH * threads as u64,
        };
        // A pool of its own, since the global one does not survive a fork.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|cause| Error::Threads { threads, cause: cause.to_string() })?;
        pool.broadcast(|_| queue.work(worker()));
        queue.lock().error.take().map_or(Ok(()), Err)
    }
}

impl Default for Threads {
    fn default() -> Self {
        Self(std::thread::available_parallelism().map_or(1, |cores| cores.get().min(Self::MAX)))
    }
}

struct State<T, E, F> {
    unclaimed: Range<u64>,
    due: u64,
    ready: BTreeMap<u64, Result<T, E>>,
    spare: Vec<T>,
    /// The taker, unless a worker is using it or it has failed.
    take: Option<F>,
    error: Option<E>,
}

struct Queue<T, E, F> {
    state: Mutex<State<T, E, F>>,
    moved: Condvar,
    depth: u64,
}

impl<T, E, F> Queue<T, E, F> {
    fn lock(&self) -> MutexGuard<'_, State<T, E, F>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Ends the claims when a worker leaves, so that an error or a panic leaves nobody waiting.
struct Leaving<'a, T, E, F>(&'a Queue<T, E, F>);

impl<T, E, F> Drop for Leaving<'_, T, E, F> {
    fn drop(&mut self) {
        self.0.lock().unclaimed.end = 0;
        self.0.moved.notify_all();
    }
}

impl<T: Default, E, F: FnMut(&mut T) -> Result<(), E>> Queue<T, E, F> {
    fn work(&self, mut make: impl FnMut(u64, &mut T) -> Result<(), E>) {
        let _leaving = Leaving(self);
        let mut state = self.lock();
        loop {
            let full = |s: &mut State<T, E, F>| {
                !s.unclaimed.is_empty() && s.unclaimed.start - s.due >= self.depth
            };
            state = self.moved.wait_while(state, full).unwrap_or_else(PoisonError::into_inner);
            let Some(at) = state.unclaimed.next() else { return };
            let mut piece = state.spare.pop().unwrap_or_default();
            drop(state);
            let made = make(at, &mut piece).map(|()| piece);
            state = self.lock();
            state.ready.insert(at, made);
            while state.ready.contains_key(&state.due) {
                let Some(mut take) = state.take.take() else { break };
                let (_, made) = state.ready.pop_first().expect("the piece that is due comes first");
                drop(state);
                let taken = made.and_then(|mut piece| take(&mut piece).map(|()| piece));
                state = self.lock();
                match taken {
                    Ok(piece) => state.spare.push(piece),
                    Err(error) => return state.error = Some(error),
                }
                (state.due, state.take) = (state.due + 1, Some(take));
                self.moved.notify_one();
            }
        }
    }
}
