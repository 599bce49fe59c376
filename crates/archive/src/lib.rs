//! Lines in compressed files. This crate knows nothing of boards.
//!
//! A [`Writer`] takes independent [`Block`]s of lines and frames them as a tar.gz, gzip or zstd
//! file that standard tools read, with a manifest and an index after the data. An [`IndexedFile`]
//! uses that index to decode any block by itself. [`scan`] reads anyone's file from the start, and
//! [`folder`] lists the data files of a folder. The format is specified in `docs/formats.md`.

mod block;
mod error;
pub mod folder;
mod footer;
mod framing;
mod layout;
mod reader;
mod reservoir;
pub mod scan;
mod shared;
mod standard;
mod write;

pub use block::{Block, Compressor};
pub use error::Error;
pub use layout::{FileLayout, Framing, Index, MAX_LINE_BYTES, MAX_MANIFEST_BYTES};
pub use reader::{Decoder, IndexedFile, Probe};
pub use reservoir::Reservoir;
pub use shared::SharedFile;
pub use standard::{is_standard, is_stream, open};
pub use write::{
    Destination, Existing, Output, Unfinished, Writer, companions, make_parents, write_whole,
};
