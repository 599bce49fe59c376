//! Puzzles from tables, which the puzzle crate cannot read by itself.

use std::ops::ControlFlow;
use std::path::Path;

use super::puzzle_source::{ReadError, Source};
use fleetgen_archive::SharedFile;
use serde_json::Value;

use crate::Error;
use crate::container::each_object;

/// The same as [`Source::named`], but it reads Parquet too.
pub fn puzzle_source(name: impl AsRef<Path>) -> Source {
    Source::named(name).with_tables(read_table)
}

fn read_table(
    file: SharedFile,
    visit: &mut dyn FnMut(Value) -> ControlFlow<()>,
) -> Result<(), ReadError> {
    let name = file.path().display().to_string();
    let mut magic = [0; 4];
    if file.read(0, &mut magic).is_err() || magic != *b"PAR1" {
        return Err(ReadError::Table(name));
    }
    each_object(file, visit).map_err(|error| match error {
        Error::File(cause) => ReadError::File(cause),
        _ => ReadError::Table(name),
    })
}
