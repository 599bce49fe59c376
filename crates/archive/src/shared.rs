//! Reading one file on many threads.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::Error;

/// A regular file that any thread can read at any offset.
#[derive(Debug)]
pub struct SharedFile {
    path: PathBuf,
    file: Mutex<File>,
    bytes: u64,
}

impl SharedFile {
    /// Opens a file.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::named(File::open(path).map_err(Error::reading(path))?, path)
    }

    /// Shares an open file, which messages call by some path.
    pub fn named(file: File, path: &Path) -> Result<Self, Error> {
        let bytes = file.metadata().map_err(Error::reading(path))?.len();
        Ok(Self { path: path.into(), file: Mutex::new(file), bytes })
    }

    /// Its path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its length when it was opened.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Fills a buffer from an offset.
    pub fn read(&self, offset: u64, buffer: &mut [u8]) -> Result<(), Error> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let read = file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(buffer));
        read.map_err(Error::reading(&self.path))
    }

    /// The bytes that end `before_end` bytes from the end, if the file is that long.
    pub(crate) fn near_end<const N: usize>(
        &self,
        before_end: u64,
    ) -> Result<Option<[u8; N]>, Error> {
        let Some(offset) = self.bytes.checked_sub(before_end + N as u64) else { return Ok(None) };
        let mut bytes = [0; N];
        self.read(offset, &mut bytes).map(|()| Some(bytes))
    }
}
