//! Apache Parquet.
//!
//! Workers encode pages, and the sink gathers those into row groups. Most values are small numbers.
//! Their columns have the dictionary 0, 1, 2, ... so a page can store the values themselves, packed
//! into bits or as runs.

mod checksums;
mod cursor;
mod decode;
mod foreign;
mod hybrid;
mod objects;
mod pages;
mod positions;
mod read;
mod runs;
mod schema;
mod statistics;
mod write;

pub use objects::each_object;
pub(super) use read::open;
pub(super) use write::codec;

const CREATED_BY: &str = "fleetgen";

/// The metadata key of the manifest.
const MANIFEST_KEY: &str = "fleetgen.manifest";

/// The metadata key from which Arrow readers take their schema.
const ARROW_KEY: &str = "ARROW:schema";
