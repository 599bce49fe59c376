//! The bounded queue that the workers share.
//!
//! The function `take` has no thread of its own. The worker that finishes the next piece in order
//! calls it, for that piece and any finished ones after it, while the other workers carry on. At
//! most a few pieces for each thread exist at once.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::Sequence;

/// Pieces in progress or waiting, for each thread.
const DEPTH: u64 = 3;

struct State<T, E, F> {
    /// The pieces that no worker has started.
    unclaimed: Range<u64>,
    /// The next piece to take.
    due: u64,
    ready: BTreeMap<u64, Result<T, E>>,
    /// Buffers to reuse.
    spare: Vec<T>,
    /// The function that takes pieces. It is `None` while a worker calls it, and after a failure.
    take: Option<F>,
    error: Option<E>,
}

pub(crate) struct Queue<T, E, F> {
    state: Mutex<State<T, E, F>>,
    moved: Condvar,
    capacity: u64,
}

impl<T, E, F> Queue<T, E, F> {
    pub fn new(Sequence { pieces, take }: Sequence<F>, threads: usize) -> Self {
        let state = State {
            due: pieces.start,
            unclaimed: pieces,
            ready: BTreeMap::new(),
            spare: Vec::new(),
            take: Some(take),
            error: None,
        };
        Self { state: Mutex::new(state), moved: Condvar::new(), capacity: DEPTH * threads as u64 }
    }

    pub fn into_result(self) -> Result<(), E> {
        self.lock().error.take().map_or(Ok(()), Err)
    }

    pub fn has_unclaimed(&self) -> bool {
        !self.lock().unclaimed.is_empty()
    }

    fn lock(&self) -> MutexGuard<'_, State<T, E, F>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Cancels the unclaimed pieces of some queues when a thread exits, so that no other thread waits
/// for ever after an error or a panic.
pub(crate) struct CancelOnExit<'a, T, E, F>(pub &'a [Queue<T, E, F>]);

impl<T, E, F> Drop for CancelOnExit<'_, T, E, F> {
    fn drop(&mut self) {
        for queue in self.0 {
            queue.lock().unclaimed.end = 0;
            queue.moved.notify_all();
        }
    }
}

impl<T: Default, E, F: FnMut(&mut T) -> Result<(), E>> Queue<T, E, F> {
    /// Makes and takes pieces until there are no more. It breaks if it takes a failure.
    pub fn work(&self, mut make: impl FnMut(u64, &mut T) -> Result<(), E>) -> ControlFlow<()> {
        let is_full = |state: &mut State<T, E, F>| {
            !state.unclaimed.is_empty() && state.unclaimed.start - state.due >= self.capacity
        };
        let mut state = self.lock();
        loop {
            state = self.moved.wait_while(state, is_full).unwrap_or_else(PoisonError::into_inner);
            let Some(number) = state.unclaimed.next() else {
                self.moved.notify_all();
                return ControlFlow::Continue(());
            };
            let mut piece = state.spare.pop().unwrap_or_default();
            drop(state);
            let made = make(number, &mut piece).map(|()| piece);
            state = self.lock();
            if made.is_err() {
                // A failure can leave `make` in the middle of a piece, so it must get no other.
                state.unclaimed.end = 0;
            }
            state.ready.insert(number, made);

            while state.ready.contains_key(&state.due) {
                let Some(mut take) = state.take.take() else { break };
                let (_, made) = state.ready.pop_first().expect("the piece that is due comes first");
                drop(state);
                let taken = made.and_then(|mut piece| take(&mut piece).map(|()| piece));
                state = self.lock();
                match taken {
                    Ok(piece) => state.spare.push(piece),
                    Err(error) => {
                        state.error = Some(error);
                        return ControlFlow::Break(());
                    }
                }
                state.due += 1;
                state.take = Some(take);
                self.moved.notify_one();
            }
        }
    }
}
