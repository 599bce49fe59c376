//! Apache Parquet files of boards.
//!
//! Workers encode pages, and the writer gathers those into row groups. Every value is a small
//! number, so each column has the dictionary 0, 1, 2, ... and a page is its values packed into bits.

mod pages;
mod read;
mod schema;
mod write;

pub(crate) use pages::{PageEncoder, Pages};
pub(crate) use read::Table;
pub(crate) use write::Writer;

pub(crate) const MAGIC: &[u8] = b"PAR1";

const CREATED_BY: &str = "fleetgen";

/// The metadata key of the manifest.
const MANIFEST_KEY: &str = "fleetgen.manifest";

/// The metadata key of the length and CRC-32 of all the bytes before the footer.
const CRC_KEY: &str = "fleetgen.crc32";
