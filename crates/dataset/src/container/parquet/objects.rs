//! The rows of any table as objects of JSON.

use std::ops::ControlFlow;
use std::sync::Arc;

use fleetgen_archive::{Error as FileError, SharedFile};
use fleetgen_core::Progress;
use parquet::file::reader::{FileReader, SerializedFileReader};
use serde_json::Value;

use super::checksums::{Footer, SPANS_KEY, Spans};
use super::cursor::{Cursor, guarded};
use super::read::value;
use crate::error::Error;

/// Visits each row. A file that we wrote is first checked against its CRCs.
pub fn each_object(
    file: SharedFile,
    visit: &mut dyn FnMut(Value) -> ControlFlow<()>,
) -> Result<(), Error> {
    let footer = Footer::check(&file)?;
    let file = Arc::new(file);
    let cursor = Cursor { file: Arc::clone(&file), offset: 0 };
    let reader = guarded(&file, || SerializedFileReader::new(cursor))?;
    if footer.is_sealed {
        let list = value(reader.metadata(), SPANS_KEY).unwrap_or_default();
        let spans = Spans::parse(list, footer.data_end);
        let spans = spans.ok_or_else(|| FileError::damaged(file.path(), "it has lost its CRCs"))?;
        spans.check(&file, 0..file.bytes(), &Progress::new())?;
    }
    let mut rows = guarded(&file, || reader.get_row_iter(None))?;
    while let Some(row) = guarded(&file, || rows.next().transpose())? {
        if visit(row.to_json_value()).is_break() {
            break;
        }
    }
    Ok(())
}
