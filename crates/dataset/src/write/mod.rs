//! The one path by which records become files.
//!
//! ```text
//! RecordSource ──► a batch ──► Encoder ──► a piece ──► ordered queue ──► Sink
//!                  '----- on each worker thread -----'
//! ```
//!
//! A [`FileWriter`] joins any source to any container. A [`Generator`] runs one for each file of a
//! seed's records.

mod compare;
mod estimate;
mod file;
mod generator;
mod resume;
mod run;
mod trial;

pub(crate) use compare::has_remade_bytes;
pub use estimate::{Forecast, expected_repeats};
pub(crate) use file::{FileWriter, RecordSource, member_name};
pub use generator::Generator;
pub use run::Report;
pub(crate) use run::output_files;
