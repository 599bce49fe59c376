//! The one path by which records become files.
//!
//! ```text
//! Source ──► a batch ──► Encoder ──► a piece ──► ordered queue ──► Sink
//!            '----- on each worker thread -----'
//! ```
//!
//! A [`FileWriter`] joins any source to any container. A [`Request`] for seeded records is prepared
//! as a [`Job`], which runs one of those for each of its files.

mod array;
mod destination;
mod estimate;
mod file;
mod job;
mod request;
mod seeded;
mod trial;

use std::ops::Range;

pub use array::{fill_cells, sample_positions};
pub use destination::Destination;
pub use estimate::Forecast;
pub(crate) use file::{FileWriter, member_name};
use fleetgen_core::Progress;
pub use job::{Job, Report};
pub use request::Request;

use crate::Error;

/// The records of one file, any range of which any thread can have.
pub(crate) trait Source: Sync {
    /// A reusable buffer of records.
    type Batch;

    fn new_batch(&self) -> Self::Batch;

    /// Replaces the contents of a batch. The places count from the file's first record.
    fn fill(
        &self,
        records: Range<u64>,
        batch: &mut Self::Batch,
        progress: &Progress,
    ) -> Result<(), Error>;

    /// The same, for records that will be asked for again. Each is filled only once otherwise.
    fn peek(
        &self,
        records: Range<u64>,
        batch: &mut Self::Batch,
        progress: &Progress,
    ) -> Result<(), Error> {
        self.fill(records, batch, progress)
    }
}
