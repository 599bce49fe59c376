//! Boards that arrive in order from a reading thread, for writers that ask for them in ranges.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::mpsc::Receiver;
use std::sync::{Mutex, PoisonError};

use fleetgen_archive::Error as FileError;
use fleetgen_core::{Batch, Progress};

use super::output::Supply;
use crate::error::Error;

/// The writer's threads ask for ranges nearly in order, so only a few batches are ever held.
pub(super) struct Feed(Mutex<Window>);

struct Window {
    batches: Receiver<Batch>,
    held: VecDeque<Held>,
    /// The boards that have arrived.
    arrived: u64,
}

/// A batch of which some boards have yet to be taken.
struct Held {
    start: u64,
    batch: Batch,
    left: u64,
}

impl Feed {
    pub fn new(batches: Receiver<Batch>) -> Self {
        Self(Mutex::new(Window { batches, held: VecDeque::new(), arrived: 0 }))
    }
}

impl Supply for Feed {
    fn copy(
        &self,
        boards: Range<u64>,
        is_peek: bool,
        out: &mut Batch,
        progress: &Progress,
    ) -> Result<(), Error> {
        let ran_short = || FileError::damaged("the input".as_ref(), "it changed while it was read");
        let window = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        while window.arrived < boards.end {
            progress.check()?;
            let batch = window.batches.recv().map_err(|_| ran_short())?;
            let left = batch.len() as u64;
            window.held.push_back(Held { start: window.arrived, batch, left });
            window.arrived += left;
        }
        for Held { start, batch, left } in &mut window.held {
            let within = |index: u64| index.saturating_sub(*start).min(batch.len() as u64) as usize;
            let shared = within(boards.start)..within(boards.end);
            if !is_peek {
                *left -= shared.len() as u64;
            }
            out.extend_from(batch, shared);
        }
        window.held.retain(|held| held.left > 0);
        Ok(())
    }
}
