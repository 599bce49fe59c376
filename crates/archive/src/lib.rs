//! Lines in compressed files. This crate knows nothing of boards.
//!
//! A [`Writer`] takes independent [`Block`]s of lines and frames them as a tar.gz, gzip or zstd
//! file that standard tools read, with a manifest and an index after the data. A [`Reader`] uses
//! that index to decode any block by itself. [`scan`] reads anyone's file from the start. The
//! format is specified in `docs/formats.md`.
//!
//! The crate serves `fleetgen-dataset`. Of its items, only [`Error`] and [`Existing`] are promised to
//! stay as they are.

mod block;
mod error;
mod footer;
mod framing;
mod layout;
mod reader;
mod reservoir;
pub mod scan;
mod shared;
mod text;
mod write;

pub use block::{Block, Compressor};
pub use error::Error;
pub use layout::{Catalog, Container, Layout, MAX_LINE_BYTES, MAX_MANIFEST_BYTES};
pub use reader::{Decoder, Probe, Reader};
pub use reservoir::Reservoir;
pub use shared::SharedFile;
pub use text::{is_standard, open};
pub use write::{
    Existing, Output, Target, Unfinished, Writer, is_stream, make_parents, write_whole,
};
