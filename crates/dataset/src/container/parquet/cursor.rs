//! A file that the `parquet` crate can read on many threads. Its own readers of a `File` share one
//! position.

use std::io::{self, BufReader, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use bytes::Bytes;
use fleetgen_archive::{Error as FileError, SharedFile};
use parquet::errors::ParquetError;
use parquet::file::reader::{ChunkReader, Length};

use crate::error::Error;

/// A file from an offset on.
#[derive(Clone)]
pub(super) struct Cursor {
    pub file: Arc<SharedFile>,
    pub offset: u64,
}

impl Read for Cursor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.len().saturating_sub(self.offset).min(buffer.len() as u64);
        self.file.read(self.offset, &mut buffer[..bytes as usize]).map_err(io::Error::other)?;
        self.offset += bytes;
        Ok(bytes as usize)
    }
}

impl Length for Cursor {
    fn len(&self) -> u64 {
        self.file.bytes()
    }
}

impl ChunkReader for Cursor {
    type T = BufReader<Self>;

    /// The crate reads only the headers of pages this way.
    fn get_read(&self, offset: u64) -> Result<Self::T, ParquetError> {
        Ok(BufReader::with_capacity(256, Self { offset, ..self.clone() }))
    }

    fn get_bytes(&self, offset: u64, length: usize) -> Result<Bytes, ParquetError> {
        if offset.saturating_add(length as u64) > self.len() {
            return Err(ParquetError::EOF("a part lies past the end".into()));
        }
        let mut bytes = vec![0; length];
        Self { offset, ..self.clone() }.read_exact(&mut bytes)?;
        Ok(bytes.into())
    }
}

/// Runs the `parquet` crate, which can panic on corrupt pages.
pub(super) fn guarded<T>(
    file: &SharedFile,
    work: impl FnOnce() -> Result<T, ParquetError>,
) -> Result<T, Error> {
    let done = catch_unwind(AssertUnwindSafe(work));
    let done = done.unwrap_or_else(|_| Err(wrong("a page does not decode")));
    done.map_err(|fault| match fault {
        ParquetError::NYI(feature) => {
            let found = format!("Parquet with a feature that fleetgen does not read ({feature})");
            let expected = "rewrite it with the usual settings of pyarrow, polars or DuckDB";
            Error::NotBoards { path: file.path().into(), found, expected }
        }
        fault => FileError::damaged(file.path(), fault).into(),
    })
}

pub(super) fn wrong(fault: &str) -> ParquetError {
    ParquetError::General(fault.into())
}
